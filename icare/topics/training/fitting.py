"""Fits the learned method's networks, and their operating points, with scikit-learn."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.neural_network import MLPClassifier

from icare.topics.cutting.features import Description
from icare.topics.cutting.likeness import Floats
from icare.topics.cutting.weights import Network, Scale, Weights, to_scores
from icare.topics.tree import Label

MEMBERS = 8
_HIDDEN_UNITS = 16
_WEIGHT_PENALTY = 1.2
_INPUT_DROPOUT = 0.25
# Few replies shift the topic, so learning which way they do takes more passes over them.
_EPOCHS, _WIDER_EPOCHS = 16, 50
_CUTS = np.linspace(-6, 6, 241, dtype=np.float32)
_CUT_SOFTNESS = 0.15

Flags = NDArray[np.bool_]
Places = NDArray[np.int_]


class Example(NamedTuple):
    description: Description
    labels: list[Label]
    """The replies', top down."""
    grafted: Description
    """The same thread, with a branch from another."""
    branch: list[str]
    """The ids of that branch's posts, from its top."""


def fit_weights(main: Sequence[Example], extra: Sequence[Example]) -> Weights:
    """The extra threads teach the networks, but their labelling may be more or less strict.

    So the main ones alone choose the cuts.
    """
    examples = [*main, *extra]
    scale = _fit_scale([example.description for example in main])
    inputs = np.vstack([scale.inputs(example.description) for example in examples])
    labels = np.array([label for example in examples for label in example.labels])
    groups = np.arange(len(examples)) % MEMBERS
    group = np.repeat(groups, [len(example.labels) for example in examples])
    is_new, is_entry, is_wider = labels == "new", labels != "same", labels == "general"
    shifts = is_entry & ~is_new

    graft_tops = [post == example.branch[0] for example in examples for post in example.branch]
    new, new_odds = _fit_network(
        np.vstack([inputs, *(_branch_inputs(example, scale) for example in examples)]),
        np.append(is_new, graft_tops),
        np.append(group, np.repeat(groups, [len(example.branch) for example in examples])),
        _EPOCHS,
    )
    # Step II counts new replies too: one that step I misses still deserves a topic.
    shift, shift_odds = _fit_network(inputs, is_entry, group, _EPOCHS)
    wider, wider_odds = _fit_network(inputs[shifts], is_wider[shifts], group[shifts], _WIDER_EPOCHS)

    judged = sum(len(example.labels) for example in main)
    new_cut = _best_cut(new_odds[:judged], is_new[:judged])
    either_odds = np.where(new_odds[:judged] > new_cut, np.inf, shift_odds[:judged])
    shift_cut = _best_cut(either_odds, is_entry[:judged])
    judged_shifts = shifts[:judged].sum()
    wider_cut = _best_cut(wider_odds[:judged_shifts], is_wider[shifts][:judged_shifts])
    networks = zip((new, shift, wider), (new_cut, shift_cut, wider_cut), strict=True)
    # Moving each cut to log odds 0 makes it score 0.5.
    return Weights(scale, [net._replace(bias=net.bias - cut) for net, cut in networks])


def _fit_scale(descriptions: Sequence[Description]) -> Scale:
    rows = np.vstack([description.features[1:] for description in descriptions])
    rows[:, np.isnan(rows).all(axis=0)] = 0
    spread = np.nanstd(rows, axis=0)
    spread[spread < 1e-4] = 1
    names = np.array(descriptions[0].names)
    return Scale(names, np.nanmin(rows, 0), np.nanmax(rows, 0), np.nanmean(rows, 0), spread)


def _branch_inputs(example: Example, scale: Scale) -> Floats:
    replies = example.grafted.posts[1:]
    return scale.inputs(example.grafted)[[post.id in example.branch for post in replies]]


def _fit_network(
    inputs: Floats, wanted: Flags, group: Places, epochs: int
) -> tuple[Network, Floats]:
    """Average several networks, each blind to one group of threads.

    Also return each row's log odds by the member that never saw it.
    """
    members = []
    unseen_odds = np.zeros(len(wanted), np.float32)
    for member in range(MEMBERS):
        unseen = group == member
        members.append(_fit_member(inputs[~unseen], wanted[~unseen], epochs, seed=member))
        unseen_odds[unseen] = members[-1].log_odds(inputs[unseen])
    # Side by side, the members' hidden units make one network whose output is their mean.
    hidden, hidden_bias, output, bias = (np.hstack(part) for part in zip(*members, strict=True))
    return Network(hidden, hidden_bias, output / MEMBERS, bias.mean(keepdims=True)), unseen_odds


def _fit_member(inputs: Floats, wanted: Flags, epochs: int, seed: int) -> Network:
    model = MLPClassifier(
        (_HIDDEN_UNITS,), alpha=_WEIGHT_PENALTY, random_state=np.random.RandomState(seed)
    )
    random = np.random.default_rng(seed)
    for _ in range(epochs):
        kept = random.random(inputs.shape, np.float32) > _INPUT_DROPOUT
        model.partial_fit(inputs * kept / (1 - _INPUT_DROPOUT), wanted, classes=[False, True])
    (hidden, output), (hidden_bias, bias) = model.coefs_, model.intercepts_
    return Network(hidden, hidden_bias, output[:, 0], bias)


def _best_cut(log_odds: Floats, wanted: Flags) -> float:
    """Maximise F1, counting replies near a cut in part, so that no lucky few decide it."""
    marked = to_scores((log_odds - _CUTS[:, None]) / _CUT_SOFTNESS)
    f1 = 2 * marked[:, wanted].sum(axis=1) / np.maximum(marked.sum(axis=1) + wanted.sum(), 1)
    return float(_CUTS[f1.argmax() if wanted.any() else -1])
