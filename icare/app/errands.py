"""The key loop's end of the worker process, and the one errand that she is waiting for."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from icare.app.mouth import Poster
from icare.child_process import ChildProcess, Message
from icare.settings import Settings
from icare.topics.thresholds import Thresholds, thresholds_of

UNNOTICED_SECONDS = 0.5


class _Errand(NamedTuple):
    order: Message
    on_done: Callable[[str], None]
    started: float
    announcement: asyncio.TimerHandle


class Errands:
    def __init__(
        self,
        folder: Path,
        settings: Callable[[], Settings],
        post: Poster,
        on_notice: Callable[[str], None],
        on_progress: Callable[[str], None],
    ) -> None:
        self._folder, self._settings, self._post = folder, settings, post
        self._sent_thresholds: Thresholds = {}
        self._on_notice, self._on_progress = on_notice, on_progress
        self._worker: ChildProcess | None = None
        self._errand: _Errand | None = None
        self._near: tuple[str, str | None] | None = None
        self.progress = ""
        """The latest word on the errand."""

    @property
    def seconds_waited(self) -> float | None:
        """None when she is waiting for nothing."""
        return monotonic() - self._errand.started if self._errand else None

    def run(self, order: Message, doing: str, on_done: Callable[[str], None]) -> None:
        """``doing`` is said if it takes a while. ``on_done`` is given the problem, if any."""
        self.progress = doing
        timer = asyncio.get_running_loop().call_later(UNNOTICED_SECONDS, self._on_progress, doing)
        self._errand = _Errand(order, on_done, monotonic(), timer)
        self._send(*order)

    def look_ahead(self, board: str, thread: str | None) -> None:
        if board and self._near != (board, thread):
            self._near = board, thread
            self._send("near", board, thread)

    def stop_waiting(self) -> None:
        if self._errand:
            self._errand.announcement.cancel()
        self._errand = None

    def close(self) -> None:
        self.stop_waiting()
        if self._worker:
            self._worker.end()

    def _send(self, *order: object) -> None:
        if self._worker is None:
            self._worker = ChildProcess(
                lambda report: self._post(self._take, report),
                "icare.app.worker",
                str(self._folder),
            )
            self._worker.send(self._settings().by_key())
        elif self._sent_thresholds != thresholds_of(self._settings()):
            self._worker.send("settings", self._settings().by_key())
        self._sent_thresholds = thresholds_of(self._settings())
        self._worker.send(*order)

    def _take(self, report: Message) -> None:
        match report:
            case ["notice", sentence]:
                if self._errand and self._errand.order[0] == "add":
                    self._errand.announcement.cancel()
                    self.progress = sentence
                self._on_notice(sentence)
            case ["progress", sentence] if self._errand:
                self.progress = sentence
                self._on_progress(sentence)
            case ["done", order, problem] if self._errand and order == self._errand.order:
                self._finish(problem)
            case ["ended"] if self._worker:
                self._worker.end()
                self._worker = None
                self._finish("The analysis stopped before it was done, so try again.")

    def _finish(self, problem: str) -> None:
        if errand := self._errand:
            self.stop_waiting()
            errand.on_done(problem)
