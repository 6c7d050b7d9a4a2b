"""Fits the weights with which a ranker picks one candidate from several."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array

from icare.topics.replies.ranking import Clues, ClueWeights

FOLDS = 5
_FEWEST_CHOICES = 8
"""A clue seen in fewer choices than this gets no weight."""
_DECIMALS = 3

_Example = TypeVar("_Example")
_Fitted = TypeVar("_Fitted")
_Vector = NDArray[np.float64]


class Choice(NamedTuple):
    candidates: dict[int, Clues]
    right: int


def fit_ranker(choices: Iterable[Choice], penalty: float) -> ClueWeights:
    """Fit a softmax over each choice's candidates, with a penalty on squared weights."""
    usable = [c for c in choices if c.right in c.candidates and len(c.candidates) > 1]
    seen = Counter(name for choice in usable for name in set().union(*choice.candidates.values()))
    names = sorted(name for name, count in seen.items() if count >= _FEWEST_CHOICES)
    if not names:
        return {}
    clues = _matrix([row for choice in usable for row in choice.candidates.values()], names)
    is_right = np.array([place == c.right for c in usable for place in c.candidates])
    sizes = np.array([len(choice.candidates) for choice in usable])
    starts = sizes.cumsum() - sizes
    # The search is many times shorter when a step means about as much along every axis.
    scale = 1 / np.sqrt(0.03 * (clues * clues).sum(axis=0) + penalty)

    def loss(scaled: _Vector) -> tuple[float, _Vector]:
        weights = scaled * scale
        scores = clues @ weights
        logs = scores - np.logaddexp.reduceat(scores, starts).repeat(sizes)
        slope = clues.T @ (np.exp(logs) - is_right) + penalty * weights
        return penalty * (weights @ weights) / 2 - logs[is_right].sum(), slope * scale

    found = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", tol=1e-8)
    return dict(zip(names, (found.x * scale).round(_DECIMALS).tolist(), strict=True))


def cross_validate(
    examples: Sequence[_Example], fit: Callable[[Sequence[_Example]], _Fitted]
) -> Iterator[tuple[_Example, _Fitted]]:
    """Pair each example with what was fitted on the folds that do not hold it."""
    for fold in range(FOLDS):
        fitted = fit([example for at, example in enumerate(examples) if at % FOLDS != fold])
        for example in examples[fold::FOLDS]:
            yield example, fitted


def _matrix(rows: Sequence[Clues], names: Sequence[str]) -> csr_array:
    column_of = {name: column for column, name in enumerate(names)}
    # Clues that get no weight go to one more column, which is then cut off.
    columns = [column_of.get(name, len(names)) for row in rows for name in row]
    values = np.array([value for row in rows for value in row.values()], np.float64)
    ends = np.cumsum([0, *map(len, rows)])
    return csr_array((values, columns, ends), (len(rows), len(names) + 1))[:, :-1]
