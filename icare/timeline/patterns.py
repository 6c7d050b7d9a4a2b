"""The paper's patterns and hierarchy, over stretches whose boundaries are already known."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from icare.timeline.curve import Curve, fitted
from icare.timeline.partition import band_of, best_edges
from icare.timeline.spans import Span, edges_of, every_span, joined, measured
from icare.timeline.vectors import Floats, Vectors

MOST_IN_A_LIST = 8
_USUAL_GROUP = 5
_MOST_SPANS_IN_AN_INTERRUPTION = 3
# The two sides of an interruption are at most this share as far from each other as from it.
_ALIGNED = 0.4
_INTERRUPTIONS_RECALLED = 200
_ALIKE = 0.5


def patterned(edges: Sequence[int], curve: Curve, vectors: Vectors) -> list[Span]:
    spans = [measured(curve, *ends) for ends in pairwise(edges)]
    while True:
        fewer = _with_drifts(_with_interruptions(spans, curve, vectors), curve)
        if len(fewer) == len(spans):
            return fewer
        spans = fewer


def shortened(spans: list[Span], curve: Curve, vectors: Vectors) -> list[Span]:
    """Put like neighbours under one heading, level upon level, until the list is short."""
    while len(spans) > MOST_IN_A_LIST:
        edges = edges_of(spans)
        sizes = np.diff(edges).astype(float)
        band = _directions(vectors, edges)
        wanted = max(len(spans) // _USUAL_GROUP, _USUAL_GROUP + 1)
        cheap, dear = 1e-3, 4 * sizes.sum()
        for _ in range(12):
            cost = (cheap * dear) ** 0.5
            is_enough = len(best_edges(band, sizes, np.full(len(spans), cost))) - 1 <= wanted
            cheap, dear = (cheap, cost) if is_enough else (cost, dear)
        groups = pairwise(best_edges(band, sizes, np.full(len(spans), dear)))
        spans = [joined(curve, spans[start:end]) for start, end in groups]
    return spans


def _directions(vectors: Vectors, edges: list[int]) -> Floats:
    """The band of cosines between spans, as seen from the stream's centre.

    By distance, every short span would be far from all others, and stay alone up to the top.
    """
    sizes = np.diff(edges)
    means = vectors.sums(edges, np.repeat(1 / sizes, sizes))
    centre = means.sums([0, means.size], sizes / sizes.sum())
    own = means.similarities(centre)[:, 0] - centre.dots(centre) / 2
    band = band_of(means, MOST_IN_A_LIST)
    band -= own[:, None] + own[_earlier(band)]
    lengths = np.sqrt(np.maximum(band[:, 0], 1e-6))
    cosines: Floats = band / (lengths[:, None] * lengths[_earlier(band)])
    return cosines


def _earlier(band: Floats) -> NDArray[np.intp]:
    """The row that each place in a band compares its own row with."""
    rows: NDArray[np.intp] = np.arange(len(band))[:, None] - np.arange(band.shape[1])
    return rows.clip(0)


def related_interruptions(
    spans: Sequence[Span], curve: Curve, vectors: Vectors | None
) -> dict[tuple[int, int], Span]:
    """Example 5.1: map an interruption's ends to the latest earlier one that peaks at its level.

    With ``vectors`` the two must also be alike, since one dimension puts strangers side by side.
    """
    found = [span for span in every_span(spans) if span.is_interruption]
    peaks = [_peak(curve, span) for span in found]
    band = _likeness(found, vectors) if vectors and found else None
    related = {}
    for at, span in enumerate(found):
        for lag in range(1, min(at + 1, _INTERRUPTIONS_RECALLED)):
            is_level = abs(peaks[at] - peaks[at - lag]) <= max(curve.threshold, curve.tolerance)
            is_alike = band is None or band[at, lag] > _ALIKE
            if is_level and is_alike and found[at - lag].end <= span.start:
                related[span.start, span.end] = found[at - lag]
                break
    return related


def _peak(curve: Curve, span: Span) -> float:
    values = curve.values[span.start : span.end]
    return float(values[np.abs(values - curve.values[span.start - 1]).argmax()])


def _likeness(spans: Sequence[Span], vectors: Vectors) -> Floats:
    rows = vectors.rows(np.concatenate([np.arange(span.start, span.end) for span in spans]))
    edges = [0, *np.cumsum([span.size for span in spans])]
    return band_of(rows.sums(edges).unit(), _INTERRUPTIONS_RECALLED)


def _with_interruptions(spans: Sequence[Span], curve: Curve, vectors: Vectors) -> list[Span]:
    """Equation 2's wedge, judged in all dimensions: a short way out, and back to the same place."""
    apart = _distances(spans, vectors)

    def is_wedge(before: int, after: int) -> bool:
        length = spans[after].start - spans[before].end
        away = min(
            min(apart[inside, inside - before], apart[after, after - inside])
            for inside in range(before + 1, after)
        )
        is_short = 2 * length < spans[before].size + spans[after].size
        return bool(is_short and apart[after, after - before] < _ALIGNED * away)

    done: list[Span] = []
    at = 0
    while at < len(spans):
        parts = [spans[at]]
        while True:
            reach = range(at + 2, min(at + 2 + _MOST_SPANS_IN_AN_INTERRUPTION, len(spans)))
            if not (after := next((after for after in reach if is_wedge(at, after)), 0)):
                break
            parts += [joined(curve, spans[at + 1 : after]).as_interruption(), spans[after]]
            at = after
        done.append(_interrupted(parts) if parts[1:] else parts[0])
        at += 1
    return done


def _interrupted(parts: Sequence[Span]) -> Span:
    hosts = parts[::2]
    slope = float(np.average([host.slope for host in hosts], weights=[h.size for h in hosts]))
    scatter = max(part.scatter for part in parts)
    return Span(parts[0].start, parts[-1].end, "interrupted", slope, scatter, parts)


def _distances(spans: Sequence[Span], vectors: Vectors) -> Floats:
    """``[n, lag]``: squared, between two spans' centres, less what their entries' noise adds."""
    edges = edges_of(spans)
    sizes = np.diff(edges)
    band = band_of(vectors.sums(edges), _MOST_SPANS_IN_AN_INTERRUPTION + 2)
    selves = np.add.reduceat(vectors.dots(vectors), edges[:-1]) * (sizes > 1)
    squares = (band[:, 0] - selves) / np.maximum(sizes * (sizes - 1), 1)
    earlier = _earlier(band)
    apart: Floats = (
        squares[:, None] + squares[earlier] - 2 * band / (sizes[:, None] * sizes[earlier])
    )
    return np.maximum(apart, 0)


def _with_drifts(spans: Sequence[Span], curve: Curve) -> list[Span]:
    """Equation 1's purpose: neighbours that lie along one sloping line are one drift."""
    runs, direction = [[spans[0]]], 0.0
    for before, span in pairwise(spans):
        slope = _shared_slope(before, span, curve)
        if slope and slope * direction >= 0:
            runs[-1].append(span)
            direction = slope
        else:
            runs.append([span])
            direction = 0.0
    return [joined(curve, run) for run in runs]


def _shared_slope(before: Span, after: Span, curve: Curve) -> float:
    """0, unless one line fits the two better than a step from one level to another."""
    if "interrupted" in (before.pattern, after.pattern):
        return 0.0
    values = curve.values[before.start : after.end]
    as_step = sum(len(side) * np.var(side) for side in np.split(values, [before.size]))
    as_line = np.sum((values - fitted(values)) ** 2)
    slope, _ = curve.trend(before.start, after.end)
    return slope if as_line < as_step and curve.is_drifting(slope) else 0.0
