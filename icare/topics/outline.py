"""A topic as she hears of it: a segment with its title and summary."""

from __future__ import annotations

from typing import NamedTuple

from icare.topics.tree import Label


class Extract(NamedTuple):
    post: str
    text: str


class Topic(NamedTuple):
    id: str
    parent: str | None
    label: Label
    posts: tuple[str, ...]
    """In reading order, from the entry point."""
    title: str
    summary: str
    extracts: tuple[Extract, ...]
    """The summary's quoted words alone."""
