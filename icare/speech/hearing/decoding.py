"""Finds the likeliest words for some sound: any words, or one of a list of phrases."""

from __future__ import annotations

import heapq
from bisect import bisect_left
from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

import numpy as np

from icare.speech.hearing.moonshine import END, Moonshine, Step

_MOST_STEPS = 24
"""Of the search among the phrases. Each is one run of the decoder."""
_WIDEST = 300


class Guess(NamedTuple):
    text: str
    log_chance: float
    tokens: int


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

    def among(self, phrases: Phrases, floor: float) -> Guess | None:
        """The likeliest phrase whose log chance is above ``floor``, by a best-first search."""
        open_ends: list[tuple[float, tuple[int, ...]]] = [(0.0, ())]
        for steps in count():
            if not open_ends:
                break
            cost, tokens = heapq.heappop(open_ends)
            if tokens[-1:] == (END,):
                phrase = phrases.whole(self._model.text(tokens[:-1]))
                return Guess(phrase, -cost, len(tokens))
            if steps >= _MOST_STEPS:
                continue
            log_chances = self._step(tokens).log_chances - cost
            likely = np.argpartition(-log_chances, _WIDEST)[:_WIDEST]
            so_far = self._model.text(tokens)
            for token in likely[log_chances[likely] > floor].tolist():
                longer = (*tokens, token)
                if (
                    phrases.whole(so_far)
                    if token == END
                    else phrases.may_follow(so_far, self._model.text(longer))
                ):
                    heapq.heappush(open_ends, (-float(log_chances[token]), longer))
        return None


class Phrases:
    """Compared by their letters and digits alone, as the model spaces and punctuates freely."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._by_letters = {letters(phrase): phrase for phrase in phrases}
        self._sorted = sorted(self._by_letters)

    def whole(self, text: str) -> str:
        """The phrase that the text is, or "" if there is none."""
        return self._by_letters.get(letters(text), "")

    def may_follow(self, text: str, longer: str) -> bool:
        start = letters(longer)
        if start == letters(text):
            # Only one mark after a word, or the search would spend itself on punctuation.
            return text[-1:].isalnum() and longer[-1] in ".,?!'’- "
        place = bisect_left(self._sorted, start)
        return place < len(self._sorted) and self._sorted[place].startswith(start)


def letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
