"""The records that every source is read into."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

BodyFormat = Literal["text", "html", "markdown"]
PostFlag = Literal["staff", "mine", "accepted", "endorsed", "anonymous", "private", "deleted"]
"""``endorsed`` means by staff. Each post of a private thread is ``private``."""
ThreadFlag = Literal["pinned", "locked", "question"]


@dataclass(frozen=True, slots=True)
class Attachment:
    name: str
    address: str | None = None


@dataclass(frozen=True, slots=True)
class Post:
    id: str
    """Unique within its thread."""
    parent: str | None
    """The post that this one answers; None for the opening post alone."""
    body: str
    format: BodyFormat = "text"
    author: str | None = None
    created: str | None = None
    """ISO 8601."""
    subject: str = ""
    flags: frozenset[PostFlag] = frozenset()
    attachments: tuple[Attachment, ...] = ()
    address: str | None = None
    """Its page in a browser, and the base of the relative links in its body."""


@dataclass(frozen=True, slots=True)
class Thread:
    """One tree: a single opening post, and every other post's parent is present."""

    id: str
    """Unique within its board."""
    title: str
    posts: tuple[Post, ...]
    """In the source's order, where a reply can come before its parent."""
    flat: bool = False
    """The source has no reply links, so every reply hangs under the opening post."""
    flags: frozenset[ThreadFlag] = frozenset()
    withheld: str = ""
    """Why some posts are, or may be, missing: one short sentence for her."""

    def top_down(self) -> list[Post]:
        """Return the posts depth first from the opening post, siblings in source order."""
        replies: dict[str | None, list[Post]] = {}
        for post in self.posts:
            replies.setdefault(post.parent, []).append(post)
        ordered: list[Post] = []
        waiting = list(replies[None])
        while waiting:
            ordered.append(waiting.pop())
            waiting.extend(reversed(replies.get(ordered[-1].id, ())))
        return ordered


@dataclass(frozen=True, slots=True)
class Board:
    key: str
    """Its canonical address or absolute path."""
    title: str
    threads: Iterable[Thread]
    """Go through it once: a large board is read as it goes, and can fail part of the way."""
