"""Analyses a stored thread, and stores all that is needed to walk it and to search it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from icare.app.analysing.indexer import Indexer
from icare.app.analysing.language_model import LanguageModel
from icare.library.boards import Boards, OutlineCard
from icare.library.marks import Marks
from icare.library.recipe import embedding_recipe, outline_recipe
from icare.library.records import DEMO, Outline, Overview, PostCard
from icare.settings import Settings
from icare.text.controls import one_line
from icare.text.reading import passages
from icare.topics.analysis import Analysis, analyse
from icare.topics.cutting.messages import ThreadBlocks
from icare.topics.meaning.meanings import Remembering
from scrapers.model import Thread


class Outliner:
    def __init__(
        self, boards: Boards, marks: Marks, settings: Settings, model: LanguageModel
    ) -> None:
        self._boards, self._marks, self._model = boards, marks, model
        self.settings = settings
        self.indexer = Indexer(boards, marks, model)
        self._last_parsed: tuple[Thread, ThreadBlocks] | None = None

    def unfinished(self, board: str) -> dict[str, int]:
        """Threads that she has corrected are always listed, and `ensure` passes over them."""
        return self._boards.unfinished(board, outline_recipe(self.settings, {}))

    def ensure(self, board: str, thread_id: str, progress: Callable[[int, int], None]) -> None:
        """``progress`` is told the posts done and the posts in all."""
        settings, corrections = self.settings, self._marks.corrections(board, thread_id)
        recipe = outline_recipe(settings, corrections)
        card = self._boards.outline_card(board, thread_id, recipe)
        if card and not card.provisional:
            return
        thread = self._boards.thread(board, thread_id)
        if thread is None:
            return
        size = len(thread.posts)
        embedder = self._embedder(board, thread_id, quietly=card is not None) if size > 1 else None
        if card and embedder is None:
            return
        analysis = analyse(thread, settings, embedder, lambda n: progress(n, size), corrections)
        is_provisional = size > 1 and self._model.is_wanted and embedder is None
        card = OutlineCard(len(analysis.topics), is_provisional)
        packed = _packed(analysis, settings.reading.code_lines)
        self._boards.store_outline(board, thread, recipe, card, packed)
        self._keep(board, thread_id, embedder)
        self._last_parsed = thread, analysis.blocks

    def unindexed(self, board: str) -> dict[str, int]:
        """Map each thread that `index` has work on to its number of posts, newest first."""
        return self.indexer.index.mending(partial(self.indexer.behind, board, self.settings))

    def index(self, board: str, thread_id: str, progress: Callable[[int, int], None]) -> None:
        """Make the thread searchable, after `ensure`. It returns at once if both are done."""
        self.ensure(board, thread_id, progress)
        self.indexer.index.mending(partial(self._index, board, thread_id))

    def _index(self, board: str, thread_id: str) -> None:
        if not self.indexer.behind(board, self.settings, thread_id):
            return
        if (thread := self._boards.thread(board, thread_id)) is None:
            return
        parsed, self._last_parsed = self._last_parsed, None
        blocks = parsed[1] if parsed and parsed[0] == thread else None
        # A lone post needs no model for its outline, so she has not been told of it yet.
        embedder = self._embedder(board, thread_id, quietly=len(thread.posts) > 1)
        self.indexer.store(board, thread, self.settings, embedder, blocks)
        self._keep(board, thread_id, embedder)

    def _keep(self, board: str, thread: str, embedder: Remembering | None) -> None:
        if embedder and embedder.has_learned:
            model = embedding_recipe(embedder.name)
            self._boards.store_embeddings(board, thread, model, embedder.packed())

    def _embedder(self, board: str, thread: str, *, quietly: bool) -> Remembering | None:
        model = self._model.embedder(may_fetch=board != DEMO, quietly=quietly)
        if model is None:
            return None
        return Remembering(
            model, self._boards.embeddings(board, thread, embedding_recipe(model.name))
        )


def _packed(analysis: Analysis, code_lines: int) -> str:
    thread = analysis.thread
    cards = (
        PostCard(
            post.id,
            analysis.answers.get(post.id, post.parent),
            thread.flat or post.id in analysis.answers,
            one_line(post.author or ""),
            analysis.speakers[post.author],
            post.created,
            [*sorted(post.flags), *["thanks"] * (post.id in analysis.thanks)],
        )
        for post in thread.posts
    )
    said = {post.id: passages(post, analysis.blocks[post.id], code_lines) for post in thread.posts}
    overview = Overview(analysis.summary, analysis.key_posts, analysis.groups)
    return Outline.to_store(overview, analysis.topics, cards, said)
