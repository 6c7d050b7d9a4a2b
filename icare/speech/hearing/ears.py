"""Listens through the microphone in a process of its own, so that no call waits."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from icare.child_process import ChildProcess, Message
from icare.speech.hearing import problems

if TYPE_CHECKING:
    from icare.settings import ListeningSettings
    from icare.speech.hearing.sound import Kind

PROMPT = "Listening."
"""To be printed and not spoken. If her screen reader says it into the microphone, it is dropped."""

_TAIL_SECONDS = 0.2
"""How long a voice that has just been stopped may still sound."""
_SOFTEST_CUE = 0.2


class Ears:
    """Each ``listen`` ends in ``on_heard`` or ``on_failed``, unless it is stopped or replaced.

    The callbacks come from another thread, and may call any method.
    """

    def __init__(
        self,
        settings: ListeningSettings,
        on_heard: Callable[[str], None],
        on_failed: Callable[[str], None],
        on_notice: Callable[[str], None],
        *,
        phrases: Callable[[], Iterable[str]] = tuple,
        on_open: Callable[[], None] = lambda: None,
    ) -> None:
        """``phrases`` gives the commands to listen for. ``on_open`` comes with the tone."""
        self.listening: Kind | None = None
        self._microphone = settings.microphone
        self._on_heard, self._on_failed = on_heard, on_failed
        self._on_notice, self._on_open = on_notice, on_open
        self._phrases = phrases
        self._volume = 1.0
        # Held during a callback, so that none begins after stop has returned.
        self._lock = threading.RLock()
        self._process: ChildProcess | None = None
        self._processes_started = 0
        self._has_opened = False
        # Each listening has a number, so that a late report about an earlier one is known as such.
        self._number = 0

    def listen(self, kind: Kind) -> None:
        with self._lock:
            if kind == self.listening == "hands-free":
                return
            self._number += 1
            self.listening = kind
            try:
                process = self._process or self._start()
            except OSError:
                self._conclude(self._number, self._on_failed, problems.BROKEN)
                return
            cue_volume = None if kind == "hands-free" else max(self._volume, _SOFTEST_CUE)
            process.send("listen", self._number, kind, cue_volume, time.time() + _TAIL_SECONDS)

    def finish(self) -> None:
        """She has said that she is done, so report what there is."""
        with self._lock:
            if self.listening and self._process:
                self._process.send("finish")

    def stop(self) -> None:
        """Drop what has been heard."""
        with self._lock:
            if self.listening and self._process:
                self._process.send("stop")
            self.listening = None

    def set_volume(self, share: float) -> None:
        """Of the tone."""
        self._volume = share

    def close(self) -> None:
        with self._lock:
            self.listening = None
        self._end_process()

    def _start(self) -> ChildProcess:
        self._processes_started += 1
        on_report = partial(self._on_report, self._processes_started)
        self._process = ChildProcess(on_report, "icare.speech.hearing.child", self._microphone)
        self._process.send("phrases", list(self._phrases()))
        return self._process

    def _end_process(self) -> None:
        with self._lock:
            process, self._process = self._process, None
        if process:
            process.end()

    def _on_report(self, process_number: int, report: Message) -> None:
        with self._lock:
            if self._process is None or process_number != self._processes_started:
                return
            match report:
                case "open", number:
                    self._has_opened = True
                    if number == self._number and self.listening in ("command", "dictation"):
                        self._on_open()
                case "heard", number, words:
                    self._conclude(number, self._on_heard, words)
                case "failed", number, sentence:
                    self._conclude(number, self._on_failed, sentence)
                case "notice", sentence:
                    self._on_notice(sentence)
                case "broken", sentence:
                    # Only a fresh PortAudio sees a microphone that is plugged in later.
                    self._end_process()
                    self._conclude(self._number, self._on_failed, sentence)
                case ["ended"]:
                    self._end_process()
                    # PortAudio aborts its process if the sound system is not set up.
                    cause = problems.BROKEN if self._has_opened else problems.NO_MICROPHONE
                    self._conclude(self._number, self._on_failed, cause)

    def _conclude(self, number: int, callback: Callable[[str], None], text: str) -> None:
        if self.listening and number == self._number:
            self.listening = None
            callback(text)
