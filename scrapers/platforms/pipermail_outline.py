"""Threads an archive from the notes that its memo keeps on each message, with no request."""

from __future__ import annotations

from collections.abc import Mapping
from hashlib import sha256
from typing import Any, NamedTuple

from scrapers.model import Post
from scrapers.platforms.pipermail_volumes import Volume
from scrapers.trees import posted_at, separate_trees

_MOST_ANCESTORS = 10


class Outline(NamedTuple):
    """A thread without its text."""

    id: str
    posts: tuple[Post, ...]
    """Each has its volume for an address, and its digest for a body."""

    @property
    def stamp(self) -> str:
        return sha256(repr(self.posts).encode()).hexdigest()[:20]

    @property
    def volumes(self) -> set[str]:
        return {post.address or "" for post in self.posts}


def notes_on(volume: Volume) -> list[list[Any]]:
    return [
        [post.id, list(dict.fromkeys(ancestors))[:_MOST_ANCESTORS], post.created, digest]
        for digest, (post, ancestors) in volume.mails.items()
    ]


def outlines(notes: Mapping[str, list[list[Any]]]) -> list[Outline]:
    """Take notes by volume, oldest first, and return threads, the last answered first."""
    present = {note[0] for volume in notes.values() for note in volume}
    posts = (
        Post(
            id_,
            next((one for one in ancestors if one in present and one != id_), None),
            digest,
            created=created,
            address=name,
        )
        for name, volume in notes.items()
        for id_, ancestors, created, digest in volume
    )
    age = {name: place for place, name in enumerate(notes)}
    found = (Outline(opening.id, tree) for opening, tree in separate_trees(posts))
    # By volume first, as a sender's clock can be years out.
    return sorted(
        found,
        key=lambda thread: max((age[post.address or ""], posted_at(post)) for post in thread.posts),
        reverse=True,
    )
