"""Decides what a stretch of speech says: a command, other words, or nothing."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from icare.speech.hearing.decoding import Decodings, Guess
from icare.speech.hearing.ears import PROMPT
from icare.speech.hearing.moonshine import Moonshine
from icare.speech.hearing.phrases import Phrases, letters, likeness
from icare.speech.hearing.sound import FRAME_SAMPLES, SAMPLE_RATE, Samples, frames_in

_PADDING = SAMPLE_RATE // 4, SAMPLE_RATE // 2
"""Silence before and after, without which single words are often lost."""
_TOKENS_A_SECOND = 6.5
_LONGEST_COMMAND_SECONDS = 2.2
_STEPS_AMONG_ALL, _STEPS_FOR_ONE, _SOUND_ALIKES = 14, 5, 3
_GIBBERISH = -0.75
"""The log chance a token under which long speech is taken for other people's talk."""
_PROMPT = re.compile(rf"^{re.escape(PROMPT[:-1])}(?:[.,!]\s*|$)", re.IGNORECASE)


class Words(NamedTuple):
    text: str
    are_a_command: bool = False


NOTHING = Words("")


class Recogniser:
    def __init__(self, model_files: Sequence[Path], phrases: Iterable[str]) -> None:
        self._model = Moonshine(*model_files)
        self._phrases = Phrases(phrases)

    def command(self, samples: Samples, is_asked_for: bool) -> Words:
        """If she pressed no key, she is not expected to say a command, so none is guessed at."""
        samples, seconds = _foreground(samples)
        decodings, free = self._decode(samples)
        text = _said_once(_PROMPT.sub("", free.text))
        if not letters(text):
            return NOTHING
        if self._phrases.whole(text):
            return Words(text, are_a_command=True)
        if is_asked_for and seconds < _LONGEST_COMMAND_SECONDS:
            odds = {g.text: _odds(g, free, seconds) for g in self._candidates(decodings, free)}
            if odds and odds[best := max(odds, key=odds.__getitem__)] > 0:
                return Words(best, are_a_command=True)
        return NOTHING if _is_gibberish(free, samples) else Words(text)

    def dictation(self, samples: Samples) -> str:
        """Kept however doubtful, as she hears it read back."""
        return _PROMPT.sub("", self._decode(samples)[1].text)

    def _decode(self, samples: Samples) -> tuple[Decodings, Guess]:
        padded = np.pad(samples, _PADDING)
        decodings = Decodings(self._model, self._model.begin(padded))
        return decodings, decodings.free(int(len(padded) / SAMPLE_RATE * _TOKENS_A_SECOND) + 4)

    def _candidates(self, decodings: Decodings, free: Guess) -> Iterator[Guess]:
        found: dict[str, Guess] = {}
        for guess in decodings.among(self._phrases, _STEPS_AMONG_ALL):
            found.setdefault(guess.text, guess)
        yield from found.values()
        for phrase in self._phrases.most_like(free.text, _SOUND_ALIKES):
            if phrase not in found and (
                one := next(decodings.among(Phrases([phrase]), _STEPS_FOR_ONE), None)
            ):
                yield one


def _odds(phrase: Guess, free: Guess, seconds: float) -> float:
    return phrase.log_chance - free.log_chance + 8 * likeness(phrase.text, free.text) - 2


def _is_gibberish(free: Guess, samples: Samples) -> bool:
    return free.log_chance / free.tokens < _GIBBERISH


def _levels(samples: Samples) -> Samples:
    levels: Samples = samples.reshape(-1, FRAME_SAMPLES).std(axis=1)
    return levels


def _foreground(samples: Samples) -> tuple[Samples, float]:
    """Without the noise before and after her words, and for how many seconds she spoke."""
    levels = _levels(samples)
    # In a quiet room the floor is so low that nothing of hers is cut.
    loud = np.flatnonzero(levels >= min(levels.max() * 0.355, np.percentile(levels, 15) * 3.2))
    start, end = max(0, loud[0] - frames_in(0.22)), loud[-1] + frames_in(0.38)
    frames_spoken = np.ptp(np.flatnonzero(levels >= levels.max() / 4)) + 1
    return samples[start * FRAME_SAMPLES : end * FRAME_SAMPLES], float(
        frames_spoken * FRAME_SAMPLES / SAMPLE_RATE
    )


def _said_once(text: str) -> str:
    """The model often says a short command again and again: "Stop. Stop. Stop"."""
    words = text.split()
    bare = list(map(letters, words))
    for size in range(1, len(words) // 2 + 1):
        if bare[size:] == bare[:-size]:
            return " ".join(words[:size])
    return text
