"""Sorts many posts into a few groups, each round the post that is most typical of it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from math import log

import numpy as np
from numpy.typing import NDArray

from icare.topics.telling.sentences import Wordings
from scrapers.model import Post

Floats = NDArray[np.float32]

_MOST_CANDIDATES = 400
_MOST_KEYWORDS = 1000
_SHARE_OF_MEANING = 0.6
_CENTRING = 0.7
"""How much of what all the posts have in common is taken away, so that their differences show."""


def cluster(
    posts: Sequence[Post], wordings: Wordings, most: int, least_likeness: float
) -> list[list[int]]:
    """Return up to ``most`` groups of positions, largest first, each with its most typical first.

    A post that is like no group is in none.
    """
    vectors = _keyword_vectors([wordings.keywords(post.id) for post in posts])
    if (meanings := wordings.vectors(posts)) is not None:
        present = meanings.any(axis=1, keepdims=True)
        meanings = _unit(meanings - _CENTRING * meanings.mean(axis=0)) * present
        shares = _SHARE_OF_MEANING**0.5, (1 - _SHARE_OF_MEANING) ** 0.5
        vectors = np.hstack([meanings * shares[0], vectors * shares[1]])
    candidates = np.arange(0, len(posts), -(-len(posts) // _MOST_CANDIDATES))
    surplus = vectors[candidates] @ vectors.T - least_likeness
    # A post is no reason for a group of its own.
    surplus[np.arange(len(candidates)), candidates] = 0
    chosen = _exemplars(surplus, candidates, most)
    if not chosen:
        return []
    nearness = surplus[chosen]
    nearness[np.arange(len(chosen)), candidates[chosen]] = np.inf
    nearest = np.where(nearness.max(axis=0) > 0, nearness.argmax(axis=0), -1)
    groups = [np.flatnonzero(nearest == group) for group in range(len(chosen))]
    ranked = [
        members[
            np.argsort(-vectors[members] @ vectors[members].sum(axis=0), kind="stable")
        ].tolist()
        for members in groups
        if len(members) > 1
    ]
    return sorted(ranked, key=len, reverse=True)


def _exemplars(surplus: Floats, candidates: NDArray[np.int_], most: int) -> list[int]:
    """Take each time the post that best stands for those that nothing stands for yet."""
    covered = np.zeros(surplus.shape[1], bool)
    chosen: list[int] = []
    while len(chosen) < most:
        gains = np.sqrt(surplus[:, ~covered].clip(0)).sum(axis=1) * ~covered[candidates]
        best = int(gains.argmax())
        if gains[best] <= 0:
            break
        chosen.append(best)
        covered |= surplus[best] > 0
        covered[candidates[best]] = True
    return chosen


def _keyword_vectors(keywords: Sequence[frozenset[str]]) -> Floats:
    posts_with = Counter(word for words in keywords for word in sorted(words))
    weights = {word: log((len(keywords) + 1) / count) for word, count in posts_with.items()}
    shared = [word for word, count in posts_with.most_common(_MOST_KEYWORDS) if count > 1]
    column = {word: at for at, word in enumerate(shared)}
    vectors = np.zeros((len(keywords), len(column)), np.float32)
    for row, words in zip(vectors, keywords, strict=True):
        # A word that no other post has only says that this post is long, so it counts for less.
        squares = sum(weights[w] ** 2 * (1 if w in column else 0.25) for w in sorted(words))
        for word in words & column.keys():
            row[column[word]] = weights[word] / (squares**0.5 or 1)
    return vectors


def _unit(vectors: Floats) -> Floats:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    unit: Floats = vectors / lengths.clip(1e-6)
    return unit
