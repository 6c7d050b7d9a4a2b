"""Staying up to date through the real program."""

import threading

import pytest
from campus import bodies, enrol, exported, in_library, intercept, with_keyring
from course import BOOTS, POND
from listener import ENTER
from moodle_stand_in import (
    CLOSED,
    OSMOSIS,
    PASSWORD,
    QUESTIONS,
    REFLECTION,
    RULES,
    TEACHER,
    USER,
    moodle_site,
)

FRIDAY = "<p>The lab is on Friday.</p>"


@pytest.fixture
def moodle():
    with moodle_site() as moodle:
        yield moodle


def fetched(moodle):
    """Return the threads that were fetched since the last call."""
    asked = [request.body.decode() for request in moodle.server.received]
    moodle.server.received.clear()
    return [int(body.split("discussionid=")[1][:3]) for body in asked if "discussionid=" in body]


def test_a_sync_fetches_only_what_changed_and_edits_once_a_day(computer, moodle):
    doomed = moodle.add_thread(QUESTIONS, "Spam", "<p>Buy now.</p>")
    enrol(computer, moodle)
    fetched(moodle)
    moodle.edit_post(moodle.posts_in(OSMOSIS)[1].id, FRIDAY)
    moodle.delete_thread(doomed)
    moodle.add_post(RULES, "<p>Noted.</p>")
    assert computer.lines("sync") == ["1 new post. 5 unheard in all."]
    assert sorted(fetched(moodle)) == [RULES, doomed]
    assert "<p>Buy now.</p>" not in bodies(computer) and FRIDAY not in bodies(computer)

    in_library(computer, "UPDATE threads SET fetched = fetched - 25 * 60 * 60")
    moodle.delete_post(moodle.posts_in(RULES)[1].id)
    computer.lines("sync")
    assert FRIDAY in bodies(computer) and "<p>Noted.</p>" not in bodies(computer)

    moodle.edit_post(moodle.posts_in(OSMOSIS)[1].id, "<p>It is on Monday.</p>")
    assert computer.lines(typed="sync\n")[-1].startswith("1 new post, from staff.")
    assert "<p>It is on Monday.</p>" in bodies(computer)


def test_a_threads_address_opens_that_thread_and_offline_the_second_time(computer):
    with moodle_site() as moodle:
        with_keyring(computer)
        computer.lines("login", moodle.root, "--user", USER, typed=PASSWORD)
        address = moodle.thread_address(OSMOSIS) + "#p1002"
        assert computer.lines(address)[0].startswith("Osmosis & salt. 3 posts")
    assert computer.lines(address, typed="read\n")[-1].endswith("make the cells shrink?")
    assert "cannot be reached" in computer.complaint("sync")


def test_she_hears_the_first_thread_while_the_rest_stall_and_a_kill_loses_nothing(computer, moodle):
    later = moodle.add_thread(QUESTIONS, "Gloves", "<p>Do we need gloves?</p>")
    with_keyring(computer)
    computer.lines("login", moodle.root, "--token", typed=moodle.token)
    has_stalled, is_over = threading.Event(), threading.Event()
    mend = intercept(moodle, f"id={OSMOSIS}", lambda *_: (has_stalled.set(), is_over.wait(60)))
    listener = computer.open(moodle.address(QUESTIONS))
    assert listener.hear() == "Questions, Biology & Life. Its threads are arriving."
    listener.hear()
    assert has_stalled.wait(60)
    assert listener.press("d").startswith("Forum rules.")
    assert "Be kind." in listener.press(ENTER)
    listener.process.kill()
    is_over.set()
    mend()
    assert later in fetched(moodle)
    computer.lines("sync")
    assert fetched(moodle) == [OSMOSIS] and len(bodies(computer)) == 5


def test_news_waits_for_her_next_key_and_an_edit_is_fetched_on_opening(computer, moodle):
    enrol(computer, moodle, moodle.thread_address(OSMOSIS))
    moodle.edit_post(moodle.threads[OSMOSIS].first, FRIDAY)
    computer.options.append("--set=sync.minutes=0.01")
    listener = computer.open(moodle.thread_address(OSMOSIS))
    listener.hear_until("question mark for help")
    # A second list is asked for only when the round that brought the post has been reported.
    rounds = threading.Semaphore(0)
    moodle.add_post(RULES, "<p>And be brief.</p>", author=TEACHER)
    intercept(moodle, "forum_discussions", lambda r, serve: (serve(r), rounds.release()))
    assert all(rounds.acquire(timeout=60) for _ in range(2))
    assert listener.press(":read" + ENTER, lines=2).endswith("The lab is on Friday.")
    assert listener.hear_until("from staff")[-1].startswith("Just in: ")


@pytest.mark.parametrize(
    ("words", "answer", "said"),
    [
        ("forum_discussions", (200, {"discussions": []}), ""),
        ("forum_discussions", (502, b""), "has a fault"),
        (f"id={OSMOSIS}", (200, b'{"posts": [{"id": 1001'), "1 thread could not be fetched."),
    ],
)
def test_a_failed_or_partial_fetch_removes_nothing(computer, moodle, words, answer, said):
    enrol(computer, moodle)
    before = bodies(computer)
    moodle.add_post(OSMOSIS, FRIDAY)
    mend = intercept(moodle, words, lambda request, _: request.answer(*answer))
    assert said in computer.run("sync").stderr
    assert set(before) <= set(bodies(computer))
    mend()
    computer.lines("sync")
    assert FRIDAY in bodies(computer)


def test_what_is_withheld_gives_its_reason(computer, moodle):
    enrol(computer, moodle, moodle.root + "/course/view.php?id=7")
    assert "not enrolled" in computer.complaint("add", moodle.address(CLOSED))
    moodle.threads[OSMOSIS].group = 1
    computer.lines("sync")
    assert len(exported(computer)[str(OSMOSIS)]["posts"]) == 3
    assert "another group" in computer.lines(moodle.thread_address(RULES), typed="next thread")[-1]
    assert "Post your answer first" in computer.lines(moodle.address(REFLECTION))[0]


def test_files_and_folders_sync(computer):
    (computer.folder / "course").mkdir()
    file = computer.write(POND)
    computer.write(BOOTS, name="course/a.jsonl")
    computer.lines("add", file)
    computer.lines("add", computer.folder / "course")
    computer.write(POND | {"id": "again"}, name="course/b.jsonl")
    computer.write(POND | {"title": "Moved"})
    computer.lines("sync")
    titles = in_library(computer, "SELECT title FROM threads ORDER BY board, position")
    assert titles == [("Moved",), (BOOTS["title"],), (POND["title"],)]
    file.write_text('{"id": "t1", "posts": [')
    assert computer.run("sync").returncode == 1
    assert len(in_library(computer, "SELECT * FROM threads")) == 3
