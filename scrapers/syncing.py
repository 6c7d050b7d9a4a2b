"""Finds what has changed in a forum, with as few requests as its lists allow."""

from __future__ import annotations

import time
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from scrapers.errors import GoneError, ServerFaultError, SourceError, WithheldError
from scrapers.site import Head, Site
from scrapers.words import counted

if TYPE_CHECKING:
    from scrapers.model import Thread

_MOST_FAULTS = 3
_SECONDS_A_REPORT = 6
_QUICK_REQUESTS = 10
UNLISTED = "unlisted"
"""The stamp of a thread that the list no longer shows, so that it is asked after only once."""


class Fetched(NamedTuple):
    thread: Thread
    stamp: str | None
    """None when it was fetched with no list, which leaves the stored stamp as it is."""


class Refused(NamedTuple):
    id: str
    stamp: str | None
    reason: str


class Gone(NamedTuple):
    id: str


class Listed(NamedTuple):
    ids: list[str]
    """In the forum's order."""


Change = Fetched | Refused | Gone | Listed


class Survey:
    """One pass over a forum. Each change is whole, so it can be stored as it comes."""

    def __init__(self, site: Site, forum: str, memo: dict[str, Any]) -> None:
        self._site, self._forum, self._memo = site, forum, memo
        self._progress, self._waiting = site.client.progress, site.client.waiting
        self._last_report = time.monotonic()

    def one(self, thread: str, stamp: str | None = None) -> Fetched | Refused | Gone:
        try:
            return Fetched(self._site.thread(self._forum, thread, self._memo), stamp)
        except GoneError:
            return Gone(thread)
        except WithheldError as error:
            return Refused(thread, stamp, str(error))

    def changes(self, stamps: Mapping[str, str], again: Collection[str] = ()) -> Iterator[Change]:
        """``stamps`` are of the stored threads. Those in ``again`` are fetched in any case."""
        listed: dict[str, None] = {}
        wanted: list[Head] = []
        for head in self._heads(listed, is_first=not stamps):
            if head.thread:
                yield Fetched(head.thread, head.stamp)
            elif (
                not stamps and len(listed) == 1 and isinstance(first := self._first(head), Fetched)
            ):
                yield first
            elif head.id in again or not head.stamp or stamps.get(head.id) != head.stamp:
                wanted.append(head)
        # The rest wait for the whole list, as a new reply can reorder its pages.
        yield Listed(list(listed))
        if not (self._site.drops_old_threads or len(listed) >= self._most):
            missing = (
                id_ for id_, stamp in stamps.items() if id_ not in listed and stamp != UNLISTED
            )
            wanted += [Head(id_, UNLISTED) for id_ in missing]
        yield from self._each(wanted, listed, stamps)

    def _first(self, head: Head) -> Change | None:
        """Give her something to hear while a long list is still coming."""
        with suppress(ServerFaultError):
            return self.one(head.id, head.stamp)
        return None

    @property
    def _most(self) -> float:
        return self._site.client.limits.max_threads if self._site.is_open_ended else float("inf")

    def _heads(self, listed: dict[str, None], is_first: bool) -> Iterator[Head]:
        for head in self._site.heads(self._forum, self._memo):
            if head.id in listed:
                continue
            if len(listed) >= self._most:
                latest = counted(len(listed), "thread")
                tell = self._progress if is_first else self._waiting
                tell(f"Fetching only the latest {latest}; raise max_threads for more.")
                return
            listed[head.id] = None
            self._report(f"{counted(len(listed), 'thread')} found so far.")
            yield head

    def _each(
        self, wanted: list[Head], listed: Collection[str], stored: Collection[str]
    ) -> Iterator[Change]:
        """Go on past a thread that is private or broken, and say so at the end."""
        if len(wanted) > _QUICK_REQUESTS:
            self._waiting(f"Fetching {counted(len(wanted), 'thread')}.")
        failures: list[SourceError] = []
        faults = 0
        for done, head in enumerate(wanted):
            self._report(f"{done:,} of {len(wanted):,} threads.")
            try:
                change = self.one(head.id, head.stamp)
            except ServerFaultError as error:
                failures.append(error)
                if (faults := faults + 1) > _MOST_FAULTS:
                    raise
                continue
            if isinstance(change, Refused) and head.id not in stored:
                failures.append(WithheldError(change.reason))
            yield change
        if failures and len(failures) == len(listed) and not stored:
            raise failures[-1]
        if failures:
            count = counted(len(failures), "thread")
            # A refusal would be the same at each routine sync.
            tell = self._progress if faults or len(stored) <= 1 else self._waiting
            tell(f"{count} could not be fetched. {failures[-1]}")

    def _report(self, sentence: str) -> None:
        if time.monotonic() - self._last_report >= _SECONDS_A_REPORT:
            self._last_report = time.monotonic()
            self._waiting(sentence)
