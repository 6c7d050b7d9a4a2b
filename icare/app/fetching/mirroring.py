"""Keeps the library's copy of one forum up to date, a thread at a time."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace

from icare.app.adding import with_hers_marked
from icare.app.home import Home
from icare.library.mirrors import Mirrors
from icare.library.records import PostKey
from scrapers.model import Thread
from scrapers.site import Site
from scrapers.syncing import Change, Fetched, Gone, Listed, Refused, Survey
from scrapers.trees import one_tree

OnChange = Callable[[str, str | None, list[PostKey]], None]
"""Takes the board, the thread if only one has changed, and the posts that are new or edited."""


class Mirroring:
    def __init__(self, home: Home, site: Site, board: str, on_change: OnChange) -> None:
        self.site, self.board = site, board
        self._home, self._on_change = home, on_change
        self._mirrors = Mirrors(home.boards)
        self.memo = self._mirrors.memo(board)
        self._survey = Survey(site, board, self.memo)
        self._positions: dict[str, int] = {}

    def steps(self, everything: bool, again: Collection[str]) -> Iterator[None]:
        """Whatever is stored stays if this is given up, and the next time goes on from there."""
        stamps = self._mirrors.stamps(self.board)
        # A daily look for edits is not worth marking threads read for.
        if not self.site.marks_read:
            again = self._mirrors.due_again(self.board).union(again)
        if everything:
            self.memo.clear()
        for change in self._survey.changes(stamps, stamps if everything else again):
            self.store(change)
            yield
        # Only now, as it may say that the list need not be fetched again.
        self._mirrors.note_success(self.board, self.memo)

    def fetch(self, thread: str) -> Fetched | Refused | Gone:
        self.store(change := self._survey.one(thread))
        return change

    def store(self, change: Change) -> None:
        match change:
            case Fetched(thread, stamp):
                self._put(thread, stamp)
            case Refused(thread_id, stamp, reason):
                self._mirrors.note_fetch(self.board, thread_id, stamp, reason)
                self._on_change(self.board, thread_id, [])
            case Gone(thread_id):
                self._mirrors.drop(self.board, thread_id)
                self._on_change(self.board, thread_id, [])
            case Listed(ids):
                self._positions = {id_: at for at, id_ in enumerate(ids)}
                self._mirrors.arrange(self.board, ids)

    def _put(self, thread: Thread, stamp: str | None) -> None:
        board, boards = self.board, self._home.boards
        if thread.withheld and (stored := boards.thread(board, thread.id)):
            thread = _with_stored_posts(thread, stored)
        before = {(post.id, post.version) for post in boards.briefs(board, thread.id)}
        thread = with_hers_marked(thread, self._home.settings)
        if self._mirrors.put(board, thread, stamp, self._positions.get(thread.id)):
            now = boards.briefs(board, thread.id)
            new = [
                (board, thread.id, post.id) for post in now if (post.id, post.version) not in before
            ]
            self._on_change(board, thread.id, new)


def _with_stored_posts(part: Thread, stored: Thread) -> Thread:
    """A partial fetch removes nothing, and may not know where a post hangs."""
    posts = {post.id: post for post in stored.posts}
    opening = next(post.id for post in stored.posts if post.parent is None)
    for post in part.posts:
        old = posts.get(post.id)
        if old and "deleted" not in post.flags and not post.body:
            continue
        posts[post.id] = replace(post, parent=old.parent if old else post.parent or opening)
    has_opening = any(post.id == opening for post in part.posts)
    title = part.title if has_opening else stored.title
    return replace(part, title=title, posts=one_tree(posts.values()))
