"""The voice that iCare speaks in. No call waits for sound, and a process that fails is replaced."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from icare.speech import problems
from icare.speech.problems import SpeechError

if TYPE_CHECKING:
    from icare.settings import SpeechSettings
    from icare.speech.process import SpeechProcess

SECONDS_OF_A_HANG = 5
_FAILURES_IN_A_ROW = 3


class Voice:
    """The callbacks come from a thread of its own, and may call any method."""

    def __init__(
        self,
        settings: SpeechSettings,
        on_finished: Callable[[], None],
        on_failed: Callable[[str], None],
        on_notice: Callable[[str], None] | None = None,
    ) -> None:
        self._settings = settings
        self._on_finished = on_finished
        self._on_failed = on_failed
        self._on_notice = on_notice
        self.replaces_printing = settings.mode == "screen-reader" and settings.through != "terminal"
        """Her screen reader would also read what is printed, and so say it twice."""
        self.knows_when_done = settings.through == "terminal"
        """If not, ``on_finished`` comes as soon as the words have been handed over."""
        self._lock = threading.Lock()
        self._process: SpeechProcess | None = None
        self._closed = False
        self._has_worked = False
        self._failures = 0
        # Each say has a number, so that a late report about an earlier one is known as such.
        self._number = 0
        self._sentences: list[str] = []
        self._sounding: int | None = None
        self._keeper = threading.Thread(target=self._keep_running, name="voice", daemon=True)
        self._keeper.start()

    @property
    def speaking(self) -> bool:
        return self._sounding is not None

    def say(self, sentences: Sequence[str]) -> None:
        """Replace whatever is being said. ``on_finished`` follows unless this too is cut short."""
        with self._lock:
            if self._closed:
                return
            if self.speaking:
                self._send("stop")
            self._number += 1
            self._sentences, self._sounding = list(sentences), 0
            self._send_speech(after_failure=False)

    def stop(self) -> int | None:
        """Fall silent. Gives the index of the sentence that was sounding, or about to."""
        with self._lock:
            sounding, self._sounding = self._sounding, None
            self._send("stop")
            return sounding

    def set_rate(self, words_a_minute: int) -> None:
        """Applies from the next phrase to be synthesised."""
        with self._lock:
            self._settings = self._settings._replace(rate=words_a_minute)
            self._send("rate", words_a_minute)

    def set_volume(self, share: float) -> None:
        """Applies from the next phrase to be synthesised."""
        with self._lock:
            self._settings = self._settings._replace(volume=share)
            self._send("volume", share)

    def close(self) -> None:
        self._shut()
        if process := self._process:
            process.end()
        if threading.current_thread() is not self._keeper:
            self._keeper.join(timeout=2)

    def _shut(self) -> bool:
        """Take no more speech. True the first time."""
        with self._lock:
            was_open, self._closed, self._sounding = not self._closed, True, None
            return was_open

    def _send(self, *order: object) -> None:
        if self._process:
            self._process.send(*order)

    def _send_speech(self, after_failure: bool) -> None:
        self._send("say", self._number, tuple(self._sentences), self._sounding, after_failure)

    def _keep_running(self) -> None:
        try:
            while not self._closed:
                if self._failures == _FAILURES_IN_A_ROW:
                    # espeak-ng ends the process at once if its data is missing.
                    cause = problems.KEEPS_DYING if self._has_worked else problems.NO_ENGINE
                    raise SpeechError(cause)
                self._run_one_process()
                self._count_failure()
        except SpeechError as error:
            lost = self._has_worked and str(error) == problems.NO_DEVICE
            if self._shut():
                self._on_failed(problems.DEVICE_LOST if lost else str(error))

    def _count_failure(self) -> None:
        """One sentence that the engine cannot bear must not cost her the voice."""
        with self._lock:
            self._failures += 1
            if self._failures == _FAILURES_IN_A_ROW - 1 and self._sounding is not None:
                self._sentences[self._sounding : self._sounding + 1] = [problems.UNSPEAKABLE]

    def _run_one_process(self) -> None:
        from icare.speech.process import SECONDS_TO_START, SpeechProcess

        process = SpeechProcess()
        try:
            with self._lock:
                self._process = process
                self._send("speak", self._settings, self._failures > 0)
                if self.speaking:
                    self._send_speech(self._failures > 0)
            self._follow(process, SECONDS_TO_START)
        finally:
            self._process = None
            process.end()

    def _follow(self, process: SpeechProcess, patience: int) -> None:
        """Act on its reports until it ends or hangs."""
        # Counted and not read from a clock, so that a laptop's sleep is not taken for a hang.
        seconds_waited = 0
        while not self._closed and seconds_waited < patience:
            report = process.receive(1)
            seconds_waited = seconds_waited + 1 if self.speaking and not report else 0
            match report:
                case ["ready"]:
                    self._has_worked, patience = True, SECONDS_OF_A_HANG
                case ["sounding", number, index]:
                    self._move_to(number, index)
                case ["finished", number]:
                    if self._move_to(number, None):
                        self._on_finished()
                case ["notice", sentence]:
                    tell, self._on_notice = self._on_notice, None
                    if tell:
                        tell(sentence)
                case ["failed", sentence]:
                    raise SpeechError(sentence)
                case ["ended"]:
                    return

    def _move_to(self, number: int, index: int | None) -> bool:
        with self._lock:
            moved = self.speaking and number == self._number and index != self._sounding
            if moved:
                self._sounding, self._failures = index, 0
            return moved
