"""The app's end of the speech process, and the folder in which that process writes."""

import shutil
import tempfile
from queue import Empty, SimpleQueue

from icare.child_process import ChildProcess, Message
from icare.speech.problems import SpeechError, cannot_start

SECONDS_TO_START = 30
"""Generous, because on Windows the first start generates the bindings for SAPI."""


class SpeechProcess(ChildProcess):
    def __init__(self) -> None:
        self._reports: SimpleQueue[Message] = SimpleQueue()
        self._folder = ""
        try:
            self._folder = tempfile.mkdtemp(prefix="icare-speech-")  # Only she can open it.
            super().__init__(self._reports.put, "icare.speech.child", self._folder)
        except OSError as error:
            shutil.rmtree(self._folder, ignore_errors=True)
            raise SpeechError(cannot_start(error)) from error

    def receive(self, seconds: float) -> Message | None:
        """The next report, or None if none came in time."""
        try:
            return self._reports.get(timeout=seconds)
        except Empty:
            return None

    def end(self) -> None:
        super().end()
        shutil.rmtree(self._folder, ignore_errors=True)
