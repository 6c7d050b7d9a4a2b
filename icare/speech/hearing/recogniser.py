"""Decides what a stretch of speech says: a command, other words, or nothing."""

from __future__ import annotations

import math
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
_SURE, _WIDEST_GAP_WHEN_SURE = -0.3, 4.5
_SAME_SOUNDS = 0.8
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
        speech = _foreground(samples)
        decodings, free = self._decode(speech.samples)
        text = said_once(_PROMPT.sub("", free.text))
        if not letters(text):
            return NOTHING
        if self._phrases.whole(text) and (speech.stands_out or free.sureness > _SURE):
            return Words(text, are_a_command=True)
        if is_asked_for and speech.stands_out and speech.seconds < _LONGEST_COMMAND_SECONDS:
            odds = {
                g.text: _log_odds(g, free, speech.seconds)
                for g in self._candidates(decodings, free)
            }
            if odds and odds[best := max(odds, key=odds.__getitem__)] > 0:
                return Words(best, are_a_command=True)
        return NOTHING if _is_gibberish(free, speech) else Words(text)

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


class _Speech(NamedTuple):
    samples: Samples
    """Without the noise before and after her words."""
    seconds: float
    """From her first loud sound to her last."""
    stands_out: bool
    """Talk in the background is a murmur, with no peaks well above its floor."""


def _foreground(samples: Samples) -> _Speech:
    levels = 20 * np.log10(samples.reshape(-1, FRAME_SAMPLES).std(axis=1) + 1e-6)  # In decibels.
    floor, high = np.percentile(levels, [15, 95])
    # In a quiet room the floor is so low that nothing of hers is cut.
    hers = np.flatnonzero(levels >= min(levels.max() - 9, floor + 10))
    start, end = max(0, hers[0] - frames_in(0.22)), hers[-1] + frames_in(0.38)
    loud_frames = int(np.ptp(np.flatnonzero(levels >= levels.max() - 12))) + 1
    return _Speech(
        samples[start * FRAME_SAMPLES : end * FRAME_SAMPLES],
        loud_frames * FRAME_SAMPLES / SAMPLE_RATE,
        bool(high - floor >= 10),
    )


def _log_odds(phrase: Guess, free: Guess, seconds: float) -> float:
    """That she said the phrase rather than no command. Fitted on synthetic tuning clips."""
    alike = likeness(phrase.text, free.text)
    gap = free.log_chance - phrase.log_chance
    # Words that were heard clearly stand, unless they are only another spelling of the sounds.
    if free.sureness > _SURE and gap > _WIDEST_GAP_WHEN_SURE and alike < _SAME_SOUNDS:
        return -math.inf
    size = len(letters(phrase.text))
    seconds_left_over = max(0, seconds - 0.25 - 0.07 * size)
    return (
        0.78 * phrase.log_chance
        - 0.1 * (free.log_chance + free.sureness)
        + 0.93 * alike
        + 2.07 * math.log(size)
        - 5.4 * seconds_left_over
        + 1.8
    )


def _is_gibberish(free: Guess, speech: _Speech) -> bool:
    """The model makes words of any talk, but is unsure of them. Of a few words it often is."""
    if not speech.stands_out:
        return free.sureness < _SURE
    return free.sureness < (-0.6 if free.tokens >= 10 else -1.0)


def said_once(text: str) -> str:
    """The model often says a short command again and again: "Stop. Stop. Stop"."""
    words = text.split()
    bare = list(map(letters, words))
    for size in range(1, len(words) // 2 + 1):
        if bare[size:] == bare[:-size]:
            return " ".join(words[:size])
    return text
