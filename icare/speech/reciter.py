"""Follows the app's orders in the speech process: synthesises a little ahead, and plays."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, pairwise
from typing import TYPE_CHECKING, Any, NoReturn

from icare.speech.phrases import Phrase, phrases

if TYPE_CHECKING:
    from icare.speech.clips import Clip
    from icare.speech.player import Mark, Player

_SECONDS_AHEAD = 1.5
_SECONDS_BEFORE_REST = 10
_BYTES_BETWEEN_REPORTS = 32_000
"""Under a second at the usual sample rates. The app takes a lack of reports for a hang."""

_Steps = Iterator[tuple[Phrase | None, Phrase | None]]
"""Each phrase with the one after it."""


class Reciter:
    """Takes orders on one thread, even before ``run`` has begun on the main one."""

    def __init__(self, rate: int, volume: float, report: Callable[..., None]) -> None:
        self._rate, self._volume = rate, volume
        self._report = report
        self._changed = threading.Condition()
        self._player: Player | None = None
        self._speech: tuple[int, _Steps] | None = None
        self._seconds_ahead = _SECONDS_AHEAD

    def obey(self, order: str, *details: Any) -> None:
        with self._changed:
            match order, details:
                case "say", (number, sentences, first, after_failure):
                    # With no work done ahead, a crash is the fault of the sentence last reported.
                    self._seconds_ahead = 0 if after_failure else _SECONDS_AHEAD
                    self._speech = number, pairwise(chain(phrases(sentences, first), [None]))
                case "stop", _:
                    self._speech = None
                    if self._player:
                        self._player.clear()
                case "rate", (rate,):
                    self._rate = rate
                case "volume", (share,):
                    self._volume = share
            self._changed.notify()

    def run(self, player: Player, synthesise: Callable[[str, int, float], Clip]) -> NoReturn:
        self._player = player
        while True:
            number, steps = speech = self._await_work(player)
            player.wake()
            phrase, following = next(steps, (None, None))
            items: list[bytes | Mark] = []
            pause = 0.0
            if phrase:
                clip = synthesise(phrase.text, self._rate, self._volume)
                items += self._with_reports(number, phrase, clip.samples)
                pause = phrase.pause * 60 / self._rate
            if following:
                reached = partial(self._report, "sounding", number, following.sentence)
            else:
                reached = partial(self._report, "finished", number)
            # The report waits until the last sample has been heard. The rest of the pause stays
            # queued, so speech that follows on keeps the gap, while a stop clears it.
            heard = min(player.latency, pause) if following else player.latency
            items += [player.silence(heard), reached, player.silence(pause - heard)]
            with self._changed:
                if speech is self._speech:
                    player.add(*items)
                    if not following:
                        self._speech = None

    def _with_reports(self, number: int, phrase: Phrase, samples: bytes) -> Iterator[bytes | Mark]:
        for start in range(0, len(samples), _BYTES_BETWEEN_REPORTS):
            yield partial(self._report, "sounding", number, phrase.sentence)
            yield samples[start : start + _BYTES_BETWEEN_REPORTS]

    def _await_work(self, player: Player) -> tuple[int, _Steps]:
        while True:
            with self._changed:
                queued = player.seconds_queued()
                if self._speech and queued <= self._seconds_ahead:
                    return self._speech
                patience = queued - self._seconds_ahead if self._speech else _SECONDS_BEFORE_REST
                ordered = self._changed.wait(max(patience, 0.02))
                idle = not (ordered or self._speech or queued)
            if idle:
                player.rest()
