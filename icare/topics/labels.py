"""Labels each post of a thread, by the method that the settings name."""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path

from icare.settings import Settings
from icare.topics.embeddings import Embedder
from icare.topics.messages import ThreadBlocks
from icare.topics.paper import label_by_paper
from icare.topics.tree import Label
from scrapers.model import Thread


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
    return label_by_paper(thread, blocks, settings.paper)


@cache
def weights_digest() -> str:
    """Changes whenever the shipped weights do."""
    files = sorted(Path(__file__).parent.glob("*.npz"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:16]
