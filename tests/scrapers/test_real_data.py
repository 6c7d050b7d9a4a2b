"""The expected results that come with the real files, the cases and the Discourse samples."""

import json

import pytest
from bs4 import BeautifulSoup

KINDS = ("pipermail", "mbox", "usenet", "discourse")


def load(path):
    return json.loads(path.read_bytes())


def words(post):
    text = BeautifulSoup(post.body, "lxml").get_text() if post.format == "html" else post.body
    return " ".join(text.split())


@pytest.mark.parametrize("kind", KINDS)
def test_real_files(read, shared, kind):
    folder = shared / "data" / "files"
    listed = load(folder / "expected.json")["files"]
    files = {name: expected for name, expected in listed.items() if expected["kind"] == kind}
    assert files
    for name, expected in files.items():
        threads = read(folder / name)
        posts = {post.id: post for thread in threads for post in thread.top_down()}
        assert (len(threads), len(posts)) == (expected["threads"], expected["posts"])
        assert threads[0].title == expected.get("title", threads[0].title)
        for fact in expected["facts"]:
            assert posts[fact["post"]].parent == fact["parent"]
            assert fact["phrase"] in words(posts[fact["post"]])
    assert read.said == []


def test_the_shape_of_every_case_but_the_feed(read, shared):
    folder = shared / "data" / "cases"
    cases = load(folder / "expected.json")
    del cases["noisy-posts.xml"]
    for name, expected in cases.items():
        threads = read(folder / name)
        source = (folder / name).read_text("utf-8")
        posts = [post for thread in threads for post in thread.posts]
        if not name.endswith(".jsonl"):
            posts.sort(key=lambda post: source.index(f"Message-ID: {post.id}"))
        places = {post.id: place for place, post in enumerate(posts)}
        assert len(threads) == expected["threads"], name
        assert [places.get(post.parent) for post in posts] == expected["parents"], name


def test_discourse_samples(read, site, shared):
    folder = shared / "platforms" / "samples" / "discourse"
    numbers = {}
    for route in load(folder / "routes.json"):
        if "when" not in route:
            page = site.routes[route["request"].removeprefix("GET ")] = load(folder / route["file"])
            numbers |= {str(p["id"]): str(p["post_number"]) for p in page["post_stream"]["posts"]}
    for expected in load(folder / "expected.json")["threads"]:
        (thread,) = read(f"{site.address}/t/{expected['id']}")
        assert (thread.title, thread.flags) == (expected["title"], set(expected["flags"]))
        for post, wanted in zip(thread.posts, expected["posts"], strict=True):
            assert (post.id, post.parent) == (numbers[wanted["id"]], numbers.get(wanted["parent"]))
            assert post.author == wanted["author"]
            assert post.flags == set(wanted["flags"]) - {"parent_missing"}
            assert (wanted["text_contains"] or "") in words(post)
