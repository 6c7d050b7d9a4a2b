"""The learned weights: small neural networks, kept as plain arrays and applied with numpy."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from icare.topics.cutting.features import Description
from icare.topics.cutting.likeness import Floats

SHIPPED = Path(__file__).parent

# One weight penalty covers every input, so an input's scale is how far it is trusted.
_EMBEDDING_SCALE = 7


class Scale(NamedTuple):
    """Each feature's name, range and spread in training."""

    names: NDArray[np.str_]
    low: Floats
    high: Floats
    mean: Floats
    spread: Floats

    def inputs(self, description: Description) -> Floats:
        """Return for each reply its features and its embedding."""
        # Clipped, a huge thread or post looks like the largest in training and no stranger.
        own = description.features.clip(self.low, self.high)
        own -= self.mean
        own /= self.spread
        own[np.isnan(own)] = 0
        return np.hstack([own, description.embeddings * _EMBEDDING_SCALE])[1:]


class Network(NamedTuple):
    hidden: Floats
    hidden_bias: Floats
    output: Floats
    bias: Floats

    def log_odds(self, inputs: Floats) -> Floats:
        return np.maximum(inputs @ self.hidden + self.hidden_bias, 0) @ self.output + self.bias


class Weights(NamedTuple):
    scale: Scale
    networks: list[Network]
    """Is a reply new? Does it shift the topic? If so, does it widen it?"""

    def scores(self, description: Description) -> Floats:
        """Return a row for each reply, and a column for each network."""
        inputs = self.scale.inputs(description)
        return to_scores(np.stack([network.log_odds(inputs) for network in self.networks], axis=1))


def to_scores(log_odds: Floats) -> Floats:
    return (0.5 + 0.5 * np.tanh(log_odds / 2)).astype(np.float32)


def weights_file(folder: Path, model: str | None) -> Path:
    """Each model's vectors lie in a space of their own, and need weights of their own."""
    name = {None: "keywords_only", "english": "with_embeddings"}.get(model, model)
    return folder / f"{name}.npz"


def save_weights(weights: Weights, file: Path) -> None:
    arrays = weights.scale._asdict()
    for name, parts in zip(Network._fields, zip(*weights.networks, strict=True), strict=True):
        arrays[name] = np.array(parts, np.float16)
    np.savez_compressed(file, **arrays)


def load_weights(file: Path) -> Weights:
    with np.load(file, allow_pickle=False) as arrays:
        scale = Scale(*(arrays[name] for name in Scale._fields))
        parts = [arrays[name].astype(np.float32) for name in Network._fields]
    return Weights(scale, [Network(*network) for network in zip(*parts, strict=True)])
