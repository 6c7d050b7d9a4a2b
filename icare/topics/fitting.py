"""Fits the learned method's network, and its operating points, with scikit-learn."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.neural_network import MLPClassifier

from icare.topics.features import Description
from icare.topics.likeness import Floats
from icare.topics.network import OUTPUTS, Layers, Network, Scale, to_scores
from icare.topics.tree import Label

MEMBERS = 8
HIDDEN_UNITS = 24
EPOCHS = 12
WEIGHT_PENALTY = 1.5
_CUTS = np.linspace(-6, 3, 181, dtype=np.float32)
_CUT_SOFTNESS = 0.15

Flags = NDArray[np.bool_]


class Example(NamedTuple):
    description: Description
    labels: list[Label]
    """The replies', top down."""


def fit_network(examples: Sequence[Example]) -> Network:
    """Average several networks. Each leaves out some threads, and those choose the cuts."""
    scale = _fit_scale([example.description for example in examples])
    inputs = np.vstack([scale.inputs(example.description) for example in examples])
    labels = np.array([OUTPUTS.index(label) for example in examples for label in example.labels])
    sizes = [len(example.labels) for example in examples]
    left_out_by = np.repeat(np.arange(len(examples)) % MEMBERS, sizes)
    members = []
    unseen_odds = np.zeros((len(labels), 3), np.float32)
    for member in range(MEMBERS):
        unseen = left_out_by == member
        members.append(_fit_layers(inputs[~unseen], labels[~unseen], seed=member))
        unseen_odds[unseen] = members[-1].log_odds(inputs[unseen])
    return Network(scale, _averaged(members), _choose_cuts(unseen_odds, np.array(OUTPUTS)[labels]))


def _fit_scale(descriptions: Sequence[Description]) -> Scale:
    rows = np.vstack([description.features[1:] for description in descriptions])
    spread = rows.std(axis=0)
    spread[spread < 1e-4] = 1
    names = np.array(descriptions[0].names)
    return Scale(names, rows.min(axis=0), rows.max(axis=0), rows.mean(axis=0), spread)


def _fit_layers(inputs: Floats, labels: NDArray[np.int_], seed: int) -> Layers:
    model = MLPClassifier(
        (HIDDEN_UNITS,), alpha=WEIGHT_PENALTY, random_state=np.random.RandomState(seed)
    )
    # Unlike fit, this gives every label an output even if these threads lack it.
    for _ in range(EPOCHS):
        model.partial_fit(inputs, labels, classes=range(len(OUTPUTS)))
    return Layers(model.coefs_[0], model.intercepts_[0], model.coefs_[1], model.intercepts_[1])


def _averaged(members: Sequence[Layers]) -> Layers:
    """Side by side, the members' hidden units make one network whose output is their mean."""
    hidden, hidden_bias, output, output_bias = zip(*members, strict=True)
    return Layers(
        np.hstack(hidden),
        np.hstack(hidden_bias),
        np.vstack(output) / len(members),
        np.mean(output_bias, axis=0),
    )


def _choose_cuts(log_odds: Floats, labels: NDArray[np.str_]) -> Floats:
    new, shift, wider = log_odds.T
    new_cut = _best_cut(new, labels == "new")
    # What step I marks is an entry point already, wherever step II's cut lies.
    shift_cut = _best_cut(np.where(new > new_cut, np.inf, shift), labels != "same")
    shifted = (labels == "general") | (labels == "specific")
    wider_cut = _best_cut(wider[shifted], labels[shifted] == "general")
    return np.array([new_cut, shift_cut, wider_cut], np.float32)


def _best_cut(log_odds: Floats, wanted: Flags) -> float:
    """Maximise F1, counting replies near a cut in part, so that no lucky few decide it."""
    marked = to_scores((log_odds - _CUTS[:, None]) / _CUT_SOFTNESS)
    f1 = 2 * marked[:, wanted].sum(axis=1) / np.maximum(marked.sum(axis=1) + wanted.sum(), 1)
    return float(_CUTS[f1.argmax() if wanted.any() else -1])
