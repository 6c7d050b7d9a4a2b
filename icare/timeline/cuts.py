"""From lines to topic segments, patterns and a hierarchy, as in section 4.2 of the paper."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from icare.timeline.curve import Curve, scaled
from icare.timeline.lines import corners
from icare.timeline.spans import Span, edges_of, joined, measured
from icare.timeline.stretches import Pattern
from icare.timeline.vectors import Vectors

_MOST_LINES_IN_A_WEDGE = 5
MOST_TOLERANCE = 0.15
_CORNER_DOUBT = 1.5


class Line(NamedTuple):
    """The paper's 4-tuple. Neighbours share an end point."""

    first: int
    last: int
    slope: float
    scatter: float
    interruptions: tuple[tuple[int, int], ...] = ()
    """The start and exclusive end of each."""


def cuts_hierarchy(curve: Curve, vectors: Vectors, min_span: float) -> list[Span]:
    """Section 4.2.5: each segment becomes one unit, and all is done again until none merge."""
    spans = segments(curve, min_span)
    while len(spans) > 2:
        units = scaled(vectors.sums(edges_of(spans)).unit())
        above = segments(Curve(units, curve.threshold, most_tolerance=0), min_span)
        if len(above) == len(spans):
            break
        spans = [_in_entries(span, spans, curve) for span in above]
    return spans


def segments(curve: Curve, min_span: float) -> list[Span]:
    if len(curve.values) < 2:
        return [measured(curve, 0, 1)]
    lines = [line_between(curve, *ends) for ends in pairwise(corners(curve, min_span))]
    return list(_spans(curve, topic_lines(curve, lines)))


def line_between(curve: Curve, first: int, last: int) -> Line:
    # Corners are chosen for being extreme, so noise moves these lines more than it would others.
    moves = curve.moves(first, last + 1, doubt=_CORNER_DOUBT)
    rise = float(curve.values[last] - curve.values[first]) * moves
    scatter = float(curve.deviations(first, last).mean())
    return Line(first, last, rise / (last - first) * curve.time_step, scatter)


def topic_lines(curve: Curve, lines: Sequence[Line]) -> list[Line]:
    def are_homogeneous(a: Line, b: Line) -> bool:
        """Equation 1. Two lines with no scatter at all are equally concentrated."""
        gap = abs(a.scatter - b.scatter)
        is_as_concentrated = gap < (a.scatter + b.scatter) / 2 or gap < 1e-9
        return abs(a.slope - b.slope) < curve.threshold and is_as_concentrated

    def are_dominated(a: Line, b: Line) -> bool:
        return not curve.is_drifting(a.slope) and not curve.is_drifting(b.slope)

    merged = _merged(curve, lines, are_homogeneous)
    while True:
        fewer = _merged(curve, _with_interruptions(curve, merged), are_dominated)
        if len(fewer) == len(merged):
            return fewer
        merged = fewer


def _merged(
    curve: Curve, lines: Sequence[Line], belong: Callable[[Line, Line], bool]
) -> list[Line]:
    merged = [lines[0]]
    for line in lines[1:]:
        if belong(before := merged[-1], line):
            whole = line_between(curve, before.first, line.last)
            merged[-1] = _keeping_interruptions(curve, whole, before, line)
        else:
            merged.append(line)
    return merged


def _keeping_interruptions(curve: Curve, whole: Line, before: Line, after: Line) -> Line:
    if not (interruptions := before.interruptions + after.interruptions):
        return whole
    # The wedges would tilt a line that was fitted through them.
    slope = (before.slope + after.slope) / 2
    scatter = max(before.scatter, after.scatter)
    return whole._replace(slope=slope, scatter=scatter, interruptions=interruptions)


def _with_interruptions(curve: Curve, lines: Sequence[Line]) -> list[Line]:
    """Each wedge becomes one line with the two that it interrupts, as in the paper's Table 1."""
    done: list[Line] = []
    for after in lines:
        widths = range(2, min(_MOST_LINES_IN_A_WEDGE, len(done) - 1) + 1)
        width = next((w for w in widths if _is_wedge(curve, done[-w - 1], done[-w:], after)), 0)
        if not width:
            done.append(after)
            continue
        before, *wedge = done[-width - 1 :]
        marked = before._replace(
            scatter=max(line.scatter for line in (before, *wedge)),
            interruptions=(*before.interruptions, (before.last + 1, after.first)),
        )
        whole = line_between(curve, before.first, after.last)
        done[-width - 1 :] = [_keeping_interruptions(curve, whole, marked, after)]
    return done


def _is_wedge(curve: Curve, before: Line, wedge: Sequence[Line], after: Line) -> bool:
    """Equation 2. A wedge may have a flat top, if that is shorter than either side's line."""
    out, back = wedge[0], wedge[-1]
    if not (curve.is_drifting(out.slope) and curve.is_drifting(back.slope)):
        return False
    top = back.first - out.last
    if out.slope * back.slope > 0 or top >= min(line.last - line.first for line in (before, after)):
        return False
    steps = (back.last - out.first) / curve.time_step
    across = float(curve.values[back.last] - curve.values[out.first]) / steps
    # Its end points are noisy, so it has the benefit of the doubt.
    doubt = curve.tolerance / steps
    across = min(max((before.slope + after.slope) / 2, across - doubt), across + doubt)
    return abs(before.slope - across) + abs(after.slope - across) < curve.threshold


def _spans(curve: Curve, lines: Sequence[Line]) -> Iterator[Span]:
    """A shared end point goes to the level line, so a jump of one step is only a boundary."""
    is_level = [not curve.is_drifting(line.slope) for line in lines]
    starts = [
        lines[at].first + (is_level[at - 1] or not is_level[at]) for at in range(1, len(lines))
    ]
    starts_with_jump = lines[0].last == 1 and not is_level[0]
    if starts_with_jump:
        yield measured(curve, 0, 1)
    edges = pairwise([int(starts_with_jump), *starts, len(curve.values)])
    for line, level, (start, end) in zip(lines, is_level, edges, strict=True):
        pattern: Pattern = "dominated" if level else "drifting"
        span = Span(start, end, pattern, line.slope, line.scatter)
        if line.interruptions:
            parts = list(_parts(curve, span, line.interruptions))
            yield span._replace(pattern="interrupted", children=parts)
        elif start < end:
            yield span


def _parts(curve: Curve, host: Span, interruptions: Sequence[tuple[int, int]]) -> Iterator[Span]:
    edges = [host.start, *(edge for pair in interruptions for edge in pair), host.end]
    for at, (start, end) in enumerate(pairwise(edges)):
        if at % 2:
            yield measured(curve, start, end).as_interruption()
        elif start < end:
            yield host._replace(start=start, end=end)


def _in_entries(span: Span, units: Sequence[Span], curve: Curve) -> Span:
    """Turn a span that counts units into one that counts entries."""
    children = [_in_entries(part, units, curve) for part in span.children]
    whole = joined(curve, children or units[span.start : span.end])
    if span.is_interruption:
        return whole.as_interruption()
    return whole._replace(pattern=span.pattern, slope=span.slope) if span.size > 1 else whole
