"""The navigator without a terminal: a command a line in, what it would say out."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING

from icare.app.adding import Source, needs_reading, store_source, stored_copy_notice
from icare.app.home import Home
from icare.app.percentage import Percentage
from icare.app.session import Session
from icare.library.view import View
from icare.navigator import boards
from icare.navigator.requests import action_for_words
from icare.navigator.state import State
from icare.navigator.turn import Action, as_command
from scrapers.errors import SourceError

if TYPE_CHECKING:
    from icare.app.outliner import Outliner


def run_piped(home: Home, source: Source | None, tell: Callable[[str], None]) -> None:
    state = State(home.settings, has_keys=False)
    if not home.folder_was_named:
        home.visit_only()
    if source and needs_reading(source, home.boards):
        try:
            store_source(source, home.boards, home.settings, tell)
        except SourceError as error:
            if home.boards.card(source.key) is None:
                raise
            tell(stored_copy_notice(str(error)))

    @cache
    def outliner() -> Outliner:
        from icare.app.language_model import LanguageModel
        from icare.app.outliner import Outliner

        return Outliner(home.boards, home.marks, home.settings, LanguageModel(home.settings, tell))

    def analyse(board: str, thread: str) -> None:
        card = home.boards.outline_card(board, thread, view.recipe(board, thread))
        if card is None or card.provisional:
            outliner().settings = session.state.settings
            outliner().ensure(board, thread, Percentage(tell))

    view = View(home.boards, home.marks, home.settings, analyse)
    session = Session(state, view, home, tell)

    def answer(action: Action) -> None:
        for line in session.lines_to_print(session.perform(action), math.inf):
            print(line)
        sys.stdout.flush()

    answer(as_command(partial(boards.begin, board=source.key if source else None)))
    while not session.state.ended and (typed := sys.stdin.readline()):
        if typed.strip():
            answer(action_for_words(typed))
