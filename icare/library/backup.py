"""Reads her state out of the library at one moment, and merges a saved one back in."""

from __future__ import annotations

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from icare.library import schema
from icare.library.database import Database
from icare.library.packing import packed
from icare.library.storing import Shelf
from scrapers.model import Thread

Row = dict[str, Any]

CLASHING_DRAFTS = "clashing drafts"
_SAME_POST = "board = :board AND thread = :thread AND post = :post"


class SavedBoard(NamedTuple):
    key: str
    title: str
    platform: str
    root: str
    memo: str


@contextmanager
def at_one_moment(database: Database) -> Iterator[None]:
    """What another copy of iCare writes meanwhile is not seen, and is not held up."""
    is_there = database.path.exists()
    database.rows("BEGIN")
    try:
        yield
    finally:
        if is_there:
            database.rows("ROLLBACK")


def state_rows(state: Database) -> Iterator[tuple[str, Row]]:
    """Yield every row of every table, so that a new kind of mark cannot be forgotten."""
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    for (table,) in state.rows(query):
        yield from ((table, dict(row)) for row in state.rows(f"SELECT * FROM {table}"))


def brought_up_to_date(
    rows: Iterable[tuple[str, Row]], version: int, scratch: Path
) -> list[tuple[str, Row]]:
    """Put rows of an older format through the library's own migrations.

    Rows that do not fit their format raise `ValueError`.
    """
    path = scratch / "state.sqlite"
    with closing(Database(path, schema.STATE[:version], 0)) as old, old.writing() as connection:
        try:
            for table, row in rows:
                _insert(connection, table, row)
        except (sqlite3.Error, OverflowError) as error:
            raise ValueError("A row does not fit its table.") from error
    with closing(Database(path, schema.STATE, 0)) as current:
        return list(state_rows(current))


def merge_state(connection: sqlite3.Connection, rows: Sequence[tuple[str, Row]]) -> Counter[str]:
    """Where both have something, hers stays. Return how many rows each table gained."""
    gained: Counter[str] = Counter()
    places = [row for table, row in rows if table == "places"]
    gained["places"] = _merge_places(connection, places)
    for table, row in rows:
        if table == "places":
            continue
        if _insert(connection, table, row):
            gained[table] += 1
        elif table == "bookmarks":
            gained[table] += connection.execute(
                "UPDATE bookmarks SET note = iif(note = '', '', note || '; ') || :note "
                f"WHERE {_SAME_POST} AND :note != '' AND NOT instr(note, :note)",
                row,
            ).rowcount
        elif table == "drafts":
            # Joining two drafts would put words that she never heard into a graded reply.
            gained[table] += connection.execute(
                "UPDATE drafts SET title = iif(title = '', :title, title), text = :text, "
                f"attempt = :attempt WHERE {_SAME_POST} AND text = '' AND :text != ''",
                row,
            ).rowcount
            query = f"SELECT count(*) FROM drafts WHERE {_SAME_POST} AND NOT instr(text, :text)"
            gained[CLASHING_DRAFTS] += connection.execute(query, row).fetchone()[0]
    return gained


def merge_board(
    connection: sqlite3.Connection, board: SavedBoard, threads: Iterable[Thread]
) -> Counter[str]:
    """Add the board if it is missing, and those of its threads that are."""
    gained = Counter(boards=_insert(connection, "boards", board._asdict()))
    query = "SELECT number, stamp FROM boards WHERE key = ?"
    number, stamp = connection.execute(query, (board.key,)).fetchone()
    # She has read the file itself since, so what it now lacks was taken out on purpose.
    if stamp:
        return gained
    shelf = Shelf(connection, number)
    present = set(shelf.ids())
    for thread in threads:
        if thread.id not in present:
            shelf.put(packed(thread), None)
            gained["posts"] += len(thread.posts)
    if gained["posts"]:
        shelf.recount()
    return gained


def merge_course(connection: sqlite3.Connection, course: Row) -> None:
    _insert(connection, "courses", {**course, "checked": 0})


def _merge_places(connection: sqlite3.Connection, places: Sequence[Row]) -> int:
    """They count as older than all of hers, so she resumes where she is now."""
    kind = "SELECT board, thread, post IS NULL FROM places"
    taken = {tuple(row) for row in connection.execute(kind)}
    new = [row for row in places if (row["board"], row["thread"], row["post"] is None) not in taken]
    visit = connection.execute("SELECT coalesce(min(visit), 0) FROM places").fetchone()[0]
    for age, row in enumerate(sorted(new, key=lambda row: -row["visit"]), 1):
        _insert(connection, "places", {**row, "visit": visit - age})
    return len(new)


def _insert(connection: sqlite3.Connection, table: str, row: Mapping[str, Any]) -> int:
    """Return 0 if such a row is there already."""
    if not all(name.isidentifier() for name in (table, *row)):
        raise ValueError("That is no name of a table or column.")
    slots = ", ".join(f":{name}" for name in row)
    query = f"INSERT INTO {table} ({', '.join(row)}) VALUES ({slots}) ON CONFLICT DO NOTHING"
    return connection.execute(query, row).rowcount
