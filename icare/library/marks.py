"""Her own state: her place and what she has heard. It outlives the posts that it names."""

from __future__ import annotations

from collections.abc import Collection
from pathlib import Path

from icare.library.database import Database
from icare.library.records import Place

MIGRATIONS = [
    """
    CREATE TABLE places (
        visit INTEGER PRIMARY KEY AUTOINCREMENT, board TEXT NOT NULL, thread TEXT, post TEXT,
        focus TEXT NOT NULL, paragraph INTEGER NOT NULL, sentence INTEGER NOT NULL,
        said INTEGER NOT NULL);
    CREATE INDEX places_by_thread ON places (board, thread);
    CREATE TABLE heard (
        board TEXT NOT NULL, thread TEXT NOT NULL, post TEXT NOT NULL,
        PRIMARY KEY (board, thread, post)) WITHOUT ROWID;
    CREATE TABLE corrections (
        board TEXT NOT NULL, thread TEXT NOT NULL, post TEXT NOT NULL,
        starts_topic INTEGER NOT NULL, PRIMARY KEY (board, thread, post)) WITHOUT ROWID
    """
]

_PLACE = "SELECT board, thread, post, focus, paragraph, sentence, said FROM places"


class Marks:
    def __init__(self, folder: Path) -> None:
        self.database = Database(folder / "state.sqlite", MIGRATIONS, patience=2)

    def save(self, place: Place, heard: Collection[tuple[str, str, str]]) -> None:
        """Keep her place inside each thread, and which thread of each board she last named."""
        with self.database.writing() as connection:
            connection.execute(
                "DELETE FROM places WHERE board = ?1 AND (thread IS NULL "
                "OR post IS NULL AND ?2 IS NOT NULL OR thread = ?2 AND ?3 IS NOT NULL)",
                place[:3],
            )
            connection.execute("INSERT INTO places VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", place)
            connection.executemany("INSERT OR IGNORE INTO heard VALUES (?, ?, ?)", heard)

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

    def heard(self, board: str, thread: str) -> set[str]:
        query = "SELECT post FROM heard WHERE board = ? AND thread = ?"
        return {row[0] for row in self.database.rows(query, board, thread)}

    def begun_threads(self, board: str) -> list[str]:
        query = "SELECT DISTINCT thread FROM heard WHERE board = ?"
        return [row[0] for row in self.database.rows(query, board)]

    def _latest(self, condition: str, *values: str | None) -> Place | None:
        rows = self.database.rows(
            f"{_PLACE} WHERE {condition} ORDER BY visit DESC LIMIT 1", *values
        )
        return Place(*rows[0])._replace(said=bool(rows[0]["said"])) if rows else None
