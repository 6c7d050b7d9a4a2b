"""Outlines the threads of a large board on every core, ahead of their indexing."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

from icare.app.analysing.language_model import LanguageModel
from icare.app.analysing.outliner import Outliner
from icare.app.analysing.spreading import SharedWork
from icare.library.boards import Boards
from icare.library.marks import Marks
from icare.settings import Settings
from icare.topics.meaning.embeddings import Embedder

ThreadKey = tuple[str, str]
"""Board and thread."""
Progress = Callable[[int, int], None]


def outlined_ahead(
    sizes: Mapping[ThreadKey, int],
    outliner: Outliner,
    model: LanguageModel,
    folder: Path,
    progress: Progress,
) -> Iterator[ThreadKey]:
    """Yield the threads in order, since ties in a search fall in the order of indexing."""
    return SharedWork(
        partial(_outline, outliner, progress),
        sizes.__getitem__,
        partial(model.embedder, may_fetch=True),
        partial(_helpers_work, folder, outliner.settings),
    ).map(sizes)


def _outline(outliner: Outliner, progress: Progress, key: ThreadKey) -> ThreadKey:
    with suppress(Exception):  # Indexing tries again, and deals with the fault.
        outliner.ensure(*key, progress)
    return key


class _NeverFetched(LanguageModel):
    def embedder(self, *, may_fetch: bool, quietly: bool = False) -> Embedder | None:
        return super().embedder(may_fetch=False, quietly=True)


def _helpers_work(folder: Path, settings: Settings) -> Callable[[ThreadKey], ThreadKey]:
    model = _NeverFetched(settings, lambda _sentence: None)
    outliner = Outliner(Boards(folder), Marks(folder), settings, model)
    return partial(_outline, outliner, lambda _done, _total: None)
