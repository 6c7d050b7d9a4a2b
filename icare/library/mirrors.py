"""The boards that copy a site, which are stored a thread at a time as they arrive."""

from __future__ import annotations

import hashlib
import json
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from icare.library.boards import OF_BOARD, Boards
from icare.library.database import LibraryError
from icare.library.packing import packed
from icare.library.storing import Shelf
from icare.text.controls import one_line
from scrapers.model import Thread

DAY = 24 * 60 * 60
_RECENT = timedelta(days=14)
_FEWEST_RECENT, _MOST_RECENT = 10, 50


class Course(NamedTuple):
    """An address that stands for several forums, and so may gain more."""

    address: str
    platform: str
    root: str
    forums: Sequence[str]
    """All that it has ever listed, so that one which she removed stays removed."""


class Mirrors:
    def __init__(self, boards: Boards) -> None:
        self._database = boards.database

    def enrol(self, board: str, title: str, platform: str, root: str) -> None:
        self._database.write(
            "INSERT INTO boards (key, title, platform, root) VALUES (?1, ?2, ?3, ?4) "
            "ON CONFLICT (key) DO UPDATE SET title = ?2, platform = ?3, root = ?4",
            *(board, title, platform, root),
        )

    def link(self, address: str, board: str, thread: str | None) -> None:
        """Let an address that she has pasted before open with no network."""
        query = "REPLACE INTO addresses SELECT ?, number, ? FROM boards WHERE key = ?"
        self._database.write(query, _digest(address), thread, board)

    def linked(self, address: str) -> tuple[str, str | None] | None:
        rows = self._database.rows(
            "SELECT key, thread FROM addresses JOIN boards ON board = number WHERE digest = ? "
            "UNION ALL SELECT key, NULL FROM boards WHERE key = ?",
            _digest(address),
            address,
        )
        return (rows[0][0], rows[0][1]) if rows else None

    def follow(self, course: Course) -> None:
        values = *course[:3], json.dumps(course.forums), time.time()
        self._database.write("REPLACE INTO courses VALUES (?, ?, ?, ?, ?)", *values)

    def courses_due(self) -> list[Course]:
        """Those not looked at for a day, of which she still keeps some board."""
        rows = self._database.rows(
            "SELECT * FROM courses WHERE checked < ? AND root IN (SELECT root FROM boards)",
            time.time() - DAY,
        )
        return [Course(row[0], row[1], row[2], json.loads(row[3])) for row in rows]

    def memo(self, board: str) -> dict[str, Any]:
        rows = self._database.rows("SELECT memo FROM boards WHERE key = ?", board)
        return dict(json.loads(rows[0][0])) if rows else {}

    def stamps(self, board: str) -> dict[str, str]:
        rows = self._database.rows(f"SELECT id, stamp FROM threads WHERE {OF_BOARD}", board)
        return {row[0]: row[1] for row in rows}

    def due_again(self, board: str) -> set[str]:
        """The recent threads not fetched for a day, since a list need not show an edit."""
        rows = self._database.rows(
            f"SELECT id, latest, fetched FROM threads WHERE {OF_BOARD} "
            "ORDER BY latest DESC LIMIT ?",
            board,
            _MOST_RECENT,
        )
        since = (datetime.now(UTC) - _RECENT).isoformat()
        recent = rows[:_FEWEST_RECENT] + [row for row in rows if row["latest"] >= since]
        return {row["id"] for row in recent if row["fetched"] < time.time() - DAY}

    def seconds_since_fetch(self, board: str, thread: str) -> float:
        query = f"SELECT fetched FROM threads WHERE {OF_BOARD} AND id = ?"
        rows = self._database.rows(query, board, thread)
        return abs(time.time() - (float(rows[0][0]) if rows else 0))

    def put(self, board: str, thread: Thread, stamp: str | None, position: int | None) -> bool:
        """Return whether it has changed."""
        ready = packed(thread)
        with self._shelf(board) as shelf:
            if has_changed := shelf.put(ready, position):
                shelf.recount()
        self.note_fetch(board, thread.id, stamp, thread.withheld)
        return has_changed

    def note_fetch(self, board: str, thread: str, stamp: str | None, withheld: str) -> None:
        self._database.write(
            "UPDATE threads SET stamp = coalesce(?, stamp), fetched = ?, withheld = ? "
            f"WHERE {OF_BOARD} AND id = ?",
            *(stamp, time.time(), one_line(withheld), board, thread),
        )

    def drop(self, board: str, thread: str) -> None:
        with self._shelf(board) as shelf:
            shelf.drop([thread])
            shelf.recount()

    def arrange(self, board: str, listed: Sequence[str]) -> None:
        """Threads that the site no longer lists come after the others."""
        with self._shelf(board) as shelf:
            shelf.arrange(dict.fromkeys([*listed, *shelf.ids()]))

    def note_success(self, board: str, memo: dict[str, Any]) -> None:
        query = "UPDATE boards SET synced = ?, problem = '', memo = ? WHERE key = ?"
        self._database.write(query, time.time(), json.dumps(memo), board)

    def note_failure(self, board: str, problem: str) -> None:
        self._database.write("UPDATE boards SET problem = ? WHERE key = ?", problem, board)

    @contextmanager
    def _shelf(self, board: str) -> Iterator[Shelf]:
        with self._database.writing() as connection:
            row = connection.execute("SELECT number FROM boards WHERE key = ?", (board,)).fetchone()
            if row is None:
                raise LibraryError("That board has just been removed, so add it again.")
            yield Shelf(connection, row[0])


def _digest(address: str) -> str:
    # What she pastes can hold a secret.
    return hashlib.sha256(address.encode()).hexdigest()
