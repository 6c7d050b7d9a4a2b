"""Holds the navigator's state, and stores her place, marks, corrections and settings for it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from icare.app.home import Home
from icare.library.database import LibraryError
from icare.library.view import NotAnalysedError, View
from icare.navigator import reading
from icare.navigator.state import Correct, Keep, State
from icare.navigator.turn import Action, Answer, as_command, just_say, step
from icare.settings import SettingsError
from icare.topics.thresholds import thresholds_of


class WaitError(Exception):
    """The action can be performed once the thread has an outline."""

    def __init__(self, action: Action, board: str, thread: str) -> None:
        self.action, self.board, self.thread = action, board, thread


class Session:
    def __init__(self, state: State, view: View, home: Home, tell: Callable[[str], None]) -> None:
        self.state = state
        self.view = view
        self._home = home
        self._tell = tell
        self._can_save = True
        self._settled = state.settings
        self._unsettled: dict[str, bool | None] = {}
        """Each post corrected by a command that is still waiting, with its earlier ruling."""

    def perform(self, action: Action) -> Answer:
        while True:
            try:
                answer = self._accept(step(self.state, action, self.view))
            except NotAnalysedError as missing:
                raise WaitError(action, missing.board, missing.thread) from None
            try:
                self._carry_out(answer.effect)
            except (LibraryError, SettingsError) as error:
                action = just_say(str(error))
                continue
            if answer.then is None:
                self._settled, self._unsettled = self.state.settings, {}
                return answer
            action = as_command(answer.then)

    def abandon(self) -> None:
        """Take back whatever a command changed before it had to wait."""
        if self._unsettled or self.state.settings != self._settled:
            for post, earlier in list(self._unsettled.items()):
                self._carry_out(Correct(post, earlier))
            self.state, self._unsettled = self.state._replace(settings=self._settled), {}
            self.view.forget(self._settled)

    def note_how_far(self, cut_at: int | None) -> None:
        self.perform(partial(reading.note_how_far, cut_at=cut_at))

    def lines_to_print(self, answer: Answer, most_words: float) -> Iterator[str]:
        """Give an answer and what flows from it, pausing after about ``most_words``."""
        words = 0
        while answer.utterance.lines:
            self.note_how_far(None)
            yield from answer.utterance.printed
            words += sum(len(line.split()) for line in answer.utterance.printed)
            if not self.state.flowing:
                return
            answer = step(self.state, reading.flow_on, self.view)
            if words >= most_words and answer.state.flowing:
                yield "Space for more."
                return
            self._accept(answer)

    def _accept(self, answer: Answer) -> Answer:
        before, self.state = self.state, answer.state
        if thresholds_of(before.settings) != thresholds_of(self.state.settings):
            self.view.forget(self.state.settings)
        if self.state.place != before.place or answer.heard:
            try:
                self._home.marks.save(self.state.place, answer.heard)
                self._can_save = True
            except LibraryError as error:
                if self._can_save:
                    self._tell(f"Your place is not being saved. {error}")
                self._can_save = False
        return answer

    def _carry_out(self, effect: Correct | Keep | None) -> None:
        match effect:
            case Correct(post, starts_topic):
                board, thread = self.state.place.board, self.state.place.thread or ""
                self._unsettled.setdefault(post, self.view.corrections(board, thread).get(post))
                self._home.marks.correct(board, thread, post, starts_topic)
                self.view.forget()
            case Keep(values):
                self._home.keep_settings(values)
