"""The learned weights: a small neural network, kept as plain arrays and applied with numpy."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from icare.topics.features import Description
from icare.topics.likeness import Floats
from icare.topics.tree import Label

SHIPPED = Path(__file__).parent
OUTPUTS: tuple[Label, ...] = ("same", "specific", "general", "new")

# One weight penalty covers every input, so an input's scale is how far it is trusted.
_NEIGHBOUR_SCALE = 0.4
_EMBEDDING_SCALE = 7


class Scale(NamedTuple):
    """Each feature's name, range and spread in training."""

    names: NDArray[np.str_]
    low: Floats
    high: Floats
    mean: Floats
    spread: Floats

    def inputs(self, description: Description) -> Floats:
        """Return for each reply its features, its parent's, its children's and its embedding."""
        # Clipped, a huge thread or post looks like the largest in training and no stranger.
        own = (description.features.clip(self.low, self.high) - self.mean) / self.spread
        parents = own[[near.parent for near in description.neighbours]]
        children = np.zeros_like(own)
        for at, near in enumerate(description.neighbours):
            if near.children:
                children[at] = own[near.children].mean(axis=0)
        parts = [own, parents * _NEIGHBOUR_SCALE, children * _NEIGHBOUR_SCALE]
        return np.hstack([*parts, description.embeddings * _EMBEDDING_SCALE])[1:]


class Layers(NamedTuple):
    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats

    def log_odds(self, inputs: Floats) -> Floats:
        """Return three columns: new or not; if not, shifted or the same; if so, broader or not."""
        hidden = np.maximum(inputs @ self.hidden + self.hidden_bias, 0)
        same, specific, general, new = (hidden @ self.output + self.output_bias).T
        shifted = np.logaddexp(specific, general)
        odds = [new - np.logaddexp(same, shifted), shifted - same, general - specific]
        return np.stack(odds, axis=1)


class Network(NamedTuple):
    scale: Scale
    layers: Layers
    cuts: Floats
    """The log odds that did best in training, which are made to score 0.5."""

    def scores(self, description: Description) -> Floats:
        return to_scores(self.layers.log_odds(self.scale.inputs(description)) - self.cuts)


def to_scores(log_odds: Floats) -> Floats:
    return (0.5 + 0.5 * np.tanh(log_odds / 2)).astype(np.float32)


def weights_file(folder: Path, *, embeddings: bool) -> Path:
    return folder / ("with_embeddings.npz" if embeddings else "keywords_only.npz")


def save_network(network: Network, file: Path) -> None:
    arrays = network.scale._asdict() | network.layers._asdict()
    arrays["hidden"] = network.layers.hidden.astype(np.float16)
    np.savez_compressed(file, cuts=network.cuts, **arrays)


def load_network(file: Path) -> Network:
    with np.load(file, allow_pickle=False) as arrays:
        scale = Scale(*(arrays[name] for name in Scale._fields))
        layers = Layers(*(arrays[name].astype(np.float32) for name in Layers._fields))
        return Network(scale, layers, arrays["cuts"])
