"""Prints everything, and speaks it too unless her screen reader does."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING, TextIO

from icare.navigator.effects import Tone
from icare.settings import Settings
from icare.speech.choice import open_voice
from icare.text.controls import without_controls
from icare.utterance import Utterance

if TYPE_CHECKING:
    from icare.speech.tones import Tones

Poster = Callable[..., None]
"""Has the key loop call a function with some arguments. Any thread may use it."""


class Mouth:
    def __init__(self, settings: Settings, post: Poster, on_quiet: Callable[[], None]) -> None:
        """``on_quiet`` is called when speech has run to its end, or has failed."""
        self._on_quiet = on_quiet
        self.notices: list[str] = []
        """Held until she is neither listening nor typing."""
        self.before_sound: Callable[[], None] = lambda: None
        self._settings = settings
        self._unprinted: list[str] = []
        """The last lines that went to her screen reader alone, and are lost if that fails."""
        self._voice = open_voice(
            settings.speech,
            on_finished=lambda: post(self._finished),
            on_failed=lambda problem: post(self._failed, problem),
            on_notice=lambda notice: post(self.notices.append, notice),
        )

    @property
    def has_voice(self) -> bool:
        """It speaks, and knows how far it has got."""
        return self._voice is not None and self._voice.knows_when_done

    @property
    def is_speaking(self) -> bool:
        return self._voice is not None and self.has_voice and self._voice.speaking

    def say(self, utterance: Utterance, *, aloud: bool = True, file: TextIO | None = None) -> None:
        if self._voice and aloud:
            self._speak(utterance.sentences)
            if self._voice.replaces_printing:
                self._unprinted = utterance.printed
                return
        print(
            *map(without_controls, utterance.printed), sep="\n", file=file or sys.stdout, flush=True
        )

    def echo(self, printed: str, spoken: str) -> None:
        if self.has_voice and spoken:
            self._speak([spoken])
        print(printed, end="", flush=True)

    def sound(self, tone: Tone | None) -> None:
        if tone and self._settings.speech.tones:
            self.tones.play(tone)

    @cached_property
    def tones(self) -> Tones:
        from icare.speech.tones import Tones

        return Tones(self._settings.speech.volume)

    def stop(self) -> int | None:
        """Return the index of the sentence that was cut off."""
        if "tones" in vars(self):
            self.tones.stop()
        cut_at = self._voice.stop() if self._voice else None
        return cut_at if self.has_voice else None

    def follow(self, settings: Settings) -> None:
        before, self._settings = self._settings.speech, settings
        if self._voice and settings.speech.rate != before.rate:
            self._voice.set_rate(settings.speech.rate)
        if settings.speech.volume != before.volume:
            for sounder in filter(None, [self._voice, vars(self).get("tones")]):
                sounder.set_volume(settings.speech.volume)

    def close(self) -> None:
        for sounder in filter(None, [self._voice, vars(self).pop("tones", None)]):
            sounder.close()

    def _speak(self, sentences: Iterable[str]) -> None:
        self.before_sound()
        if self._voice:
            self._voice.say([_pronounced(each, self._settings) for each in sentences])

    def _finished(self) -> None:
        # A key may have started new speech while this was on its way.
        if self.has_voice and not self.is_speaking:
            self._on_quiet()

    def _failed(self, problem: str) -> None:
        self.close()
        self._voice = None
        self.notices += [*self._unprinted, problem]
        self._on_quiet()


def _pronounced(sentence: str, settings: Settings) -> str:
    """A word that she gave in lower case matches in any case."""
    if not settings.pronounce:
        return sentence
    sounds = dict(settings.pronounce)
    words = "|".join(map(re.escape, sorted(sounds, key=len, reverse=True)))

    def sound(word: re.Match[str]) -> str:
        return sounds.get(word[0], sounds.get(word[0].lower(), word[0]))

    return re.sub(rf"(?<!\w)(?:{words})(?!\w)", sound, sentence, flags=re.IGNORECASE)
