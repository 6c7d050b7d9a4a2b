"""Holds the navigator's state, and does at once what it asks that takes no time."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from icare.app import desktop
from icare.app.home import Home
from icare.library.database import LibraryError
from icare.library.view import NotAnalysedError, View
from icare.library.writings import Bookmark, Draft, Writings
from icare.navigator.effects import (
    Browse,
    Copy,
    Correct,
    DropBookmark,
    DropDraft,
    Effect,
    Errand,
    Keep,
    Mute,
    Trouble,
)
from icare.navigator.moving import reading
from icare.navigator.state import State
from icare.navigator.turn import Action, Answer, Turn, as_command, just_say, step
from icare.settings import SettingsError
from icare.topics.thresholds import thresholds_of


class WaitError(Exception):
    """The action can be performed once the thread has an outline."""

    def __init__(self, action: Action, board: str, thread: str) -> None:
        self.action, self.board, self.thread = action, board, thread


def continuation(then: Callable[[Turn, Any], None], value: object) -> Action:
    return as_command(lambda turn: then(turn, value))


def after_errand(errand: Errand, value: object, trouble: Trouble | None) -> Action:
    if trouble is None:
        return continuation(errand.then, value)
    return continuation(errand.otherwise or (lambda turn, _: turn.fail(trouble.sentence)), trouble)


class Session:
    def __init__(self, state: State, view: View, home: Home, tell: Callable[[str], None]) -> None:
        self.state = state
        self.view = view
        self._home = home
        self._tell = tell
        self._can_save = True
        self._synced: dict[str, tuple[str, float]] = {}
        self._settled = state.settings
        self._unsettled: dict[str, bool | None] = {}
        """Each post corrected by a command that is still waiting, with its earlier ruling."""

    def perform(self, action: Action) -> Answer:
        self._notice_syncs()
        while True:
            try:
                answer = self._accept(step(self.state, action, self.view))
            except NotAnalysedError as missing:
                raise WaitError(action, missing.board, missing.thread) from None
            try:
                self._carry_out(answer.effect)
            except (LibraryError, SettingsError, desktop.DesktopError) as error:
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

    def _notice_syncs(self) -> None:
        """Another copy of iCare may have made them, and so nothing has been reported."""
        for card in self.view.boards():
            if self._synced.setdefault(card.key, (card.stamp, card.synced)) != (
                card.stamp,
                card.synced,
            ):
                self._synced[card.key] = card.stamp, card.synced
                self.view.note_change(card.key, None)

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
        threads = {mark[:2] for mark in answer.heard}
        for board, thread in threads:
            self.view.news.forget(board, thread if len(threads) == 1 else None)
        return answer

    def _carry_out(self, effect: Effect | None) -> None:
        marks, writings = self._home.marks, Writings(self._home.marks)
        board, thread = self.state.place.board, self.state.place.thread or ""
        match effect:
            case Correct(post, starts_topic):
                self._unsettled.setdefault(post, self.view.corrections(board, thread).get(post))
                marks.correct(board, thread, post, starts_topic)
                self.view.forget()
            case Keep(values):
                self._home.keep_settings(values)
            case Mute(rulings):
                marks.mute(board, thread, rulings)
                self.view.news.forget(board, thread)
            case Bookmark():
                writings.keep_bookmark(effect)
            case DropBookmark(key):
                writings.drop_bookmark(key)
            case Draft():
                writings.keep_draft(effect)
            case DropDraft(key):
                writings.drop_draft(key)
            case Copy(text):
                desktop.copy(text)
            case Browse(address):
                desktop.browse(address)
