"""The library as the navigator sees it, for reading only."""

from __future__ import annotations

from collections.abc import Callable

from icare.library.boards import Boards
from icare.library.marks import Marks
from icare.library.recipe import outline_recipe
from icare.library.records import BoardCard, Outline, ThreadCard
from icare.settings import Settings


class NotAnalysedError(Exception):
    """The command can be given again once this thread has an outline."""

    def __init__(self, board: str, thread: str) -> None:
        self.board, self.thread = board, thread


class View:
    def __init__(
        self,
        boards: Boards,
        marks: Marks,
        settings: Settings,
        analyse: Callable[[str, str], object] | None = None,
    ) -> None:
        """With ``analyse``, a missing outline is made on the spot, however long that takes."""
        self.boards = boards.cards
        self.board = boards.card
        self.thread = boards.thread_card
        self.thread_at = boards.thread_card_at
        self.last_place = marks.last_place
        self.last_thread = marks.last_thread
        self.place_inside = marks.place_inside
        self.heard = marks.heard
        self.corrections = marks.corrections
        self._boards, self._marks = boards, marks
        self._settings = settings
        self._analyse = analyse or (lambda board, thread: None)
        self._open: dict[tuple[str, str], Outline] = {}

    def outline(self, board: str, thread: str) -> Outline:
        """Return the outline. It is held while she stays, so topics never shift under her."""
        if (board, thread) not in self._open:
            self._analyse(board, thread)
            stored = self._boards.outline(board, thread, self.recipe(board, thread))
            if stored is None:
                raise NotAnalysedError(board, thread)
            self._open = {(board, thread): Outline(stored)}
        return self._open[board, thread]

    def recipe(self, board: str, thread: str) -> str:
        return outline_recipe(self._settings, self._marks.corrections(board, thread))

    def forget(self, settings: Settings | None = None) -> None:
        """Let go of the outline in hand, since its posts, corrections or settings have changed."""
        self._open, self._settings = {}, settings or self._settings

    def topic_count(self, board: str, thread: str) -> int | None:
        if (board, thread) in self._open:
            return len(self._open[board, thread].topics)
        self._analyse(board, thread)
        card = self._boards.outline_card(board, thread, self.recipe(board, thread))
        return card.topics if card else None

    def unheard_in_thread(self, board: str, thread: ThreadCard) -> int:
        return thread.posts - self._count_heard(board, thread.id)

    def unheard_on_board(self, board: BoardCard) -> int:
        begun = self._marks.begun_threads(board.key)
        return board.posts - sum(self._count_heard(board.key, thread) for thread in begun)

    def _count_heard(self, board: str, thread: str) -> int:
        heard = self.heard(board, thread)
        return len(heard & self._boards.post_ids(board, thread)) if heard else 0
