"""A BERT encoder in numpy, read straight from a safetensors file of 32-bit weights."""

from __future__ import annotations

import json
from collections.abc import Sequence
from math import pi, prod, sqrt
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]

_LAYERS = _HEADS = 12
_WORD_TABLE = "embeddings.word_embeddings.weight"


class Bert:
    """The word table is four fifths of the file, and stays on disk: even mapped, it would swell."""

    def __init__(self, file: Path) -> None:
        self._file = file
        with file.open("rb") as stream:
            header = json.loads(stream.read(int.from_bytes(stream.read(8), "little")))
            start = stream.tell()
        words = header.pop(_WORD_TABLE)
        self._words_at, self._row_bytes = start + words["data_offsets"][0], 4 * words["shape"][1]
        self._weights: dict[str, Matrix] = {
            name: np.fromfile(
                file, "<f4", prod(entry["shape"]), offset=start + entry["data_offsets"][0]
            ).reshape(entry["shape"])
            for name, entry in header.items()
            if entry.get("dtype") == "F32"
        }

    def encode(self, tokens: Sequence[int]) -> Matrix:
        """Return the last layer's vector for each token."""
        places = self._weights["embeddings.position_embeddings.weight"][: len(tokens)]
        kind = self._weights["embeddings.token_type_embeddings.weight"][0]
        states = self._normalised("embeddings", self._words(tokens) + places + kind)
        for layer in (f"encoder.layer.{number}" for number in range(_LAYERS)):
            attended = self._attended(f"{layer}.attention.self", states)
            states = self._added(f"{layer}.attention.output", attended, states)
            inner = _gelu(self._linear(f"{layer}.intermediate.dense", states))
            states = self._added(f"{layer}.output", inner, states)
        return states

    def _words(self, tokens: Sequence[int]) -> Matrix:
        rows = []
        with self._file.open("rb", buffering=0) as stream:
            for token in tokens:
                stream.seek(self._words_at + token * self._row_bytes)
                rows.append(np.frombuffer(stream.read(self._row_bytes), "<f4"))
        return np.stack(rows)

    def _attended(self, name: str, states: Matrix) -> Matrix:
        query, key, value = (
            self._linear(f"{name}.{part}", states).reshape(len(states), _HEADS, -1).swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        scores = query @ key.swapaxes(1, 2) / sqrt(key.shape[2])
        shares = np.exp(scores - scores.max(axis=2, keepdims=True))
        mixed: Matrix = shares @ value / shares.sum(axis=2, keepdims=True)
        return mixed.swapaxes(0, 1).reshape(states.shape)

    def _added(self, name: str, change: Matrix, states: Matrix) -> Matrix:
        return self._normalised(name, self._linear(f"{name}.dense", change) + states)

    def _linear(self, name: str, states: Matrix) -> Matrix:
        return states @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]

    def _normalised(self, name: str, states: Matrix) -> Matrix:
        centred = states - states.mean(axis=1, keepdims=True)
        scaled: Matrix = centred / np.sqrt(np.square(centred).mean(axis=1, keepdims=True) + 1e-12)
        weights = self._weights
        return scaled * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]


def _gelu(x: Matrix) -> Matrix:
    """The usual approximation, as numpy has no error function."""
    smoothed: Matrix = 0.5 * x * (1 + np.tanh(sqrt(2 / pi) * x * (1 + 0.044715 * x * x)))
    return smoothed
