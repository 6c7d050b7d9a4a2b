"""Keyword weight vectors, and the measures that compare two of them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from itertools import starmap
from math import exp, log, sqrt
from operator import mul


class Vector:
    """It keeps its sums, so a comparison costs only as much as the shorter text."""

    __slots__ = ("squares", "total", "weights")

    def __init__(self, weights: Mapping[str, float]) -> None:
        self.weights = dict(weights)
        self.total = sum(weights.values())
        self.squares = sum(map(mul, weights.values(), weights.values()))

    def add(self, other: Vector) -> Callable[[], None]:
        """Add in place, and return what undoes that exactly, as subtracting floats would not."""
        sums = self.total, self.squares
        before = {word: self.weights.get(word, 0.0) for word in other.weights}
        for word, weight in other.weights.items():
            self.weights[word] = before[word] + weight
            self.squares += weight * (2 * before[word] + weight)
        self.total += other.total

        def undo() -> None:
            self.total, self.squares = sums
            for word, weight in before.items():
                if weight:
                    self.weights[word] = weight
                else:
                    del self.weights[word]

        return undo


def shared_weights(first: Vector, second: Vector) -> list[tuple[float, float]]:
    """Return the two weights of each keyword that both have."""
    a, b = first.weights, second.weights
    shared = filter(b.__contains__, a) if len(a) < len(b) else filter(a.__contains__, b)
    return [(a[word], b[word]) for word in shared]


def cosine(reply: Vector, context: Vector) -> float:
    dot = sum(starmap(mul, shared_weights(reply, context)))
    return dot / sqrt(reply.squares * context.squares) if dot else 0.0


def hellinger(reply: Vector, context: Vector) -> float:
    """One less the Hellinger distance between the two keyword distributions."""
    overlap = sum(sqrt(a * b) for a, b in shared_weights(reply, context))
    if not overlap:
        return 0.0
    return 1 - sqrt(max(0.0, 1 - overlap / sqrt(reply.total * context.total)))


def kullback_leibler(reply: Vector, context: Vector, smoothing: float) -> float:
    """exp(-divergence) of the reply from its context, mixed with that share of the reply."""
    log_similarity = log(smoothing)
    for a, b in shared_weights(reply, context):
        p, q = a / reply.total, b / context.total
        log_similarity += p * log(1 + (1 - smoothing) * q / (smoothing * p))
    return exp(log_similarity)
