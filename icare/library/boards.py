"""The stored boards: their posts, and what is cached about them."""

from __future__ import annotations

import json
import sqlite3
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from icare.library import schema
from icare.library.database import Database, LibraryError
from icare.library.packing import Packed, digest_of, packed, unpacked_post
from icare.library.records import BoardCard, Brief, ThreadCard
from icare.library.seals import sealed, sealed_text, unsealed, unsealed_text
from icare.library.storing import Shelf
from scrapers.model import Board, Post, Thread

OF_BOARD = "board = (SELECT number FROM boards WHERE key = ?)"
_THREAD = f"(SELECT number FROM threads WHERE {OF_BOARD} AND id = ?)"
_BRIEFS = (
    "SELECT t.id, p.id, p.parent, p.version, p.flags, p.to_her, p.words FROM threads t "
    f"JOIN posts p ON p.thread = t.number WHERE {OF_BOARD}"
)


class OutlineCard(NamedTuple):
    topics: int
    provisional: bool
    """Made on keywords alone for want of the language model, and to be made again with it."""


class Boards:
    def __init__(self, folder: Path) -> None:
        self.database = Database(folder / "boards.sqlite", schema.BOARDS, patience=60)

    def store(self, board: Board, stamp: str) -> None:
        """Store a file's board whole or not at all."""
        # Read into a scratch file first: a slow or failing source must not hold the write lock.
        with closing(sqlite3.connect("")) as scratch:
            scratch.execute("CREATE TABLE fetched (thread)")
            rows = ([json.dumps(packed(thread))] for thread in board.threads)
            scratch.executemany("INSERT INTO fetched VALUES (?)", rows)
            with self.database.writing() as connection:
                [(number,)] = connection.execute(
                    "INSERT INTO boards (key, title, stamp) VALUES (?1, ?2, ?3) "
                    "ON CONFLICT (key) DO UPDATE SET title = ?2, stamp = ?3 RETURNING number",
                    (board.key, board.title, stamp),
                )
                shelf = Shelf(connection, number)
                absent = set(shelf.ids())
                for position, (row,) in enumerate(scratch.execute("SELECT * FROM fetched")):
                    shelf.put(thread := Packed(*json.loads(row)), position)
                    absent.discard(thread.id)
                shelf.drop(absent)
                shelf.recount()

    def remove(self, board: str) -> None:
        self.database.write("DELETE FROM boards WHERE key = ?", board)

    def cards(self) -> list[BoardCard]:
        query = f"SELECT {', '.join(BoardCard._fields)} FROM boards ORDER BY number"
        return [BoardCard(*row) for row in self.database.rows(query)]

    def card(self, board: str) -> BoardCard | None:
        return next((card for card in self.cards() if card.key == board), None)

    def thread_card(self, board: str, thread: str | None) -> ThreadCard | None:
        query = f"SELECT id, title, posts, flags, withheld FROM threads WHERE {OF_BOARD} AND id = ?"
        for id_, title, posts, flags, withheld in self.database.rows(query, board, thread):
            return ThreadCard(id_, title, posts, flags.split(), withheld)
        return None

    def thread_ids(self, board: str) -> list[str]:
        return self._ids(board, "ORDER BY position")

    def newest_threads(self, board: str) -> list[str]:
        return self._ids(board, "ORDER BY latest DESC, position")

    def unanswered_threads(self, board: str) -> list[str]:
        return self._ids(board, "AND unanswered ORDER BY position")

    def digests(self, board: str) -> dict[str, str]:
        """Map each thread to text that changes whenever the thread does."""
        query = f"SELECT id, digest FROM threads WHERE {OF_BOARD} ORDER BY position"
        return {row[0]: row[1] for row in self.database.rows(query, board)}

    def briefs(self, board: str, thread: str | None = None) -> list[Brief]:
        """Of one thread, or of the whole board. No body is read."""
        if thread is None:
            return list(map(Brief._make, self.database.rows(_BRIEFS, board)))
        return list(map(Brief._make, self.database.rows(f"{_BRIEFS} AND t.id = ?", board, thread)))

    def thread(self, board: str, thread: str) -> Thread | None:
        rows = self.database.rows(
            "SELECT t.title, t.flat, t.flags AS thread_flags, t.withheld, p.* FROM threads t "
            f"JOIN posts p ON p.thread = t.number WHERE t.number = {_THREAD} ORDER BY p.rowid",
            board,
            thread,
        )
        if not rows:
            return None
        title, flat, flags, withheld = rows[0][:4]
        posts = tuple(map(unpacked_post, rows))
        return Thread(thread, title, posts, bool(flat), frozenset(flags.split()), withheld)

    def post(self, board: str, thread: str, post: str) -> Post | None:
        query = f"SELECT * FROM posts WHERE thread = {_THREAD} AND id = ?"
        return next(map(unpacked_post, self.database.rows(query, board, thread, post)), None)

    def earlier_post(self, board: str, thread: str, post: Post, version: str) -> Post | None:
        """Return it as it stood at that version or, failing that, before its last edit."""
        rows = self.database.rows(
            f"SELECT format, body FROM earlier_posts WHERE {OF_BOARD} AND thread = ? AND id = ? "
            "ORDER BY version = ? DESC, rowid DESC",
            *(board, thread, post.id, version),
        )
        edits = (replace(post, format=row[0], body=row[1]) for row in rows)
        return next((edit for edit in edits if edit != post), None)

    def store_outline(
        self, board: str, thread: Thread, recipe: str, card: OutlineCard, outline: str
    ) -> None:
        values = recipe, card.provisional, card.topics, sealed_text(outline)
        self._cache_unless_changed("outlines", board, thread, *values)

    def outline_card(self, board: str, thread: str, recipe: str) -> OutlineCard | None:
        rows = self._outline_rows(board, thread, recipe)
        return OutlineCard(rows[0][1], bool(rows[0][2])) if rows and unsealed(rows[0][0]) else None

    def outline(self, board: str, thread: str, recipe: str) -> str | None:
        rows = self._outline_rows(board, thread, recipe)
        return unsealed_text(rows[0][0]) if rows else None

    def store_embeddings(
        self, board: str, thread: str, model: str, packed: tuple[bytes, bytes]
    ) -> None:
        """They outlast a change of thresholds or a new reply, and are most of an outline's cost."""
        self._cache("embeddings", board, thread, model, sealed(*packed), packed[1])

    def embeddings(self, board: str, thread: str, model: str) -> tuple[bytes, bytes] | None:
        rows = self.database.rows(
            "SELECT CAST(keys AS BLOB), CAST(vectors AS BLOB) FROM embeddings "
            f"WHERE {OF_BOARD} AND thread = ? AND model = ?",
            *(board, thread, model),
        )
        return (keys, rows[0][1]) if rows and (keys := unsealed(*rows[0])) else None

    def store_timeline(self, board: str, thread: str | None, recipe: str, timeline: str) -> None:
        self._cache("timelines", board, thread or "", recipe, sealed_text(timeline))

    def timeline(self, board: str, thread: str | None, recipe: str) -> str | None:
        rows = self.database.rows(
            "SELECT CAST(timeline AS BLOB) FROM timelines "
            f"WHERE {OF_BOARD} AND thread = ? AND recipe = ?",
            *(board, thread or "", recipe),
        )
        return unsealed_text(rows[0][0]) if rows else None

    def store_dates(self, board: str, thread: Thread, recipe: str, dates: str) -> None:
        with suppress(LibraryError):  # With no room to keep them, she can still hear them.
            self._cache_unless_changed("dates", board, thread, recipe, sealed_text(dates))

    def dates(self, board: str, recipe: str) -> dict[str, str]:
        rows = self.database.rows(
            "SELECT id, CAST(dates AS BLOB) FROM threads JOIN dates ON thread = number "
            f"WHERE {OF_BOARD} AND recipe = ?",
            *(board, recipe),
        )
        return {row[0]: dates for row in rows if (dates := unsealed_text(row[1]))}

    def unfinished(self, board: str, recipe: str) -> dict[str, int]:
        """Map each thread that lacks a final outline to its number of posts, newest first."""
        rows = self.database.rows(
            f"SELECT id, posts FROM threads t WHERE {OF_BOARD} AND NOT EXISTS (SELECT 1 FROM "
            "outlines WHERE thread = t.number AND recipe = ? AND NOT provisional) "
            "ORDER BY latest DESC, position",
            board,
            recipe,
        )
        return {row[0]: row[1] for row in rows}

    def _ids(self, board: str, rest: str) -> list[str]:
        query = f"SELECT id FROM threads WHERE {OF_BOARD} {rest}"
        return [row[0] for row in self.database.rows(query, board)]

    def _cache(self, table: str, board: str, *values: object) -> None:
        slots = ", ".join("?" * len(values))
        query = f"REPLACE INTO {table} SELECT number, {slots} FROM boards WHERE key = ?"
        self.database.write(query, *values, board)

    def _cache_unless_changed(self, table: str, board: str, read: Thread, *values: object) -> None:
        self.database.write(
            f"REPLACE INTO {table} SELECT number, {', '.join('?' * len(values))} FROM threads "
            f"WHERE {OF_BOARD} AND id = ? AND digest = ?",
            *(*values, board, read.id, digest_of(read)),
        )

    def _outline_rows(self, board: str, thread: str, recipe: str) -> list[sqlite3.Row]:
        return self.database.rows(
            "SELECT CAST(outline AS BLOB), topics, provisional FROM outlines "
            f"WHERE thread = {_THREAD} AND recipe = ?",
            *(board, thread, recipe),
        )
