"""A finished timeline, as the navigator walks it. Light enough to import at launch."""

from __future__ import annotations

import json
from typing import Any, Literal, NamedTuple

Pattern = Literal["dominated", "drifting", "interrupted"]


class Stretch(NamedTuple):
    start: int
    end: int
    """Exclusive. Both are places on the curve."""
    pattern: Pattern
    title: str
    said: str
    """Its dates, title and pattern, as one spoken line."""
    summary: str
    """Its size, and its most typical thread or post."""
    thread: str
    post: str
    """With ``thread``, the best place to jump in."""
    children: list[Stretch]
    """The level below, which covers it from end to end; empty at the lowest level."""
    slope: float = 0.0
    concentration: float = 0.0
    """The paper's sigma: the curve's mean distance from the line, so 0 is most concentrated."""
    is_interruption: bool = False
    """It is what interrupts its parent."""
    related: int | None = None
    """The start of an earlier interruption on the same matter."""


class Timeline(NamedTuple):
    curve: list[float]
    """One number an entry, from 0 to 1."""
    stretches: list[Stretch]
    """The top level. Empty when there are no entries."""

    def to_json(self) -> str:
        return json.dumps(self)

    @staticmethod
    def from_json(stored: str) -> Timeline:
        curve, stretches = json.loads(stored)
        return Timeline(curve, list(map(_stretch, stretches)))


def _stretch(fields: list[Any]) -> Stretch:
    stretch = Stretch(*fields)
    return stretch._replace(children=list(map(_stretch, fields[Stretch._fields.index("children")])))


def lowest_level(stretches: list[Stretch]) -> list[Stretch]:
    return [leaf for each in stretches for leaf in lowest_level(each.children) or [each]]
