"""The navigator in a terminal: each key stops speech and is answered in appended lines."""

from __future__ import annotations

import asyncio
import sys
from collections import deque
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from typing import Any

from icare.app.home import Home, explain
from icare.app.session import Session, WaitError, after_errand
from icare.app.terminal.errands import UNNOTICED_SECONDS, Errands
from icare.app.terminal.her_typing import Typing
from icare.app.terminal.microphone import Microphone
from icare.app.terminal.mouth import Mouth
from icare.child_process import Message
from icare.library.view import View
from icare.navigator.effects import Ask, Compose, Errand, Listen, Play, SiteCard, Trouble
from icare.navigator.moving import reading
from icare.navigator.requests import action_for_key
from icare.navigator.state import State
from icare.navigator.tasks import sites
from icare.navigator.turn import Action, Answer, as_command
from icare.settings import SettingsError, load_settings
from icare.utterance import Utterance

_TYPE_AHEAD_SECONDS = 3.0
"""Keys pressed this early in a wait are obeyed after it; later ones ask how it is going."""
_SECONDS_BETWEEN_REMINDERS = 2.0
_NEAR_THREADS = 3


def run_in_terminal(home: Home, first: Callable[[], Action]) -> int:
    """Return the exit status."""

    async def run() -> int:
        with closing(Terminal(home)) as terminal:
            # Imported only now, so that the speech process starts meanwhile.
            from icare.app.terminal.keyboard import reading_keys

            with reading_keys(terminal.press, terminal.paste, terminal.quit) as lend_keyboard:
                terminal.typing.lend_keyboard = lend_keyboard
                terminal.open(first)
                return await terminal.status

    return asyncio.run(run())


class Terminal:
    def __init__(self, home: Home) -> None:
        self._home, self._bad_settings = home, ""
        try:
            settings = home.settings
        except SettingsError as error:
            # With no screen reader, a mistake that is only printed would be met as silence.
            settings, self._bad_settings = load_settings(), explain(error)
        self._loop = asyncio.get_running_loop()
        self._loop.set_exception_handler(self._on_fault)
        self.status: asyncio.Future[int] = self._loop.create_future()
        self._mouth = mouth = Mouth(settings, self._post, self._on_quiet)
        self._view = View(home.boards, home.marks, settings)
        state = State(settings, has_voice=mouth.has_voice)
        self._session = session = Session(state, self._view, home, mouth.notices.append)
        self._errands = Errands(
            home.folder, lambda: session.state.settings, self._post, self._on_progress, self._take
        )
        self._microphone = Microphone(
            lambda: session.state.settings, mouth, self._post, self._perform, self._notify
        )
        self.typing = Typing(home, mouth, self._perform)
        self._typed_ahead: deque[str] = deque()
        self._next_reminder = 0.0
        self._after_speech: Listen | Play | None = None
        self._is_answering = False
        """The voice is giving an answer, rather than a notice or an echo."""
        self._inside: tuple[str, str | None] | None = None
        self._is_stalling = False
        """The voice is only saying how a wait is going."""
        self._held_back: Action | None = None
        """The answer to an errand, while she is still hearing what was said before it."""
        self._leaving_with: int | None = None

    def open(self, first: Callable[[], Action]) -> None:
        if self._bad_settings:
            self._fail(self._bad_settings)
        else:
            self._home.mend(self._mouth.notices.append)
            self.typing.recover_drafts()
            self._perform(as_command(first()))

    def press(self, key: str) -> None:
        if self._microphone.is_awaited and key in ("Enter", "Space", "v", "V", "Control+D"):
            self._microphone.finish()
            return
        was_listening = self._microphone.is_awaited
        self._silence()
        if self._leaving_with is not None:
            self.quit()
        elif self._held_back:
            self._typed_ahead.append(key)
            self._go_on()
        elif was_listening and key in ("Escape", "Backspace"):
            self._say("Cancelled.")
        elif (waited := self._errands.seconds_waited) is not None:
            self._press_while_waiting(key, waited)
        elif not self.typing.take(key, dict(self._session.state.settings.keys)):
            self._perform(action_for_key(key))

    def paste(self, text: str, keys: list[str]) -> None:
        """Several keys came at once. Taken for commands, an address would do a dozen things."""
        is_free = self._errands.seconds_waited is None and self._leaving_with is None
        if is_free and self.typing.wants_pasted(text):
            self._silence()
            self.typing.take_pasted(text)
            return
        for key in keys:
            self.press(key)

    def quit(self) -> None:
        self._silence()
        if not self.status.done():
            self.status.set_result(self._leaving_with or 0)

    def close(self) -> None:
        self._microphone.close()
        self._mouth.close()
        self._errands.close()

    def _silence(self) -> None:
        self._after_speech, self._is_stalling = None, False
        self._microphone.stop()
        cut_at = self._mouth.stop()
        if self._is_answering:
            self._is_answering = False
            self._session.note_how_far(cut_at)

    def _perform(self, action: Action) -> None:
        try:
            answer = self._session.perform(action)
        except WaitError as wait:
            order = ["outline", wait.board, wait.thread]
            self._errands.run(order, "Finding topics.", partial(self._on_analysed, wait.action))
            return
        if answer.state.failure:
            self._fail(answer.state.failure)
            return
        if answer.state.ended:
            self._leaving_with = 0
        self._mouth.notices += answer.notices
        self._present(answer)
        self._begin(answer)
        if not self._is_answering:
            self._when_idle()
        if not answer.state.ended:
            self._look_ahead()

    def _present(self, answer: Answer) -> None:
        self._mouth.follow(answer.state.settings)
        self._mouth.sound(answer.tone)
        if not self._mouth.has_voice:
            most = answer.state.settings.reading.words_at_once
            if lines := list(self._session.lines_to_print(answer, most)):
                self._mouth.say(Utterance.of(*lines))
        elif answer.utterance.lines:
            self._is_answering = not answer.silent
            self._mouth.say(answer.utterance, aloud=not answer.silent)

    def _begin(self, answer: Answer) -> None:
        match effect := answer.effect:
            case Errand(order, doing):
                self._errands.run(order, doing, partial(self._on_done, effect))
            case Ask():
                self.typing.ask(effect, answer.utterance)
                self._errands.note_if_new("warm_up")
            case Compose():
                self.typing.compose(effect)
            case Listen() | Play():
                self._after_speech = effect
                self._errands.note_if_new("warm_up")

    def _look_ahead(self) -> None:
        board, thread, post = self._session.state.place[:3]
        if not (card := self._view.board(board)):
            return
        at = self._view.position(board, thread) if thread is not None else 0
        self._errands.note_if_new("near", board, self._view.order(board)[at : at + _NEAR_THREADS])
        if self._session.state.settings.sync.minutes:
            self._errands.note_if_new("watch", board)
        before, self._inside = self._inside, (board, thread) if post is not None else None
        if card.platform and self._inside not in (None, before):
            self._errands.note("refresh", board, thread)

    def _take(self, report: Message) -> None:
        match report:
            case ["notice", sentence]:
                self._notify(sentence)
            case ["changed", board, thread]:
                self._view.note_change(board, thread)
                self._errands.note("changed")
            case ["arrived", posts]:
                self._note(partial(sites.note_arrivals, posts=posts))
            case ["lapsed", site]:
                self._note(partial(sites.note_lapse, site=SiteCard(*site)))

    def _note(self, action: Action) -> None:
        answer = self._session.perform(action)
        for notice in answer.notices:
            self._notify(notice)
        self._mouth.sound(None if self._is_answering else answer.tone)

    def _notify(self, notice: str) -> None:
        self._mouth.notices.append(notice)
        # Her screen reader may be in the middle of a post, so that notice follows her next answer.
        is_reading = self._session.state.place.post is not None and not self._mouth.has_voice
        is_awaited = self._errands.seconds_waited is not None
        if not self._is_answering and (is_awaited or not is_reading):
            self._when_idle()

    def _on_quiet(self) -> None:
        if not self._mouth.has_voice:
            self._session.state = self._session.state._replace(has_voice=False)
        was_answering, self._is_answering = self._is_answering, False
        if was_answering:
            # Speech that failed was not heard.
            self._session.note_how_far(None if self._mouth.has_voice else 0)
        self._is_stalling = False
        if self._held_back:
            self._go_on()
        elif was_answering and self._mouth.has_voice and self._session.state.flowing:
            self._perform(reading.flow_on)
        else:
            self._when_idle()

    def _when_idle(self) -> None:
        if self.typing.is_open or self._mouth.is_speaking or self._microphone.is_awaited:
            return
        effect, self._after_speech = self._after_speech, None
        if isinstance(effect, Listen):
            self._microphone.listen(effect)
            return
        if isinstance(effect, Play):
            self._mouth.tones.play_curve(effect.curve)
        if self._mouth.notices:
            self._mouth.say(Utterance.of(*self._mouth.notices))
            self._mouth.notices.clear()
        if self._mouth.is_speaking or self._errands.seconds_waited is not None:
            return
        state = self._session.state
        if self._leaving_with is not None or not (
            state.place.board or state.question or state.listed
        ):
            self.quit()
        else:
            self._microphone.stand_by()

    def _say(self, sentence: str) -> None:
        self._mouth.say(Utterance.of(sentence))
        self._when_idle()

    def _on_progress(self, sentence: str, advice: str = "") -> None:
        if not self._mouth.is_speaking:
            self._mouth.say(Utterance.of(sentence + advice))
            self._is_stalling = True

    def _press_while_waiting(self, key: str, waited: float) -> None:
        # What has been sent cannot be called back, so she hears how it ends.
        may_cancel = self._errands.job != "send"
        # In a burst of keys, or inside typed words, Backspace and x keep their usual meaning.
        is_in_burst = self._typed_ahead and (waited < UNNOTICED_SECONDS or ":" in self._typed_ahead)
        is_typed_ahead = is_in_burst and waited < _TYPE_AHEAD_SECONDS
        if key in ("Backspace", "x") and may_cancel and not is_typed_ahead:
            self._cancel_wait()
            if key == "x" and self._leaving_with is None:
                self.press(key)
            return
        if waited < _TYPE_AHEAD_SECONDS:
            self._typed_ahead.append(key)
        # Typed words are many keys, and must not each be answered.
        if waited >= UNNOTICED_SECONDS and self._loop.time() >= self._next_reminder:
            self._next_reminder = self._loop.time() + _SECONDS_BETWEEN_REMINDERS
            self._on_progress(self._errands.progress, " Backspace cancels." * may_cancel)

    def _cancel_wait(self) -> None:
        self._errands.cancel()
        self._session.abandon()
        self._typed_ahead.clear()
        if not self._session.state.place.board:
            self._leaving_with = 0
        self._say("Cancelled." + " Goodbye." * (self._leaving_with == 0))

    def _on_analysed(self, action: Action, _: None, trouble: Trouble | None) -> None:
        if trouble:
            self._session.abandon()
            action = as_command(lambda turn: turn.fail(trouble.sentence))
        self._end_wait(action, trouble)

    def _on_done(self, errand: Errand, value: object, trouble: Trouble | None) -> None:
        self._end_wait(after_errand(errand, value, trouble), trouble)

    def _end_wait(self, action: Action, trouble: Trouble | None) -> None:
        if trouble:
            self._typed_ahead.clear()
        self._held_back = action
        if self._is_stalling or not self._mouth.is_speaking:
            self._go_on()

    def _go_on(self) -> None:
        action, self._held_back, self._is_stalling = self._held_back, None, False
        if action:
            self._perform(action)
        while self._typed_ahead and self._errands.seconds_waited is None:
            self.press(self._typed_ahead.popleft())

    def _fail(self, problem: str) -> None:
        self._silence()
        self._leaving_with = 1
        self._mouth.say(Utterance.of(problem), file=sys.stderr)
        self._when_idle()

    def _on_fault(self, _loop: object, context: dict[str, Any]) -> None:
        error = context.get("exception") or RuntimeError(context["message"])
        self._is_answering = False
        self.typing.close()
        if isinstance(error, OSError) or self._leaving_with is not None:
            self.quit()  # The terminal has gone.
        elif self._session.state.place.board:
            self._mouth.say(Utterance.of(explain(error)))
        else:
            self._fail(explain(error))

    def _post(self, function: Callable[..., object], *args: object) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(function, *args)
