"""Embeddings of a thread's posts, each worked out once however many parts of iCare ask."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Protocol

from icare.text.blocks import Block
from icare.text.own import prose_text
from scrapers.model import Post, Thread

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Embeds(Protocol):
    @property
    def name(self) -> str:
        """The model's. Vectors from two models cannot be compared."""

    def embed(
        self, texts: Sequence[str], progress: Callable[[int], None] | None = None
    ) -> NDArray[np.float32]:
        """Return a unit vector for each text, or zeros for a blank one."""


def text_to_embed(thread: Thread, post: Post, blocks: Sequence[Block]) -> str:
    prose = prose_text(blocks)
    return f"{thread.title}\n\n{prose}" if post.parent is None else prose


class Remembering:
    """Embeds each text once. ``known`` can be filled beforehand, and stored afterwards."""

    def __init__(self, embedder: Embeds) -> None:
        self._embedder = embedder
        self.name = embedder.name
        self.known: dict[str, NDArray[np.float32]] = {}

    def embed(
        self, texts: Sequence[str], progress: Callable[[int], None] | None = None
    ) -> NDArray[np.float32]:
        import numpy as np

        if not texts or any(text not in self.known for text in texts):
            # Known texts are blanked rather than left out, so that progress counts them.
            wanted = ["" if text in self.known else text for text in texts]
            vectors = self._embedder.embed(wanted, progress)
            if not texts:
                return vectors
            self.known = dict(zip(texts, vectors, strict=True)) | self.known
        return np.stack([self.known[text] for text in texts])
