"""The speech model, Moonshine base: for some sound, how likely each next token is."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from tokenizers import Tokenizer

from icare.model_files import open_network

if TYPE_CHECKING:
    from icare.speech.hearing.sound import Samples

END = 2
_START = 1
_FULL_STOP_AND_KIN = 29889, 29973, 29991
_HEADS, _HEAD_SIZE = 8, 52


class Step(NamedTuple):
    """What the model knows after some tokens."""

    log_chances: Samples
    """Of each token's coming next."""
    memory: dict[str, Samples]


class Moonshine:
    def __init__(self, vocabulary: Path, encoder: Path, decoder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(vocabulary)).compile()
        self._encoder, self._decoder = open_network(encoder), open_network(decoder)
        names = [given.name for given in self._decoder.get_inputs()]
        self._memories = [name for name in names if name.startswith("past_key_values")]
        self.endings = [END, *_FULL_STOP_AND_KIN]
        """The tokens that may follow a last word."""

    def text(self, tokens: Sequence[int]) -> str:
        return str(self._tokenizer.decode(list(tokens)))

    def begin(self, samples: Samples) -> Step:
        [encoded] = self._encoder.run(None, {"input_values": samples[None]})
        empty = np.zeros((0, _HEADS, 1, _HEAD_SIZE), np.float32)
        memory = {"encoder_hidden_states": encoded, **dict.fromkeys(self._memories, empty)}
        return self._run(memory, _START, is_first=True)

    def after(self, step: Step, token: int) -> Step:
        return self._run(step.memory, token, is_first=False)

    def _run(self, memory: dict[str, Samples], token: int, is_first: bool) -> Step:
        given = {
            "input_ids": np.array([[token]], np.int64),
            "use_cache_branch": np.array([not is_first]),
        }
        logits, *remembered = self._decoder.run(None, memory | given)
        # What it remembers of the sound is worked out once; later steps return it empty.
        changed = {
            name: values
            for name, values in zip(self._memories, remembered, strict=True)
            if is_first or "decoder" in name
        }
        scores = logits[0, -1] - logits.max()
        return Step(scores - np.log(np.exp(scores).sum()), memory | changed)
