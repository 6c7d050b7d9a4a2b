import json
from urllib.parse import urlsplit

import pytest
from sample_routes import replay
from student import Student, check_expected

from icare.text.blocks import Kind
from icare.text.parse import parse_body
from scrapers.errors import (
    ConsentError,
    NotSentError,
    ServerFaultError,
    SignInError,
    SourceError,
    WithheldError,
)
from scrapers.platforms import piazza_calls
from scrapers.platforms.piazza import Piazza
from scrapers.signing_in.ways import sign_in
from scrapers.sources import Limits, read_board


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(piazza_calls, "_SECONDS_A_CALL", 0)
    monkeypatch.setattr(piazza_calls, "_SECONDS_WHEN_TOO_FAST", 0)


def revision(user, content="<p>Hello</p>", **more):
    return {"uid": user, "anon": "no", "subject": "Lab &amp; quiz", "content": content, **more}


class Class:
    """A result is a value or a function of the call's parameters; text is an error."""

    def __init__(self, site):
        feedback = {"id": "r", "type": "feedback", "uid": "bo", "subject": "1 &lt; 2\nYes"}
        followup = {"id": "f", "type": "followup", "uid": "ana", "subject": "<p>Why?</p>"}
        answer = {"id": "s", "type": "s_answer", "history": [revision("cy"), revision("ana")]}
        self.thread = {
            **{"id": "p", "nr": 5, "type": "question"},
            "history": [revision("bo"), revision("ana", "<p>Old</p>")],
            "children": [answer, followup | {"children": [feedback]}],
        }
        self.feed, self.unread, self.calls = [{"id": "p", "nr": 5, "modified": "1"}], set(), []
        network = {"id": "n", "name": "Cells", "prof_hash": {"bo": {}}, "folders": ["hw", "other"]}
        networks = [network, {"id": "old", "status": "inactive"}]
        self.results = {
            "user.status": {"id": "ana", "name": "Ana", "networks": networks},
            "network.get_my_feed": lambda asked: {
                "feed": self.feed[asked["offset"] :][:2],
                "more": asked["offset"] + 2 < len(self.feed),
            },
            "network.filter_feed": lambda _: {"feed": [{"id": one} for one in self.unread]},
            "network.get_users": lambda asked: [{"id": i, "name": i.title()} for i in asked["ids"]],
            "content.get": lambda asked: self.unread.discard(asked["cid"]) or self.thread,
            "content.mark_unread": lambda asked: self.unread.add(asked["cid"]),
            "content.create": {"id": "new"},
        }
        site.routes["POST /logic/api"] = self.answer

    def answer(self, request):
        call = json.loads(request.body)
        self.calls.append((call["method"], call["params"]))
        result = self.results.get(call["method"], "Request not valid")
        result = result(call["params"]) if callable(result) else result
        said = {"error": result} if isinstance(result, str) else {"result": result}
        request.answer(200, {"result": None, "error": None, "aid": "a"} | said)

    def methods(self):
        return [method for method, _ in self.calls]


@pytest.fixture
def course(site):
    return Class(site)


@pytest.fixture
def student(site, course):
    return Student(f"{site.address}/class/n")


def test_the_samples(site, shared):
    folder = shared / "platforms" / "samples" / "piazza"
    replay(site, folder)
    student = Student(f"{site.address}/class/abc123/post/12")
    assert student.site.find(student.address).thread == "p1"
    student.sync()
    check_expected(student.threads, folder / "expected.json")
    replay(site, folder, "any failure")
    with pytest.raises(SignInError):
        student.sync()


def test_detection(site):
    assert Piazza.root_by_address(urlsplit("http://www.piazza.com/a/b")) == "https://piazza.com"
    site.otherwise = (200, b"<html>Yoga</html>")
    assert Piazza.root_by_address(urlsplit(f"{site.address}/class/yoga")) is None
    assert not isinstance(Student(f"{site.address}/class/yoga").site, Piazza)


@pytest.mark.parametrize(
    ("path", "thread"),
    [("/class/n/post/5_f1", "p"), ("/class/n?cid=5", "p"), ("/class/n/", None), ("/class", None)],
)
def test_finding_reads_no_thread(site, course, student, path, thread):
    found = student.site.find(urlsplit(site.address + path))
    assert found == ([(f"{site.address}/class/n", "Cells", "")], thread)
    assert "content.get" not in course.methods()


def test_no_thread_is_fetched_before_she_agrees(site, course):
    with pytest.raises(ConsentError):
        read_board(f"{site.address}/class/n/post/5", Limits(10, 0, 0, 100), print)
    assert "content.get" not in course.methods()


@pytest.mark.parametrize("unread", [{"p"}, set()])
def test_unread_marks_are_left_as_they_were(course, student, unread):
    course.unread = set(unread)
    student.sync()
    assert course.unread == unread


def test_a_question_stays_its_askers_and_an_answer_is_its_last_editors(student):
    student.sync()
    thread = student.threads["p"]
    assert (thread.title, thread.flags) == ("Lab & quiz", {"question"})
    assert [(post.id, post.parent, post.author, post.flags) for post in thread.posts] == [
        ("p", None, "Ana", {"mine"}),
        ("s", "p", "Cy", set()),
        ("f", "p", "Ana", {"mine"}),
        ("r", "f", "Bo", {"staff"}),
    ]
    assert (thread.posts[3].body, thread.posts[3].format) == ("1 < 2\nYes", "text")


def test_an_anonymous_post_is_never_named(course, student):
    hidden = [revision("bo"), revision("di", anon="stud")]
    course.thread |= {"history": hidden, "status": "private"}
    student.sync()
    opening = student.threads["p"].posts[0]
    assert (opening.author, opening.flags) == (None, {"anonymous", "private"})
    assert "di" not in student.memo["names"]


def test_markdown_keeps_its_code_and_maths(course, student):
    course.thread["history"] = [revision("ana", "<md>$$a*b*c$$\n\n```\na &lt; b\n```</md>")]
    student.sync()
    opening = student.threads["p"].posts[0]
    blocks = [(block.kind, block.text) for block in parse_body(opening.body, opening.format)]
    assert blocks == [(Kind.MATHS, "a*b*c"), (Kind.CODE, "a < b")]


def test_a_routine_sync_is_one_call_and_names_outlast_a_failure(course, student):
    student.sync()
    course.calls.clear()
    assert (student.sync(), course.methods()) == ([], ["network.get_my_feed"])
    course.feed[0]["modified"] = "2"
    del course.results["network.get_users"], course.results["network.filter_feed"]
    assert student.sync() == ["p"]
    assert student.threads["p"].posts[0].author == "Ana"


def test_the_feed_is_paged(site, course, student):
    course.feed = [{"id": name} for name in "abcd"] + [{"id": "e", "status": "inactive"}]
    assert [head.id for head in student.site.heads(f"{site.address}/class/n", {})] == list("abcd")


@pytest.mark.parametrize(
    ("error", "left"), [("The post you are looking for cannot be found", []), ("No access", ["p"])]
)
def test_only_a_deleted_thread_is_removed(course, student, error, left):
    student.sync()
    course.feed, course.results["content.get"] = [], error
    student.sync()
    assert list(student.threads) == left


def test_a_refusal_is_told_from_a_lapsed_sign_in(course, student):
    del course.results["network.get_my_feed"]
    with pytest.raises(WithheldError):
        student.sync()
    del course.results["user.status"]
    with pytest.raises(SignInError):
        student.sync()


def test_too_fast_is_waited_out(course, student):
    results = iter(["Sorry, too fast -- please wait a second and try again.", course.thread])
    course.results["content.get"] = lambda _: next(results)
    assert student.sync() == ["p"]


def test_a_password_is_checked_by_asking_who_she_is(site, course, student):
    site.routes["/main/csrf_token"] = (200, b'window.CSRF_TOKEN="guard=";')
    site.routes["POST /class"] = (200, b"<html></html>", {"Set-Cookie": "session_id=hers; Path=/"})
    assert sign_in(student.site, "password", "ana@school.invalid", "made-up") == "Ana"
    assert site.last_headers["CSRF-Token"] == "hers"
    assert any(b"csrf_token=guard%3D&" in one.body for one in site.received)
    del course.results["user.status"]
    with pytest.raises(SignInError, match="password"):
        sign_in(student.site, "password", "ana@school.invalid", "wrong")


def test_a_pasted_cookie(site, student):
    assert sign_in(student.site, "token", secret="session_id=hers") == "Ana"
    assert site.last_headers["Cookie"] == "session_id=hers"
    assert student.site.can_post()


def reply(student, parent):
    student.sync()
    thread = student.threads["p"]
    return student.site.reply(student.forum.key, thread, thread.posts[parent], "a < b\n& c", {})


@pytest.mark.parametrize(
    ("parent", "under", "kind"),
    [(0, "p", "followup"), (1, "p", "followup"), (2, "f", "feedback"), (3, "f", "feedback")],
)
def test_a_reply_never_touches_the_shared_answer(course, student, parent, under, kind):
    sent = reply(student, parent)
    method, asked = course.calls[-1]
    assert (sent.id, bool(sent.note), method) == ("new", parent == 1, "content.create")
    assert (asked["cid"], asked["type"], asked["anonymous"]) == (under, kind, "no")
    assert asked["subject"] == "<p>a &lt; b<br>&amp; c</p>"


@pytest.mark.parametrize(
    ("result", "kind"),
    [
        ("Class is closed", NotSentError),
        ("Posting too quickly", NotSentError),
        (None, ServerFaultError),
    ],
)
def test_a_failed_reply_is_sent_once(course, student, result, kind):
    course.results["content.create"] = result
    with pytest.raises(SourceError) as caught:
        reply(student, 0)
    assert (caught.type, course.methods().count("content.create")) == (kind, 1)


def test_a_new_thread_says_which_folder_it_is_in(site, course, student):
    sent = student.site.start_thread(f"{site.address}/class/n", "Why?", "Hello", {})
    assert sent == ("new", "It is in the folder other.")
    assert course.calls[-1][1].items() >= {"type": "question", "folders": ["other"]}.items()
