"""What a search is asked, and what it answers. Light enough for the navigator to import."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple


class Query(NamedTuple):
    words: str
    """Plain text, as she typed or said it."""
    board: str | None = None
    """None searches every board."""
    thread: str | None = None
    author: str = ""
    staff: bool = False
    unread: bool = False
    limit: int = 20


class Hit(NamedTuple):
    board: str
    thread: str
    post: str
    segment: str
    topic: str
    """The segment's title."""
    speaker: str
    passage: str
    """The post's own words that fit best."""
    paragraph: int
    sentence: int
    """With ``paragraph``, where those words start among the post's passages."""
    is_weak: bool = False
    """It is unlikely to be what she asked for."""


class Results(NamedTuple):
    hits: Sequence[Hit]
    is_good: bool
    """False when even the first hit is unlikely to be what she asked for."""


def results_from(values: Sequence[Any]) -> Results:
    """Rebuild results that have been through JSON."""
    hits, is_good = values
    return Results([Hit(*hit) for hit in hits], is_good)
