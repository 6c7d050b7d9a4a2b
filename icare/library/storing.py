"""Changes the threads of one board, inside a transaction."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterable

from icare.library.packing import Packed


class Shelf:
    def __init__(self, connection: sqlite3.Connection, board: int) -> None:
        self._run, self._run_each, self._board = connection.execute, connection.executemany, board

    def put(self, thread: Packed, position: int | None) -> bool:
        """Return whether it differs from what was stored. Unchanged, it keeps its outline."""
        key = self._board, thread.id
        old = self._run("SELECT * FROM threads WHERE board = ? AND id = ?", key).fetchone()
        if position is None:
            last = "SELECT coalesce(max(position), -1) + 1 FROM threads WHERE board = ?"
            position = old["position"] if old else self._run(last, key[:1]).fetchone()[0]
        if old and old["digest"] == thread.digest:
            self._run(
                "UPDATE threads SET position = ?, withheld = ? WHERE number = ?",
                (position, thread.head[4], old["number"]),
            )
            return False
        if old:
            self._keep_earlier_wording(thread, old["number"])
            self._run("DELETE FROM threads WHERE number = ?", (old["number"],))
        number = self._run(
            "INSERT INTO threads VALUES (NULL, ?, ?, ?, 0, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (self._board, position, old["stamp"] if old else "", *thread.head),
        ).lastrowid
        self._run_each(
            "INSERT INTO posts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            ((number, *post) for post in thread.posts),
        )
        return True

    def ids(self) -> list[str]:
        query = "SELECT id FROM threads WHERE board = ? ORDER BY position"
        return [row[0] for row in self._run(query, (self._board,))]

    def arrange(self, ids: Iterable[str]) -> None:
        self._run_each(
            "UPDATE threads SET position = ?1 WHERE board = ?2 AND id = ?3 AND position != ?1",
            ((position, self._board, id_) for position, id_ in enumerate(ids)),
        )

    def drop(self, ids: Iterable[str]) -> None:
        keys = [(self._board, id_) for id_ in ids]
        self._run_each("DELETE FROM threads WHERE board = ? AND id = ?", keys)
        for table in ("embeddings", "earlier_posts", "timelines"):
            self._run_each(f"DELETE FROM {table} WHERE board = ? AND thread = ?", keys)

    def recount(self) -> None:
        self._run(
            "UPDATE boards SET (threads, posts) = "
            "(SELECT count(*), total(posts) FROM threads WHERE board = ?1) WHERE number = ?1",
            (self._board,),
        )
        self._run("DELETE FROM timelines WHERE board = ?", (self._board,))

    def _keep_earlier_wording(self, thread: Packed, old_number: int) -> None:
        """So that she can hear what an edit changed. A deleted post leaves none behind."""
        living = {post[0]: post[2] for post in thread.posts if "deleted" not in post[3].split()}
        query = "SELECT id, version, format, body FROM posts WHERE thread = ?"
        for old in self._run(query, (old_number,)).fetchall():
            key = self._board, thread.id
            if old["id"] not in living:
                query = "DELETE FROM earlier_posts WHERE board = ? AND thread = ? AND id = ?"
                self._run(query, (*key, old["id"]))
            elif living[old["id"]] != old["version"]:
                self._run("REPLACE INTO earlier_posts VALUES (?, ?, ?, ?, ?, ?)", (*key, *old))
