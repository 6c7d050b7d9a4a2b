"""Holds the navigator's state, and saves her place and marks as they change."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from icare.library.database import LibraryError
from icare.library.marks import Marks
from icare.library.view import View
from icare.navigator import reading
from icare.navigator.state import Answer, State
from icare.navigator.turn import Action, step


class Session:
    def __init__(self, state: State, view: View, marks: Marks, tell: Callable[[str], None]) -> None:
        self.state = state
        self.view = view
        self._marks = marks
        self._tell = tell
        self._can_save = True

    def perform(self, action: Action) -> Answer:
        return self._accept(step(self.state, action, self.view))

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
        has_moved = answer.state.place != self.state.place
        self.state = answer.state
        if has_moved or answer.heard:
            try:
                self._marks.save(self.state.place, answer.heard)
                self._can_save = True
            except LibraryError as error:
                if self._can_save:
                    self._tell(f"Your place is not being saved. {error}")
                self._can_save = False
        return answer
