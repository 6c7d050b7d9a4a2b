"""Her own state: her place and what she has heard. It outlives the posts that it names."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from pathlib import Path

from icare.library import schema
from icare.library.database import Database
from icare.library.records import Place

Hearing = tuple[str, str, str, str | None]
"""Board, thread, post, and the version that she heard; None makes the post unheard."""

_PLACE = "SELECT board, thread, post, focus, paragraph, sentence, said FROM places"


class Marks:
    def __init__(self, folder: Path) -> None:
        self.database = Database(folder / "state.sqlite", schema.STATE, patience=2)

    def save(self, place: Place, heard: Collection[Hearing]) -> None:
        """Keep her place inside each thread, and which thread of each board she last named."""
        with self.database.writing() as connection:
            connection.execute(
                "DELETE FROM places WHERE board = ?1 AND (thread IS NULL "
                "OR post IS NULL AND ?2 IS NOT NULL OR thread = ?2 AND ?3 IS NOT NULL)",
                place[:3],
            )
            connection.execute("INSERT INTO places VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", place)
            connection.executemany(
                "REPLACE INTO heard VALUES (?, ?, ?, ?)", (mark for mark in heard if mark[3])
            )
            connection.executemany(
                "DELETE FROM heard WHERE board = ? AND thread = ? AND post = ?",
                (mark[:3] for mark in heard if not mark[3]),
            )

    def mute(self, board: str, thread: str, rulings: Mapping[str, bool]) -> None:
        """Replace a thread's mutes. A ruling holds for the post's replies too; "" is the thread."""
        with self.database.writing() as connection:
            connection.execute("DELETE FROM mutes WHERE board = ? AND thread = ?", (board, thread))
            rows = ((board, thread, post, muted) for post, muted in rulings.items())
            connection.executemany("INSERT INTO mutes VALUES (?, ?, ?, ?)", rows)

    def mutes(self, board: str, only: str | None = None) -> dict[str, dict[str, bool]]:
        found: dict[str, dict[str, bool]] = {}
        query = "SELECT thread, post, muted FROM mutes WHERE board = ?" + " AND thread = ?" * bool(
            only
        )
        for thread, post, muted in self.database.rows(query, board, *filter(None, [only])):
            found.setdefault(thread, {})[post] = bool(muted)
        return found

    def correct(self, board: str, thread: str, post: str, starts_topic: bool | None) -> None:
        """None forgets the correction."""
        with self.database.writing() as connection:
            query = "DELETE FROM corrections WHERE board = ? AND thread = ? AND post = ?"
            connection.execute(query, (board, thread, post))
            if starts_topic is not None:
                query = "INSERT INTO corrections VALUES (?, ?, ?, ?)"
                connection.execute(query, (board, thread, post, starts_topic))

    def corrections(self, board: str, thread: str) -> dict[str, bool]:
        """Map each post that she has ruled on to whether it starts a topic."""
        query = "SELECT post, starts_topic FROM corrections WHERE board = ? AND thread = ?"
        return {row[0]: bool(row[1]) for row in self.database.rows(query, board, thread)}

    def corrected_threads(self) -> list[tuple[str, str]]:
        rows = self.database.rows("SELECT DISTINCT board, thread FROM corrections")
        return [(row[0], row[1]) for row in rows]

    def last_place(self, board: str | None = None) -> Place | None:
        return self._latest("?1 IS NULL OR board = ?1", board)

    def last_thread(self, board: str) -> str | None:
        place = self._latest("board = ? AND thread IS NOT NULL", board)
        return place.thread if place else None

    def place_inside(self, board: str, thread: str) -> Place | None:
        return self._latest("board = ? AND thread = ? AND post IS NOT NULL", board, thread)

    def heard_versions(self, board: str, thread: str | None = None) -> dict[tuple[str, str], str]:
        """Map the thread and id of each post that she has heard to the version that she heard."""
        query = "SELECT thread, post, version FROM heard WHERE board = ?"
        if thread is None:
            rows = self.database.rows(query, board)
        else:
            rows = self.database.rows(f"{query} AND thread = ?", board, thread)
        return {(row[0], row[1]): row[2] for row in rows}

    def heard_rolls(self, board: str) -> dict[str, str]:
        """Map each thread to one text that lists the posts and versions that she has heard."""
        query = (
            "SELECT thread, group_concat(post || ' ' || version, char(10)) FROM heard "
            "WHERE board = ? GROUP BY thread"
        )
        return {row[0]: row[1] for row in self.database.rows(query, board)}

    def _latest(self, condition: str, *values: str | None) -> Place | None:
        rows = self.database.rows(
            f"{_PLACE} WHERE {condition} ORDER BY visit DESC LIMIT 1", *values
        )
        return Place(*rows[0])._replace(said=bool(rows[0]["said"])) if rows else None
