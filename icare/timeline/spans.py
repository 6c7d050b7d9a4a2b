"""Runs of entries with their patterns, before they are put into words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from icare.timeline.curve import Curve
from icare.timeline.stretches import Pattern


class Span(NamedTuple):
    start: int
    end: int
    pattern: Pattern
    slope: float
    scatter: float
    children: Sequence[Span] = ()
    is_interruption: bool = False

    @property
    def size(self) -> int:
        return self.end - self.start

    def as_interruption(self) -> Span:
        return self._replace(pattern="interrupted", is_interruption=True)


def measured(curve: Curve, start: int, end: int, children: Sequence[Span] = ()) -> Span:
    slope, scatter = curve.trend(start, end)
    pattern: Pattern = "drifting" if curve.is_drifting(slope) else "dominated"
    return Span(start, end, pattern, slope, scatter, children)


def joined(curve: Curve, spans: Sequence[Span]) -> Span:
    """A single span is not put under a copy of itself."""
    return measured(curve, spans[0].start, spans[-1].end, spans) if spans[1:] else spans[0]


def edges_of(spans: Sequence[Span]) -> list[int]:
    return [*(span.start for span in spans), spans[-1].end]


def every_span(spans: Sequence[Span]) -> Iterator[Span]:
    """In time order, each before its children."""
    waiting = list(reversed(spans))
    while waiting:
        yield (span := waiting.pop())
        waiting += reversed(span.children)
