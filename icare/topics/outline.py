"""A thread as she hears of it: topics with titles and summaries, their points and their groups."""

from __future__ import annotations

from typing import NamedTuple

from icare.topics.tree import Label


class Extract(NamedTuple):
    post: str
    text: str


class Point(NamedTuple):
    """Branches of one topic that say much the same."""

    title: str
    posts: tuple[str, ...]
    """In reading order, from the best post."""
    summary: str
    """Of the best post. Empty if no post deserves to speak for the others."""
    extracts: tuple[Extract, ...]


class Topic(NamedTuple):
    id: str
    parent: str | None
    label: Label
    posts: tuple[str, ...]
    """Depth first, from the entry point."""
    title: str
    summary: str
    extracts: tuple[Extract, ...]
    """The summary's quoted words alone."""
    points: tuple[Point, ...] = ()

    @property
    def reading_order(self) -> tuple[str, ...]:
        if not self.points:
            return self.posts
        return self.posts[0], *(post for point in self.points for post in point.posts)


class TopicGroup(NamedTuple):
    title: str
    topics: tuple[str, ...]
