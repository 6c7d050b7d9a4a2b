"""Requests and waits on the recorded Moodle forum of 125 discussions, at the default pace.

python -m benchmarks.sync DATA_FOLDER
"""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

# The test sites import one another by their bare names.
sys.path.append(str(Path(__file__).parents[1] / "tests"))

import campus  # type: ignore[import-not-found]
import file_keyring  # type: ignore[import-not-found]
import moodle_replay  # type: ignore[import-not-found]
import moodle_stand_in  # type: ignore[import-not-found]

from benchmarks.measuring import fresh_computer
from benchmarks.navigator import report_keys
from tests.listener import ENTER, Computer

_LARGE_FORUM, _ITS_MODULE = 26, 76


@contextmanager
def signed_in(root: str, user: str, password: str) -> Iterator[Computer]:
    with fresh_computer() as computer:
        computer.variables |= file_keyring.environment(computer.folder / "keyring")
        computer.lines("login", root, "--user", user, typed=password)
        yield computer


@contextmanager
def counting(label: str, server: Any) -> Iterator[None]:
    before, started = len(server.received), time.perf_counter()
    yield
    requests, seconds = len(server.received) - before, time.perf_counter() - started
    print(f"  {label:46}{requests:4} requests {seconds:6.1f} s", flush=True)


def count_requests(moodle: Any) -> None:
    account = moodle.root, moodle_replay.USER, moodle_replay.PASSWORD
    with signed_in(*account) as computer, counting("launch to first thread heard", moodle.server):
        listener = computer.open(moodle.address(_ITS_MODULE))
        listener.hear_until("question mark for help")
        listener.press("d" + ENTER, lines=2)
    with signed_in(*account) as computer:
        listener = computer.open(moodle.address(_ITS_MODULE), "--set=network.pause=0.05")
        listener.hear_until("question mark for help")
        listener.ask("d" + ENTER)
        report_keys("  keys during that sync", listener, ["h", "w", "z", "H", "l"], pause=0.01)
    with signed_in(*account) as computer:
        with counting("first add, whole", moodle.server):
            added = computer.lines("add", moodle.address(_ITS_MODULE))
        with counting("routine sync, nothing changed", moodle.server):
            computer.lines("sync")
        campus.in_library(computer, "UPDATE threads SET fetched = 0")
        with counting("the day's first sync, which looks for edits", moodle.server):
            computer.lines("sync")
        with counting("baseline: fetch every thread again", moodle.server):
            computer.lines("sync", "--all")
    print(f"  {added[0]} Posts marked read: {moodle.marked_read}.")


def count_analyses(recorded: Any) -> None:
    """The recordings have no new post in this forum, so the stand-in is filled with its text."""
    with moodle_stand_in.moodle_site() as moodle:
        forum = moodle_stand_in.ESSAYS
        threads: dict[int, int] = {}
        moodle.delete_thread(moodle.listing(forum)[0][0].id)
        wanted = {each["id"] for each in recorded["discussions"] if each["forum"] == _LARGE_FORUM}
        for post in (post for post in recorded["posts"] if post["discussion"] in wanted):
            if thread := threads.get(post["discussion"]):
                moodle.add_post(thread, post["message"])
            else:
                thread = moodle.add_thread(forum, post["subject"], post["message"])
                threads[post["discussion"]] = thread
        with signed_in(moodle.root, moodle_stand_in.USER, moodle_stand_in.PASSWORD) as computer:
            computer.lines("add", moodle.address(forum), *campus.QUICKLY)
            campus.in_library(computer, "CREATE TABLE analysed (thread)")
            campus.in_library(
                computer,
                "CREATE TRIGGER note AFTER INSERT ON outlines "
                "BEGIN INSERT INTO analysed VALUES (new.thread); END",
            )
            moodle.add_post(thread, "<p>Does that hold for the test set too?</p>")
            with counting("sync that brings one new post", moodle.server):
                computer.lines("sync")
            analysed = campus.in_library(computer, "SELECT * FROM analysed")
            print(f"  Threads analysed: {len(analysed)} of {len(threads)}.")


def main(data: Path) -> None:
    for route, web_services in ("Token", True), ("Cookie", False):
        print(f"{route} route")
        with moodle_replay.replaying(data.resolve().parent, web_services) as moodle:
            count_requests(moodle)
    print("Stand-in, token route")
    count_analyses(moodle.expected)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
