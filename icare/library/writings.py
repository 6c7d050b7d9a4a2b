"""What she has written herself: bookmarks and drafts."""

from __future__ import annotations

from typing import NamedTuple

from icare.library.marks import Marks
from icare.library.records import PostKey

_IS = "board = ? AND thread = ? AND post = ?"


class Bookmark(NamedTuple):
    board: str
    thread: str
    post: str
    label: str
    """Names the post, also once that has been deleted."""
    note: str


class Draft(NamedTuple):
    board: str
    thread: str
    """Empty, like ``post``, for a new thread."""
    post: str
    target: str
    """Whom or where it is for, as spoken."""
    title: str = ""
    text: str = ""
    attempt: str = ""
    """A record of the last try at sending, while that may have arrived."""

    @property
    def key(self) -> PostKey:
        return self.board, self.thread, self.post


class Writings:
    def __init__(self, marks: Marks) -> None:
        self._database = marks.database

    def bookmarks(self) -> list[Bookmark]:
        rows = self._database.rows("SELECT * FROM bookmarks ORDER BY rowid DESC")
        return [Bookmark(*row) for row in rows]

    def keep_bookmark(self, bookmark: Bookmark) -> None:
        self._database.write("REPLACE INTO bookmarks VALUES (?, ?, ?, ?, ?)", *bookmark)

    def drop_bookmark(self, key: PostKey) -> None:
        self._database.write(f"DELETE FROM bookmarks WHERE {_IS}", *key)

    def drafts(self) -> list[Draft]:
        rows = self._database.rows("SELECT * FROM drafts ORDER BY rowid DESC")
        return [Draft(*row) for row in rows]

    def draft(self, key: PostKey) -> Draft | None:
        return next((draft for draft in self.drafts() if draft.key == key), None)

    def keep_draft(self, draft: Draft) -> None:
        """This leaves the record of an attempt as it is."""
        self._database.write(
            "INSERT INTO drafts VALUES (?1, ?2, ?3, ?4, ?5, ?6, '') "
            "ON CONFLICT DO UPDATE SET title = ?5, text = ?6",
            *draft[:6],
        )

    def drop_draft(self, key: PostKey) -> None:
        self._database.write(f"DELETE FROM drafts WHERE {_IS}", *key)

    def drop_sent(self, sent: Draft) -> bool:
        """Return False if her words have changed since, and so stay as a draft never tried."""
        with self._database.writing() as connection:
            connection.execute(f"UPDATE drafts SET attempt = '' WHERE {_IS}", sent.key)
            query = f"DELETE FROM drafts WHERE {_IS} AND text = ?"
            connection.execute(query, (*sent.key, sent.text))
        return self.draft(sent.key) is None

    def note_attempt(self, key: PostKey, attempt: str) -> None:
        self._database.write(f"UPDATE drafts SET attempt = ? WHERE {_IS}", attempt, *key)
        # A power cut must not lose the record of something that is about to be sent.
        self._database.rows("PRAGMA wal_checkpoint(FULL)")
