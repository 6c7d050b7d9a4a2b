"""The app's end of the speech process: starts it, talks to it without blocking, and ends it."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO, Any

from icare.speech.problems import SpeechError, cannot_start

SECONDS_TO_START = 30
"""Generous, because on Windows the first start generates the bindings for SAPI."""

_SECONDS_TO_END = 0.3

if sys.platform == "win32":
    _CREATION_FLAGS = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
else:
    _CREATION_FLAGS = 0


class SpeechProcess:
    def __init__(self) -> None:
        self._orders: SimpleQueue[tuple[object, ...] | None] = SimpleQueue()
        self._reports: SimpleQueue[list[Any]] = SimpleQueue()
        self._folder = ""
        try:
            self._folder = tempfile.mkdtemp(prefix="icare-speech-")  # Only she can open it.
            self._child = subprocess.Popen(
                # -P: her working folder may hold a random.py of her own.
                [sys.executable, "-P", "-m", "icare.speech.child", self._folder],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
                # Away from her terminal, so that Control+C never reaches it.
                start_new_session=True,
                creationflags=_CREATION_FLAGS,
            )
        except OSError as error:
            shutil.rmtree(self._folder, ignore_errors=True)
            raise SpeechError(cannot_start(error)) from error
        threading.Thread(target=self._write, args=(self._child.stdin,), daemon=True).start()
        threading.Thread(target=self._read, args=(self._child.stdout,), daemon=True).start()

    def send(self, *order: object) -> None:
        self._orders.put(order)

    def receive(self, seconds: float) -> list[Any] | None:
        """The next report, or None if none came in time. The last is always ``["ended"]``."""
        try:
            return self._reports.get(timeout=seconds)
        except Empty:
            return None

    def end(self) -> None:
        self._orders.put(None)  # The child ends when its input does, also if the app is killed.
        try:
            self._child.wait(_SECONDS_TO_END)
        except subprocess.TimeoutExpired:
            self._child.kill()
            self._child.wait()
        shutil.rmtree(self._folder, ignore_errors=True)

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            for order in iter(self._orders.get, None):
                pipe.write(json.dumps(order).encode() + b"\n")
                pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe:
            for line in pipe:
                with suppress(ValueError):  # A line cut short by a crash.
                    self._reports.put(json.loads(line))
        self._reports.put(["ended"])
