"""Blackboard Ultra, through the real HTTP layer: its samples, and a small course written here."""

import html
import json
from urllib.parse import urlsplit

import pytest
from sample_routes import replay
from student import Student, check_expected

from icare.text.parse import parse_body
from scrapers import web
from scrapers.errors import GoneError, ServerFaultError, SignInError, SourceError, WithheldError
from scrapers.limits import Limits
from scrapers.platforms.blackboard import Blackboard
from scrapers.platforms.blackboard_bodies import body_of
from scrapers.site import Visit

BOARD = "/ultra/courses/_5_1/engagement"
PRIVATE, PUBLIC = "/learn/api/v1/courses/_5_1", "/learn/api/public/v1/courses/_5_1"
FORUM = PRIVATE + "/discussionboards/default/forums/_7_1"
MESSAGES = FORUM + "/messages"
LINK = {
    "id": "_9_1",
    "title": "Light",
    "contentDetail": {"resource/x-bb-forumlink": {"id": "_7_1"}},
}
ROUTER = {"Set-Cookie": "BbRouter=expires:1,xsrf:ab-12; Path=/"}


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(web, "_FIRST_BACKOFF_SECONDS", 0.0)


def results(*found, following=""):
    return {"results": list(found), "paging": {"nextPage": following}}


def message(number, replies=0, user="_2_1", **more):
    return {
        "id": f"_{number}_1",
        "userId": user,
        "givenName": "Sam",
        "body": {"rawText": f"<p>Message {number}</p>"},
        "postDate": f"2026-01-05T10:{number:02}:00Z",
        "messageStatus": {"numberOfChildren": replies},
        **more,
    }


def discussion(**topic):
    return results({"id": "_7_1", "title": "Light", "topic": {"body": "<p>Why?</p>", **topic}})


@pytest.fixture
def her(site):
    site.routes |= {
        "/learn/api/v1/users/me": {"id": "_1_1", "givenName": "Her", "familyName": "Self"},
        PRIVATE: {"name": "Optics"},
        PRIVATE + "/contents/_9_1": LINK,
        PRIVATE + "/contents/INTERACTIVE/children": results(LINK),
        PUBLIC + "/users": results({"userId": "_3_1", "courseRoleId": "Instructor"}),
        PUBLIC + "/discussions": discussion(),
        MESSAGES: results(message(20), message(10, 2, lifecycle="DELETED")),
        MESSAGES + "/_10_1/replies": results(
            message(13, lifecycle="DRAFT"), message(12, user="_1_1"), message(11, 1, "_3_1")
        ),
        MESSAGES + "/_11_1/replies": results(message(14, postAsAnonymous=True)),
    }
    student = Student(site.address + BOARD)
    student.site.client.secrets.cookies["BbRouter"] = "expires:1,xsrf:ab-12"
    return student


def fetched(her):
    return her.site.thread(her.site.root + BOARD, "_7_1", her.memo)


@pytest.mark.parametrize("when", [(), ("any other message",)])
@pytest.mark.parametrize("token", ["", "issued"])
def test_samples(site, shared, when, token):
    samples = shared / "platforms/samples/blackboard"
    replay(site, samples, *when)
    student = Student(site.address + "/ultra/courses/_101_1/outline")
    student.site.client.secrets.token = token
    student.sync()
    check_expected(student.threads, samples / "expected.json")
    thread = student.threads["_55_1"]
    assert not thread.withheld and "1 half" in thread.posts[1].body
    formula = parse_body(thread.posts[1].body, "html")[-1]
    assert (formula.kind.name, formula.text) == ("MATHS", r"\frac{1}{2}")


def test_the_walk_asks_only_after_posts_with_replies_and_leaves_out_drafts(site, her):
    posts = fetched(her).posts
    assert [(post.id, post.parent, post.author, set(post.flags)) for post in posts] == [
        ("root", None, None, set()),
        ("_10_1", "root", None, {"deleted"}),
        ("_11_1", "_10_1", "Sam", {"staff"}),
        ("_12_1", "_10_1", "Sam", {"mine"}),
        ("_14_1", "_11_1", None, {"anonymous"}),
        ("_20_1", "root", "Sam", set()),
    ]
    assert posts[1].body == ""
    assert posts[2].address == site.address + "/ultra/courses/_5_1/discussion/_9_1"
    assert sum("/replies" in path for path in site.asked) == 2
    assert site.last_headers["X-Blackboard-XSRF"] == "ab-12"


@pytest.mark.parametrize("has_counts", [True, False])
def test_a_routine_sync_costs_the_list_and_one_request_a_discussion(site, her, has_counts):
    if has_counts:
        site.routes[FORUM + "/counts"] = {"total": 5}
    her.sync()
    site.asked.clear()
    assert (her.sync(), len(site.asked)) == ([], 2)
    site.routes |= {
        FORUM + "/counts": {"total": 6},
        MESSAGES: results(message(20, 1)),
        MESSAGES + "/_20_1/replies": results(message(21)),
    }
    assert her.sync() == ["_7_1"]
    assert her.threads["_7_1"].posts[-1].id == "_21_1"


def test_with_no_tallies_every_sync_walks(site, her):
    site.routes[MESSAGES] = results(message(20, messageStatus=None))
    assert her.sync() == her.sync() == ["_7_1"]


def test_a_walk_that_is_cut_short_says_so_or_raises(site, her):
    site.routes[MESSAGES + "/_11_1/replies"] = (403, {})
    assert "some replies" in fetched(her).withheld
    site.routes[MESSAGES + "/_11_1/replies"] = (500, {})
    with pytest.raises(ServerFaultError):
        fetched(her)


def test_replies_and_pages_that_go_round_end(site, her):
    site.routes[MESSAGES + "/_11_1/replies"] = results(message(10, 2))
    assert len(fetched(her).posts) == 5
    site.routes[MESSAGES] = results(message(20), following=MESSAGES + "?offset=1")
    with pytest.raises(SourceError, match="never ends"):
        fetched(her)


def test_post_first_and_locked(site, her):
    site.routes |= {PUBLIC + "/discussions": discussion(postFirst=True), MESSAGES: results()}
    assert fetched(her).withheld.startswith("Post your own")
    site.routes[MESSAGES] = results(message(10, user="_1_1", isThreadLocked=True))
    assert (fetched(her).withheld, fetched(her).flags) == ("", {"locked"})
    site.routes |= {PUBLIC + "/discussions": discussion(), MESSAGES: (403, {})}
    assert "post first" in fetched(her).withheld


def test_a_hidden_discussion_is_kept_and_a_deleted_one_is_gone(site, her):
    site.routes[PUBLIC + "/discussions"] = results()
    with pytest.raises(WithheldError, match="hidden"):
        fetched(her)
    del site.routes[MESSAGES]
    with pytest.raises(GoneError):
        fetched(her)


def test_the_outline_stands_in_for_a_public_list_that_is_closed(site, her):
    site.routes[PUBLIC + "/discussions"] = (403, {})
    assert her.sync() == ["_7_1"] and her.threads["_7_1"].title == "Light"


def test_a_token_reads_the_public_api(site, her):
    her.site.use_token("issued")
    listed = [
        {"id": "_10_1", "body": "<p>Hi</p>", "status": "Published", "userId": "_1_1"},
        {"id": "_11_1", "body": "<p>Unsent</p>", "status": "Draft"},
    ]
    site.routes |= {
        PUBLIC + "/discussions/_7_1/messages": results(*listed),
        "/learn/api/public/v1/users/me": {"id": "_1_1", "name": {"given": "Her", "family": "Self"}},
    }
    assert her.site.account() == "Her Self"
    assert [(post.body, post.flags) for post in fetched(her).posts[1:]] == [("<p>Hi</p>", {"mine"})]


@pytest.mark.parametrize(
    ("answer", "error", "words"),
    [
        ((401, {"status": 401}), SignInError, "sign in"),
        ((200, b"<html>"), SignInError, "sign in"),
        ((403, {"status": 403}), WithheldError, "enrolled"),
        ((429, {}, {"Retry-After": "3600"}), SourceError, "60 minutes"),
        ((200, {"results": 3}), SourceError, "does not understand"),
    ],
)
def test_refusals(site, her, answer, error, words):
    site.routes, site.otherwise = {}, answer
    with pytest.raises(error, match=words):
        her.sync()


@pytest.mark.parametrize(
    ("path", "thread"),
    [
        (BOARD, None),
        ("/ultra/courses/_5_1/outline/discussion/_9_1?view=discussions", "_7_1"),
        ("/webapps/blackboard/execute/announcement?course_id=_5_1", None),
    ],
)
def test_any_address_in_a_course_finds_its_board(site, her, path, thread):
    found = her.site.find(urlsplit(site.address + path))
    assert found == ([(site.address + BOARD, "Optics", "")], thread)


def test_the_front_page_is_known_by_its_cookie_and_gives_her_open_ultra_courses(site):
    courses = [
        {"id": "_5_1", "name": "Optics"},
        {"id": "_6_1", "ultraStatus": "CLASSIC"},
        {"id": "_8_1", "isAvailable": False},
    ]
    site.routes["/"] = (200, b"<html>", ROUTER)
    site.routes["/learn/api/v1/users/me/memberships"] = results(*({"course": c} for c in courses))
    student = Student(site.address + "/")
    assert [forum.title for forum in student.site.find(student.address).forums] == ["Optics"]
    assert not student.site.can_post()


def test_the_original_view_is_left_to_the_page_scraper_and_explained(site, her):
    site.otherwise = (200, b"<html>", ROUTER)
    address = urlsplit(site.address + "/webapps/discussionboard/do/message?course_id=_5_1")
    visit = Visit(address, web.Client(site.address, Limits(5, 0, 0, 1), print))
    assert Blackboard.root_by_address(address) is Blackboard.root_by_asking(visit) is None
    site.routes[PRIVATE] = {"ultraStatus": "CLASSIC"}
    for asked in (address, her.address):
        with pytest.raises(SourceError, match="Original view"):
            her.site.find(asked)


def test_a_formula_keeps_its_mathml_or_else_its_spoken_form():
    mathml = "«math xmlns=¨m¨»«mi»a«/mi»«mo»§lt;«/mo»«mi»b«/mi»«/math»"
    body, _ = body_of("", f'<img class="Wirisformula" alt="a less than b" data-mathml="{mathml}">')
    [block] = parse_body(body, "html")
    assert (block.kind.name, block.text) == ("MATHS", "a<b") and "a less than b" in body
    assert body_of("", '<img class="Wirisformula" alt="x squared">')[0] == "x squared"


def test_files_become_attachments_and_pictures_without_their_signatures():
    def link(**about):
        address = "@X@EmbeddedFile.requestUrlStub@X@bbcswebdav/xid-1_1?sig=HUSH&amp;t=1"
        about = html.escape(json.dumps({"resourceUrl": "/bbcswebdav/xid-1_1?sig=HUSH", **about}))
        return f'<a href="{address}" data-bbfile="{about}"></a>'

    picture = link(linkName="p.png", mimeType="image/png", alternativeText="A lens")
    body, [file] = body_of("https://bb.example", link(linkName="a.pdf") + picture)
    assert (file.name, file.address) == ("a.pdf", "https://bb.example/bbcswebdav/xid-1_1")
    assert [(block.kind.name, block.text) for block in parse_body(body, "html")] == [
        ("IMAGE", "A lens")
    ]
    assert "HUSH" not in body
