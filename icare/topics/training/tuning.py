"""Searches for the thresholds that an objective likes best. See docs/tuning.md."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from icare.settings import Settings
from icare.topics.thresholds import STEP_ONE, thresholds_of, with_thresholds
from icare.topics.training.objectives import Verdict

# Moving a threshold by a quarter must put one reply right, so little evidence moves it little.
_COST_OF_MOVING = 4
_COARSE_STEP = 5
# In hundredths. Beyond these a method marks nearly every reply, or can never mark one.
_RANGES = {"learned": (10, 85), "paper": (0, 95)}

_Point = tuple[float, ...]


def tuned(settings: Settings, judge: Callable[[Settings], Verdict]) -> Settings:
    """Return ``settings`` with better thresholds, or with the same if none is clearly better."""
    names, present = zip(*thresholds_of(settings).items(), strict=True)
    low, high = _RANGES[settings.topics.method]
    tried: list[_Point] = []

    def at(point: _Point) -> Settings:
        return with_thresholds(settings, dict(zip(names, point, strict=True)))

    @cache
    def verdict(point: _Point) -> Verdict:
        tried.append(point)
        return judge(at(point))

    def worth(point: _Point) -> float:
        moved = sum(abs(new - old) for new, old in zip(point, present, strict=True))
        return round(verdict(point).merit - _COST_OF_MOVING * moved, 9)

    def values(axis: int, now: float) -> list[float]:
        near = range(round(now * 100) - _COARSE_STEP, round(now * 100) + _COARSE_STEP)
        steps = sorted({*range(low, high + 1, _COARSE_STEP), *near})
        return [present[axis], *(step / 100 for step in steps if low <= step <= high)]

    # Any one threshold can mark a reply, so where most are marked no single move helps. Hence a
    # second start, from where fewest are.
    by_similarity = settings.topics.method == "paper"
    quietest = tuple((low if by_similarity and name == STEP_ONE else high) / 100 for name in names)
    for start in present, quietest:
        _climb(start, values, worth)
    return at(max((p for p in tried if verdict(p).score >= verdict(present).score), key=worth))


def _climb(
    point: _Point, values: Callable[[int, float], list[float]], worth: Callable[[_Point], float]
) -> None:
    """Make the best move of any one threshold, until none gains anything."""
    while True:
        moves = [
            (*point[:axis], value, *point[axis + 1 :])
            for axis, now in enumerate(point)
            for value in values(axis, now)
        ]
        best = max([point, *moves], key=worth)
        if best == point:
            return
        point = best
