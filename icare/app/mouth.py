"""Prints everything, and speaks it too unless her screen reader does."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import TextIO

from icare.settings import SpeechSettings
from icare.speech.screen_reader import should_speak
from icare.speech.voice import Voice
from icare.utterance import Utterance

Poster = Callable[..., None]
"""Has the key loop call a function with some arguments. Any thread may use it."""


class Mouth:
    def __init__(
        self, settings: SpeechSettings, post: Poster, on_quiet: Callable[[], None]
    ) -> None:
        """``on_quiet`` is called when speech has run to its end, or has failed."""
        self._on_quiet = on_quiet
        self.notices: list[str] = []
        """Held until she is neither listening nor typing."""
        self._rate = settings.rate
        self._voice = None
        if should_speak(settings.mode):
            self._voice = Voice(
                settings,
                on_finished=lambda: post(self._finished),
                on_failed=lambda problem: post(self._failed, problem),
                on_notice=lambda notice: post(self.notices.append, notice),
            )

    @property
    def has_voice(self) -> bool:
        return self._voice is not None

    @property
    def is_speaking(self) -> bool:
        return self._voice is not None and self._voice.speaking

    def say(self, utterance: Utterance, *, aloud: bool = True, file: TextIO | None = None) -> None:
        if self._voice and aloud:
            self._voice.say(utterance.sentences)
        print(*utterance.printed, sep="\n", file=file or sys.stdout, flush=True)

    def echo(self, printed: str, spoken: str) -> None:
        if self._voice and spoken:
            self._voice.say([spoken])
        print(printed, end="", flush=True)

    def stop(self) -> int | None:
        """Return the index of the sentence that was cut off."""
        return self._voice.stop() if self._voice else None

    def set_rate(self, words_a_minute: int) -> None:
        if self._voice and words_a_minute != self._rate:
            self._rate = words_a_minute
            self._voice.set_rate(words_a_minute)

    def close(self) -> None:
        if self._voice:
            self._voice.close()

    def _finished(self) -> None:
        # A key may have started new speech while this was on its way.
        if not self.is_speaking:
            self._on_quiet()

    def _failed(self, problem: str) -> None:
        self.close()
        self._voice = None
        self.notices.append(problem)
        self._on_quiet()
