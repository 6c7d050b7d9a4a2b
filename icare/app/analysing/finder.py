"""Brings the index up to date with the library, and searches it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from icare.app.analysing.language_model import LanguageModel
from icare.app.analysing.outliner import Outliner
from icare.app.analysing.outlining_ahead import Progress, ThreadKey, outlined_ahead
from icare.app.jobs import OvertakenError
from icare.library.boards import Boards
from icare.library.database import LibraryError
from icare.library.marks import Marks
from icare.library.news import News
from icare.search.queries import Query, Results
from icare.search.searcher import Searcher
from icare.topics.meaning.embeddings import Embedder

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

    def catch_up(self, boards: Sequence[str], progress: Progress) -> list[Exception]:
        """Analyse and index all that these boards lack. Return the fault of each that failed."""
        tally = _Tally(_of_all(boards, self._outliner.unindexed), progress)
        folder = self._boards.database.path.parent
        threads = outlined_ahead(tally.sizes, self._outliner, self._model, folder, tally.within)
        return self._index_each(threads, tally)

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
            self._catch_up_to_search(boards, query.thread, progress, hurried)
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

    def _catch_up_to_search(
        self, boards: list[str], only: str | None, progress: Progress, hurried: bool
    ) -> None:
        indexer, settings = self._outliner.indexer, self._outliner.settings
        sizes = _of_all(boards, partial(indexer.behind, settings=settings, only=only))
        drafts = hurried and only is None and sum(sizes.values()) > _POSTS_WORTH_WAITING_FOR
        if drafts:
            sizes = _of_all(boards, indexer.unsearchable)
        self._index_each(sizes, _Tally(sizes, progress), drafts)

    def _index_each(
        self, threads: Iterable[ThreadKey], tally: _Tally, drafts: bool = False
    ) -> list[Exception]:
        """A thread that cannot be analysed is still found by its words, and stops no other."""
        draft = partial(self._outliner.indexer.draft, settings=self._outliner.settings)
        index = draft if drafts else partial(self._outliner.index, progress=tally.within)
        faults = []
        for key in threads:
            try:
                index(*key)
            except (LibraryError, OvertakenError):
                raise
            except Exception as fault:
                faults.append(fault.with_traceback(None))
                with suppress(Exception):
                    draft(*key)
            tally.finish(key)
        return faults

    def _embedder(self) -> Embedder | None:
        return self._model.embedder(may_fetch=False, quietly=True)


class _Tally:
    """Counts posts over many threads."""

    def __init__(self, sizes: Mapping[ThreadKey, int], progress: Progress) -> None:
        self.sizes, self._progress = sizes, progress
        self._done, self._total = 0, sum(sizes.values())

    def within(self, done_in_thread: int, _of: int = 0) -> None:
        self._progress(self._done + done_in_thread, self._total)

    def finish(self, key: ThreadKey) -> None:
        self._done += self.sizes[key]
        self.within(0)


def _of_all(boards: Sequence[str], sizes: Callable[[str], dict[str, int]]) -> dict[ThreadKey, int]:
    return {(board, thread): posts for board in boards for thread, posts in sizes(board).items()}
