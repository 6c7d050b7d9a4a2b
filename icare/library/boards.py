"""The stored boards: their posts, and each thread's cached outline."""

from __future__ import annotations

import hashlib
import json
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from icare.library.database import Database
from icare.library.records import BoardCard, ThreadCard
from scrapers.model import Attachment, Board, Post, Thread

MIGRATIONS = [
    """
    CREATE TABLE boards (
        number INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, title TEXT NOT NULL,
        stamp TEXT NOT NULL, threads INTEGER NOT NULL DEFAULT 0, posts INTEGER NOT NULL DEFAULT 0);
    CREATE TABLE threads (
        number INTEGER PRIMARY KEY, board INTEGER NOT NULL REFERENCES boards ON DELETE CASCADE,
        id TEXT NOT NULL, position INTEGER NOT NULL, title TEXT NOT NULL, flat INTEGER NOT NULL,
        flags TEXT NOT NULL, posts INTEGER NOT NULL, latest TEXT NOT NULL, digest TEXT NOT NULL,
        UNIQUE (board, id));
    CREATE INDEX threads_in_order ON threads (board, position);
    CREATE TABLE posts (
        thread INTEGER NOT NULL REFERENCES threads ON DELETE CASCADE, id TEXT NOT NULL,
        parent TEXT, format TEXT NOT NULL, author TEXT, created TEXT, subject TEXT NOT NULL,
        flags TEXT NOT NULL, attachments TEXT NOT NULL, body TEXT NOT NULL, UNIQUE (thread, id));
    CREATE TABLE outlines (
        thread INTEGER PRIMARY KEY REFERENCES threads ON DELETE CASCADE, recipe TEXT NOT NULL,
        provisional INTEGER NOT NULL, topics INTEGER NOT NULL, outline TEXT NOT NULL);
    CREATE TABLE embeddings (
        board INTEGER NOT NULL REFERENCES boards ON DELETE CASCADE, thread TEXT NOT NULL,
        model TEXT NOT NULL, keys BLOB NOT NULL, vectors BLOB NOT NULL, UNIQUE (board, thread))
    """
]

_OF_BOARD = "board = (SELECT number FROM boards WHERE key = ?)"
_THREAD = f"(SELECT number FROM threads WHERE {_OF_BOARD} AND id = ?)"
_CARD = f"SELECT id, position, title, posts, flags FROM threads WHERE {_OF_BOARD}"


class OutlineCard(NamedTuple):
    topics: int
    provisional: bool
    """Made on keywords alone for want of the language model, and to be made again with it."""


class Boards:
    def __init__(self, folder: Path) -> None:
        self.database = Database(folder / "boards.sqlite", MIGRATIONS, patience=60)

    def store(self, board: Board, stamp: str, *, keep_absent: bool) -> None:
        """Store a board whole or not at all. Unchanged threads keep their outlines.

        With ``keep_absent``, threads that the source no longer lists stay, after the others.
        """
        # Read into a scratch file first: a slow or failing source must not hold the write lock.
        with closing(sqlite3.connect("")) as scratch:
            scratch.execute("CREATE TABLE fetched (head, posts)")
            scratch.executemany("INSERT INTO fetched VALUES (?, ?)", map(_packed, board.threads))
            with self.database.writing() as connection:
                [(number,)] = connection.execute(
                    "INSERT INTO boards (key, title, stamp) VALUES (?1, ?2, ?3) "
                    "ON CONFLICT (key) DO UPDATE SET title = ?2, stamp = ?3 RETURNING number",
                    (board.key, board.title, stamp),
                )
                _merge(connection, number, scratch.execute("SELECT * FROM fetched"), keep_absent)

    def remove(self, board: str) -> None:
        with self.database.writing() as connection:
            connection.execute("DELETE FROM boards WHERE key = ?", (board,))

    def cards(self) -> list[BoardCard]:
        query = "SELECT key, title, threads, posts, stamp FROM boards ORDER BY number"
        return [BoardCard(*row) for row in self.database.rows(query)]

    def card(self, board: str) -> BoardCard | None:
        return next((card for card in self.cards() if card.key == board), None)

    def thread_card(self, board: str, thread: str | None) -> ThreadCard | None:
        return _thread_card(self.database.rows(f"{_CARD} AND id = ?", board, thread))

    def thread_card_at(self, board: str, position: int) -> ThreadCard | None:
        return _thread_card(self.database.rows(f"{_CARD} AND position = ?", board, position))

    def thread_ids(self, board: str) -> list[str]:
        query = f"SELECT id FROM threads WHERE {_OF_BOARD} ORDER BY position"
        return [row[0] for row in self.database.rows(query, board)]

    def post_ids(self, board: str, thread: str) -> set[str]:
        query = f"SELECT id FROM posts WHERE thread = {_THREAD}"
        return {row[0] for row in self.database.rows(query, board, thread)}

    def thread(self, board: str, thread: str) -> Thread | None:
        rows = self.database.rows(
            "SELECT t.title, t.flat, t.flags AS thread_flags, p.* FROM threads t "
            f"JOIN posts p ON p.thread = t.number WHERE t.number = {_THREAD} ORDER BY p.rowid",
            board,
            thread,
        )
        if not rows:
            return None
        title, flat, flags = rows[0][:3]
        return Thread(thread, title, tuple(map(_post, rows)), bool(flat), frozenset(flags.split()))

    def store_outline(
        self, board: str, thread: Thread, recipe: str, card: OutlineCard, outline: str
    ) -> None:
        """Cache an outline, unless its thread has changed since it was read."""
        with self.database.writing() as connection:
            connection.execute(
                "REPLACE INTO outlines SELECT number, ?, ?, ?, ? FROM threads "
                f"WHERE {_OF_BOARD} AND id = ? AND digest = ?",
                (recipe, card.provisional, card.topics, outline, board, thread.id, _digest(thread)),
            )

    def outline_card(self, board: str, thread: str, recipe: str) -> OutlineCard | None:
        rows = self._outline_rows("topics, provisional", board, thread, recipe)
        return OutlineCard(rows[0][0], bool(rows[0][1])) if rows else None

    def outline(self, board: str, thread: str, recipe: str) -> str | None:
        rows = self._outline_rows("outline", board, thread, recipe)
        return rows[0][0] if rows else None

    def store_embeddings(
        self, board: str, thread: str, model: str, packed: tuple[bytes, bytes]
    ) -> None:
        """They outlast a change of thresholds or a new reply, and are most of an outline's cost."""
        with self.database.writing() as connection:
            connection.execute(
                "REPLACE INTO embeddings SELECT number, ?, ?, ?, ? FROM boards WHERE key = ?",
                (thread, model, *packed, board),
            )

    def embeddings(self, board: str, thread: str, model: str) -> tuple[bytes, bytes] | None:
        query = (
            f"SELECT keys, vectors FROM embeddings WHERE {_OF_BOARD} AND thread = ? AND model = ?"
        )
        rows = self.database.rows(query, board, thread, model)
        return (rows[0][0], rows[0][1]) if rows else None

    def unfinished(self, board: str, recipe: str) -> dict[str, int]:
        """Map each thread that lacks a final outline to its number of posts, newest first."""
        rows = self.database.rows(
            f"SELECT id, posts FROM threads t WHERE {_OF_BOARD} AND NOT EXISTS (SELECT 1 FROM "
            "outlines WHERE thread = t.number AND recipe = ? AND NOT provisional) "
            "ORDER BY latest DESC, position",
            board,
            recipe,
        )
        return {row[0]: row[1] for row in rows}

    def _outline_rows(self, columns: str, *values: str) -> list[sqlite3.Row]:
        query = f"SELECT {columns} FROM outlines WHERE thread = {_THREAD} AND recipe = ?"
        return self.database.rows(query, *values)


def _merge(
    connection: sqlite3.Connection, board: int, fetched: sqlite3.Cursor, keep_absent: bool
) -> None:
    query = "SELECT id, number, digest FROM threads WHERE board = ? ORDER BY position"
    absent = {row[0]: row for row in connection.execute(query, (board,))}
    in_order: list[int | None] = []
    for head, posts in fetched:
        id_, *_, digest = fields = json.loads(head)
        old = absent.pop(id_, None)
        if old and old["digest"] == digest:
            in_order.append(old["number"])
            continue
        connection.execute("DELETE FROM threads WHERE board = ? AND id = ?", (board, id_))
        number = connection.execute(
            "INSERT INTO threads (board, position, id, title, flat, flags, posts, latest, digest) "
            "VALUES (?, 0, ?, ?, ?, ?, ?, ?, ?)",
            (board, *fields),
        ).lastrowid
        connection.executemany(
            "INSERT INTO posts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            ((number, *post) for post in json.loads(posts)),
        )
        in_order.append(number)
    for old in absent.values():
        if keep_absent:
            in_order.append(old["number"])
        else:
            connection.execute("DELETE FROM threads WHERE number = ?", (old["number"],))
    connection.execute(
        "DELETE FROM embeddings WHERE board = ?1 "
        "AND thread NOT IN (SELECT id FROM threads WHERE board = ?1)",
        (board,),
    )
    connection.executemany("UPDATE threads SET position = ? WHERE number = ?", enumerate(in_order))
    connection.execute(
        "UPDATE boards SET (threads, posts) = "
        "(SELECT count(*), total(posts) FROM threads WHERE board = ?1) WHERE number = ?1",
        (board,),
    )


def _packed(thread: Thread) -> tuple[str, str]:
    latest = max(post.created or "" for post in thread.posts)
    posts = _packed_posts(thread)
    flags = " ".join(sorted(thread.flags))
    digest = _digest(thread, posts)
    head = [thread.id, thread.title, thread.flat, flags, len(thread.posts), latest, digest]
    return json.dumps(head), posts


def _packed_posts(thread: Thread) -> str:
    return json.dumps([_post_row(post) for post in thread.posts])


def _digest(thread: Thread, packed_posts: str = "") -> str:
    head = json.dumps([thread.title, thread.flat, sorted(thread.flags)])
    return hashlib.sha256((head + (packed_posts or _packed_posts(thread))).encode()).hexdigest()


def _post_row(post: Post) -> tuple[str | None, ...]:
    return (
        post.id,
        post.parent,
        post.format,
        post.author,
        post.created,
        post.subject,
        " ".join(sorted(post.flags)),
        json.dumps([[attachment.name, attachment.address] for attachment in post.attachments]),
        post.body,
    )


def _post(row: sqlite3.Row) -> Post:
    plain = ("id", "parent", "format", "author", "created", "subject", "body")
    return Post(
        **{name: row[name] for name in plain},
        flags=frozenset(row["flags"].split()),
        attachments=tuple(Attachment(*pair) for pair in json.loads(row["attachments"])),
    )


def _thread_card(rows: list[sqlite3.Row]) -> ThreadCard | None:
    if not rows:
        return None
    id_, position, title, posts, flags = rows[0]
    return ThreadCard(id_, position, title, posts, flags.split())
