"""Labels each post of a thread, by the method that the settings name."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from icare.settings import Settings
from icare.topics.messages import ThreadBlocks
from icare.topics.paper import label_by_paper
from icare.topics.tree import Label
from scrapers.model import Thread

if TYPE_CHECKING:
    from icare.topics.embeddings import Embedder


def label_posts(
    thread: Thread,
    blocks: ThreadBlocks,
    settings: Settings,
    embedder: Embedder | None,
    progress: Callable[[int], None] | None = None,
) -> dict[str, Label]:
    """``progress`` is told how many posts are done, while they are being embedded."""
    if len(thread.posts) == 1:
        return {thread.posts[0].id: "opening"}
    if settings.topics.method == "paper":
        return label_by_paper(thread, blocks, settings.paper)
    # Imported late, so that the paper's method never waits for numpy.
    from icare.topics.learned import label_by_learning

    return label_by_learning(thread, blocks, settings.learned, embedder, progress)
