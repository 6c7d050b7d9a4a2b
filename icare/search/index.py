"""The file that holds the index. All of it can be made again from the library."""

from __future__ import annotations

import hashlib
import json
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from struct import pack
from typing import Literal, NamedTuple, TypeVar

from icare.library.database import Database, LibraryError
from icare.search.entries import Line, PostEntry, ThreadEntry

Result = TypeVar("Result")
Grade = Literal["draft", "keywords", "whole"]
"""A draft has no topics yet; with "keywords", the language model was wanted and not there."""
WordTable = Literal["post_terms", "segment_terms"]

POSITION_BITS = 24
"""A post's key is its thread's number, followed by this many bits of its position."""

# Terms arrive already cut and stemmed, and the ascii tokenizer leaves every other script alone.
MIGRATIONS = [
    """
    CREATE TABLE threads (
        number INTEGER PRIMARY KEY AUTOINCREMENT, board TEXT NOT NULL, id TEXT NOT NULL,
        digest TEXT NOT NULL, recipe TEXT NOT NULL, grade TEXT NOT NULL, UNIQUE (board, id));
    CREATE TABLE measures (
        thread INTEGER PRIMARY KEY REFERENCES threads ON DELETE CASCADE, language TEXT NOT NULL,
        entry_points BLOB NOT NULL, sizes BLOB NOT NULL, model TEXT NOT NULL,
        vectors BLOB NOT NULL);
    CREATE TABLE posts (
        key INTEGER PRIMARY KEY, id TEXT NOT NULL, author TEXT NOT NULL, speaker TEXT NOT NULL,
        staff INTEGER NOT NULL, segment TEXT NOT NULL, topic TEXT NOT NULL, lines TEXT NOT NULL);
    CREATE VIRTUAL TABLE post_terms USING fts5 (terms, tokenize = ascii);
    CREATE VIRTUAL TABLE segment_terms USING fts5 (terms, tokenize = ascii);
    CREATE VIRTUAL TABLE thread_words USING fts5 (terms, tokenize = ascii, detail = none);
    CREATE VIRTUAL TABLE spellings USING fts5vocab (thread_words, row);
    CREATE TABLE needs_sweeping (flag INTEGER PRIMARY KEY)
    """
]
_WORD_TABLES = "post_terms", "segment_terms", "thread_words"
_IN_SCOPE = "(?1 IS NULL OR board = ?1) AND (?2 IS NULL OR id = ?2)"


class Stamp(NamedTuple):
    """What a thread's entry was made from."""

    digest: str
    recipe: str
    grade: Grade


@cache
def index_recipe(outline_recipe: str) -> str:
    """Hashing the code itself means that no upgrade can forget the index."""
    files = (Path(__file__).with_name(f"{name}.py") for name in ("entries", "index", "terms"))
    code = b"".join(file.read_bytes() for file in files)
    return hashlib.sha256(code + outline_recipe.encode()).hexdigest()[:16]


class Index:
    def __init__(self, folder: Path) -> None:
        self.database = Database(folder / "index.sqlite", MIGRATIONS, patience=60)

    def mending(self, job: Callable[[], Result]) -> Result:
        """Do the job; if the file proves damaged, start a new one and do the job again."""
        try:
            return job()
        except LibraryError as error:
            if type(error.__cause__) is not sqlite3.DatabaseError:
                raise
        self.database.close()
        for ending in ("", "-wal", "-shm"):
            with suppress(OSError):
                Path(f"{self.database.path}{ending}").unlink()
        return job()

    def store(
        self, board: str, thread: str, stamp: Stamp, entry: ThreadEntry, model: str, vectors: bytes
    ) -> None:
        """Without ``vectors``, ``model`` is empty."""
        with self._writing() as connection:
            _drop(connection, board, thread, kept=entry.terms)
            [(number,)] = connection.execute(
                "INSERT INTO threads VALUES (NULL, ?, ?, ?, ?, ?) RETURNING number",
                (board, thread, *stamp),
            )
            numbers = (pack(f"<{len(of)}i", *of) for of in (entry.entry_points, entry.sizes))
            connection.execute(
                "INSERT INTO measures VALUES (?, ?, ?, ?, ?, ?)",
                (number, entry.language.name, *numbers, model, vectors),
            )
            first = number << POSITION_BITS
            connection.executemany(
                "INSERT INTO posts VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                (
                    (key, *post[:-1], json.dumps(post.lines, ensure_ascii=False))
                    for key, post in enumerate(entry.posts, first)
                ),
            )
            texts = enumerate(entry.terms), entry.segment_terms.items(), [(0, entry.spellings)]
            for table, rows in zip(_WORD_TABLES, texts, strict=True):
                connection.executemany(
                    f"INSERT INTO {table} (rowid, terms) VALUES ({first} + ?, ?)", rows
                )

    def drop(self, board: str, threads: Sequence[str]) -> None:
        if threads:
            with self._writing() as connection:
                for thread in threads:
                    _drop(connection, board, thread)

    def sweep(self) -> None:
        """FTS5 only marks deleted words, and the log keeps old pages. This erases both."""
        if self.database.rows("SELECT 1 FROM needs_sweeping"):
            with self._writing() as connection:
                for table in _WORD_TABLES:
                    connection.execute(f"INSERT INTO {table} ({table}) VALUES ('optimize')")
                connection.execute("DELETE FROM needs_sweeping")
            self.database.rows("PRAGMA wal_checkpoint(TRUNCATE)")

    def boards(self) -> list[str]:
        return [row[0] for row in self.database.rows("SELECT DISTINCT board FROM threads")]

    def stamps(self, board: str, thread: str | None = None) -> dict[str, Stamp]:
        query = "SELECT id, digest, recipe, grade FROM threads WHERE board = ?"
        rows = (
            self.database.rows(query, board)
            if thread is None
            else self.database.rows(f"{query} AND id = ?", board, thread)
        )
        return {id_: Stamp(digest, recipe, grade) for id_, digest, recipe, grade in rows}

    def version(self) -> object:
        """Changes whenever any thread is stored or dropped, by any process."""
        query = "SELECT count(*), max(number), total(number) FROM threads"
        return [tuple(row) for row in self.database.rows(query)]

    def measures(self, board: str | None, thread: str | None) -> list[sqlite3.Row]:
        return self.database.rows(
            "SELECT number, board, id, measures.* FROM threads JOIN measures ON thread = number "
            f"WHERE {_IN_SCOPE} ORDER BY number",
            board,
            thread,
        )

    def matches(self, table: WordTable, phrase: str, first: int, last: int) -> list[sqlite3.Row]:
        """Return the key and BM25 score of each row that has these terms in a row.

        The phrase may end in "*". Terms hold only letters and digits, so none can be syntax.
        """
        quoted = f'"{phrase.rstrip("*")}"' + "*" * phrase.endswith("*")
        return self.database.rows(
            f"SELECT rowid, -bm25({table}) FROM {table} "
            f"WHERE {table} MATCH ? AND rowid BETWEEN ? AND ?",
            *(quoted, first, last),
        )

    def has_term(self, term: str) -> bool:
        query = "SELECT 1 FROM post_terms WHERE post_terms MATCH ? LIMIT 1"
        return bool(self.database.rows(query, f'"{term}"'))

    def spellings(self) -> dict[str, int]:
        """Map each word to the number of threads that have it."""
        return {row[0]: row[1] for row in self.database.rows("SELECT term, doc FROM spellings")}

    def people(self, first: int, last: int) -> list[sqlite3.Row]:
        query = "SELECT key, id, author, staff FROM posts WHERE key BETWEEN ? AND ?"
        return self.database.rows(query, first, last)

    def post(self, key: int) -> tuple[PostEntry, list[str]] | None:
        """With its terms. None if another process has just dropped it."""
        rows = self.database.rows(
            "SELECT p.*, t.terms FROM posts p JOIN post_terms t ON t.rowid = key WHERE key = ?", key
        )
        for _, id_, author, speaker, staff, segment, topic, packed, terms in rows:
            lines = list(map(Line._make, json.loads(packed)))
            return PostEntry(id_, author, speaker, staff, segment, topic, lines), terms.split()
        return None

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self.database.writing() as connection:
            connection.execute("PRAGMA secure_delete = ON")
            yield connection


def _drop(
    connection: sqlite3.Connection, board: str, thread: str, kept: Sequence[str] = ()
) -> None:
    """``kept`` are the posts' terms that are stored again at once. A new reply needs no sweep."""
    query = "DELETE FROM threads WHERE board = ? AND id = ? RETURNING number"
    for (number,) in connection.execute(query, (board, thread)).fetchall():
        first = number << POSITION_BITS
        of_thread = f"WHERE rowid BETWEEN {first} AND {first + (1 << POSITION_BITS) - 1}"
        old = {row[0] for row in connection.execute(f"SELECT terms FROM post_terms {of_thread}")}
        if old.difference(kept):
            connection.execute("REPLACE INTO needs_sweeping VALUES (1)")
        for table in ("posts", *_WORD_TABLES):
            connection.execute(f"DELETE FROM {table} {of_thread}")
