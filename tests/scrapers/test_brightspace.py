"""Brightspace, through the real HTTP layer: its samples, and a small course written here."""

import json
from urllib.parse import urlsplit

import pytest
from sample_routes import replay
from student import Student, check_expected

from icare.text.own import own_text
from icare.text.parse import parse_body
from scrapers import web
from scrapers.errors import NotSentError, ServerFaultError, SignInError, SourceError, WithheldError

BOARD = "/d2l/le/5/discussions/topics/8/View"
LE, LP = "/d2l/api/le/1.99/5", "/d2l/api/lp/1.60"
FORUMS = LE + "/discussions/forums/"
POSTS = FORUMS + "3/topics/8/posts/"
XSRF = "/d2l/lp/auth/xsrf-tokens"


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(web, "_FIRST_BACKOFF_SECONDS", 0.0)


def post(id_, thread, parent=None, user=2, **more):
    return {
        "PostId": id_,
        "ThreadId": thread,
        "ParentPostId": parent,
        "PostingUserId": user,
        "PostingUserDisplayName": "Sam",
        "Subject": f"Subject {id_}",
        "Message": {"Text": f"Post {id_}", "Html": None},
        "DatePosted": f"2026-01-05T10:{id_ % 60:02}:00.000Z",
        **more,
    }


def set_topic(site, **fields):
    site.routes[FORUMS + "3/topics/"] = (200, [{"TopicId": 8, "Name": "Light", **fields}])


@pytest.fixture
def posts(site):
    held = [post(10, 1), post(11, 2), post(12, 1, 10, user=1), post(13, 1, 12, user=9)]

    def page(handler):
        size, number = int(handler.query["pageSize"]), int(handler.query["pageNumber"])
        thread = handler.query.get("threadId")
        chosen = [each for each in held if thread in (None, str(each["ThreadId"]))]
        handler.answer(200, chosen[size * (number - 1) : size * number])

    site.routes[POSTS] = page
    return held


@pytest.fixture
def her(site, posts):
    versions = {"le": "1.99", "lp": "1.60"}
    roles = {"9": "Teaching Assistant", "2": "Student teacher"}
    site.routes |= {
        "/d2l/api/versions/": (
            200,
            [{"ProductCode": code, "LatestVersion": v} for code, v in versions.items()],
        ),
        LP + "/users/whoami": {"Identifier": "1", "FirstName": "Her", "LastName": "Self"},
        LP + "/enrollments/myenrollments/5": {"OrgUnit": {"Name": "Optics"}},
        LE + "/classlist/": (
            200,
            [{"Identifier": id_, "ClasslistRoleDisplayName": r} for id_, r in roles.items()],
        ),
        FORUMS: (200, [{"ForumId": 2, "Name": "Help"}, {"ForumId": 3, "Name": "Weekly"}]),
        FORUMS + "2/topics/": (200, [{"TopicId": 7, "Name": "Ask"}]),
        XSRF: {"referrerToken": "HUSH"},
    }
    set_topic(site)
    student = Student(site.address + BOARD)
    student.site.client.secrets.cookies["d2lSessionVal"] = "s"
    return student


def reply(her, text="Hello", id_="1"):
    thread = her.threads[id_]
    return her.site.reply(her.forum.key, thread, thread.posts[0], text, her.memo)


@pytest.mark.parametrize(
    "path", ["/d2l/home/6606", "/d2l/le/6606/discussions/threads/41/View?groupFilterOption=0"]
)
def test_samples(site, shared, path):
    samples = shared / "platforms/samples/brightspace"
    replay(site, samples)
    student = Student(site.address + path)
    assert student.sync() == ["40", "41"]
    check_expected(student.threads, samples / "expected.json")
    quoted = parse_body(student.threads["40"].posts[0].body, "html")
    assert quoted[0].text == "Discuss the reading." and "Discuss" not in own_text(quoted)
    assert student.site.thread(student.forum.key, "41", {}) == student.threads["41"]


def test_threads_flags_and_files(site, her, posts):
    posts += [
        post(14, 2, 11, user=9, IsAnonymous=True, Attachments=[{"FileId": 4, "FileName": "a.pdf"}]),
        post(15, 2, 11, IsDeleted=True),
        post(16, 3, IsDeleted=True),
    ]
    assert her.sync() == ["2", "1"]
    assert [set(each.flags) for each in her.threads["1"].posts] == [set(), {"mine"}, {"staff"}]
    _, anonymous, deleted = her.threads["2"].posts
    assert (anonymous.author, anonymous.flags) == (None, {"anonymous"})
    assert (deleted.author, deleted.body, deleted.subject) == (None, "", "")
    assert deleted.address == site.address + "/d2l/le/5/discussions/threads/2/View"
    site.routes[POSTS + "14/attachments/4"] = (200, b"%PDF")
    assert her.site.download(anonymous.attachments[0].address).content == b"%PDF"
    posts[0]["ThreadIsPinned"] = True
    assert her.sync() == ["1", "2"]


def test_plain_text_stays_text_and_the_editors_note_is_not_a_formula(her, posts):
    note = '<annotation encoding="latex">{"version":"1.1","math":"x^2"}</annotation>'
    formula = f"<math><semantics><msup><mi>x</mi><mn>2</mn></msup>{note}</semantics></math>"
    posts[:] = [post(10, 1, Message={"Html": formula}), post(11, 1, 10, Message={"Text": "a <b"})]
    her.sync()
    heard = [parse_body(each.body, each.format)[0].text for each in her.threads["1"].posts]
    assert heard == ["x^{2}", "a <b"]


def test_a_later_run_syncs_a_large_topic_in_four_requests_and_sees_edits(site, her, posts):
    posts += [post(id_, 2, 11) for id_ in range(100, 600)]
    her.sync()
    assert len(her.threads["2"].posts) == 501
    her.site = Student(site.address + BOARD).site
    posts[0]["Message"] = {"Html": "<p>Changed</p>"}
    site.asked.clear()
    her.sync()
    assert len(site.asked) == 4 and her.threads["1"].posts[0].body == "<p>Changed</p>"


def test_a_deleted_thread_goes_but_a_hidden_topic_or_a_failed_page_removes_nothing(
    site, her, posts
):
    her.sync()
    del posts[1]
    her.sync()
    assert list(her.threads) == ["1"]
    second_page = POSTS + "?pageSize=100&sort=creationdate&pageNumber=2"
    set_topic(site, Description={"Text": "Why?"})
    for answer in [(500, b""), (404, b""), (200, posts)]:
        site.routes[second_page] = answer
        with pytest.raises(SourceError):
            her.sync()
    set_topic(site, TopicId=6)
    with pytest.raises(WithheldError, match="no longer"):
        her.sync()
    assert list(her.threads) == ["1"]


@pytest.mark.parametrize("is_refused", [True, False])
def test_post_first_is_never_an_empty_topic(site, her, is_refused):
    set_topic(site, MustPostToParticipate=True)
    opened, site.routes[POSTS] = site.routes[POSTS], (403, b"") if is_refused else (200, [])
    her.sync()
    assert [thread.withheld for thread in her.threads.values()] == [
        "Start a thread to see the others."
    ]
    with pytest.raises(NotSentError, match="start a thread"):
        reply(her, id_="root")
    site.routes[POSTS] = opened
    her.sync()
    assert sorted(her.threads) == ["1", "2"]


@pytest.mark.parametrize(
    ("answer", "is_known", "error"),
    [
        ((403, b""), False, SignInError),
        ((200, b"<html>"), False, SignInError),
        ((403, b""), True, WithheldError),
        ((429, b"", {"Retry-After": "0"}), True, SourceError),
        ((200, {}), True, ServerFaultError),
    ],
)
def test_refusals(site, her, answer, is_known, error):
    her.sync()
    site.routes[FORUMS] = answer
    if not is_known:
        site.routes[LP + "/users/whoami"] = answer
    with pytest.raises(error, match=", so ") as caught:
        her.sync()
    assert caught.type is error


@pytest.mark.parametrize(
    ("path", "titles", "thread"),
    [
        (BOARD, ["Light"], None),
        ("/d2l/le/5/discussions/threads/2/View", ["Light"], "2"),
        ("/d2l/le/content/5/viewContent/70/View", ["Light"], None),
        ("/d2l/le/lessons/5/topics/71", ["Ask", "Light"], None),
        ("/d2l/le/5/discussions/List", ["Ask", "Light"], None),
        ("/d2l/lms/grades/my_grades/main.d2l?ou=5", ["Ask", "Light"], None),
    ],
)
def test_any_address_in_a_course_finds_its_topics(site, her, path, titles, thread):
    site.routes[LE + "/content/topics/70"] = {"ActivityType": 6, "ToolItemId": 8}
    found = her.site.find(urlsplit(site.address + path))
    assert ([forum.title for forum in found.forums], found.thread) == (titles, thread)
    assert found.forums[-1] == (site.address + BOARD, "Light", "Optics")


def test_the_front_page_gives_the_topics_of_all_her_open_courses(site, her):
    path = LP + "/enrollments/myenrollments/"
    closed = {"OrgUnit": {"Id": 4}, "Access": {"CanAccess": False}}
    site.routes |= {
        "/": (302, b"", {"Location": "/d2l/login"}),
        path: {"Items": [closed], "PagingInfo": {"Bookmark": "4", "HasMoreItems": True}},
        path + "?canAccess=true&bookmark=4": {"Items": [{"OrgUnit": {"Id": 5, "Name": "Optics"}}]},
    }
    set_topic(site, Name="Ask")
    student = Student(site.address + "/")
    titles = [forum.title for forum in student.site.find(student.address).forums]
    assert titles == ["Help, Ask", "Weekly, Ask"]
    assert student.site.account() == "Her Self"


def test_posting(site, her):
    her.sync()
    site.routes["POST " + POSTS] = {"PostId": 20, "ThreadId": 6, "RequiresApproval": True}
    assert reply(her, "a < b & c\nnext") == ("20", "It awaits approval.")
    assert site.last_headers["X-Csrf-Token"] == "HUSH" and "HUSH" not in repr(her.memo)
    assert json.loads(site.received[-1].body) == {
        "ParentPostId": 10,
        "Subject": "Re: Subject 10",
        "Message": {"Content": "<p>a &lt; b &amp; c<br>next</p>", "Type": "Html"},
        "IsAnonymous": False,
    }
    assert her.site.start_thread(her.forum.key, "Mine", "Text", her.memo).id == "6"
    assert json.loads(site.received[-1].body)["ParentPostId"] is None


@pytest.mark.parametrize(
    ("route", "answer", "error", "sent"),
    [
        (XSRF, {"referrerToken": ""}, SignInError, 0),
        (XSRF, (500, b""), NotSentError, 0),
        (FORUMS, (200, [{"ForumId": 3, "IsLocked": True}]), NotSentError, 0),
        ("POST " + POSTS, (403, b""), NotSentError, 1),
        ("POST " + POSTS, (504, b""), ServerFaultError, 1),
    ],
)
def test_a_failed_reply_is_sent_at_most_once(site, her, route, answer, error, sent):
    her.sync()
    site.routes[route] = answer
    with pytest.raises(error):
        reply(her)
    assert [request.method for request in site.received].count("POST") == sent
