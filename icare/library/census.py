"""Counts and finds a whole board's posts inside SQLite, fast enough for a key press."""

from __future__ import annotations

from typing import Literal, NamedTuple

from icare.library.boards import OF_BOARD, Boards

Kind = Literal["staff", "mine", "to her"]

_POSTS = f"FROM threads t JOIN posts p ON p.thread = t.number WHERE {OF_BOARD}"
_LIVING = "NOT instr(p.flags, 'deleted')"
_IS = {
    "staff": "instr(p.flags, 'staff') > 0",
    "mine": "instr(p.flags, 'mine') > 0",
    "to her": "p.to_her",
}


class Count(NamedTuple):
    posts: int = 0
    to_her: int = 0
    from_staff: int = 0
    edited: int = 0
    words: int = 0


class Census:
    def __init__(self, boards: Boards) -> None:
        self._rows = boards.database.rows

    def by_others(self, board: str) -> list[tuple[str, str, Count]]:
        """Each thread, its posts' versions as `Marks.heard_rolls` joins them, and their count."""
        rows = self._rows(
            "SELECT t.id, group_concat(p.id || ' ' || p.version, char(10)), count(*), "
            f"sum({_IS['to her']}), sum({_IS['staff']}), 0, sum(p.words) "
            f"{_POSTS} AND {_LIVING} AND NOT {_IS['mine']} GROUP BY t.id",
            board,
        )
        return [(row[0], row[1], Count._make(row[2:])) for row in rows]

    def of_kind(self, board: str, kind: Kind) -> list[tuple[str, str]]:
        return self._found(_IS[kind], board)

    def written_by(self, board: str, author: str) -> list[tuple[str, str]]:
        return self._found("p.author = ?", board, author)

    def authors(self, board: str) -> set[str]:
        return {row[0] for row in self._rows(f"SELECT DISTINCT p.author {_POSTS}", board) if row[0]}

    def _found(self, condition: str, *values: str) -> list[tuple[str, str]]:
        """Thread and post: the newest thread's first, and within a thread as they were written."""
        query = (
            f"SELECT t.id, p.id {_POSTS} AND {condition} AND {_LIVING} "
            "ORDER BY t.latest DESC, t.position, p.rowid"
        )
        return [(row[0], row[1]) for row in self._rows(query, *values)]
