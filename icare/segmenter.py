"""The segmenter for use from Python. It prints nothing, and stores nothing but the model."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

from icare.app.adding import limits_of
from icare.app.analysing.language_model import LanguageModel
from icare.app.percentage import Percentage
from icare.settings import Settings, load_settings
from icare.topics.analysis import Analysis, analyse
from icare.topics.meaning.meanings import Embeds
from scrapers.model import Thread
from scrapers.sources import read_board
from scrapers.trees import one_tree


def _say_nothing(_sentence: str) -> None:
    pass


def segment(
    source: str | os.PathLike[str] | Thread | Iterable[Thread],
    settings: Settings | None = None,
    tell: Callable[[str], None] = _say_nothing,
) -> Iterator[Analysis]:
    """Yield the topics of each thread of a file, a folder or an address, or of threads in memory.

    ``tell`` is given the notices and the progress that the command would print.
    """
    settings = settings or load_settings()
    if isinstance(source, str | os.PathLike):
        threads = read_board(os.fspath(source), limits_of(settings), tell).threads
    else:
        given = [source] if isinstance(source, Thread) else source
        threads = (replace(each, posts=one_tree(each.posts)) for each in given if each.posts)
    return map(Segmenter(settings, tell).analyse, threads)


class Segmenter:
    """It loads the language model once, for the first thread that has replies."""

    def __init__(
        self, settings: Settings, tell: Callable[[str], None] = _say_nothing, may_fetch: bool = True
    ) -> None:
        self._settings, self._tell, self._may_fetch = settings, tell, may_fetch
        self._model = LanguageModel(settings, tell)

    def model(self) -> Embeds | None:
        return self._model.embedder(may_fetch=self._may_fetch)

    def analyse(self, thread: Thread) -> Analysis:
        size = len(thread.posts)
        progress = partial(Percentage(self._tell), total=size)
        return analyse(thread, self._settings, self.model() if size > 1 else None, progress)
