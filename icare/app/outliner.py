"""Analyses a stored thread, and stores all that the navigator needs to walk it."""

from __future__ import annotations

from collections.abc import Callable

from icare.app.adding import DEMO
from icare.app.language_model import LanguageModel
from icare.library.boards import Boards, OutlineCard
from icare.library.recipe import outline_recipe
from icare.library.records import Outline, PostCard
from icare.settings import Settings
from icare.text.controls import one_line
from icare.text.reading import passages
from icare.topics.analysis import Analysis, analyse


class Outliner:
    def __init__(self, boards: Boards, settings: Settings, model: LanguageModel) -> None:
        self._boards, self._settings, self._model = boards, settings, model
        self._recipe = outline_recipe(settings)

    def unfinished(self, board: str) -> dict[str, int]:
        return self._boards.unfinished(board, self._recipe)

    def ensure(self, board: str, thread_id: str, progress: Callable[[int, int], None]) -> None:
        """``progress`` is told the posts done and the posts in all."""
        card = self._boards.outline_card(board, thread_id, self._recipe)
        if card and not card.provisional:
            return
        thread = self._boards.thread(board, thread_id)
        if thread is None:
            return
        has_replies = len(thread.posts) > 1
        embedder = None
        if has_replies:
            embedder = self._model.embedder(may_fetch=board != DEMO, quietly=card is not None)
        if card and embedder is None:
            return
        analysis = analyse(
            thread, self._settings, embedder, lambda done: progress(done, len(thread.posts))
        )
        is_provisional = has_replies and self._model.is_wanted and embedder is None
        card = OutlineCard(len(analysis.topics), is_provisional)
        self._boards.store_outline(board, thread, self._recipe, card, self._packed(analysis))

    def _packed(self, analysis: Analysis) -> str:
        thread, code_lines = analysis.thread, self._settings.reading.code_lines
        cards = (
            PostCard(
                post.id,
                post.parent,
                thread.flat,
                one_line(post.author or ""),
                analysis.speakers[post.author],
                post.created,
                sorted(post.flags),
            )
            for post in thread.posts
        )
        said = {p.id: passages(p, analysis.blocks[p.id], code_lines) for p in thread.posts}
        return Outline.to_store(analysis.topics, cards, said)
