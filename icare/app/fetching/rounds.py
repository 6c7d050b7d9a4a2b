"""Syncs boards side by side, in steps small enough to put her own errands between."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

from icare.app.adding import has_changed, source_of, store_file
from icare.app.fetching.mirroring import Mirroring
from icare.app.fetching.site_access import SiteAccess
from icare.app.home import Home, explain
from icare.app.jobs import NeedError, OvertakenError, Report
from icare.library.database import LibraryError
from icare.library.mirrors import Course, Mirrors
from icare.library.records import BoardCard, PostKey
from icare.navigator.effects import Trouble
from icare.text.controls import one_line
from scrapers.detection import name_of
from scrapers.errors import UnreachableError, WithheldError
from scrapers.site import Forum, Site
from scrapers.sources import file_stamp

_PLACE_PARAMETERS = {"id", "f", "d", "course", "course_id", "cid", "ou"}
"""Of a course's address, only these are stored: any other may be a secret."""


class _Task(NamedTuple):
    steps: Iterator[None]
    start: Callable[[], Iterator[None]]
    """Gives the steps anew, after they have had to give way."""


class Rounds:
    def __init__(self, home: Home, access: SiteAccess, report: Report) -> None:
        self._home, self._access, self._report = home, access, report
        self._mirrors = Mirrors(home.boards)
        self.pending: dict[str, _Task] = {}
        self.troubles: list[Trouble] = []
        self.arrivals: list[PostKey] = []
        self.favourite = ""
        """The board that she is on."""

    def mirroring(self, board: BoardCard) -> Mirroring:
        site = self._access.site_of(board)
        self._access.connections.check_may_read(site)
        on_change = partial(self._note_change, is_news=bool(board.synced))
        return Mirroring(self._home, site, board.key, on_change)

    def enrol(self, site: Site, forums: list[Forum]) -> None:
        for forum in forums:
            title = ", ".join(dict.fromkeys(filter(None, [forum.title, forum.course])))
            self._mirrors.enrol(forum.key, title or forum.key, name_of(site), site.root)
            self.queue(forum.key)

    def follow(self, site: Site, address: str, forums: list[str]) -> None:
        parts = urlsplit(address)
        query = urlencode([pair for pair in parse_qsl(parts.query) if pair[0] in _PLACE_PARAMETERS])
        self._mirrors.follow(
            Course(parts._replace(query=query).geturl(), name_of(site), site.root, forums)
        )

    def queue(self, board: str, *, everything: bool = False, again: Collection[str] = ()) -> None:
        """The threads in ``again`` are fetched even if the list shows no change in them."""
        self._queue(board, partial(self._steps, board, everything, again))

    def queue_all(self, *, everything: bool = False, leaving_out: Collection[str] = ()) -> None:
        self._access.start_afresh()
        for card in self._home.boards.cards():
            if card.key not in leaving_out:
                self.queue(card.key, everything=everything)
        for course in self._mirrors.courses_due():
            self._queue(f"course {course.address}", partial(self._new_forums, course))

    def advance(self, board: str) -> None:
        """Take one step on a board, and queue it again. This raises what it meets."""
        task = self.pending.pop(board)
        try:
            for _ in task.steps:
                self.pending[board] = task
                return
        except OvertakenError:
            self._queue(board, task.start)
            raise

    def step(self) -> None:
        board = self.favourite if self.favourite in self.pending else next(iter(self.pending))
        try:
            self.advance(board)
        except OvertakenError:
            raise
        except Exception as error:
            self._note_failure(board, error)

    def _queue(self, key: str, start: Callable[[], Iterator[None]]) -> None:
        self.pending.setdefault(key, _Task(start(), start))

    def _note_failure(self, board: str, error: Exception) -> None:
        trouble = error.trouble if isinstance(error, NeedError) else Trouble(explain(error))
        cards = {card.key: card for card in self._home.boards.cards()}
        failed = [board] * (board in cards)
        if failed and isinstance(error, WithheldError):
            trouble = Trouble(f"{one_line(cards[board].title)}: {trouble.sentence}")
        elif failed and (trouble.need or isinstance(error, UnreachableError)):
            if not trouble.need and cards[board].threads:
                cause = trouble.sentence.partition(", so ")[0]
                trouble = Trouble(f"{cause}, so its boards stay as they were stored.")
            # The site's other boards would only fail in the same way.
            failed += [k for k in self.pending if k in cards and cards[k].root == cards[board].root]
        if trouble not in self.troubles:
            self.troubles.append(trouble)
        for key in failed:
            self.pending.pop(key, None)
            if not isinstance(error, LibraryError):
                self._mirrors.note_failure(key, explain(error))

    def _steps(self, board: str, everything: bool, again: Collection[str]) -> Iterator[None]:
        card = self._home.boards.card(board)
        if card and card.platform:
            with self._access.using(self._access.site_of(card)):
                yield from self.mirroring(card).steps(everything, again)
        elif card:
            self._sync_file(card, everything)
            if card.problem:
                self._mirrors.note_failure(board, "")

    def _sync_file(self, card: BoardCard, everything: bool) -> None:
        source, boards = source_of(card.key), self._home.boards
        if has_changed(source, self._home) or (everything and file_stamp(source.location)):
            before = {(post[:2], post.version) for post in boards.briefs(card.key)}
            store_file(source, self._home, partial(self._report, "notice"))
            now = (
                post for post in boards.briefs(card.key) if (post[:2], post.version) not in before
            )
            self._note_change(card.key, None, [(card.key, *post[:2]) for post in now], True)

    def _new_forums(self, course: Course) -> Iterator[None]:
        site = self._access.connections.site(course.platform, course.root)
        forums: Sequence[Forum] = ()
        # If she has left the course, its boards say so.
        with self._access.using(site), suppress(WithheldError):
            self._access.connections.check_may_read(site)
            forums = site.find(urlsplit(course.address)).forums
        new = [forum for forum in forums if forum.key not in course.forums]
        self.enrol(site, new)
        self._mirrors.follow(course._replace(forums=[*course.forums, *(f.key for f in new)]))
        for forum in new:
            self._report("notice", f"New forum: {one_line(forum.title)}.")
        yield

    def _note_change(
        self, board: str, thread: str | None, posts: list[PostKey], is_news: bool
    ) -> None:
        self.arrivals += posts * is_news
        self._report("changed", board, thread)
