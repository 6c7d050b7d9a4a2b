"""How well given labels agree with the true ones."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from icare.topics.tree import Label

REPLY_LABELS: tuple[Label, ...] = ("same", "specific", "general", "new")

Tally = Counter[tuple[Label, Label]]
"""How many replies have each pair of a true label and a given one."""


class EntryPoints(NamedTuple):
    wanted: int
    marked: int
    found: int


class Agreement(NamedTuple):
    """An entry point is found when both sides give the reply any label but "same"."""

    precision: float
    recall: float
    f1: float
    marked: float
    """The share of replies given as entry points."""
    accuracy: float
    """The share of replies given exactly their true label."""


class SuccessRates(NamedTuple):
    """One less the mean error weight, under each scheme of the paper's Table 1."""

    undifferentiated: float
    low_only: float
    differentiated: float


def agreement(true: Sequence[Label], given: Sequence[Label]) -> Agreement:
    return agreement_in(Counter(zip(true, given, strict=True)))


def agreement_in(tally: Tally) -> Agreement:
    wanted, marked, found = entry_points(tally)
    replies = tally.total() or 1
    return Agreement(
        precision=found / (marked or 1),
        recall=found / (wanted or 1),
        f1=2 * found / (wanted + marked) if wanted + marked else 1.0,
        marked=marked / replies,
        accuracy=sum(tally[label, label] for label in REPLY_LABELS) / replies,
    )


def entry_points(tally: Tally) -> EntryPoints:
    return EntryPoints(
        wanted=tally.total() - sum(tally["same", label] for label in REPLY_LABELS),
        marked=tally.total() - sum(tally[label, "same"] for label in REPLY_LABELS),
        found=sum(count for pair, count in tally.items() if "same" not in pair),
    )


def success_rates(tally: Tally) -> SuccessRates:
    errors = {pair: count for pair, count in tally.items() if pair[0] != pair[1]}
    in_step_one = sum(count for pair, count in errors.items() if "new" in pair)
    in_step_two = sum(errors.values()) - in_step_one
    replies = tally.total() or 1
    return SuccessRates(
        *(1 - (in_step_one + weight * in_step_two) / replies for weight in (1, 0, 0.5))
    )


def replies_labelled(tally: Tally, true: Label) -> int:
    return sum(tally[true, given] for given in REPLY_LABELS)


def label_rate(tally: Tally, true: Label) -> float | None:
    """The paper's Table 5: the share of these replies that were given their label, if any."""
    replies = replies_labelled(tally, true)
    return tally[true, true] / replies if replies else None
