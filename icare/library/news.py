"""Which posts she has yet to hear."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping, Sequence
from typing import NamedTuple

from icare.library.boards import Boards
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


class News:
    """Works a board out once, and after that only the threads that it is told have changed."""

    def __init__(self, boards: Boards, marks: Marks) -> None:
        self._boards, self._marks = boards, marks
        self._known: dict[str, dict[str, ThreadNews]] = {}
        self._stale: dict[str, set[str]] = {}

    def on_board(self, board: str) -> Mapping[str, ThreadNews]:
        """Threads with nothing unheard are left out."""
        stale = self._stale.pop(board, ())
        if board not in self._known:
            self._known[board] = self._read(board, None)
            return self._known[board]
        for thread in stale:
            self._known[board].pop(thread, None)
            self._known[board] |= self._read(board, thread)
        return self._known[board]

    def in_thread(self, board: str, thread: str) -> ThreadNews:
        return self.on_board(board).get(thread, ThreadNews())

    def tally(self, boards: Iterable[str], among: Container[PostKey] | None = None) -> Tally:
        posts = threads = to_her = from_staff = edited = 0
        for board in boards:
            for thread, news in self.on_board(board).items():
                new = news.new
                if among is not None:
                    new = [post for post in new if (board, thread, post.id) in among]
                posts, threads = posts + len(new), threads + bool(new)
                for post in new:
                    to_her += post.is_to_her
                    from_staff += "staff" in post.flags
                    edited += post.id in news.edited
        return Tally(posts, threads, to_her, from_staff, edited)

    def forget(self, board: str, thread: str | None = None) -> None:
        if thread is None:
            self._known.pop(board, None)
        else:
            self._stale.setdefault(board, set()).add(thread)

    def _read(self, board: str, thread: str | None) -> dict[str, ThreadNews]:
        briefs = self._boards.briefs(board, thread)
        heard, mutes = self._marks.heard_versions(board, thread), self._marks.mutes(board)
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
