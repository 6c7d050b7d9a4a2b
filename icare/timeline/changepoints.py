"""Finds where the topic changes. Every quantity is local, so the stream's length plays no part."""

from __future__ import annotations

from itertools import pairwise

import numpy as np

from icare.timeline.partition import band_of, best_edges
from icare.timeline.vectors import Floats, Vectors

_LONGEST_RUN = 128
_REACH = 30
"""An entry's surroundings are this many entries on either side."""
_HALF_WEIGHT_KEYWORDS = 8
_LEAST_SPREAD = 0.02
# The parts of what a boundary costs, which docs/timeline.md explains.
_MARGIN = 1.1
_CHANCE = 3.1
_FLOW = 0.75
_NO_FLOW = 4.0
_SMALL_TALK = 12.0


def change_points(vectors: Vectors, keyword_counts: Floats, penalty: float) -> list[int]:
    """Return the edges of the runs, with 0 and the length."""
    if vectors.size < 2:
        return [0, vectors.size]
    band = band_of(vectors, _LONGEST_RUN)
    weights, costs = _weights_and_costs(band, keyword_counts)
    costs *= penalty
    return _without_forced_cuts(best_edges(band, weights, costs), vectors, weights, costs)


def _weights_and_costs(band: Floats, keyword_counts: Floats) -> tuple[Floats, Floats]:
    size = len(band)
    trust = (keyword_counts + 0.1) / (keyword_counts + 0.1 + _HALF_WEIGHT_KEYWORDS)
    lags = range(1, min(_REACH + 1, size))
    # Half the squared distance from each entry to the one that many places after it.
    gaps = {lag: (band[lag:, 0] + band[:-lag, 0]) / 2 - band[lag:, lag] for lag in lags}
    remoteness, company = np.zeros(size), np.zeros(size)
    for lag, gap in gaps.items():
        for near, far in (slice(lag, None), slice(-lag)), (slice(-lag), slice(lag, None)):
            remoteness[near] += gap * trust[far]
            company[near] += trust[far]
    remoteness /= company
    usual_trust = _nearby(trust)
    spread = _nearby(remoteness * trust) / usual_trust
    weights = trust / np.maximum(spread, _LEAST_SPREAD)

    # How much more alike two entries are than their surroundings would have them.
    own = remoteness - spread / 2
    likeness = {
        lag: (own[lag:] + own[:-lag] - gap) * np.sqrt(weights[lag:] * weights[:-lag])
        for lag, gap in gaps.items()
    }
    squares, pairs = np.zeros(size), np.zeros(size)
    for lag, alike in likeness.items():
        for near in slice(lag, None), slice(-lag):
            squares[near] += alike**2
            pairs[near] += 1
    chance = np.sqrt(_nearby(squares / pairs))
    link = np.concatenate([likeness[1][:1], likeness[1]])
    flow = _FLOW * link + (1 - _FLOW) * _nearby(link)
    # Where neighbours are no more alike than chance, the best cut is most likely noise.
    flow += _NO_FLOW * np.maximum(chance - 2 * np.maximum(_nearby(link), 0), 0)
    costs = np.maximum(_MARGIN * usual_trust + _CHANCE * chance + flow, usual_trust)
    small_talk = _nearby((keyword_counts < 2).astype(np.float64))
    return weights, costs + _SMALL_TALK * usual_trust * small_talk**2


def _nearby(values: Floats) -> Floats:
    """The mean over each entry's surroundings."""
    places, totals = np.arange(len(values)), np.concatenate([[0], np.cumsum(values)])
    starts, ends = np.maximum(places - _REACH, 0), np.minimum(places + _REACH + 1, len(values))
    means: Floats = (totals[ends] - totals[starts]) / (ends - starts)
    return means


def _without_forced_cuts(
    edges: list[int], vectors: Vectors, weights: Floats, costs: Floats
) -> list[int]:
    """A cut that only the limit on a run's length called for is taken back."""
    sums, masses = vectors.sums(edges, weights), np.add.reduceat(weights, edges[:-1])
    squares = sums.dots(sums) / masses**2
    products = sums.rows(slice(1, None)).dots(sums.rows(slice(-1))) / (masses[1:] * masses[:-1])
    gains = (squares[1:] + squares[:-1] - 2 * products) / (1 / masses[1:] + 1 / masses[:-1])
    kept = (
        edge
        for ((start, edge), (_, end)), gain in zip(pairwise(pairwise(edges)), gains, strict=True)
        if end - start <= _LONGEST_RUN or gain > costs[edge]
    )
    return [0, *kept, edges[-1]]
