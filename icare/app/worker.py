"""The process that reads sources and analyses threads, so that no key waits behind them."""

from __future__ import annotations

import os
import sys
import threading
from collections import deque
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING

from icare.app.adding import Source, store_source
from icare.app.home import explain
from icare.app.percentage import Percentage
from icare.child_process import Message, Parent
from icare.library.boards import Boards
from icare.library.marks import Marks
from icare.settings import Settings, settings_from

if TYPE_CHECKING:
    from icare.app.outliner import Outliner


class _OvertakenError(Exception):
    """She is waiting for something other than the thread in hand."""


class Worker:
    """Does what she waits for first, then the threads near her, then the board, newest first."""

    def __init__(self, parent: Parent, folder: Path, settings: Settings) -> None:
        self._parent, self._settings = parent, settings
        self._boards, self._marks = Boards(folder), Marks(folder)
        self._orders: SimpleQueue[Message] = SimpleQueue()
        self._board = ""
        self._to_do: deque[str] = deque()
        self._awaited: Message = []
        self._percentage = Percentage(self._progress)

    def take_orders(self) -> None:
        for order in self._parent.orders():
            if order[0] in ("add", "outline"):
                self._awaited, self._percentage = order, Percentage(self._progress)
            self._orders.put(order)
        os._exit(0)

    def work(self) -> None:
        while True:
            if self._to_do and self._orders.empty():
                self._attempt(partial(self._outline, self._board, self._to_do[0]))
                if self._orders.empty():
                    self._to_do.popleft()
                continue
            match order := self._orders.get():
                case ["near", board, thread]:
                    self._attempt(partial(self._plan, board, thread))
                case ["settings", values]:
                    # She may be only trying them, so the rest of the board is left as it is.
                    self._outliner.settings = settings_from(values)
                    self._to_do.clear()
                case ["model"]:
                    board, self._board = self._board, ""
                    self._attempt(partial(self._plan, board, None))
                case ["add", key, location]:
                    source = Source(key, location)
                    job = partial(store_source, source, self._boards, self._settings, self._tell)
                    self._answer(order, job)
                    self._board = ""
                    self._to_do.clear()
                case ["outline", board, thread]:
                    self._answer(order, partial(self._outline, board, thread))

    @cached_property
    def _outliner(self) -> Outliner:
        from icare.app.language_model import LanguageModel
        from icare.app.outliner import Outliner

        model = LanguageModel(self._settings, self._tell, lambda: self._orders.put(["model"]))
        return Outliner(self._boards, self._marks, self._settings, model)

    def _plan(self, board: str, thread: str | None) -> None:
        if board != self._board:
            self._board, self._to_do = board, deque(self._outliner.unfinished(board))
        here = self._boards.thread_card(board, thread)
        position = here.position if here else 0
        nearby = (self._boards.thread_card_at(board, position + by) for by in (2, 1, 0))
        self._to_do.extendleft(card.id for card in nearby if card)

    def _outline(self, board: str, thread: str) -> None:
        def progress(done: int, total: int) -> None:
            if self._awaited == ["outline", board, thread]:
                self._percentage(done, total)
            elif self._awaited:
                raise _OvertakenError

        self._outliner.ensure(board, thread, progress)

    def _answer(self, order: Message, job: Callable[[], None]) -> None:
        problem = self._attempt(job)
        if self._awaited is order:
            self._awaited = []
            self._parent.report("done", order, problem)

    def _attempt(self, job: Callable[[], None]) -> str:
        """Return what went wrong. One bad thread must not stop the others."""
        try:
            job()
        except _OvertakenError:
            pass
        except Exception as error:
            return explain(error)
        return ""

    def _tell(self, sentence: str) -> None:
        self._parent.report("notice", sentence)

    def _progress(self, sentence: str) -> None:
        self._parent.report("progress", sentence)


def main() -> None:
    parent = Parent()
    if sys.platform != "win32":
        os.nice(5)
    [values] = next(parent.orders())
    worker = Worker(parent, Path(sys.argv[1]), settings_from(values))
    threading.Thread(target=worker.take_orders, daemon=True).start()
    worker.work()


if __name__ == "__main__":
    main()
