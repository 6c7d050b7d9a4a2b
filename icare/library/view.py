"""The library as the navigator sees it, for reading only."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from icare.library.boards import Boards
from icare.library.census import Census
from icare.library.marks import Marks
from icare.library.news import News
from icare.library.recipe import outline_recipe
from icare.library.records import Outline, ThreadCard
from icare.library.writings import Writings
from icare.settings import Settings

_OUTLINES_KEPT = 10
"""Enough for a digest. A long thread's takes most of a screen frame to unpack."""


class NotAnalysedError(Exception):
    """The command can be given again once this thread has an outline."""

    def __init__(self, board: str, thread: str) -> None:
        self.board, self.thread = board, thread


class _Held(NamedTuple):
    key: tuple[str, str]
    card: ThreadCard
    outline: Outline
    versions: Mapping[str, str]


class View:
    """A sync must not shift things under her, so it holds her thread and her board's order."""

    def __init__(
        self,
        boards: Boards,
        marks: Marks,
        settings: Settings,
        analyse: Callable[[str, str], object] | None = None,
    ) -> None:
        """With ``analyse``, a missing outline is made on the spot, however long that takes."""
        self.boards = boards.cards
        self.board = boards.card
        self.briefs = boards.briefs
        self.stored_post = boards.post
        self.earlier_post = boards.earlier_post
        self.newest_threads = cache(boards.newest_threads)
        self.unanswered_threads = boards.unanswered_threads
        self.last_place = marks.last_place
        self.last_thread = marks.last_thread
        self.place_inside = marks.place_inside
        self.corrections = marks.corrections
        self.mutes = marks.mutes
        writings = Writings(marks)
        self.bookmarks, self.drafts, self.draft = (
            writings.bookmarks,
            writings.drafts,
            writings.draft,
        )
        self.census = Census(boards)
        self._unpacked = lru_cache(_OUTLINES_KEPT)(Outline)
        self.news = News(boards, marks)
        self._boards, self._marks = boards, marks
        self._settings = settings
        self._analyse = analyse or (lambda board, thread: None)
        self._held: _Held | None = None
        self._held_is_stale = self._held_is_wrong = False
        self._orders: dict[str, list[str]] = {}
        self._grown: set[str] = set()

    def thread(self, board: str, thread: str | None) -> ThreadCard | None:
        if self._held and self._held.key == (board, thread):
            return self._held.card
        return self._boards.thread_card(board, thread)

    def order(self, board: str) -> Sequence[str]:
        """The board's threads. Those that arrive while she is there go at the end."""
        if board not in self._orders or board in self._grown:
            stored = dict.fromkeys(self._boards.thread_ids(board))
            kept = (
                id_ for id_ in self._orders.get(board, ()) if self._is_there(board, id_, stored)
            )
            self._orders[board] = list(dict.fromkeys(kept) | stored)
            self._grown.discard(board)
        return self._orders[board]

    def thread_at(self, board: str, position: int) -> ThreadCard | None:
        order = self.order(board)
        return self.thread(board, order[position]) if 0 <= position < len(order) else None

    def position(self, board: str, thread: str) -> int:
        if thread not in self.order(board):
            self._orders[board].append(thread)
        return self._orders[board].index(thread)

    def reorder(self, board: str) -> None:
        """Take up the site's order, as she starts on the board afresh."""
        self._orders.pop(board, None)

    def outline(self, board: str, thread: str) -> Outline:
        return self._hold(board, thread).outline

    def versions(self, board: str, thread: str) -> Mapping[str, str]:
        """Of the posts as she hears them, which in her own thread may not be the latest."""
        if self._held and self._held.key == (board, thread):
            return self._held.versions
        return {post.id: post.version for post in self.briefs(board, thread)}

    def glance(self, board: str, thread: str) -> Outline:
        """Return the latest outline of any thread, and keep hold of her own."""
        self._analyse(board, thread)
        stored = self._boards.outline(board, thread, self.recipe(board, thread))
        if stored is None:
            raise NotAnalysedError(board, thread)
        return self._unpacked(stored)

    def recipe(self, board: str, thread: str) -> str:
        return outline_recipe(self._settings, self._marks.corrections(board, thread))

    def note_change(self, board: str, thread: str | None) -> None:
        """A sync has changed this thread or, with None, any of the board's."""
        self.news.note_change(board, thread)
        self.newest_threads.cache_clear()
        self._grown.add(board)
        if self._held and self._held.key[0] == board and thread in (None, self._held.key[1]):
            latest = {post.id: post.version for post in self.briefs(*self._held.key)}
            self._held_is_stale = True
            self._held_is_wrong = not self._held.versions.items() <= latest.items()

    def let_go_if_edited(self) -> None:
        """New replies can wait, but she must not hear a deadline that has since been moved."""
        if self._held_is_wrong:
            self.forget()

    def catch_up(self) -> None:
        """She has asked for the latest, or is entering the thread anew."""
        if self._held_is_stale:
            self.forget()

    def forget(self, settings: Settings | None = None) -> None:
        """Let go of the outline in hand, since its posts, corrections or settings have changed."""
        self._held, self._settings = None, settings or self._settings
        self._held_is_stale = self._held_is_wrong = False

    def topic_count(self, board: str, thread: str) -> int | None:
        if self._held and self._held.key == (board, thread):
            return len(self._held.outline.topics)
        self._analyse(board, thread)
        card = self._boards.outline_card(board, thread, self.recipe(board, thread))
        return card.topics if card else None

    def _is_there(self, board: str, thread: str, stored: Mapping[str, None]) -> bool:
        return thread in stored or bool(self._held and self._held.key == (board, thread))

    def _hold(self, board: str, thread: str) -> _Held:
        if self._held is None or self._held.key != (board, thread):
            # Read first, so that an edit which lands meanwhile is not taken for heard.
            versions, card = self.versions(board, thread), self.thread(board, thread)
            if card is None:
                raise NotAnalysedError(board, thread)
            self._held = _Held((board, thread), card, self.glance(board, thread), versions)
            self._held_is_stale = self._held_is_wrong = False
        return self._held
