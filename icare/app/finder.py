"""Brings the index up to date with the library, and searches it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from icare.app.language_model import LanguageModel
from icare.app.outliner import Outliner
from icare.library.boards import Boards
from icare.library.marks import Marks
from icare.library.news import News
from icare.search.queries import Query, Results
from icare.search.searcher import Searcher
from icare.topics.embeddings import Embedder

Progress = Callable[[int, int], None]

_POSTS_WORTH_WAITING_FOR = 100


class Finder:
    def __init__(
        self, boards: Boards, marks: Marks, outliner: Outliner, model: LanguageModel
    ) -> None:
        self._boards, self._marks, self._outliner, self._model = boards, marks, outliner, model
        self._index = outliner.indexer.index
        self._last_checked: object = None
        self.searcher = Searcher(self._index)

    def find(self, query: Query, progress: Progress, *, hurried: bool = False) -> Results:
        """``progress`` is told the posts indexed and the posts to index.

        If ``hurried``, a long backlog is searched by its keywords, and a hit in it may name no
        segment, or one from her earlier settings.
        """
        return self._index.mending(partial(self._find, query, progress, hurried))

    def warm_up(self) -> None:
        """Load the model and run it once, so that her first search waits for neither."""
        if embedder := self._embedder():
            embedder.embed(["ready"])

    def tidy(self) -> None:
        """Erase from the index whatever the library no longer holds."""
        self._index.mending(partial(self._outliner.indexer.tidy, self._outliner.settings))

    def _find(self, query: Query, progress: Progress, hurried: bool) -> Results:
        boards = [card.key for card in self._boards.cards() if query.board in (None, card.key)]
        indexer, settings = self._outliner.indexer, self._outliner.settings
        # Taken first, so that a sync during the catching up is noticed next time.
        checked = indexer.circumstances(settings), query.board, query.thread, hurried
        if checked != self._last_checked:
            indexer.drop_removed_boards()
            self._catch_up(boards, query.thread, progress, hurried)
            self._index.sweep()
            self._last_checked = checked
        news = News(self._boards, self._marks)
        unread = {
            (board, thread, post.id)
            for board in (boards if query.unread else ())
            for thread, of_thread in news.on_board(board).items()
            for post in of_thread.unheard
        }
        return self.searcher.search(query, self._embedder(), unread)

    def _catch_up(
        self, boards: list[str], only: str | None, progress: Progress, hurried: bool
    ) -> None:
        indexer, settings = self._outliner.indexer, self._outliner.settings
        sizes = _of_all(boards, partial(indexer.behind, settings=settings, only=only))
        drafts = hurried and only is None and sum(sizes.values()) > _POSTS_WORTH_WAITING_FOR
        if drafts:
            sizes = _of_all(boards, indexer.unsearchable)
        done, total = 0, sum(sizes.values())

        def advance(done_in_thread: int, _of: int = 0) -> None:
            progress(done + done_in_thread, total)

        for (board, thread), posts in sizes.items():
            if drafts:
                indexer.draft(board, thread, settings)
            else:
                self._outliner.index(board, thread, advance)
            done += posts
            advance(0)

    def _embedder(self) -> Embedder | None:
        return self._model.embedder(may_fetch=False, quietly=True)


def _of_all(
    boards: list[str], sizes: Callable[[str], dict[str, int]]
) -> dict[tuple[str, str], int]:
    return {(board, thread): posts for board in boards for thread, posts in sizes(board).items()}
