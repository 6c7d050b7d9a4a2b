"""Scores boundaries against known ones, and makes the paper's two baselines.

A boundary is the index of an entry that starts a topic. Lists of them are sorted, and omit 0.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from icare.settings import TimelineSettings
from icare.timeline.analysis import Content
from icare.timeline.vectors import Vectors, tf_idf

EDIT_COSTS = (1, 1), (2, 2), (4, 2), (5, 5)
"""Table 2's: to insert a boundary that was missed, and to delete one too many."""
_RANDOM_DRAWS = 100


class Scores(NamedTuple):
    pk: float
    f1: float
    edit_distances: Sequence[float]


def score(truth: Sequence[int], found: Sequence[int], size: int) -> Scores:
    distances = [edit_distance(truth, found, *costs) for costs in EDIT_COSTS]
    return Scores(pk(truth, found, size), boundary_f1(truth, found), distances)


def score_beside_baselines(
    truth: Sequence[int], found: Sequence[int], content: Content, settings: TimelineSettings
) -> dict[str, Scores]:
    size = content.stream.size
    minima = similarity_minima(tf_idf(content.entry_counts()), settings.min_span)
    draws = random_boundaries(len(truth), size)
    return {
        settings.method: score(truth, found, size),
        "similarity_minima": score(truth, minima, size),
        "random": mean_scores([score(truth, draw, size) for draw in draws]),
        "no_boundaries": score(truth, [], size),
    }


def mean_scores(several: Sequence[Scores]) -> Scores:
    return Scores(*(np.mean(column, axis=0).tolist() for column in zip(*several, strict=True)))


def pk(truth: Sequence[int], found: Sequence[int], size: int) -> float:
    """The share of pairs, half a true segment apart, that only one side puts together."""
    if size < 2:
        return 0.0
    reach = max(1, int(size / (2 * (len(truth) + 1)) + 0.5))
    true, given = (np.searchsorted(side, np.arange(size), "right") for side in (truth, found))
    return float(np.mean((true[reach:] == true[:-reach]) != (given[reach:] == given[:-reach])))


def boundary_f1(truth: Sequence[int], found: Sequence[int]) -> float:
    """Boundaries at most one entry apart match, each at most once."""
    hits = unused = 0
    for boundary in truth:
        unused = bisect_left(found, boundary - 1, unused)
        if unused < len(found) and found[unused] <= boundary + 1:
            hits, unused = hits + 1, unused + 1
    return 2 * hits / (len(truth) + len(found)) if truth or found else 1.0


def edit_distance(truth: Sequence[int], found: Sequence[int], insert: int, delete: int) -> int:
    """Section 5.2. Moving a boundary costs 1 an entry, so only near ones are worth pairing."""
    both = insert + delete
    # The most that pairing saves, using the first so many of those found.
    saved = [0]
    for boundary in truth:
        near = range(bisect_right(found, boundary - both), bisect_left(found, boundary + both))
        saved += saved[-1:] * (near.stop + 1 - len(saved))
        without = saved[near.start]
        for at in near:
            paired, without = without + both - abs(boundary - found[at]), saved[at + 1]
            saved[at + 1] = max(paired, without, saved[at])
    return insert * len(truth) + delete * len(found) - saved[-1]


def similarity_minima(vectors: Vectors, min_span: float) -> list[int]:
    """Where neighbours are less alike than any others within MinSpan on either side."""
    alike = vectors.rows(slice(1, None)).dots(vectors.rows(slice(-1)))
    reach = max(1, round(min_span * vectors.size))
    return [
        at + 1
        for at in range(1, len(alike) - 1)
        if alike[at] < alike[max(at - reach, 0) : at].min()
        and alike[at] <= alike[at : at + reach + 1].min()
    ]


def random_boundaries(count: int, size: int) -> Iterator[list[int]]:
    """The same draws on every run."""
    generator = np.random.default_rng(0)
    for _ in range(_RANDOM_DRAWS):
        yield sorted((1 + generator.choice(size - 1, count, replace=False)).tolist())
