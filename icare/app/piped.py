"""The navigator without a terminal: a command a line in, what it would say out."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable
from functools import cache
from itertools import takewhile

from icare.app.home import Home
from icare.app.jobs import Desk, desk_for, open_desk
from icare.app.session import Session, after_errand, continuation
from icare.library.database import LibraryError
from icare.library.view import View
from icare.navigator.effects import Ask, Compose, Effect, Errand, Listen, Trouble
from icare.navigator.requests import action_for_words
from icare.navigator.state import State
from icare.navigator.turn import Action, as_command, just_say
from icare.text.controls import without_controls


def run_piped(home: Home, first: Callable[[], Action], tell: Callable[[str], None]) -> int:
    """Return the exit status."""
    home.mend(tell)
    if not home.folder_was_named:
        home.visit_only()
    script = _Script(home, tell)
    script.answer(as_command(first()))
    while not script.session.state.ended and (typed := sys.stdin.readline()):
        if typed.strip():
            script.answer(action_for_words(typed))
    if failure := script.session.state.failure:
        tell(failure)
    return int(bool(failure))


class _Script:
    def __init__(self, home: Home, tell: Callable[[str], None]) -> None:
        self._home, self._tell = home, tell
        self._desk: Callable[[str], Desk] = cache(lambda name: open_desk(name, home, self._report))
        self._view = View(home.boards, home.marks, home.settings, self._analyse)
        self.session = Session(State(home.settings, has_keys=False), self._view, home, tell)

    def answer(self, action: Action | None) -> None:
        while action:
            answer = self.session.perform(action)
            for line in self.session.lines_to_print(answer, math.inf):
                print(without_controls(line))
            sys.stdout.flush()
            for notice in answer.notices:
                self._tell(notice)
            action = self._carry_out(answer.effect)

    def _carry_out(self, effect: Effect | None) -> Action | None:
        match effect:
            case Errand(["send", *_]) if not self._home.folder_was_named:
                # With no record of the attempt on disk, a second run could post it twice.
                return after_errand(effect, None, Trouble("A script sends only with --data."))
            case Errand(order):
                self._home.settings = self.session.state.settings
                return after_errand(effect, *self._desk(desk_for(order[0])).attempt(order))
            case Ask(_, then):
                line = sys.stdin.readline().strip()
                return continuation(then, line) if line else just_say("Cancelled.")
            case Compose(draft, then):
                lines = takewhile(lambda line: line.strip() != ".", iter(sys.stdin.readline, ""))
                text = "".join(lines).strip("\n") or draft.text
                return continuation(then, draft._replace(text=text))
            case Listen():
                return just_say("A script has no microphone; icare listen takes a recording.")
        return None

    def _analyse(self, board: str, thread: str) -> None:
        card = self._home.boards.outline_card(board, thread, self._view.recipe(board, thread))
        if card is None or card.provisional:
            self._home.settings = self.session.state.settings
            if trouble := self._desk("analyst").attempt(["outline", board, thread])[1]:
                raise LibraryError(trouble.sentence)

    def _report(self, kind: str, *values: str) -> None:
        if kind == "changed":
            self._view.note_change(*values)
        elif kind in ("notice", "progress", "trouble"):
            self._tell(values[0])
