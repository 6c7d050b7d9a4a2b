"""Which posts she has yet to hear."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from icare.library.boards import Boards
from icare.library.census import Census, Count
from icare.library.marks import Marks
from icare.library.records import Brief, PostKey


class ThreadNews(NamedTuple):
    unheard: Sequence[Brief] = ()
    """Her own posts and deleted ones need no hearing, so they are never here."""
    edited: frozenset[str] = frozenset()
    """Those that she heard in other words."""
    muted: frozenset[str] = frozenset()
    """Those that she does not want to be told of."""

    @property
    def new(self) -> Sequence[Brief]:
        if not self.muted:
            return self.unheard
        return [post for post in self.unheard if post.id not in self.muted]


class Tally(NamedTuple):
    posts: int = 0
    threads: int = 0
    to_her: int = 0
    from_staff: int = 0
    edited: int = 0


class _BoardNews(NamedTuple):
    counts: dict[str, Count]
    untouched: set[str]
    """The threads of which she has heard and muted nothing."""
    threads: dict[str, ThreadNews]
    """Those that have been looked at post by post."""
    stale: set[str]


class News:
    """Counts a board once, and after that only the threads that it is told have changed."""

    def __init__(self, boards: Boards, marks: Marks) -> None:
        self._boards, self._marks = boards, marks
        self._known: dict[str, _BoardNews] = {}
        # Each post that she hears has its thread counted again.
        self._briefs = lru_cache(4)(boards.briefs)

    def on_board(self, board: str) -> Mapping[str, ThreadNews]:
        """Threads with nothing unheard are left out. This reads a row for every post."""
        return self._read(board, None, self._boards.briefs(board))

    def in_thread(self, board: str, thread: str) -> ThreadNews:
        return self._look_at(self._of(board), board, thread)

    def counts(self, board: str) -> Mapping[str, Count]:
        """Of each thread's new posts. Threads with none are left out."""
        return self._of(board).counts

    def new_among(self, board: str, posts: Sequence[tuple[str, str]]) -> set[tuple[str, str]]:
        """``posts`` are by others, each named by its thread and id."""
        known = self._of(board)
        begun = ({thread for thread, _ in posts} & known.counts.keys()) - known.untouched
        new = {post[:2] for thread in begun for post in self.in_thread(board, thread).new}
        return {post for post in posts if post[0] in known.untouched or post in new}

    def tally(self, boards: Iterable[str], among: Collection[PostKey] | None = None) -> Tally:
        if among is None:
            counts = [count for board in boards for count in self.counts(board).values()]
        else:
            counts = []
            for board, thread in {key[:2] for key in among}:
                news = self.in_thread(board, thread)
                if new := [post for post in news.new if (board, thread, post.id) in among]:
                    counts.append(_count(new, news.edited))
        posts, to_her, from_staff, edited, _ = (
            sum(map(attrgetter(field), counts)) for field in Count._fields
        )
        return Tally(posts, len(counts), to_her, from_staff, edited)

    def note_change(self, board: str, thread: str | None) -> None:
        """Its posts have changed."""
        self._briefs.cache_clear()
        self.forget(board, thread)

    def forget(self, board: str, thread: str | None = None) -> None:
        """Her marks or mutes have changed."""
        if thread is None:
            self._known.pop(board, None)
        elif board in self._known:
            self._known[board].stale.add(thread)

    def _of(self, board: str) -> _BoardNews:
        known = self._known.get(board) or self._known.setdefault(board, self._counted(board))
        while known.stale:
            thread = known.stale.pop()
            known.untouched.discard(thread)
            known.threads.pop(thread, None)
            known.counts.pop(thread, None)
            if (news := self._look_at(known, board, thread)).new:
                known.counts[thread] = _count(news.new, news.edited)
        return known

    def _counted(self, board: str) -> _BoardNews:
        """Only a thread that she has heard in part needs a look at each post."""
        known = _BoardNews({}, set(), {}, set())
        heard, muted = self._marks.heard_rolls(board), self._marks.mutes(board)
        for thread, roll, count in Census(self._boards).by_others(board):
            if thread not in heard and thread not in muted:
                known.counts[thread] = count
            elif heard.get(thread) != roll:
                known.stale.add(thread)
        known.untouched.update(known.counts)
        return known

    def _look_at(self, known: _BoardNews, board: str, thread: str) -> ThreadNews:
        if thread not in known.threads:
            found = self._read(board, thread, self._briefs(board, thread))
            known.threads[thread] = found.get(thread, ThreadNews())
        return known.threads[thread]

    def _read(self, board: str, thread: str | None, briefs: list[Brief]) -> dict[str, ThreadNews]:
        heard, mutes = self._marks.heard_versions(board, thread), self._marks.mutes(board, thread)
        unheard: dict[str, list[Brief]] = {}
        edited: dict[str, set[str]] = {}
        for post in briefs:
            version = heard.get(post[:2])
            if version != post.version and "mine" not in post.flags and "deleted" not in post.flags:
                unheard.setdefault(post.thread, []).append(post)
                if version:
                    edited.setdefault(post.thread, set()).add(post.id)
        found = {id_: ThreadNews(posts) for id_, posts in unheard.items()}
        for id_, posts in edited.items():
            found[id_] = found[id_]._replace(edited=frozenset(posts))
        for id_ in mutes.keys() & found.keys():
            muted = muted_posts(self._boards.briefs(board, id_), mutes[id_])
            found[id_] = found[id_]._replace(muted=muted & {post.id for post in unheard[id_]})
        return found


def _count(new: Sequence[Brief], edited: Collection[str]) -> Count:
    return Count(
        len(new),
        sum(post.is_to_her for post in new),
        sum("staff" in post.flags for post in new),
        sum(post.id in edited for post in new),
        sum(post.words for post in new),
    )


def muted_posts(thread: Sequence[Brief], rulings: Mapping[str, bool]) -> frozenset[str]:
    """A post that came after the ruling follows the nearest post above it that has one."""
    parents = {post.id: post.parent or "" for post in thread}
    is_muted = {"": False, **rulings}
    for post in thread:
        climbed, at = [], post.id
        while at not in is_muted:
            climbed.append(at)
            at = parents[at]
        is_muted |= dict.fromkeys(climbed, is_muted[at])
    return frozenset(post.id for post in thread if is_muted[post.id])
