"""Follows the app's orders in the speech process by passing the words to her screen reader."""

from __future__ import annotations

from collections.abc import Callable
from queue import SimpleQueue
from typing import Any, NoReturn

from icare.settings import FASTEST_RATE, SLOWEST_RATE, SpeechSettings
from icare.speech.symbols import speakable

_BACKENDS = {"nvda": "NVDA", "jaws": "JAWS", "speech-dispatcher": "SPEECH_DISPATCHER"}
_USUAL_RATE = 175
"""Words a minute at the middle of speech-dispatcher's scale."""


class Relay:
    """Takes orders on one thread, even before ``connect`` and ``run`` on the main one."""

    def __init__(self, settings: SpeechSettings, report: Callable[..., None]) -> None:
        self._settings = settings
        self._report = report
        self._orders: SimpleQueue[tuple[Any, ...]] = SimpleQueue()
        self._may_be_talking = False

    def obey(self, *order: Any) -> None:
        self._orders.put(order)

    def connect(self) -> None:
        """Raises ImportError without prismatoid, and anything else if the reader is not running."""
        from prism import BackendId, Context

        self._context = Context()
        self._reader = self._context.create(BackendId[_BACKENDS[self._settings.through]])
        self._features = self._reader.features
        if not self._features.is_supported_at_runtime:
            raise ConnectionError
        self._follow("rate", self._settings.rate)
        self._follow("volume", self._settings.volume)

    def run(self) -> NoReturn:
        while True:
            self._follow(*self._orders.get())

    def _follow(self, order: str, *details: Any) -> None:
        match order, details:
            case "say", (number, sentences, first, _):
                self._say(" ".join(sentences[first:]))
                self._report("finished", number)
            # Only after speech of ours: every key sends a stop, which would cut off her key echo.
            case "stop", _ if self._may_be_talking:
                self._may_be_talking = False
                self._reader.stop()
            case "rate", (rate,) if self._features.supports_set_rate:
                furthest = FASTEST_RATE if rate > _USUAL_RATE else SLOWEST_RATE
                self._reader.rate = 0.5 + (rate - _USUAL_RATE) / abs(furthest - _USUAL_RATE) / 2
            case "volume", (share,) if self._features.supports_set_volume:
                self._reader.volume = share

    def _say(self, text: str) -> None:
        if words := speakable(text):
            self._may_be_talking = True
            self._reader.speak(words)
            if self._features.supports_braille:
                self._reader.braille(text.replace("\0", "").encode(errors="replace").decode())
