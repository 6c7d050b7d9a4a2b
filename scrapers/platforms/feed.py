"""An RSS, Atom or RDF feed, by its address."""

from __future__ import annotations

import re
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from hashlib import sha256
from http import HTTPStatus
from typing import TYPE_CHECKING, Any, NamedTuple

from scrapers import feeds, feeds_entries
from scrapers.conditional import check_given, conditions, is_fresh
from scrapers.errors import SourceError, WithheldError, site_name
from scrapers.model import Attachment, Post, Thread
from scrapers.origins import origin_of
from scrapers.site import BrowserSignIn, Forum, Found, Head, Site, Visit, stamp_of

if TYPE_CHECKING:
    from urllib.parse import SplitResult

_ACCEPT = "application/atom+xml, application/rss+xml, application/xml;q=0.9, */*;q=0.8"
_KEY = re.compile(
    r"([?&][\w-]{0,20}(?:key|token|secret|auth|pass|password|sig|signature)=)[^&]+"
    r"|[a-z0-9]{20,}",
    re.IGNORECASE,
)
_START_SIZE = 64 * 1024
_MOST_REMEMBERED_CHARACTERS = 1_000_000


class _Copy(NamedTuple):
    feed: feeds_entries.Feed
    conditions: Mapping[str, str]
    fetched_at: float


class Feed(Site):
    """The root is the feed's whole address, which can hold a key; the board's name for it does not.

    The memo holds recent posts, so that a reply joins a thread that has left the feed.
    """

    name = "a feed"
    drops_old_threads = True

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._held: _Copy | None = None
        self._is_just_found = False

    @classmethod
    def root_by_asking(cls, visit: Visit) -> str | None:
        is_feed = feeds_entries.is_feed(visit.answers[-1].content[:_START_SIZE])
        return visit.address.geturl() if is_feed else None

    def find(self, address: SplitResult) -> Found:
        self._fetch()
        self._is_just_found = True
        return Found([Forum(without_key(self.root), self._copy.feed.title or site_name(self.root))])

    def forums(self) -> Sequence[Forum]:
        return ()

    def heads(self, forum: str, memo: dict[str, Any]) -> Iterator[Head]:
        is_in_hand = self._is_just_found and not memo and self._is_fresh()
        self._is_just_found = False
        if not (is_in_hand or self._fetch(memo.get("conditions"))):
            yield from (Head(*listed) for listed in memo["listed"])
            return
        threads = self._threads(memo)
        present = {post.id for post in self._copy.feed.posts}
        heads = [
            Head(thread.id, sha256(repr(thread).encode()).hexdigest()[:20], thread)
            for thread in threads
            if any(post.id in present for post in thread.posts)
        ]
        self._remember(threads, memo)
        memo["listed"] = [[head.id, head.stamp] for head in heads]
        memo["conditions"] = dict(self._copy.conditions)
        yield from heads

    def thread(self, forum: str, thread: str, memo: dict[str, Any]) -> Thread:
        if not self._is_fresh():
            self._fetch(self._held.conditions if self._held else None)
            self._held = self._copy._replace(fetched_at=time.monotonic())
        for found in self._threads(memo):
            if found.id == thread:
                return found
        raise WithheldError("This thread has left the feed, so newer replies may be missing.")

    def account(self) -> str:
        raise self._no_sign_in()

    def browser_sign_in(self) -> BrowserSignIn:
        raise self._no_sign_in()

    def _no_sign_in(self) -> SourceError:
        return SourceError("A feed needs no sign-in, so run icare add with its address.")

    @property
    def _copy(self) -> _Copy:
        assert self._held, "It is fetched before it is read."
        return self._held

    def _is_fresh(self) -> bool:
        return self._held is not None and is_fresh(self._held.fetched_at)

    def _fetch(self, unless: Mapping[str, str] | None = None) -> bool:
        """Say whether it has changed."""
        answer = self.client.fetch(self.root, _ACCEPT, headers=unless)
        if unless and answer.status == HTTPStatus.NOT_MODIFIED:
            return False
        check_given(answer, "feed")
        feed = feeds_entries.parse(answer.content, without_key(answer.address))
        if feed is None or feed.is_cut_short:
            raise SourceError(
                f"{site_name(self.root)} did not send a whole feed,"
                " so check the address or try again later."
            )
        self._held = _Copy(feed, conditions(answer), time.monotonic())
        return True

    def _posts(self, memo: dict[str, Any]) -> list[Post]:
        posts = self._copy.feed.posts
        present = {post.id for post in posts}
        return posts + [_recalled(old) for old in memo.get("posts", ()) if old["id"] not in present]

    def _threads(self, memo: dict[str, Any]) -> list[Thread]:
        forgotten = set(memo.get("forgotten", ()))
        return [
            replace(thread, withheld=feeds.PARTIAL) if thread.id in forgotten else thread
            for thread in feeds.threads_of(self._posts(memo))
        ]

    def _remember(self, threads: list[Thread], memo: dict[str, Any]) -> None:
        """A thread with no room is withheld from then on, which keeps its stored posts."""
        as_given = {post.id: post for post in self._posts(memo)}
        remembered: list[dict[str, Any]] = []
        forgotten = set(memo.get("forgotten", ()))
        room = _MOST_REMEMBERED_CHARACTERS
        for thread in threads:
            posts = [as_given[post.id] for post in thread.posts if post.id in as_given]
            if (size := len(repr(posts))) <= room:
                room -= size
                remembered += [asdict(post) | {"flags": []} for post in posts]
            elif len(thread.posts) > 1:
                forgotten.add(thread.id)
        memo["posts"], memo["forgotten"] = remembered, sorted(forgotten)


def without_key(address: str) -> str:
    """Put a short digest for whatever looks like a key, so that two feeds still differ."""
    origin = origin_of(address)
    rest = address.removeprefix(origin)
    return origin + _KEY.sub(lambda key: f"{key[1] or ''}key-{stamp_of(key[0])[:6]}", rest)


def _recalled(post: dict[str, Any]) -> Post:
    attachments = tuple(Attachment(**attachment) for attachment in post["attachments"])
    return replace(Post(**post), flags=frozenset(), attachments=attachments)


SITE = Feed
