"""How well given labels agree with the true ones."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from icare.topics.tree import Label


class Agreement(NamedTuple):
    """An entry point is found when both sides give the reply any label but "same"."""

    precision: float
    recall: float
    f1: float
    marked: float
    """The share of replies given as entry points."""
    accuracy: float
    """The share of replies given exactly their true label."""


def agreement(true: Sequence[Label], given: Sequence[Label]) -> Agreement:
    pairs = list(zip(true, given, strict=True))
    wanted, marked = len(true) - true.count("same"), len(given) - given.count("same")
    found = sum("same" not in pair for pair in pairs)
    return Agreement(
        precision=found / (marked or 1),
        recall=found / (wanted or 1),
        f1=2 * found / (wanted + marked) if wanted + marked else 1.0,
        marked=marked / (len(pairs) or 1),
        accuracy=sum(first == second for first, second in pairs) / (len(pairs) or 1),
    )
