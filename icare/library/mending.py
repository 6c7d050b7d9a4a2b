"""Starts a damaged file anew from what can still be read of it. The damaged one is kept."""

from __future__ import annotations

import json
from collections.abc import Callable
from contextlib import closing, suppress

from icare.library.boards import Boards
from icare.library.database import DamagedError, Database, LibraryError
from icare.library.marks import Marks
from scrapers.whole_file import write_whole

_NAMING = "key, title, platform, root"
_HER_TABLES = ("drafts", "bookmarks", "corrections", "mutes", "places", "heard")
_POST_TABLES = ("boards", "addresses", "courses", "threads", "posts")


def mend(boards: Boards, marks: Marks, tell: Callable[[str], None]) -> None:
    if _is_damaged(marks.database, "places"):
        kept = _salvage(marks.database, _HER_TABLES)
        tell(
            f"The file of your place, marks and drafts was damaged, so iCare set it aside as {kept}"
            " and saved what it could; icare backup --restore brings back more."
        )
    if _is_damaged(boards.database, "boards"):
        _rebuild(boards)
        tell("The stored boards were damaged, so iCare is rebuilding them from their sources.")
    note_boards(boards)


def note_boards(boards: Boards) -> None:
    """Keep their names outside the file, as they are all that cannot be worked out again."""
    with suppress(OSError, LibraryError):
        if boards.database.path.exists():
            names = [list(row) for row in boards.database.rows(f"SELECT {_NAMING} FROM boards")]
            if names != _noted_boards(boards):
                write_whole(boards.database.path.with_suffix(".json"), json.dumps(names))


def _noted_boards(boards: Boards) -> list[list[str]]:
    try:
        return list(json.loads(boards.database.path.with_suffix(".json").read_bytes()))
    except (OSError, ValueError, TypeError):
        return []


def _is_damaged(database: Database, table: str) -> bool:
    with suppress(LibraryError):  # Any other trouble is told by whatever meets it.
        try:
            database.rows(f"SELECT * FROM {table} LIMIT 1")
        except DamagedError:
            return True
    return database.was_found_damaged


def _rebuild(boards: Boards) -> None:
    """Threads that survive whole stay readable, even if their source has gone."""
    _salvage(boards.database, _POST_TABLES)
    with boards.database.writing() as connection:
        connection.executemany(
            f"INSERT OR IGNORE INTO boards ({_NAMING}) VALUES (?, ?, ?, ?)", _noted_boards(boards)
        )
        connection.execute(
            "DELETE FROM threads WHERE posts != (SELECT count(*) FROM posts WHERE thread = number)"
        )
        connection.execute(
            "UPDATE boards SET stamp = '', memo = '{}', (threads, posts) = "
            "(SELECT count(*), total(posts) FROM threads WHERE board = boards.number)"
        )


def _salvage(database: Database, tables: tuple[str, ...]) -> str:
    """Return the name under which the damaged file is kept."""
    with closing(database.set_aside()) as damaged, database.writing() as connection:
        for table in tables:
            for row in damaged.readable_rows(table):
                with suppress(connection.Error):
                    slots = ", ".join("?" * len(row))
                    connection.execute(f"INSERT INTO {table} VALUES ({slots})", row)
    return damaged.path.name
