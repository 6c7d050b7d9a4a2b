"""Finds the likeliest words for some sound: any words, or one of a list of phrases."""

from __future__ import annotations

import heapq
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from icare.speech.hearing.moonshine import END, Moonshine, Step
from icare.speech.hearing.phrases import Phrases, letters

_WIDEST = 600
_LEAST_LOG_CHANCE = -11
_CREDIT_A_LETTER = 0.4
"""Without it, short phrases would always be likelier than long ones."""


class Guess(NamedTuple):
    text: str
    log_chance: float
    tokens: int

    @property
    def sureness(self) -> float:
        """The mean log chance of a token."""
        return self.log_chance / self.tokens


class Decodings:
    """The model's steps for one sound, each run at most once."""

    def __init__(self, model: Moonshine, first: Step) -> None:
        first.log_chances[END] = -np.inf  # Or a short word often comes back as nothing.
        self._model = model
        self._steps: dict[tuple[int, ...], Step] = {(): first}

    def _step(self, tokens: tuple[int, ...]) -> Step:
        if tokens not in self._steps:
            self._steps[tokens] = self._model.after(self._steps[tokens[:-1]], tokens[-1])
        return self._steps[tokens]

    def free(self, most_tokens: int) -> Guess:
        """The likeliest token at each step."""
        tokens: tuple[int, ...] = ()
        chances = []
        while len(tokens) < most_tokens:
            log_chances = self._step(tokens).log_chances
            token = int(log_chances.argmax())
            chances.append(float(log_chances[token]))
            if token == END:
                break
            tokens += (token,)
        return Guess(self._model.text(tokens).strip(), sum(chances), len(chances))

    def among(self, phrases: Phrases, most_steps: int) -> Iterator[Guess]:
        """The likeliest phrases, by a best-first search that runs the decoder only so often."""
        last_step = len(self._steps) + most_steps
        open_ends: list[tuple[float, float, tuple[int, ...]]] = [(0.0, 0.0, ())]
        while open_ends and len(self._steps) < last_step:
            _, log_chance, tokens = heapq.heappop(open_ends)
            log_chances = self._step(tokens).log_chances + log_chance
            text = self._model.text(tokens)
            if phrase := phrases.whole(text):
                ending = np.logaddexp.reduce(log_chances[self._model.endings])
                yield Guess(phrase, float(ending), len(tokens) + 1)
            floor = _LEAST_LOG_CHANCE - _CREDIT_A_LETTER * len(letters(text))
            likely = np.argpartition(-log_chances, _WIDEST)[:_WIDEST]
            for token in likely[log_chances[likely] > floor].tolist():
                longer = self._model.text((*tokens, token))
                if _goes_on(text, longer) and phrases.may_begin(longer):
                    chance = float(log_chances[token])
                    cost = -chance - _CREDIT_A_LETTER * len(letters(longer))
                    heapq.heappush(open_ends, (cost, chance, (*tokens, token)))


def _goes_on(text: str, longer: str) -> bool:
    """Little punctuation is allowed, or the search would spend itself on that."""
    return letters(longer) != letters(text) or (
        text[-1:].isalnum() and longer[len(text) :] in ("'", "-", " ")
    )
