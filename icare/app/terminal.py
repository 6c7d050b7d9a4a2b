"""The navigator in a terminal: each key stops speech and is answered in appended lines."""

from __future__ import annotations

import asyncio
import sys
from collections import deque
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from typing import Any

from icare.app.adding import Source, changed_file, needs_reading, stored_copy_notice
from icare.app.errands import UNNOTICED_SECONDS, Errands
from icare.app.home import Home, explain
from icare.app.mouth import Mouth
from icare.app.session import Session, WaitError
from icare.app.typed_line import TypedLine
from icare.library.view import View
from icare.navigator import boards, reading
from icare.navigator.requests import action_for_key, action_for_words
from icare.navigator.state import State
from icare.navigator.turn import Action, Answer, as_command
from icare.settings import SettingsError, load_settings
from icare.utterance import Utterance

_TYPE_AHEAD_SECONDS = 3.0
"""Keys pressed this early in a wait are obeyed after it; later ones ask how it is going."""


def run_in_terminal(home: Home, source: Source | None) -> int:
    """Return the exit status."""

    async def run() -> int:
        with closing(Terminal(home)) as terminal:
            # Imported only now, so that the speech process starts meanwhile.
            from icare.app.keyboard import reading_keys

            with reading_keys(terminal.press, terminal.quit):
                terminal.open(source)
                return await terminal.status

    return asyncio.run(run())


class Terminal:
    def __init__(self, home: Home) -> None:
        self._home, self._bad_settings = home, ""
        try:
            self._settings = home.settings
        except SettingsError as error:
            # With no screen reader, a mistake that is only printed would be met as silence.
            self._settings, self._bad_settings = load_settings(), explain(error)
        self._board = ""
        """The last one whose file was checked for changes."""
        self._loop = asyncio.get_running_loop()
        self._loop.set_exception_handler(self._on_fault)
        self.status: asyncio.Future[int] = self._loop.create_future()
        self._mouth = Mouth(self._settings.speech, self._post, self._on_quiet)
        view = View(home.boards, home.marks, self._settings)
        state = State(self._settings, has_voice=self._mouth.has_voice)
        self._session = session = Session(state, view, home, self._mouth.notices.append)
        self._errands = Errands(
            home.folder, lambda: session.state.settings, self._post, self._notify, self._on_progress
        )
        self._line: TypedLine | None = None
        self._typed_ahead: deque[str] = deque()
        self._is_answering = False
        """The voice is giving an answer, rather than a notice or an echo."""
        self._leaving_with: int | None = None

    def open(self, source: Source | None) -> None:
        if self._bad_settings:
            self._fail(self._bad_settings)
            return
        begin = as_command(partial(boards.begin, board=source.key if source else None))
        stale = None
        if source:
            self._board = source.key
            stale = source if needs_reading(source, self._home.boards) else None
        elif last := self._home.marks.last_place():
            self._board = last.board
            stale = changed_file(last.board, self._home.boards)
        if stale:
            self._read(stale, partial(self._perform, begin))
        else:
            self._perform(begin)

    def _read(self, source: Source, then: Callable[[], None]) -> None:
        def on_read(problem: str) -> None:
            if problem and self._home.boards.card(source.key) is None:
                self._fail(problem)
                return
            if problem:
                self._mouth.notices.append(stored_copy_notice(problem))
            then()
            self._catch_up()

        self._errands.run(["add", *source], "Reading the board.", on_read)

    def press(self, key: str) -> None:
        self._silence()
        if self._leaving_with is not None:
            self.quit()
        elif (waited := self._errands.seconds_waited) is not None:
            self._press_while_waiting(key, waited)
        elif self._line:
            self._line.press(key)
        elif key == ":" or (key.isascii() and key.isdigit()):
            self._line = TypedLine(self._mouth, key, self._on_typed)
        else:
            self._perform(action_for_key(key))

    def quit(self) -> None:
        self._silence()
        if not self.status.done():
            self.status.set_result(self._leaving_with or 0)

    def close(self) -> None:
        self._mouth.close()
        self._errands.close()

    def _silence(self) -> None:
        cut_at = self._mouth.stop()
        if self._is_answering:
            self._is_answering = False
            self._session.note_how_far(cut_at)

    def _on_typed(self, text: str) -> None:
        self._line = None
        if text:
            self._perform(action_for_words(text))
        else:
            self._mouth.say(Utterance.of("Cancelled."))

    def _perform(self, action: Action) -> None:
        try:
            answer = self._session.perform(action)
        except WaitError as wait:
            order = ["outline", wait.board, wait.thread]
            self._errands.run(order, "Finding topics.", partial(self._on_analysed, wait.action))
            return
        state = answer.state
        if state.ended:
            self._leaving_with = 0
        self._present(answer)
        if state.ended:
            return
        if state.place.board != self._board:
            self._board = state.place.board
            if source := changed_file(self._board, self._home.boards):
                self._read(source, self._session.view.forget)
        self._errands.look_ahead(state.place.board, state.place.thread)

    def _present(self, answer: Answer) -> None:
        if not self._mouth.has_voice:
            for line in self._session.lines_to_print(answer, self._settings.reading.words_at_once):
                self._mouth.say(Utterance.of(line))
        elif answer.utterance.lines:
            self._mouth.set_rate(answer.state.settings.speech.rate)
            self._is_answering = not answer.silent
            self._mouth.say(answer.utterance, aloud=not answer.silent)
            return
        self._when_idle()

    def _on_quiet(self) -> None:
        if not self._mouth.has_voice:
            self._session.state = self._session.state._replace(has_voice=False)
        was_answering, self._is_answering = self._is_answering, False
        if was_answering:
            self._session.note_how_far(None)
        if was_answering and self._session.state.flowing:
            self._perform(reading.flow_on)
        else:
            self._when_idle()

    def _notify(self, notice: str) -> None:
        self._mouth.notices.append(notice)
        if not self._is_answering:
            self._when_idle()

    def _when_idle(self) -> None:
        if self._line or self._mouth.is_speaking:
            return
        if self._mouth.notices:
            self._mouth.say(Utterance.of(*self._mouth.notices))
            self._mouth.notices.clear()
        if self._leaving_with is not None and not self._mouth.is_speaking:
            self.quit()

    def _on_progress(self, sentence: str, advice: str = "") -> None:
        if not self._mouth.is_speaking:
            self._mouth.say(Utterance.of(sentence + advice))

    def _press_while_waiting(self, key: str, waited: float) -> None:
        # In a burst of keys, or inside typed words, Backspace and x keep their usual meaning.
        is_in_burst = self._typed_ahead and (waited < UNNOTICED_SECONDS or ":" in self._typed_ahead)
        if key in ("Backspace", "x") and not (is_in_burst and waited < _TYPE_AHEAD_SECONDS):
            self._cancel_wait()
            if key == "x" and self._leaving_with is None:
                self.press(key)
            return
        if waited < _TYPE_AHEAD_SECONDS:
            self._typed_ahead.append(key)
        if waited >= UNNOTICED_SECONDS:
            self._on_progress(self._errands.progress, " Backspace cancels.")

    def _cancel_wait(self) -> None:
        self._errands.stop_waiting()
        self._session.abandon()
        self._typed_ahead.clear()
        if not self._session.state.place.board:
            self._leaving_with = 0
        self._mouth.say(Utterance.of("Cancelled." + " Goodbye." * (self._leaving_with == 0)))
        self._when_idle()

    def _on_analysed(self, action: Action, problem: str) -> None:
        if not problem:
            self._perform(action)
            self._catch_up()
        elif self._session.state.place.board:
            self._session.abandon()
            self._typed_ahead.clear()
            self._mouth.say(Utterance.of(problem))
        else:
            self._fail(problem)

    def _catch_up(self) -> None:
        while self._typed_ahead and self._errands.seconds_waited is None:
            self.press(self._typed_ahead.popleft())

    def _fail(self, problem: str) -> None:
        self._silence()
        self._leaving_with = 1
        self._mouth.say(Utterance.of(problem), file=sys.stderr)
        self._when_idle()

    def _on_fault(self, _loop: object, context: dict[str, Any]) -> None:
        error = context.get("exception") or RuntimeError(context["message"])
        self._is_answering, self._line = False, None
        if isinstance(error, OSError) or self._leaving_with is not None:
            self.quit()  # The terminal has gone.
        elif self._session.state.place.board:
            self._mouth.say(Utterance.of(explain(error)))
        else:
            self._fail(explain(error))

    def _post(self, function: Callable[..., object], *args: object) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(function, *args)
