"""Scores a candidate by the weighted sum of its clues. Needs neither numpy nor scikit-learn."""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import cache
from math import exp
from pathlib import Path
from typing import NamedTuple

Clues = dict[str, float]
"""What speaks for or against one candidate, by name. A clue that is left out is 0."""
ClueWeights = Mapping[str, float]

SHIPPED_RANKERS = Path(__file__).with_name("rankers.json")
VARIANTS = {False: "keywords only", True: "with embeddings"}


class Rankers(NamedTuple):
    parents: ClueWeights
    turns: ClueWeights
    key_posts: ClueWeights


@cache
def shipped_rankers(*, embeddings: bool) -> Rankers:
    return Rankers(**json.loads(SHIPPED_RANKERS.read_bytes())[VARIANTS[embeddings]])


def score(clues: Clues, weights: ClueWeights) -> float:
    weight = weights.get
    return sum([value * weight(name, 0) for name, value in clues.items()])


def chances(candidates: Mapping[int, Clues], weights: ClueWeights) -> dict[int, float]:
    """Return each candidate's probability, likeliest first, and earliest first in a tie."""
    scores = {place: score(clues, weights) for place, clues in candidates.items()}
    order = sorted(scores, key=scores.__getitem__, reverse=True)
    odds = {place: exp(scores[place] - scores[order[0]]) for place in order}
    total = sum(odds.values())
    return {place: value / total for place, value in odds.items()}


def likeliest(candidates: Mapping[int, Clues], weights: ClueWeights) -> int:
    return max(candidates, key=lambda place: score(candidates[place], weights))
