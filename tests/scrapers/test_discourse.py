import json
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from student import Student

from scrapers.errors import SignInError
from scrapers.platforms import discourse, discourse_calls
from scrapers.platforms.discourse_addresses import place_of
from scrapers.platforms.discourse_detection import root_of
from scrapers.site import Visit
from scrapers.sources import Limits, board_key
from scrapers.web import Client

PAGE = (200, b'<meta name="generator" content="Discourse 3.4">')
NOT_FOUND = (404, {"errors": ["Not found."], "error_type": "not_found"})


def post(number, **more):
    usual = {"username": "ana", "cooked": f"<p>Note {number}.</p>", "post_type": 1}
    return {"id": 100 + number, "post_number": number, **usual, **more}


def topic(topic_id=7, posts=None, size=None, **more):
    posts = posts or [post(1)]
    stream = list(range(101, 101 + size)) if size else [one["id"] for one in posts]
    return {
        "post_stream": {"posts": posts, "stream": stream},
        "id": topic_id,
        "title": "Lab",
    } | more


def page_of(first, last):
    return [post(number) for number in range(first, last + 1)]


def listing(*topic_ids, **more):
    return {"topic_list": {"topics": [{"id": one} for one in topic_ids], **more}}


def serve_topics(site, *topic_ids, folder=""):
    site.routes.update({f"{folder}/t/{one}.json": topic(one) for one in topic_ids})


def ids(items):
    return [int(item.id) for item in items]


@pytest.mark.parametrize(
    ("pasted", "path"),
    [
        ("/t/lab-2/7/15?u=ana#reply", "/t/7"),
        ("/t/7/15", "/t/7"),
        ("/t/lab/7.json", "/t/7"),
        ("/t/lab", "/t/lab"),
        ("/uni/forum/t/lab/7/last/", "/uni/forum/t/7"),
        ("/new/t/lab/7", "/new/t/7"),
        ("/p/99/3", "/p/99"),
        ("/c/bio/labs/5/l/top?period=weekly", "/c/bio/labs/5"),
        ("/c/bio/5/all", "/c/bio/5"),
        ("/tag/café/l/latest", "/tag/caf%C3%A9"),
        ("/tags/exam", "/tag/exam"),
        ("/tags/c/bio/5/exam", "/tags/c/bio/5/exam"),
        ("/", ""),
        ("/latest?order=views", ""),
        ("/forum/categories", "/forum"),
        ("/u/ana/summary", ""),
    ],
)
def test_addresses_as_pasted(pasted, path):
    key = place_of(urlsplit(board_key(f" HTTPS://ana:made-up@Forum.invalid:443{pasted} "))).address
    assert key == place_of(urlsplit(key)).address == f"https://forum.invalid{path}"


def detected(address):
    client = Client(address, Limits(10, 0, 0, 100), print)
    return root_of(Visit(urlsplit(address), client))


def test_any_page_names_its_subfolder(site):
    site.otherwise = (200, PAGE[1] + b'<meta name="discourse-base-uri" content="/talk">')
    assert detected(f"{site.address}/talk/badges/3") == f"{site.address}/talk"
    assert len(site.asked) == 1


def test_a_private_site_is_known_by_its_redirect(site):
    site.routes["/c/bio/5"] = (302, b"", {"Location": "/session/sso", "X-Discourse-Route": "list"})
    assert detected(f"{site.address}/c/bio/5") == site.address


@pytest.mark.parametrize(("path", "requests"), [("/t/lab/7/", 2), ("/", 1), ("/viewtopic.php", 1)])
def test_another_kind_of_forum_is_left_alone(site, path, requests):
    site.otherwise = (200, b"<html>Is Discourse any good?</html>")
    assert (detected(site.address + path), len(site.asked)) == (None, requests)


def test_a_site_that_only_signs_in_through_discourse_is_not_one(site):
    site.routes["/wiki"] = (302, b"", {"Location": "/session/sso_provider"})
    site.otherwise = PAGE
    assert detected(f"{site.address}/wiki") is None


def test_categories_are_the_forums_and_their_addresses_lead_back(site):
    labs = {"id": 5, "slug": "labs", "name": "Lab work"}
    biology = {"id": 2, "slug": "bio", "name": "Biology", "subcategory_list": [labs]}
    site.routes["/categories.json"] = {"category_list": {"categories": [biology]}}
    site.routes["/"] = PAGE
    platform = Student(site.address).site
    forums = platform.forums()
    assert forums == [
        (f"{site.address}/c/bio/2", "Biology", ""),
        (f"{site.address}/c/bio/labs/5", "Lab work", "Biology"),
    ]
    for address in (forums[1].key, f"{site.address}/c/bio/labs"):
        assert platform.find(urlsplit(address)).forums[0].key == forums[1].key


def test_a_sync_fetches_what_changed_and_removes_only_what_is_deleted(site):
    topics = [{"id": one, "posts_count": 1} for one in (1, 2, 3)]
    site.routes["/latest.json"] = {"topic_list": {"topics": topics}}
    serve_topics(site, 1, 2, 3)
    student = Student(site.address)
    assert student.sync() == ["1", "2", "3"]
    site.asked.clear()
    assert (student.sync(), site.asked) == ([], ["/latest.json"])
    topics[:] = [{"id": 1, "posts_count": 2}]
    site.routes.update({"/t/2.json": NOT_FOUND, "/t/3.json": (410,)})
    assert (student.sync(), list(student.threads)) == (["1"], ["1", "2"])


def test_a_topic_is_a_board_that_syncs_in_one_request(site):
    site.routes["/t/7.json"] = site.routes["/t/lab.json"] = topic(posts=[post(1, yours=True)])
    student = Student(f"{site.address}/t/lab")
    student.sync()
    assert student.forum[:2] == (f"{site.address}/t/7", "Lab")
    site.routes["/t/7.json"] = topic(posts=page_of(1, 2), archetype="private_message")
    site.asked.clear()
    assert student.threads["7"].posts[0].flags == {"mine"}
    student.sync()
    reply = student.threads["7"].posts[1]
    assert (reply.address, reply.flags) == (f"{site.address}/t/7/2", {"private"})
    assert site.asked == ["/t/7.json"]


def test_a_key_is_held_to_twenty_requests_a_minute(site, monkeypatch):
    waits = []
    clock = SimpleNamespace(monotonic=lambda: sum(waits))
    monkeypatch.setattr(discourse_calls, "wait", waits.append)
    monkeypatch.setattr(discourse_calls, "time", clock)
    serve_topics(site, 7)
    student = Student(f"{site.address}/t/7")
    student.site.use_token("key")
    for _ in range(25):
        student.site.thread("", "7", {})
    assert waits == [60]
    assert student.said == ["The site limits requests; waiting 60 seconds."]


@pytest.mark.parametrize("answer", [NOT_FOUND, (200, topic(), {"Discourse-Logged-Out": "1"})])
def test_a_lapsed_session_is_told_from_a_private_topic(site, answer):
    site.routes["/t/7.json"] = answer
    platform = Student(f"{site.address}/t/7").site
    platform.client.secrets.cookies["_t"] = "old"
    with pytest.raises(SignInError):
        platform.thread("", "7", {})


def test_a_long_topic_is_fetched_twenty_posts_at_a_time(read, site):
    site.routes["/t/7.json"] = topic(posts=page_of(1, 20), size=45)
    for posts in (page_of(21, 40), page_of(41, 45)):
        query = "&".join(f"post_ids[]={one['id']}" for one in posts)
        site.routes[f"/t/7/posts.json?{query}"] = {"post_stream": {"posts": posts[::-1]}}
    (thread,) = read(f"{site.address}/t/lab/7/30")
    assert ids(thread.posts) == list(range(1, 46))
    assert (sum("posts.json" in path for path in site.asked), read.said) == (2, [])


def test_a_topic_too_large_to_list_its_posts_is_fetched_by_page(read, site):
    for query, posts in {"": (1, 20), "?page=2": (21, 40), "?page=3": (41, 42)}.items():
        stream = {"posts": page_of(*posts), "isMegaTopic": True}
        site.routes[f"/t/7.json{query}"] = topic(posts_count=40, post_stream=stream)
    assert len(read(f"{site.address}/t/7")[0].posts) == 42


def test_posts_that_the_site_holds_back_are_mentioned(read, site):
    site.routes["/t/7.json"] = topic(size=2)
    site.routes["/t/7/posts.json?post_ids[]=102"] = {"post_stream": {"posts": []}}
    assert read(f"{site.address}/t/7")[0].withheld == "The site sent only 1 of 2 posts."


def test_a_list_that_goes_round_is_not_taken_for_whole(read, site):
    site.routes["/latest.json"] = listing(1, more_topics_url="/latest?page=1")
    assert "never ends" in read.refusal(site.address)


def test_a_link_to_a_post_opens_its_topic(read, site):
    site.routes["/posts/101.json"] = {"topic_id": 7, "topic_slug": "lab"}
    serve_topics(site, 7)
    assert ids(read(f"{site.address}/p/101")) == [7]


@pytest.mark.parametrize("folder", ["", "/forum"])
def test_a_subcategory_is_read_through_all_its_pages(read, site, folder):
    start = f"{folder}/c/bio/labs/5"
    site.routes[f"{start}.json"] = listing(3, 2, more_topics_url=f"{start}?page=1")
    site.routes[f"{start}.json?page=1"] = listing(2, 1, more_topics_url=f"{start}.json?page=2")
    site.routes[f"{start}.json?page=2"] = listing(more_topics_url=f"{start}?page=3")
    site.routes[f"{folder}/c/5/show.json"] = {"category": {"name": "Lab work"}}
    serve_topics(site, 1, 2, 3, folder=folder)
    assert ids(read(site.address + start)) == [3, 2, 1]
    assert (read.title, read.said) == ("Lab work", [])


def test_a_category_that_opens_on_its_top_topics_is_still_read_whole(read, site):
    site.routes["/c/lab-work/5.json"] = listing(1, for_period="weekly")
    site.routes["/c/lab-work/5/l/latest.json"] = listing(2, 1)
    serve_topics(site, 1, 2)
    assert ids(read(f"{site.address}/c/lab-work/5")) == [2, 1]
    assert read.title == "lab work"


@pytest.mark.parametrize(
    ("path", "route", "title"),
    [("", "/latest", "Bio forum"), ("/tag/exam/4", "/tag/exam/4", "exam")],
)
def test_a_site_or_a_tag_stops_at_her_limit_and_says_so(read, site, path, route, title):
    site.routes[f"{route}.json"] = listing(3, 2, 1, more_topics_url=f"{route}?page=1")
    site.routes["/site/basic-info.json"] = {"title": "Bio forum"}
    serve_topics(site, 2, 3)
    assert ids(read(site.address + path, max_threads=2)) == [3, 2]
    assert read.title == title
    assert read.said == ["Fetching only the latest 2 threads; raise max_threads for more."]


def test_a_site_that_has_moved_is_asked_at_its_new_address(read, site):
    site.routes["/old"] = PAGE
    site.routes["/old/latest.json"] = (301, b"", {"Location": "/latest.json"})
    site.routes["/latest.json"] = listing(1)
    serve_topics(site, 1)
    assert ids(read(f"{site.address}/old")) == [1]


def test_a_private_or_broken_topic_does_not_lose_the_others(read, site):
    site.routes.update({"/latest.json": listing(1, 2, 3), "/t/2.json": (500,)})
    serve_topics(site, 3)
    assert ids(read(site.address)) == [3]
    assert read.said[0].startswith("2 threads could not be fetched.")


def test_a_site_that_keeps_failing_is_given_up(read, site):
    site.routes["/latest.json"] = listing(*range(1, 10))
    site.routes["/"] = PAGE
    site.otherwise = (502,)
    assert "has a fault" in read.refusal(site.address)
    assert "/t/5.json" not in site.asked


def test_a_slow_fetch_says_how_far_it_is(read, site, monkeypatch):
    monkeypatch.setattr(discourse, "_SECONDS_A_REPORT", 0)
    site.routes["/t/7.json"] = topic(size=2)
    site.routes["/t/7/posts.json"] = {"post_stream": {"posts": [post(2)]}}
    read(f"{site.address}/t/7")
    assert read.said == ["Long thread: 2 of 2 posts."]


def test_a_wait_stated_in_the_body_is_heeded(read, site):
    site.routes["/t/7.json"] = (429, {"extras": {"wait_seconds": 600}})
    assert "wait of 10 minutes" in read.refusal(f"{site.address}/t/7", retries=1)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ((200, b"<html>A blog</html>"), "does not understand"),
        ({"something": "else"}, "does not understand"),
        ((403, {"errors": ["Log in."], "error_type": "not_logged_in"}), "needs you to sign in"),
        ((302, b"", {"Location": "/session/sso"}), "needs you to sign in"),
        ((404, {"errors": ["Not found."]}), "no such page, or shows it only after sign-in"),
        ((410,), "deleted"),
        ((200, b'{"post_stream": {"po'), "does not understand"),
    ],
)
@pytest.mark.parametrize("path", ["", "/t/7"])
def test_a_site_that_gives_no_board_gets_one_sentence(read, site, path, answer, cause):
    site.routes["/session/sso"] = (200, b"<html>Sign in</html>")
    site.routes[path or "/"] = PAGE
    site.otherwise = answer
    assert cause in read.refusal(site.address + path)
    assert read.said == []


def test_an_empty_site(read, site):
    site.routes["/latest.json"] = listing()
    assert "no posts" in read.refusal(site.address)


def test_flags_parents_and_notices(read, save):
    posts = [
        post(1, moderator=True),
        post(2, post_type=3, action_code="pinned.enabled", cooked=""),
        post(3, reply_to_post_number=2),
        post(5, reply_to_post_number=3, post_type=4),
        post(6, reply_to_post_number=4, user_deleted=True),
        post(7, post_type=3, action_code="closed.enabled", cooked="<p>Ask in the new thread.</p>"),
        post(8, post_type=3, action_code="autoclosed.enabled"),
    ]
    saved = topic(posts=posts, closed=True, pinned=True, accepted_answer={"post_number": 3})
    (thread,) = read(save(json.dumps(saved)))
    assert thread.flags == {"pinned", "locked"}
    assert [(one.id, one.parent, *one.flags) for one in thread.posts] == [
        ("1", None, "staff"),
        ("3", "1", "accepted"),
        ("5", "3", "private"),
        ("6", "1", "deleted"),
        ("7", "1"),
    ]
    assert read.said == []


def test_links_within_the_site_are_made_whole(read, site):
    cooked = '<a class="attachment" href="{}/uploads/a.pdf">a</a><code>&lt;a href="/b"&gt;</code>'
    site.routes["/t/7.json"] = topic(posts=[post(1, cooked=cooked.format(""))])
    assert read(f"{site.address}/t/7")[0].posts[0].body == cooked.format(site.address)


def test_a_saved_part_says_so_and_saved_pages_join_up(read, save):
    second = save(json.dumps(topic(posts=page_of(21, 25), size=25)), "pages/a.json")
    assert read(second)[0].top_down()[0].id == "21"
    save(json.dumps(topic(posts=page_of(1, 22), size=25)), "pages/b.json")
    assert ids(read(second.parent)[0].posts) == list(range(1, 26))
    assert read.said == [
        "Only 5 of 25 posts were saved; give the thread's address to get them all."
    ]
