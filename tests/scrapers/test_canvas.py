"""Canvas, through the real HTTP layer: its samples, and a small course written here."""

import json
from urllib.parse import urlsplit

import pytest
from loopback import serving
from sample_routes import replay
from student import Student, check_expected

from icare.text.parse import parse_body
from icare.text.reading import spoken_text
from scrapers import web
from scrapers.errors import (
    GoneError,
    NotSentError,
    ServerFaultError,
    SignInError,
    SourceError,
    WithheldError,
)
from scrapers.platforms import canvas
from scrapers.platforms.canvas_threads import entries_in

BOARD = "/courses/5/discussion_topics"
TOPICS = "/api/v1" + BOARD
NEWS = TOPICS + "?only_announcements=1&per_page=100"
EXPIRED = (401, {"errors": []}, {"WWW-Authenticate": 'Bearer realm="canvas-lms"'})


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(canvas, "_THROTTLE_SECONDS", 0.0)
    monkeypatch.setattr(web, "_FIRST_BACKOFF_SECONDS", 0.0)


def topic(id_, **more):
    author = {"id": 9, "display_name": "Teacher"}
    usual = {"title": f"Topic {id_}", "message": "<p>Why?</p>", "discussion_subentry_count": 1}
    return {"id": id_, "author": author, "posted_at": "2026-01-05T09:00:00Z", **usual, **more}


def entry(id_, user=2, **more):
    created = f"2026-01-05T10:{id_ % 60:02}:00Z"
    return {"id": id_, "user_id": user, "message": f"Entry {id_}", "created_at": created, **more}


def view(*entries):
    names = {1: "Her", 2: "Classmate", 9: "Teacher"}
    people = [{"id": id_, "display_name": name} for id_, name in names.items()]
    return {"view": list(entries), "participants": people, "new_entries": []}


def publish(site, *topics):
    site.routes[TOPICS] = (200, list(topics))
    site.routes |= {f"{TOPICS}/{each['id']}": each for each in topics}


def signed_in(address):
    student = Student(address)
    student.site.use_token("7~secret")
    return student


@pytest.fixture
def her(site):
    site.routes |= {
        "/api/v1/users/self": {"id": 1, "name": "Her"},
        "/api/v1/courses/5": {"id": 5, "name": "Optics"},
        "/api/v1/courses/5/users": (200, [{"id": 9}]),
        NEWS: (200, []),
        f"{TOPICS}/1/view": view(entry(10, replies=[entry(11, 9), entry(12, 1)])),
    }
    publish(site, topic(1))
    return signed_in(site.address + BOARD)


def posts_of(her, thread="1"):
    her.sync()
    return {post.id: post for post in her.threads[thread].posts}


def reply(her, parent, text="Hello", thread="1"):
    post = posts_of(her, thread)[parent]
    return her.site.reply(her.forum.key, her.threads[thread], post, text, her.memo)


def test_a_list_of_junk_is_not_taken_for_a_topic_with_no_replies(site, her):
    before = posts_of(her)
    site.routes |= {f"{TOPICS}/1/{part}": (200, [1, None, {}]) for part in ("view", "entries")}
    publish(site, topic(1, discussion_subentry_count=4))
    assert posts_of(her) == before


@pytest.fixture
def samples(shared):
    return shared / "platforms/samples/canvas"


@pytest.mark.parametrize("when", [(), ("cookie sign-in",)])
@pytest.mark.parametrize("path", ["/courses/101/discussion_topics", "/courses/101"])
def test_samples(site, samples, when, path):
    replay(site, samples, *when)
    student = signed_in(site.address + path)
    student.sync()
    check_expected(student.threads, samples / "expected.json")
    assert [id_ for id_, thread in student.threads.items() if thread.withheld] == ["12", "15"]
    blocks = parse_body(student.threads["11"].posts[1].body, "html")
    assert (blocks[-1].kind.name, blocks[-1].text) == ("MATHS", r"\frac{1}{2}mv^2")


@pytest.mark.parametrize("status", [403, 429])
def test_sample_throttles_are_waited_out_and_then_explained(site, samples, status):
    replay(site, samples)
    throttled = (status, (samples / f"throttled_{status}.txt").read_bytes())
    path = "/api/v1/courses/101/discussion_topics"
    site.routes[path] = [throttled, (200, (samples / "topics.json").read_bytes())]
    student = signed_in(site.address + "/courses/101/discussion_topics")
    assert len(student.sync()) == 4
    site.routes[path] = throttled
    with pytest.raises(SourceError, match="too many requests"):
        student.sync()


def test_sample_view_that_is_being_built_is_a_fault_and_not_an_empty_thread(site, samples):
    replay(site, samples, "cache not built")
    student = signed_in(site.address + "/courses/101/discussion_topics")
    assert student.sync() == ["12", "13", "15"]
    with pytest.raises(ServerFaultError):
        student.site.thread(student.forum.key, "11", student.memo)


@pytest.mark.parametrize(
    ("address", "root"),
    [
        ("https://uni.instructure.com/profile", "https://uni.instructure.com"),
        ("https://learn.uni.example/groups/3/discussion_topics/4", "https://learn.uni.example"),
        ("https://community.instructure.com/t/1", None),
        ("https://uni.instructure.com.example/", None),
        ("https://learn.uni.example/courses/5", None),
    ],
)
def test_addresses(address, root):
    assert canvas.Canvas.root_by_address(urlsplit(address)) == root


def test_own_domain_is_known_by_its_cookie_and_gives_her_courses_and_groups(site):
    with serving() as sign_on:
        sign_on.otherwise = (200, b"<form></form>")
        site.routes["/"] = (
            302,
            b"",
            {"Location": sign_on.address, "Set-Cookie": "canvas_session=x"},
        )
        student = signed_in(site.address + "/")
    site.routes |= {
        "/api/v1/courses": (
            200,
            [{"id": 5, "name": "A"}, {"id": 6, "access_restricted_by_date": 1}],
        ),
        "/api/v1/users/self/groups": (200, [{"id": 7, "name": "Lab"}, {"id": 8, "name": "Copies"}]),
        "/api/v1/groups/7/discussion_topics": (200, [topic(1)]),
        "/api/v1/groups/8/discussion_topics": (200, [topic(2, root_topic_id=3)]),
    }
    forums = student.site.find(student.address).forums
    assert [forum.title for forum in forums] == ["A", "Lab"]
    assert forums[0].key == site.address + BOARD


@pytest.mark.parametrize(
    ("path", "thread"),
    [
        (BOARD + "/1?entry_id=10", "1"),
        ("/courses/5/announcements", None),
        ("/courses/5/grades", None),
        ("/courses/5/modules/items/40", "2"),
        ("/courses/5/assignments/41", "3"),
        ("/courses/5/assignments/42", None),
        ("/groups/7/discussion_topics/14", "4"),
    ],
)
def test_any_address_in_a_course_finds_its_board(site, her, path, thread):
    item = {"current": {"type": "Discussion", "content_id": 2}}
    site.routes |= {
        "/api/v1/courses/5/module_item_sequence": {"items": [item]},
        "/api/v1/courses/5/assignments/41": {"discussion_topic": {"id": 3}},
        "/api/v1/groups/7": {"name": "Lab", "course_id": 5},
        "/api/v1/groups/7/discussion_topics/14": topic(14, root_topic_id=4),
    }
    found = her.site.find(urlsplit(site.address + path))
    assert found == ([(site.address + BOARD, "Optics", "")], thread)


def test_parents_and_flags_survive_a_passing_failure_of_the_staff_list(site, her):
    her.sync()
    her.memo["staff"]["until"] = 0
    site.routes["/api/v1/courses/5/users"] = (500, b"")
    posts = her.site.thread(her.forum.key, "1", her.memo).posts
    assert [(post.parent, post.author, set(post.flags)) for post in posts] == [
        (None, "Teacher", {"staff"}),
        ("root", "Classmate", set()),
        ("10", "Teacher", {"staff"}),
        ("10", "Her", {"mine"}),
    ]
    assert posts[1].address == f"{site.address}{BOARD}/1?entry_id=10"


def test_a_routine_sync_reads_two_lists_and_sees_a_reply_within_the_minute(site, her):
    site.routes[NEWS] = (200, [topic(2, discussion_subentry_count=0, locked=True)])
    her.sync()
    assert her.threads["2"].flags == {"locked"}
    site.asked.clear()
    her.sync()
    assert len(site.asked) == 2
    publish(site, topic(1, discussion_subentry_count=2))
    site.routes[f"{TOPICS}/1/view"]["new_entries"] = [entry(13, parent_id=12)]
    assert posts_of(her)["13"].parent == "12"
    assert {request.method for request in site.received} == {"GET"}


def test_paging_stays_on_the_site_and_a_broken_or_endless_list_raises(site, her):
    link = {"Link": f'<https://inner.invalid{TOPICS}?page=2>; rel="next"'}
    site.routes[TOPICS] = (200, [topic(1)], link)
    site.routes[TOPICS + "?page=2"] = (200, [topic(2, discussion_subentry_count=0)])
    assert sorted(her.sync()) == ["1", "2"]
    for second_page in [(500, b""), (404, b""), (200, [topic(3)], link)]:
        site.routes[TOPICS + "?page=2"] = second_page
        with pytest.raises(SourceError):
            her.sync()


def test_only_a_topic_that_is_unlisted_and_not_found_is_gone(site, her):
    her.sync()
    site.routes |= {TOPICS: (200, []), f"{TOPICS}/1": (401, {"status": "unauthorized"})}
    her.sync()
    assert "1" in her.threads
    del site.routes[f"{TOPICS}/1"]
    site.routes[NEWS] = [(500, b""), (500, b""), (200, [])]
    with pytest.raises(ServerFaultError):
        her.site.thread(her.forum.key, "1", her.memo)
    with pytest.raises(GoneError):
        her.site.thread(her.forum.key, "1", her.memo)


def test_announcements_are_heard_where_discussions_are_switched_off(site, her):
    site.routes |= {TOPICS: (404, {}), NEWS: (200, [topic(2, discussion_subentry_count=0)])}
    assert her.sync() == ["2"]


@pytest.mark.parametrize(
    ("answer", "error"),
    [
        (EXPIRED, SignInError),
        ((200, b"<html>Log in</html>"), SignInError),
        ((401, {"status": "unauthorized"}), WithheldError),
        ((200, {"no": "list"}), ServerFaultError),
        ((200, b"\xff\x00"), ServerFaultError),
    ],
)
def test_refusals(site, her, answer, error):
    site.routes[TOPICS] = answer
    with pytest.raises(error, match=", so ") as caught:
        her.sync()
    assert caught.type is error


def test_entries_come_the_slow_way_while_the_view_is_built(site, her):
    site.routes |= {
        f"{TOPICS}/1/view": (503, b""),
        f"{TOPICS}/1/entries": (
            200,
            [entry(20, has_more_replies=True), entry(10, recent_replies=[entry(11, parent_id=10)])],
        ),
        f"{TOPICS}/1/entries/20/replies": (200, [entry(21, parent_id=20, user_name="Sam")]),
    }
    posts = posts_of(her)
    assert [post.parent for post in posts.values()] == [None, "root", "10", "root", "20"]
    assert posts["21"].author == "Sam"


def test_a_very_deep_chain_is_flattened():
    tree = entry(0)
    for id_ in range(1, 10_000):
        tree = entry(id_, replies=[tree])
    assert entries_in(view(tree))[-1]["parent_id"] == 1


def test_a_group_discussion_is_read_watched_and_answered_in_her_group(site, her):
    copies = [{"id": 13, "group_id": 6}, {"id": 14, "group_id": 7}]
    publish(site, topic(1, group_topic_children=copies))
    group = "/api/v1/groups/7/discussion_topics"
    site.routes |= {
        "/api/v1/users/self/groups": (200, []),
        group: (200, [topic(14)]),
        f"{group}/14/view": view(entry(30)),
        f"POST {group}/14/entries/30/replies": (201, {"id": 31}),
    }
    her.sync()
    assert "groups" in her.threads["1"].withheld
    site.routes["/api/v1/users/self/groups"] = (200, [{"id": 7}])
    assert not her.site.thread(her.forum.key, "1", her.memo).withheld
    assert reply(her, "30").id == "31"
    assert her.sync() == []
    site.routes[group] = (200, [topic(14, discussion_subentry_count=2)])
    assert her.sync() == ["1"]
    assert not any("groups/6" in path for path in site.asked)


def test_an_anonymous_topic_is_read_and_answered_through_graphql(site, her):
    def page(nodes, cursor):
        found = {"nodes": nodes, "pageInfo": {"hasNextPage": bool(cursor), "endCursor": cursor}}
        return {"data": {"legacyNode": {"discussionEntriesConnection": found}}}

    site.routes[TOPICS] = (200, [topic(2, author=None, anonymous_state="full_anonymity")])
    hers = {"_id": "20", "message": "Q", "anonymousAuthor": {"shortName": "current_user"}}
    answer = {"_id": "21", "parentId": "20", "author": {"_id": "9", "shortName": "Teacher"}}
    site.routes["POST /api/graphql"] = [
        page([hers], "MQ"),
        page([answer], None),
        {"data": {"createDiscussionEntry": {"discussionEntry": {"_id": "22"}}}},
        {"data": {"createDiscussionEntry": {"errors": [{"message": "No"}]}}},
    ]
    posts = posts_of(her, "2")
    assert (posts["20"].author, posts["20"].flags) == (None, {"anonymous", "mine"})
    assert (posts["21"].author, posts["21"].parent) == ("Teacher", "20")
    sent = [json.loads(request.body) for request in site.received if request.body]
    assert [request["variables"]["after"] for request in sent] == [None, "MQ"]
    assert reply(her, "21", thread="2") == ("22", "It is anonymous.")
    with pytest.raises(NotSentError):
        reply(her, "root", thread="2")


def test_a_reply_by_cookie_carries_the_latest_csrf_token_and_her_exact_text(site, her):
    her.site.client.secrets.token = ""
    her.site.client.secrets.cookies = {"canvas_session": "s", "_csrf_token": "old"}
    site.routes[f"{TOPICS}/1"] = (200, topic(1), {"Set-Cookie": "_csrf_token=a%2Bb%3D; Path=/"})
    site.routes[f"POST {TOPICS}/1/entries"] = (201, b'while(1);{"id": 15}')
    assert reply(her, "root", "a < b & c\nnext").id == "15"
    assert site.last_headers["X-CSRF-Token"] == "a+b="
    assert json.loads(site.received[-1].body) == {"message": "<p>a &lt; b &amp; c<br>next</p>"}


@pytest.mark.parametrize(
    ("answer", "error"),
    [
        ((401, {}), NotSentError),
        ((403, b"Rate Limit Exceeded"), NotSentError),
        (EXPIRED, SignInError),
        ((502, b""), ServerFaultError),
        ((200, b"<html>"), ServerFaultError),
    ],
)
def test_a_failed_reply_is_sent_once_and_called_unsent_only_if_certain(site, her, answer, error):
    site.routes[f"POST {TOPICS}/1/entries/10/replies"] = answer
    with pytest.raises(error) as caught:
        reply(her, "10")
    assert caught.type is error
    assert [request.method for request in site.received].count("POST") == 1


@pytest.mark.parametrize("answer", [topic(1, locked_for_user=True), (500, b"")])
def test_nothing_is_sent_to_a_topic_that_is_locked_or_broken(site, her, answer):
    her.sync()
    site.routes[f"{TOPICS}/1"] = answer
    with pytest.raises(NotSentError):
        reply(her, "10")
    assert {request.method for request in site.received} == {"GET"}


def test_starting_a_thread(site, her):
    site.routes["POST " + TOPICS] = {"id": 3}
    assert her.site.start_thread(site.address + BOARD, "A & B", "Text", {}).id == "3"
    assert json.loads(site.received[-1].body)["title"] == "A & B"
    with pytest.raises(NotSentError, match="shorten"):
        her.site.start_thread(site.address + BOARD, "x" * 256, "Text", {})


def test_a_files_secret_is_never_stored_but_still_opens_the_file(site, her):
    file = {"display_name": "a.pdf", "url": f"{site.address}/files/3/download?a=1&verifier=HUSH"}
    body = '<img src="/users/2/files/4/preview?verifier=HUSH2&amp;b=2"><code>?verifier=mine</code>'
    site.routes[f"{TOPICS}/1/view"] = view(entry(10, attachment=file, message=body))
    post = posts_of(her)["10"]
    assert "HUSH" not in repr((her.threads, her.memo)) and "?verifier=mine" in post.body
    with serving() as store:
        store.routes["/a"] = (200, b"%PDF")
        moved = (302, b"", {"Location": store.address + "/a"})
        site.routes["/files/3/download?a=1&verifier=HUSH"] = moved
        assert her.site.download(post.attachments[0].address).content == b"%PDF"
        assert "Authorization" not in store.last_headers and store.asked == ["/a"]


def test_a_sign_in_page_is_not_taken_for_a_file(site, her):
    site.routes["/files/3/download"] = (200, b"<html>", {"Content-Type": "text/html"})
    site.routes["/api/v1/users/self"] = EXPIRED
    with pytest.raises(SignInError):
        her.site.download(site.address + "/files/3/download")


def test_what_canvas_adds_for_screen_readers_is_not_heard_twice(site, her):
    body = (
        '<p>So <img class="equation_image" data-equation-content="z">'
        '<span class="hidden-readable"><math><mi>z</mi></math></span> in <a href="https://a.example">'
        'notes<span class="external_link_icon">Links to an external site.</span></a></p>'
    )
    site.routes[f"{TOPICS}/1/view"] = view(entry(10, message=body))
    heard = spoken_text(parse_body(posts_of(her)["10"].body, "html"))
    assert heard.lower().count("z") == 1 and "external" not in heard


def test_a_token_names_her(site, her):
    assert her.site.account() == "Her"
    assert site.last_headers["Authorization"] == "Bearer 7~secret"
