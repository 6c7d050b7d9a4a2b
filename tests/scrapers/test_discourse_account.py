"""Signing in to Discourse, and posting there."""

import base64
import json
from urllib.parse import parse_qsl, urlsplit

import pytest
from cryptography.hazmat.primitives.asymmetric.padding import PKCS1v15
from cryptography.hazmat.primitives.serialization import load_pem_public_key
from headless import HTML, headless_browser, within
from loopback import serving
from student import Student

from icare.text.parse import parse_body
from icare.text.reading import spoken_text
from scrapers.errors import NotSentError, SignInError, SourceError
from scrapers.signing_in.ways import sign_in
from scrapers.site import BrowserView

POSTS = [{"id": 100 + n, "post_number": n, "cooked": "<p>Hello.</p>"} for n in (1, 2)]
TOPIC = {"id": 7, "title": "Lab", "post_stream": {"posts": POSTS}}


@pytest.fixture
def platform(site):
    def current(request):
        if request.headers.get("User-Api-Key", "good") != "good":
            return request.answer(403, {"error_type": "invalid_access"})
        if "User-Api-Key" in request.headers or "_t=good" in request.headers.get("Cookie", ""):
            return request.answer(200, {"current_user": {"username": "ana"}})
        return request.answer(404)

    site.routes["/session/current.json"] = current
    site.routes["/session/csrf.json"] = {"csrf": "guard"}
    site.routes["/t/7.json"] = TOPIC
    return Student(f"{site.address}/t/7").site


def view(text="Authorize", **cookies):
    return BrowserView(cookies, [], text, {})


def approval(start, **changes):
    asked = dict(parse_qsl(urlsplit(start).query))
    payload = json.dumps({"key": "good", "nonce": asked["nonce"]} | changes).encode()
    sealed = load_pem_public_key(asked["public_key"].encode()).encrypt(payload, PKCS1v15())
    return f"Paste this into iCare\n{base64.encodebytes(sealed).decode()}Copy"


def reply(platform, text="It is in the second folder.", parent=1):
    thread = platform.thread("", "7", {})
    return platform.reply("", thread, thread.posts[parent], text, {})


def test_she_approves_a_key_in_the_browser(site, platform):
    site.routes["/user-api-key/new"] = lambda request: request.answer(
        200, f'<input name="nonce" value="{request.query["nonce"]}">'.encode()
    )
    start, take = platform.browser_sign_in()
    assert not take(view("Sign in, if x == y"))
    assert not take(view(_t="good"))
    assert not take(view(approval(start, nonce="another"), _t="good"))
    assert take(view(approval(start), _t="good"))
    assert (platform.account(), platform.client.secrets.cookies) == ("ana", {})


def test_a_real_browser_brings_the_key(site, platform, tmp_path, monkeypatch):
    def ask(request):
        form = f'<form method="post"><input name="nonce" value="{request.query["nonce"]}"></form>'
        page = f"{form}<script>document.forms[0].submit()</script>"
        request.answer(200, page.encode(), HTML | {"Set-Cookie": "_t=good; Path=/"})

    site.routes["/user-api-key/new"] = ask
    site.routes["POST /user-api-key/new"] = lambda request: request.answer(
        200, f"<code>{approval(request.path)}</code>".encode(), HTML
    )
    monkeypatch.setenv("ICARE_BROWSER", str(headless_browser(tmp_path)))
    assert sign_in(platform, "browser", cancelled=within(200)) == "ana"
    assert (platform.client.secrets.token, platform.client.secrets.cookies) == ("good", {})


def test_cookies_serve_where_keys_are_refused(site, platform):
    site.routes["/user-api-key/new"] = (200, b"You do not have the required trust level.")
    take = platform.browser_sign_in().take
    assert not take(view(_t="stale"))
    assert take(view(_t="good"))
    assert platform.account() == "ana"


def test_a_pasted_key_is_tried_and_stays_home(site, platform):
    with pytest.raises(SignInError):
        sign_in(platform, "token", secret="bad")
    assert not platform.can_post()
    assert sign_in(platform, "token", secret="good") == "ana"
    with serving() as store:
        site.routes["/uploads/a.pdf"] = (302, b"", {"Location": f"{store.address}/a.pdf"})
        platform.download(f"{site.address}/uploads/a.pdf")
        assert "User-Api-Key" in site.last_headers and "User-Api-Key" not in store.last_headers


def test_a_password_is_traded_for_a_session_that_posts(site, platform):
    site.routes["POST /session.json"] = (200, {"user": {}}, {"Set-Cookie": "_t=good; Path=/"})
    site.routes["POST /posts.json"] = {"post_number": 3}
    assert sign_in(platform, "password", "ana", "made-up") == "ana"
    assert reply(platform).id == "3"
    posted = [one for one in site.received if one.method == "POST"]
    assert posted[0].body == b"login=ana&password=made-up"
    assert [one.headers["X-CSRF-Token"] for one in posted] == ["guard", "guard"]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ({"error": "Incorrect."}, "did not accept"),
        ((500,), "through the browser"),
        ({"error": "Code.", "reason": "invalid_second_factor"}, "second step"),
    ],
)
def test_a_refused_password(site, platform, answer, cause):
    site.routes["POST /session.json"] = answer
    with pytest.raises(SignInError, match=cause):
        sign_in(platform, "password", "ana", "made-up")


@pytest.mark.parametrize(("parent", "link"), [(0, {}), (1, {"reply_to_post_number": 2})])
def test_a_reply_reads_as_she_wrote_it(site, platform, parent, link):
    site.routes["POST /posts.json"] = {"post_number": 3}
    platform.use_token("good")
    assert reply(platform, "Is <b> & [this](that) kept?", parent) == ("3", "")
    sent = json.loads(site.received[-1].body)
    assert spoken_text(parse_body(sent.pop("raw"), "markdown")) == "Is <b> & [this](that) kept?"
    assert sent == {"topic_id": 7, **link}


def test_a_reply_in_the_queue_is_not_sent_again(site, platform):
    site.routes["POST /posts.json"] = {"action": "enqueued"}
    platform.use_token("good")
    assert "approval" in reply(platform).note
    raw = json.loads(site.received[-1].body)["raw"]
    site.routes["/t/7.json"] = TOPIC | {"pending_posts": [{"raw": raw}]}
    assert "approval" in reply(platform).note
    assert site.asked.count("/posts.json") == 1


@pytest.mark.parametrize(
    ("status", "reason", "key", "kind", "cause"),
    [
        (422, "Body is too short (minimum is 20 characters)", "good", NotSentError, "too short"),
        (422, "Body is too similar to what you recently posted", "good", SourceError, "same words"),
        (403, "You are not permitted.", "good", NotSentError, "not permitted"),
        (403, "You are not permitted.", "revoked", SignInError, "sign in"),
        (429, "Wait.", "good", NotSentError, "too many"),
    ],
)
def test_a_refused_reply_says_whether_it_may_have_arrived(
    site, platform, status, reason, key, kind, cause
):
    site.routes["POST /posts.json"] = (status, {"errors": [reason]})
    platform.use_token(key)
    with pytest.raises(SourceError, match=cause) as caught:
        reply(platform)
    assert (caught.type, site.asked.count("/posts.json")) == (kind, 1)


@pytest.mark.parametrize(
    ("path", "where"), [("/c/bio/5", {"category": 5}), ("/tag/exam", {"tags": ["exam"]}), ("", {})]
)
def test_a_new_topic_goes_where_the_board_is(site, platform, path, where):
    site.routes["POST /posts.json"] = {"topic_id": 8, "post_number": 1}
    platform.use_token("good")
    assert platform.start_thread(site.address + path, "Goggles", "Whose are they", {}).id == "8"
    assert json.loads(site.received[-1].body) == where | {
        "title": "Goggles",
        "raw": "Whose are they",
    }
    with pytest.raises(NotSentError, match="not a category"):
        platform.start_thread(f"{site.address}/t/7", "Goggles", "Whose are they", {})
