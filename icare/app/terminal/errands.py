"""The key loop's end of the worker processes, and the one errand that she is waiting for."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import monotonic
from typing import Any, NamedTuple

from icare.app.jobs import desk_for
from icare.app.terminal.mouth import Poster
from icare.child_process import ChildProcess, Message
from icare.navigator.effects import SiteCard, Trouble
from icare.settings import Settings

UNNOTICED_SECONDS = 0.5

OnDone = Callable[[Any, Trouble | None], None]


class _Errand(NamedTuple):
    job: str
    on_done: OnDone
    started: float
    announcement: asyncio.TimerHandle


class Errands:
    def __init__(
        self,
        folder: Path,
        settings: Callable[[], Settings],
        post: Poster,
        on_progress: Callable[[str], None],
        on_report: Callable[[Message], None],
    ) -> None:
        """``on_report`` is given whatever a worker says that is not about the errand."""
        self._folder, self._settings, self._post = folder, settings, post
        self._on_progress, self._on_report = on_progress, on_report
        self._workers: dict[str, ChildProcess] = {}
        self._sent_settings: dict[str, Settings] = {}
        self._last_notes: dict[str, Message] = {}
        self._errand: _Errand | None = None
        self._number = 0
        self.progress = ""
        """The latest word on the errand."""

    @property
    def seconds_waited(self) -> float | None:
        """None when she is waiting for nothing."""
        return monotonic() - self._errand.started if self._errand else None

    @property
    def job(self) -> str:
        return self._errand.job if self._errand else ""

    def run(self, order: Message, doing: str, on_done: OnDone) -> None:
        """``doing`` is said if it takes a while."""
        self.progress = doing
        timer = asyncio.get_running_loop().call_later(UNNOTICED_SECONDS, self._on_progress, doing)
        self._errand = _Errand(order[0], on_done, monotonic(), timer)
        self._number += 1
        self._send(desk_for(order[0]), "do", self._number, *order)

    def note(self, *order: object) -> None:
        """Have something done that she does not wait for."""
        self._send(desk_for(str(order[0])), "note", *order)

    def note_if_new(self, *order: object) -> None:
        if self._last_notes.get(job := str(order[0])) != [*order]:
            self._last_notes[job] = [*order]
            self.note(*order)

    def cancel(self) -> None:
        if self._errand:
            self._send(desk_for(self._errand.job), "cancel", 0)
        self._stop_waiting()

    def close(self) -> None:
        self._stop_waiting()
        for worker in self._workers.values():
            worker.end()

    def _stop_waiting(self) -> None:
        if self._errand:
            self._errand.announcement.cancel()
        self._errand = None

    def _send(self, desk: str, *order: object) -> None:
        if desk not in self._workers:
            on_report = partial(self._post, self._take, desk)
            self._workers[desk] = ChildProcess(
                on_report, "icare.app.worker", desk, str(self._folder)
            )
            self._sent_settings.pop(desk, None)
        if self._sent_settings.get(desk) is not (settings := self._settings()):
            self._sent_settings[desk] = settings
            self._workers[desk].send("settings", settings.by_key())
        self._workers[desk].send(*order)

    def _take(self, desk: str, report: Message) -> None:
        is_awaited = self._errand is not None and desk == desk_for(self._errand.job)
        match report:
            case ["progress", sentence]:
                if is_awaited:
                    self.progress = sentence
                    self._on_progress(sentence)
            case ["done", number, value, trouble]:
                if number == self._number:
                    self._finish(value, trouble and _trouble_from(*trouble))
            case ["ended"]:
                self._workers.pop(desk).end()
                self._last_notes.pop("watch", None)
                if is_awaited:
                    self._finish(
                        None, Trouble("That work stopped before it was done, so try again.")
                    )
            case ["notice", sentence] if self._errand and is_awaited and desk == "courier":
                self._errand.announcement.cancel()
                self.progress = sentence
                self._on_report(report)
            case _:
                self._on_report(report)

    def _finish(self, value: object, trouble: Trouble | None) -> None:
        if errand := self._errand:
            self._stop_waiting()
            errand.on_done(value, trouble)


def _trouble_from(sentence: str, need: Any, site: list[Any] | None) -> Trouble:
    return Trouble(sentence, need, SiteCard(*site) if site else None)
