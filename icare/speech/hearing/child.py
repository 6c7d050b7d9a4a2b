"""The listening process: ``python -m icare.speech.hearing.child MICROPHONE``.

The orders are ``["phrases", phrases]``, ``["listen", number, kind, cue_volume, not_before]``,
``["finish"]`` and ``["stop"]``. Each report about a listening carries its number.
"""

from __future__ import annotations

import os
import sys
import threading
from functools import partial
from itertools import takewhile
from queue import SimpleQueue
from typing import TYPE_CHECKING, NoReturn

from icare.child_process import Parent
from icare.model_files import ModelError
from icare.speech.hearing import problems
from icare.speech.hearing.microphone import Recording
from icare.speech.hearing.model import SPEECH_MODEL

if TYPE_CHECKING:
    from icare.speech.hearing.recogniser import Recogniser
    from icare.speech.hearing.sound import Kind

_SECONDS_TO_OPEN = 2


class _Child:
    def __init__(self, microphone: str) -> None:
        self._microphone = microphone
        self._parent = Parent()
        self._phrases: list[str] = []
        self._work: SimpleQueue[tuple[int, Kind, Recording]] = SimpleQueue()
        self._wanted: Recording | None = None
        self._recogniser: Recogniser | None = None
        self._is_fetching = self._fetch_has_failed = False
        self._has_listened = False

    def run(self) -> NoReturn:
        threading.Thread(target=self._read_orders).start()
        try:
            while True:
                self._listen(*self._work.get())
        finally:
            os._exit(0)  # A normal exit would wait for a device that may have hung.

    def _read_orders(self) -> None:
        try:
            for order in self._parent.orders():
                match order:
                    case "phrases", phrases:
                        self._phrases = phrases
                    case "listen", number, kind, cue_volume, not_before:
                        self._drop()
                        self._begin(number, kind, cue_volume, not_before)
                    case ["finish"] if self._wanted:
                        self._wanted.end()
                    case ["stop"]:
                        self._drop()
        finally:
            os._exit(0)

    def _drop(self) -> None:
        recording, self._wanted = self._wanted, None
        if recording:
            recording.end()

    def _begin(self, number: int, kind: Kind, cue_volume: float | None, not_before: float) -> None:
        if self._is_fetching:
            self._parent.report("failed", number, problems.STILL_FETCHING)
            return
        if self._fetch_has_failed and kind == "hands-free":
            self._parent.report("failed", number, problems.NO_HANDS_FREE)
            return
        if self._recogniser or all(SPEECH_MODEL.path(f).exists() for f in SPEECH_MODEL.sha256):
            on_open = partial(self._parent.report, "open", number)
            self._wanted = Recording(self._microphone, cue_volume, not_before, on_open)
        else:
            # She is not asked to speak. It is opened only so that nothing is fetched in vain.
            self._wanted = Recording(self._microphone, None, not_before, lambda: None)
        self._work.put((number, kind, self._wanted))

    def _listen(self, number: int, kind: Kind, recording: Recording) -> None:
        if recording is not self._wanted:
            return
        # The microphone and the tone come first, and then she speaks while the model loads.
        recording.has_begun.wait(_SECONDS_TO_OPEN)
        words = ""
        if not recording.problem:
            if not (recogniser := self._loaded()):
                recording.end()
                was_fetching, self._is_fetching = self._is_fetching, True
                notice = f"{SPEECH_MODEL.fetching_notice} Keys work meanwhile."
                self._parent.report("failed", number, notice)
                if not was_fetching:
                    threading.Thread(target=self._fetch).start()
                return
            from icare.speech.hearing.attention import hear, samples_of

            frames = takewhile(lambda _: recording is self._wanted, recording.frames())
            words = hear(map(samples_of, frames), kind, recogniser)
            recording.end()
        if recording.problem:
            # What she dictated before the microphone went is not lost.
            if words:
                self._parent.report("heard", number, words)
                self._parent.report("notice", recording.problem)
            self._parent.report("broken", recording.problem)
        elif recording is self._wanted:
            if recording.seems_muted and not self._has_listened:
                self._parent.report("notice", problems.MUTED)
            self._has_listened = True
            self._parent.report("heard", number, words)

    def _loaded(self) -> Recogniser | None:
        if self._recogniser is None and (paths := SPEECH_MODEL.intact_paths()):
            from icare.speech.hearing.recogniser import Recogniser

            self._recogniser = Recogniser(paths, self._phrases)
        return self._recogniser

    def _fetch(self) -> None:
        try:
            SPEECH_MODEL.fetch()
            outcome = problems.FETCHED
        except ModelError as error:
            outcome = str(error)
        self._is_fetching, self._fetch_has_failed = False, outcome != problems.FETCHED
        self._parent.report("notice", outcome)


if __name__ == "__main__":
    _Child(sys.argv[1]).run()
