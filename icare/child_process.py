"""Both ends of a child process that exchanges lists of plain values with its parent."""

import json
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Any

Message = list[Any]

_SECONDS_TO_END = 0.3

if sys.platform == "win32":
    _CREATION_FLAGS = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
else:
    _CREATION_FLAGS = 0


class ChildProcess:
    """Sending never blocks. Reports come on another thread, and the last is ``["ended"]``."""

    def __init__(self, on_report: Callable[[Message], object], module: str, *args: str) -> None:
        self._orders: SimpleQueue[tuple[object, ...] | None] = SimpleQueue()
        self._on_report = on_report
        self._child = subprocess.Popen(
            # -P: her working folder may hold a random.py of her own.
            [sys.executable, "-P", "-m", module, *args],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            # Away from her terminal, so that Control+C never reaches it.
            start_new_session=True,
            creationflags=_CREATION_FLAGS,
        )
        threading.Thread(target=self._write, args=(self._child.stdin,), daemon=True).start()
        threading.Thread(target=self._read, args=(self._child.stdout,), daemon=True).start()

    def send(self, *order: object) -> None:
        self._orders.put(order)

    def end(self) -> None:
        self._orders.put(None)  # The child ends when its input does, also if the app is killed.
        try:
            self._child.wait(_SECONDS_TO_END)
        except subprocess.TimeoutExpired:
            self._child.kill()
            self._child.wait()

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            for order in iter(self._orders.get, None):
                pipe.write(_packed(order))
                pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe:
            for report in _unpacked(pipe):
                self._on_report(report)
        self._on_report(["ended"])


class Parent:
    """The child's end. It takes over standard input and output, so no library can print there."""

    def __init__(self) -> None:
        self._orders = os.fdopen(os.dup(0), "rb")
        self._reports = os.fdopen(os.dup(1), "wb", buffering=0)
        self._lock = threading.Lock()
        # On Windows, loading a library hangs while another thread waits on standard input.
        nothing = os.open(os.devnull, os.O_RDWR)
        os.dup2(nothing, 0)
        os.dup2(nothing, 1)

    def orders(self) -> Iterator[Message]:
        return _unpacked(self._orders)

    def report(self, *report: object) -> None:
        with self._lock, suppress(OSError):
            self._reports.write(_packed(report))


def _packed(message: tuple[object, ...]) -> bytes:
    return json.dumps(message).encode() + b"\n"


def _unpacked(pipe: IO[bytes]) -> Iterator[Message]:
    for line in pipe:
        with suppress(ValueError):  # A line cut short by a crash.
            yield json.loads(line)
