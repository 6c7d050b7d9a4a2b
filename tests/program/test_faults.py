"""Damaged files, a full disk, a read-only folder, two copies and crashed workers."""

import os
import shutil
import sqlite3
from contextlib import closing

import psutil
import pytest
from course import BOOTS, POND, post, thread
from listener import ENTER

from icare.library import schema
from icare.library.database import Database


@pytest.fixture
def used(computer):
    """She has a board, a place in it and a bookmark."""
    file = computer.write(POND, BOOTS)
    computer.lines("add", file)
    computer.lines(typed="go to thread 1\nnext topic\nnote ask Lee\n")
    return file


def under(computer, *wrapper):
    command = computer.command
    computer.command = lambda *arguments: [*wrapper, *command(*arguments)]


def wreck_table(path, table):
    with closing(sqlite3.connect(path)) as connection:
        query = "SELECT rootpage FROM sqlite_schema WHERE name = ?"
        [(page,)], [(size,)] = (
            connection.execute(query, [table]),
            connection.execute("PRAGMA page_size"),
        )
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


def test_damaged_boards_are_rebuilt_and_her_state_stays(computer, used):
    (computer.data / "boards.sqlite").write_bytes(b"not a database, " * 500)
    result = computer.run(typed="bookmarks\n")
    assert result.stderr.splitlines() == [
        "The stored boards were damaged, so iCare is rebuilding them from their sources."
    ]
    assert "Pond survey. Jars" in result.stdout
    assert "ask Lee" in result.stdout


def test_damage_that_is_met_later_is_mended_at_the_next_start(computer, used):
    used.unlink()
    wreck_table(computer.data / "boards.sqlite", "outlines")
    assert "start iCare again to mend it" in computer.complaint()
    assert "Do the jars need labels?" in computer.lines(typed="read\n")[-1]


def test_her_damaged_state_is_kept_and_what_can_be_read_is_saved(computer, used):
    state = computer.data / "state.sqlite"
    wreck_table(state, "places")
    damaged = state.read_bytes()
    result = computer.run(typed="bookmarks\n")
    assert "set it aside as state-damaged-1.sqlite" in result.stderr
    assert "ask Lee" in result.stdout
    assert (computer.data / "state-damaged-1.sqlite").read_bytes() == damaged


def test_a_damaged_index_is_made_again(computer, used):
    (computer.data / "index.sqlite").write_bytes(b"not a database, " * 500)
    assert "minibus" in computer.lines("find", "minibus")[0]


@pytest.mark.parametrize("name", ["state.sqlite", "boards.sqlite"])
def test_a_library_from_a_newer_version_is_left_as_it_is(computer, used, name):
    with closing(sqlite3.connect(computer.data / name)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = (computer.data / name).read_bytes()
    assert "A newer iCare wrote" in computer.complaint()
    assert computer.lines("segment", used)
    assert (computer.data / name).read_bytes() == before


def test_a_new_format_is_reached_with_her_state_whole_or_not_at_all(computer, used):
    def opened(migration):
        return closing(Database(computer.data / "state.sqlite", [*schema.STATE, migration], 1))

    add = "ALTER TABLE bookmarks ADD colour DEFAULT 'red'"
    with (
        opened(f"{add}; DROP TABLE nothing") as database,
        pytest.raises(Exception, match="nothing"),
    ):
        database.rows("SELECT 1")
    assert "ask Lee" in computer.lines(typed="bookmarks\n")[-1]
    with opened(add) as database:
        assert tuple(database.rows("SELECT note, colour FROM bookmarks")[0]) == ("ask Lee", "red")


def test_in_a_read_only_folder_she_can_still_read(computer, used):
    if os.geteuid() == 0:
        under(computer, "setpriv", "--bounding-set=-dac_override", "--inh-caps=-all")
    for path in [*computer.data.iterdir(), computer.data]:
        path.chmod(0o500)
    result = computer.run(typed="read\nnext post\n")
    computer.data.chmod(0o700)
    assert "pencil labels" in result.stdout
    [sentence] = result.stderr.splitlines()
    assert sentence.startswith("Your place is not being saved.")


def test_on_a_full_disk_she_can_still_read_and_nothing_is_lost(computer, used):
    command = computer.command
    under(computer, shutil.which("prlimit"), "--fsize=0")
    result = computer.run(typed="read\nnote lost\n")
    assert "Do the jars need labels?" in result.stdout
    assert "free space" in result.stdout.splitlines()[-1]
    assert "free space" in computer.complaint("add", computer.write(BOOTS, name="more.jsonl"))
    computer.command = command
    assert "ask Lee" in computer.lines(typed="bookmarks\n")[-1]


def test_two_copies_share_the_library(computer, used):
    first, second = computer.open(), computer.open()
    for listener, note in (first, "one"), (second, "two"):
        listener.hear_until("Space carries on")
        listener.press("t" * (1 + (note == "two")), lines=1 + (note == "two"))
        assert "Bookmarked" in listener.press(f":note {note}{ENTER}", lines=2)
    late = thread("late", "Late news", post("1", None, "Lee Park", "No class.", role="staff"))
    computer.write(POND, BOOTS, late)
    computer.lines("sync")
    first.press("W", lines=0)
    first.hear_until("Late news")
    assert len(computer.lines(typed="bookmarks\n")[2:]) == 3


def test_workers_that_crash_are_started_again(computer, used):
    listener = computer.open()
    listener.hear_until("Space carries on")
    for _ in range(2):
        listener.press(f"/minibus{ENTER}", lines=0)
        listener.hear_until("driving")
        workers = psutil.Process(listener.process.pid).children()
        for worker in workers:
            worker.kill()
        psutil.wait_procs(workers, 10)
        assert "Pond survey" in listener.press("w")
