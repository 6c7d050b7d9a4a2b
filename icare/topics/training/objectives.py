"""What makes one cut better than another, by labels or by her corrections. See docs/tuning.md."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from icare.settings import Settings
from icare.topics.cutting.labels import Labeller
from icare.topics.training.scoring import Tally, agreement_in, entry_points
from icare.topics.tree import Label

# F1 alone can be highest when nearly every reply is marked, which leaves her nothing to skip.
_MOST_MARKED_PER_WANTED = 1.5
_WRONG_STEP_WEIGHT = 0.25
# Where F1 is hopeless at any threshold, it is still worth sparing her a flood of topics.
_FLOOD_SHARE = 0.25
_FLOOD_WEIGHT = 0.1
# With this many topic starts in a file, its evidence counts half.
_FEW_STARTS = 3

_LEFT_ALONE_WEIGHT = 0.2
# A long thread must not outvote her, as she may have heard little of it.
_MOST_LEFT_ALONE_WEIGHT_PER_CORRECTION = 10


class Verdict(NamedTuple):
    score: float
    """What she is told, and what tuning may never lower."""
    merit: float
    """What is maximised. Putting one reply right is worth about 1."""
    marked: float
    """The share of replies that start a topic."""


def listening_score(tally: Tally) -> float:
    """Entry-point F1, scaled down in proportion when too many replies are marked."""
    wanted, marked, _ = entry_points(tally)
    return agreement_in(tally).f1 * min(1, _MOST_MARKED_PER_WANTED * wanted / (marked or 1))


class ByLabels:
    def __init__(self, threads: Sequence[tuple[Labeller, Mapping[str, Label]]]) -> None:
        self._threads = threads

    def tally(self, settings: Settings) -> Tally:
        tally: Tally = Counter()
        for label, truth in self._threads:
            tally.update(zip(truth.values(), map(label(settings).__getitem__, truth), strict=True))
        return tally

    def judge(self, settings: Settings) -> Verdict:
        tally = self.tally(settings)
        score, (wanted, marked, _) = listening_score(tally), entry_points(tally)
        # F1 cannot tell the steps apart, and would as soon announce every narrower topic as new.
        wrong_step = tally["specific", "new"] + tally["general", "new"]
        wrong_step += tally["new", "specific"] + tally["new", "general"]
        merit = score * wanted - _WRONG_STEP_WEIGHT * wrong_step * min(1, wanted / (marked or 1))
        merit *= wanted / (wanted + _FEW_STARTS)
        bearable = max(_MOST_MARKED_PER_WANTED * wanted, _FLOOD_SHARE * tally.total())
        flood = _FLOOD_WEIGHT * max(0, marked - bearable)
        return Verdict(score, merit - flood, marked / tally.total())


class ByCorrections:
    def __init__(
        self, threads: Sequence[tuple[Labeller, Mapping[str, bool]]], present: Settings
    ) -> None:
        """Each correction says whether a reply starts a topic."""
        self._threads = [(label, ruled, label(present)) for label, ruled in threads]
        corrections = sum(len(ruled) for _, ruled in threads)
        self._replies = sum(len(heard) - 1 for _, _, heard in self._threads)
        most = _MOST_LEFT_ALONE_WEIGHT_PER_CORRECTION * corrections
        self._weight = min(_LEFT_ALONE_WEIGHT, most / (self._replies - corrections or 1))

    def judge(self, settings: Settings) -> Verdict:
        """The score is the number of corrections that she would not have had to make."""
        met = disturbed = marked = 0
        for label, ruled, heard in self._threads:
            given = label(settings)
            met += sum((given[post] != "same") == starts for post, starts in ruled.items())
            disturbed += sum(post not in ruled for post, _ in given.items() - heard.items())
            marked += len(given) - 1 - list(given.values()).count("same")
        return Verdict(met, met - self._weight * disturbed, marked / self._replies)
