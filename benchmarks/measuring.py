"""What the benchmarks of the whole program share."""

import gzip
import json
import os
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil

from tests.listener import Computer


@contextmanager
def fresh_computer() -> Iterator[Computer]:
    """An empty library, with the default settings and the language model, that only prints."""
    with tempfile.TemporaryDirectory() as folder:
        computer = Computer(Path(folder))
        computer.variables, computer.options = {"ACCESSIBLE": "1"}, []
        try:
            yield computer
        finally:
            for listener in computer.listeners:
                listener.close()


def threads_of(file: Path) -> list[Any]:
    with gzip.open(file) as lines:
        return list(map(json.loads, lines))


class PeakMemory(threading.Thread):
    """Watches the resident memory of a process and its children together."""

    def __init__(self, pid: int) -> None:
        super().__init__(daemon=True)
        self._process = psutil.Process(pid)
        self.megabytes = 0.0
        self.start()

    def run(self) -> None:
        while self._process.is_running():
            with suppress(psutil.Error):
                family = [self._process, *self._process.children(recursive=True)]
                now = sum(process.memory_info().rss for process in family) / 1e6
                self.megabytes = max(self.megabytes, now)
            time.sleep(0.2)


def whole_process(command: Sequence[object]) -> tuple[float, float]:
    """Return the seconds that a command takes, and its peak megabytes."""
    started = time.perf_counter()
    with subprocess.Popen(
        list(map(str, command)),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        env=os.environ,
    ) as process:
        memory = PeakMemory(process.pid)
        _, errors = process.communicate()
    if process.returncode:
        raise RuntimeError(errors.decode())
    return time.perf_counter() - started, memory.megabytes
