"""Follows the app's orders in the speech process by passing the words to her screen reader."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, NoReturn

from icare.settings import FASTEST_RATE, SLOWEST_RATE, SpeechSettings
from icare.speech.symbols import speakable

_BACKENDS = {"nvda": "NVDA", "jaws": "JAWS", "speech-dispatcher": "SPEECH_DISPATCHER"}
_POLL_SECONDS = 0.02
_SECONDS_TO_BEGIN = 0.5
"""For speech-dispatcher to say that it has begun a sentence."""
_USUAL_RATE = 175
"""Words a minute at the middle of speech-dispatcher's scale."""


class Relay:
    """Takes orders on one thread, even before ``connect`` and ``run`` on the main one."""

    def __init__(self, settings: SpeechSettings, report: Callable[..., None]) -> None:
        self._settings = settings
        self._report = report
        self._orders: SimpleQueue[tuple[Any, ...]] = SimpleQueue()
        self._has_own_voice = settings.through == "speech-dispatcher"
        """NVDA and JAWS keep their own rate and volume, and do not say how far they have got."""
        self._number = 0
        self._waiting: deque[tuple[int, str]] = deque()
        self._sounding: int | None = None
        self._may_be_talking = False
        self._begins_by = 0.0

    def obey(self, *order: Any) -> None:
        self._orders.put(order)

    def connect(self) -> None:
        """Raises ImportError without prismatoid, and anything else if the reader is not running."""
        from prism import BackendId, Context

        self._context = Context()
        self._reader = self._context.create(BackendId[_BACKENDS[self._settings.through]])
        if not self._reader.features.is_supported_at_runtime:
            raise ConnectionError
        self._follow("rate", self._settings.rate)
        self._follow("volume", self._settings.volume)

    def run(self) -> NoReturn:
        while True:
            with suppress(Empty):
                is_idle = self._sounding is None
                self._follow(*self._orders.get(timeout=None if is_idle else _POLL_SECONDS))
                continue
            self._keep_up()

    def _follow(self, order: str, *details: Any) -> None:
        match order, details:
            case "say", (number, sentences, first, _):
                self._number = number
                self._say(list(enumerate(sentences))[first:])
            # Only after speech of ours: every key sends a stop, which would cut off her key echo.
            case "stop", _ if self._may_be_talking:
                self._sounding, self._may_be_talking = None, False
                self._reader.stop()
            case "rate", (rate,) if self._has_own_voice:
                furthest = FASTEST_RATE if rate > _USUAL_RATE else SLOWEST_RATE
                self._reader.rate = 0.5 + (rate - _USUAL_RATE) / abs(furthest - _USUAL_RATE) / 2
            case "volume", (share,) if self._has_own_voice:
                self._reader.volume = share

    def _say(self, sentences: list[tuple[int, str]]) -> None:
        self._may_be_talking = True
        self._waiting = deque((n, words) for n, text in sentences if (words := speakable(text)))
        if self._has_own_voice:
            self._say_next()
            return
        if self._waiting:
            self._reader.speak(" ".join(words for _, words in self._waiting))
            if self._reader.features.supports_braille:
                exact = " ".join(text for _, text in sentences)
                self._reader.braille(exact.replace("\0", "").encode(errors="replace").decode())
        self._report("finished", self._number)

    def _say_next(self) -> None:
        if not self._waiting:
            self._sounding = None
            self._report("finished", self._number)
            return
        self._sounding, words = self._waiting.popleft()
        self._reader.speak(words)
        self._begins_by = time.monotonic() + _SECONDS_TO_BEGIN

    def _keep_up(self) -> None:
        if self._reader.speaking:
            self._begins_by = 0.0
            self._report("sounding", self._number, self._sounding)
        elif time.monotonic() > self._begins_by:
            self._say_next()
