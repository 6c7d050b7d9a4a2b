"""The best way to cut a sequence into runs of bounded length, in time linear in its length."""

from __future__ import annotations

import numpy as np

from icare.timeline.vectors import Floats, Vectors

_ROWS_AT_A_TIME = 256


def band_of(vectors: Vectors, width: int) -> Floats:
    """``[n, lag]`` is the similarity of entry ``n`` to entry ``n - lag``, or 0 if there is none."""
    band = np.zeros((vectors.size, width))
    for start in range(0, vectors.size, _ROWS_AT_A_TIME):
        earliest, end = max(start - width, 0), min(start + _ROWS_AT_A_TIME, vectors.size)
        block = vectors.rows(slice(start, end)).similarities(vectors.rows(slice(earliest, end)))
        columns = np.arange(start, end)[:, None] - np.arange(width) - earliest
        band[start:end] = np.take_along_axis(block, np.maximum(columns, 0), 1) * (columns >= 0)
    return band


def best_edges(band: Floats, weights: Floats, costs: Floats) -> list[int]:
    """Minimise the weighted squared distances to each run's mean, plus each start's cost.

    No run is longer than the band is wide. The edges include 0 and the length.
    """
    size, width = band.shape
    # For the run from each start to the entry in hand: its weight, and its sum's squared length.
    mass, square = np.zeros(size), np.zeros(size)
    before = np.zeros(size + 1)
    start_of = [0] * (size + 1)
    for entry in range(size):
        first = max(entry - width + 1, 0)
        starts, weight = slice(first, entry + 1), weights[entry]
        shared = np.cumsum(band[entry, : entry + 1 - first] * weights[starts][::-1])[::-1]
        square[starts] += weight * (2 * shared - weight * band[entry, 0])
        mass[starts] += weight
        scores = before[starts] - costs[starts] + square[starts] / mass[starts]
        best = int(scores.argmax())
        before[entry + 1], start_of[entry + 1] = scores[best], first + best
    edges = [size]
    while edges[-1]:
        edges.append(start_of[edges[-1]])
    return edges[::-1]
