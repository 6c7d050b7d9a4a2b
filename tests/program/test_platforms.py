"""Each platform's samples, through icare login, add and export."""

import json

import moodle_replay
import pytest
from campus import QUICKLY, all_stored, exported, with_keyring
from loopback import serving
from sample_routes import replay

TOKEN = "a-token-of-hers"
PATHS = {
    "blackboard": "/ultra/courses/_101_1/outline",
    "brightspace": "/d2l/home/6606",
    "canvas": "/courses/101/discussion_topics",
    "ed": "/us/courses/100/discussion",
    "openedx": "/discussions/course-v1:Ex+M1+2026/posts",
    "piazza": "/class/abc123",
}


@pytest.fixture
def samples(shared):
    return shared / "platforms" / "samples"


@pytest.mark.parametrize("platform", PATHS)
def test_the_export_holds_what_is_expected(computer, samples, platform):
    with_keyring(computer)
    with serving() as site:
        replay(site, samples / platform)
        address = site.address + PATHS[platform]
        assert computer.lines("login", address, "--token", typed=TOKEN)[0].startswith("Signed in")
        assert computer.lines("add", address, typed="yes\n")[0].startswith("Added ")
    threads = exported(computer)
    expected = json.loads((samples / platform / "expected.json").read_bytes())["threads"]
    assert set(threads) == {thread["id"] for thread in expected}
    for thread in expected:
        posts = {post["id"]: post for post in threads[thread["id"]]["posts"]}
        assert threads[thread["id"]]["title"] == thread["title"]
        assert len(posts) == len(thread["posts"])
        for wanted in thread["posts"]:
            post = posts[wanted["id"]]
            assert (post["parent"], post.get("author")) == (wanted["parent"], wanted["author"])
            assert (wanted["text_contains"] or "") in post["body"]
    assert TOKEN.encode() not in all_stored(computer)


def test_a_discourse_topic_is_a_board_and_its_posts_are_fetched_once(computer, samples):
    with_keyring(computer)
    with serving() as site:
        replay(site, samples / "discourse")
        computer.lines("login", site.address + "/t/long/70", "--token", typed=TOKEN)
        site.asked.clear()
        computer.lines("add", site.address + "/t/long/70")
        assert sum("posts.json" in path for path in site.asked) == 1
    expected = json.loads((samples / "discourse" / "expected.json").read_bytes())["threads"]
    sizes = {thread["id"]: len(thread["posts"]) for thread in expected}
    assert len(exported(computer)["70"]["posts"]) == sizes["70"]


@pytest.mark.parametrize("web_services", [True, False])
def test_the_recorded_moodle_is_read_and_nothing_is_marked(computer, shared, web_services):
    with_keyring(computer)
    with moodle_replay.replaying(shared, web_services) as moodle:
        computer.lines("login", moodle.root, "--user", "noor", typed=moodle_replay.PASSWORD)
        computer.lines("add", moodle.address(72))
        before = exported(computer)
        moodle.state = "after_changes"
        computer.lines("sync", "--all")
        assert exported(computer) != before and not moodle.marked_read


def test_she_is_asked_before_a_fetch_that_marks_threads_read(computer, samples):
    computer.options += QUICKLY
    with serving() as site:
        replay(site, samples / "piazza")
        address = site.address + PATHS["piazza"]
        refused = computer.run("add", address, typed="no\n")
        assert refused.returncode == 1 and "--mark-read" in refused.stderr
        assert computer.lines(address, typed="no\n")[-1] == "Nothing was fetched."
        listener = computer.open(address)
        assert listener.hear(2) == (
            "Fetching threads from 127.0.0.1 marks them as read there.\nGo on? y or n."
        )
        assert not any("content.get" in path for path in site.asked)
        listener.press("y", lines=0)
        listener.hear_until("question mark for help")
        assert any("content.get" in path for path in site.asked)
