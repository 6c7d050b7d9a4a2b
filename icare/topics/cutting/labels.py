"""Labels each post of a thread, by the method that the settings name."""

from __future__ import annotations

from collections.abc import Callable

from icare.settings import Settings
from icare.topics.cutting.messages import ThreadBlocks
from icare.topics.cutting.paper import paper_labeller
from icare.topics.meaning.meanings import Embeds
from icare.topics.tree import Label
from scrapers.model import Thread

Labeller = Callable[[Settings], dict[str, Label]]
"""Labels one thread again under other thresholds, cheaply. The method must stay the same."""


def labeller(
    thread: Thread,
    blocks: ThreadBlocks,
    settings: Settings,
    embedder: Embeds | None,
    progress: Callable[[int], None] | None = None,
) -> Labeller:
    """``progress`` is told how many posts are done, while they are being embedded."""
    if len(thread.posts) == 1:
        return lambda _: {thread.posts[0].id: "opening"}
    if settings.topics.method == "paper":
        by_paper = paper_labeller(thread, blocks, settings.paper)
        return lambda chosen: by_paper(chosen.paper)
    # Imported late, so that the paper's method never waits for numpy.
    from icare.topics.cutting.learned import learned_labeller

    label = learned_labeller(thread, blocks, embedder, progress)
    return lambda chosen: label(chosen.learned)
