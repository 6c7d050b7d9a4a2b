"""Makes the timeline of a stored board or thread, from the embeddings that the library has."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from icare.app.analysing.language_model import LanguageModel
from icare.library.boards import Boards
from icare.library.recipe import embedding_recipe
from icare.library.records import DEMO
from icare.settings import Settings
from icare.timeline.entries import board_stream
from icare.timeline.stretches import Timeline
from icare.topics.meaning.meanings import Remembering
from scrapers.model import Thread


def stored_timeline(
    boards: Boards,
    board: str,
    thread: str | None,
    settings: Settings,
    model: LanguageModel,
    progress: Callable[[int, int], None],
) -> Timeline:
    """``progress`` is told the work done and the work in all: half reading, half embedding."""
    from icare.timeline.telling import make_timeline

    ids = boards.thread_ids(board) if thread is None else [thread]

    def threads() -> Iterator[Thread]:
        for done, each in enumerate(ids):
            progress(done, 2 * len(ids))
            yield from filter(None, [boards.thread(board, each)])

    unit = settings.timeline.unit
    stream = board_stream(board, "", threads(), "post" if thread and unit == "thread" else unit)
    embedder = None
    if settings.timeline.method == "changepoint" and (
        fresh := model.embedder(may_fetch=board != DEMO)
    ):
        recipe = embedding_recipe(fresh.name)
        known = list(filter(None, (boards.embeddings(board, each, recipe) for each in ids)))
        packed = b"".join(keys for keys, _ in known), b"".join(vectors for _, vectors in known)
        embedder = Remembering(fresh, packed)
    return make_timeline(stream, settings, embedder, lambda n, of: progress(of + n, 2 * of))
