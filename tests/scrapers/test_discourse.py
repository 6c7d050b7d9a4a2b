import json

import pytest

from scrapers import discourse
from scrapers.sources import board_key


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
    key = board_key(f" HTTPS://ana:made-up@Forum.invalid:443{pasted} ")
    assert key == board_key(key) == f"https://forum.invalid{path}"


def test_a_long_topic_is_fetched_twenty_posts_at_a_time(read, site):
    site.routes["/t/7.json"] = topic(posts=page_of(1, 20), size=45)
    for posts in (page_of(21, 40), page_of(41, 45)):
        query = "&".join(f"post_ids[]={one['id']}" for one in posts)
        site.routes[f"/t/7/posts.json?{query}"] = {"post_stream": {"posts": posts[::-1]}}
    (thread,) = read(f"{site.address}/t/lab/7/30")
    assert ids(thread.posts) == list(range(1, 46))
    assert (len(site.asked), read.said) == (3, [])


def test_a_topic_too_large_to_list_its_posts_is_fetched_by_page(read, site):
    for query, posts in {"": (1, 20), "?page=2": (21, 40), "?page=3": (41, 42)}.items():
        stream = {"posts": page_of(*posts), "isMegaTopic": True}
        site.routes[f"/t/7.json{query}"] = topic(posts_count=40, post_stream=stream)
    assert len(read(f"{site.address}/t/7")[0].posts) == 42


def test_posts_that_the_site_holds_back_are_mentioned(read, site):
    site.routes["/t/7.json"] = topic(size=2)
    site.routes["/t/7/posts.json?post_ids[]=102"] = {"post_stream": {"posts": []}}
    read(f"{site.address}/t/7")
    assert read.said == ["The site sent only 1 of a thread's 2 posts."]


def test_a_link_to_a_post_opens_its_topic(read, site):
    site.routes["/posts/101.json"] = {"topic_id": 7}
    serve_topics(site, 7)
    assert ids(read(f"{site.address}/p/101")) == [7]


@pytest.mark.parametrize("folder", ["", "/forum"])
def test_a_subcategory_is_read_through_all_its_pages(read, site, folder):
    start = f"{folder}/c/bio/labs/5"
    site.routes[f"{start}.json"] = listing(3, 2, more_topics_url=f"{start}?page=1")
    site.routes[f"{start}.json?page=1"] = listing(2, 1, more_topics_url=f"{start}.json?page=2")
    site.routes[f"{start}.json?page=2"] = listing(1, more_topics_url=f"{start}?page=2")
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
    site.routes["/old/latest.json"] = (301, b"", {"Location": "/latest.json"})
    site.routes["/latest.json"] = listing(1)
    serve_topics(site, 1)
    assert ids(read(f"{site.address}/old")) == [1]


def test_a_private_or_broken_topic_does_not_lose_the_others(read, site):
    site.routes.update({"/latest.json": listing(1, 2, 3), "/t/2.json": (500,)})
    serve_topics(site, 3)
    assert ids(read(site.address)) == [3]
    assert read.said == ["2 threads could not be fetched."]


def test_a_site_that_keeps_failing_is_given_up(read, site):
    site.routes["/latest.json"] = listing(*range(1, 10))
    site.otherwise = (502,)
    assert "has a fault" in read.refusal(site.address)
    assert "/t/5.json" not in site.asked


def test_a_slow_fetch_says_how_far_it_is(read, site, monkeypatch):
    monkeypatch.setattr(discourse, "_SECONDS_A_REPORT", 0)
    site.routes["/latest.json"] = listing(1, 2)
    serve_topics(site, 1, 2)
    read(site.address)
    assert read.said[-1] == "1 of 2 threads."


def test_a_wait_stated_in_the_body_is_heeded(read, site):
    site.routes["/t/7.json"] = (429, {"extras": {"wait_seconds": 600}})
    assert "wait of 10 minutes" in read.refusal(f"{site.address}/t/7", retries=1)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ((200, b"<html>A blog</html>"), "no Discourse board"),
        ((404, b"<html>Not found</html>"), "no Discourse board"),
        ({"something": "else"}, "no Discourse board"),
        ((403, {"errors": ["Log in."], "error_type": "not_logged_in"}), "needs you to sign in"),
        ((302, b"", {"Location": "/session/sso"}), "needs you to sign in"),
        ((404, {"errors": ["Not found."]}), "no such page, or shows it only after sign-in"),
        ((410,), "deleted"),
        ((200, b'{"post_stream": {"po'), "broken answer"),
    ],
)
@pytest.mark.parametrize("path", ["", "/t/7"])
def test_a_site_that_gives_no_board_gets_one_sentence(read, site, path, answer, cause):
    site.routes["/session/sso"] = (200, b"<html>Sign in</html>")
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
