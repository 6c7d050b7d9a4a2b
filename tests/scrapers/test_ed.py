import json
from urllib.parse import urlsplit

import pytest
from sample_routes import replay
from student import Student, check_expected

from icare.text.blocks import Kind
from icare.text.parse import parse_body
from scrapers.errors import NotSentError, SignInError, SourceError, WithheldError
from scrapers.platforms.ed import Ed
from scrapers.platforms.ed_bodies import as_document, body_of
from scrapers.signing_in.ways import sign_in
from scrapers.site import BrowserView

BAD_TOKEN = (400, {"code": "bad_token"})
COURSE = {"id": 3, "code": "BIO1", "name": "Cells", "status": "active"}
LIST = "/api/courses/3/threads"


def item(item_id, user_id=1, **more):
    return {"id": item_id, "user_id": user_id, "content": as_document(f"Note {item_id}.")} | more


def serve(site, thread_id=7, **more):
    users = [{"id": 1, "name": "Ana"}, {"id": 2, "name": "Bo", "course_role": "admin"}]
    site.routes[f"/api/threads/{thread_id}"] = {"thread": item(thread_id, **more), "users": users}


@pytest.fixture
def student(site):
    courses = [{"course": COURSE}, {"course": {"id": 4, "status": "archived"}}]
    site.routes["/api/user"] = {"user": {"id": 1, "name": "Ana"}, "courses": courses}
    site.routes[LIST] = {"threads": [item(7)]}
    serve(site)
    return Student(f"{site.address}/eu/courses/3/discussion/7?comment=8")


def test_the_samples(site, shared):
    folder = shared / "platforms" / "samples" / "ed"
    replay(site, folder)
    student = Student(f"{site.address}/us/courses/100/discussion")
    student.sync()
    check_expected(student.threads, folder / "expected.json")
    assert student.forum.title == "CS101 Programming"
    replay(site, folder, "bad token")
    with pytest.raises(SignInError):
        student.sync()


@pytest.mark.parametrize(
    ("address", "root"),
    [
        ("https://edstem.org/us/courses/3/discussion/7", "https://us.edstem.org"),
        ("https://edstem.org/eu/dashboard", "https://eu.edstem.org"),
        ("https://edstem.org/au/courses/3/lessons", "https://edstem.org"),
        ("http://us.edstem.org/courses/3/discussion", "https://us.edstem.org"),
        ("https://notedstem.org/us/dashboard", None),
        ("https://edstem.org.invalid/us/dashboard", None),
        ("https://school.invalid/courses/3/discussion_topics/7", None),
    ],
)
def test_each_region_has_its_own_api(address, root):
    assert Ed.root_by_address(urlsplit(address)) == root


def test_the_window_opens_on_the_website_and_takes_only_this_regions_token():
    platform = Student("https://edstem.org/eu/dashboard").site
    start, take = platform.browser_sign_in()
    assert start == "https://edstem.org/eu/login"
    assert not take(BrowserView({}, [], "Log in", {}))
    with pytest.raises(SignInError, match="another region"):
        take(BrowserView({}, [], "Dashboard", {"authToken:us": "other"}))
    assert take(BrowserView({}, [], "Dashboard", {"authToken:eu": "hers", "authToken:us": "other"}))
    assert platform.client.secrets.token.endswith("hers")


def test_any_address_finds_her_course(site, student):
    (forum,), thread = student.site.find(student.address)
    assert (forum.title, thread) == ("BIO1 Cells", "7")
    assert student.site.find(urlsplit(f"{site.address}/us/dashboard")) == ([forum], None)
    assert student.site.find(urlsplit(forum.key)) == ([forum], None)
    assert isinstance(Student(f"{site.address}/courses/3/discussion").site, Ed)


def test_each_kind_of_token_goes_in_its_own_header(site, student):
    assert sign_in(student.site, "token", secret="pasted") == "Ana"
    assert site.last_headers["Authorization"] == "Bearer pasted"
    site.routes["POST /api/token"] = [(400, {"code": "bad_request"}), {"token": "traded"}]
    with pytest.raises(SignInError, match="password"):
        sign_in(student.site, "password", "ana@school.invalid", "wrong")
    sign_in(student.site, "password", "ana@school.invalid", "made-up")
    assert (site.last_headers["X-Token"], site.last_headers["Authorization"]) == ("traded", None)


def test_flags_and_parents(site, student):
    answer = item(8, 2, type="answer", is_endorsed=True, comments=[item(9, is_private=True)])
    gone = item(11, 2, deleted_at="2026-01-02T00:00:00Z", comments=[item(12, 2, parent_id=11)])
    comments = [item(10, 2, is_anonymous=True), gone]
    serve(site, type="question", is_locked=True, accepted_id=8, answers=[answer], comments=comments)
    student.sync()
    thread = student.threads["7"]
    assert thread.flags == {"question", "locked"}
    assert [(post.id, post.parent, post.author, post.flags) for post in thread.posts] == [
        ("root", None, "Ana", {"mine"}),
        ("8", "root", "Bo", {"staff", "accepted", "endorsed"}),
        ("9", "8", "Ana", {"mine", "private"}),
        ("10", "root", None, {"anonymous"}),
        ("11", "root", None, {"deleted"}),
        ("12", "11", "Bo", {"staff"}),
    ]
    assert thread.posts[4].body == ""
    assert thread.posts[1].address.endswith("/courses/3/discussion/7?answer=8")


def test_a_long_list_is_paged_and_must_be_whole(site, student):
    site.routes[LIST] = {"threads": [item(number) for number in range(1, 101)]}
    site.routes[f"{LIST}?limit=100&offset=100&sort=new"] = [{"threads": [item(101)]}, {}]
    [forum] = student.site.forums()
    assert len(list(student.site.heads(forum.key, {}))) == 101
    with pytest.raises(SourceError, match="does not understand"):
        list(student.site.heads(forum.key, {}))


def test_a_sync_fetches_what_changed_and_removes_only_what_ed_says_is_gone(site, student):
    site.routes[LIST] = {"threads": [item(7), item(20), item(21)]}
    serve(site, 20)
    serve(site, 21)
    student.sync()
    site.asked.clear()
    assert (student.sync(), len(site.asked)) == ([], 1)
    site.routes[LIST] = {"threads": [item(7, reply_count=1)]}
    site.routes["/api/threads/20"] = (404, {"code": "not_found"})
    site.routes["/api/threads/21"] = (404, b"<html>A proxy's page</html>")
    assert (student.sync(), list(student.threads)) == (["7"], ["7", "21"])


def test_a_refusal_is_told_from_a_lapsed_token(site, student):
    site.routes[LIST] = (401, {"code": "unauthorized"})
    with pytest.raises(WithheldError, match="enrolled"):
        student.sync()
    site.routes["/api/user"] = BAD_TOKEN
    with pytest.raises(SignInError):
        student.sync()


def test_eds_markup_is_heard_for_what_it_is():
    body = body_of(
        '<document><paragraph>See <link href="https://a.invalid/?a=1&amp;b">this</link>'
        " on <math>a&lt;b</math> and &lt;script&gt;</paragraph><math>x^2</math>"
        '<snippet language="py"><snippet-file>if a:\n    b()</snippet-file></snippet>'
        "<spoiler><paragraph>42</paragraph></spoiler><blockquote>Said</blockquote>"
        '<figure><image src="https://a.invalid/p" alt="A &quot;plot&quot;"/></figure>'
        '<file url="https://a.invalid/f" filename="data.csv"/><novelty>Kept</novelty></document>',
        "",
    )
    blocks = parse_body(body.text, body.format)
    assert [(block.kind, block.text.strip()) for block in blocks] == [
        (Kind.PROSE, "See"),
        (Kind.LINK, "this"),
        (Kind.PROSE, "on"),
        (Kind.MATHS, "a<b"),
        (Kind.PROSE, "and <script>"),
        (Kind.MATHS, "x^2"),
        (Kind.CODE, "if a:\n    b()"),
        (Kind.SPOILER, "42"),
        (Kind.QUOTE, "Said"),
        (Kind.IMAGE, 'A "plot"'),
        (Kind.PROSE, "Kept"),
    ]
    assert blocks[1].target == "https://a.invalid/?a=1&b"
    assert [(one.name, one.address) for one in body.attachments] == [
        ("data.csv", "https://a.invalid/f")
    ]


@pytest.mark.parametrize(
    "content", ['<!DOCTYPE d [<!ENTITY e "word">]><document>&e;</document>', "<document><bold>", ""]
)
def test_xml_with_entities_or_faults_gives_way_to_the_plain_copy(content):
    assert body_of(content, "Plain") == ("Plain", "text", ())


def test_a_body_can_nest_without_limit():
    assert "deep" in body_of("<bold>" * 10_000 + "deep" + "</bold>" * 10_000, "").text


def test_a_reply_is_a_comment_and_stays_private_under_a_private_one(site, student):
    serve(site, comments=[item(8, is_private=True)])
    student.sync()
    thread, sent = student.threads["7"], []
    for parent, path in zip(thread.posts, ("threads/7", "comments/8"), strict=True):
        site.routes[f"POST /api/{path}/comments"] = {"comment": {"id": 30}}
        assert student.site.reply(student.forum.key, thread, parent, "a < b\n& c", {}).id == "30"
        sent.append(json.loads(site.received[-1].body)["comment"])
    assert [(one["type"], one["is_private"]) for one in sent] == [
        ("comment", False),
        ("comment", True),
    ]
    assert body_of(sent[0]["content"], "").text == "<p>a &lt; b</p><p>&amp; c</p>"


@pytest.mark.parametrize(
    ("answer", "kind"),
    [((403, {"message": "Thread is locked"}), NotSentError), (BAD_TOKEN, SignInError)],
)
def test_a_refused_reply(site, student, answer, kind):
    student.sync()
    site.routes["POST /api/threads/7/comments"] = answer
    with pytest.raises(kind):
        student.site.reply("", student.threads["7"], student.threads["7"].posts[0], "Hello", {})


def test_a_new_thread_takes_one_of_the_courses_categories(site, student):
    settings = {"discussion": {"categories": [{"name": "Labs"}]}}
    site.routes["/api/user"]["courses"][0] = {"course": COURSE | {"settings": settings}}
    site.routes[f"POST {LIST}"] = {"thread": {"id": 31}}
    [forum] = student.site.forums()
    assert student.site.start_thread(forum.key, "Why?", "Hello", {}) == ("31", "It is under Labs.")
    sent = json.loads(site.received[-1].body)["thread"]
    assert (sent["type"], sent["category"], sent["is_anonymous"]) == ("question", "Labs", False)
