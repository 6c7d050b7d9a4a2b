"""Embeddings of a thread's posts, each worked out once however many parts of iCare ask."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Protocol

from icare.text.blocks import Block
from icare.text.own import prose_text
from scrapers.model import Post, Thread

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_KEY_BYTES = 12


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
    """Embeds each text once, and can hand on what it has learned to a later run."""

    def __init__(self, embedder: Embeds, packed: tuple[bytes, bytes] | None = None) -> None:
        import numpy as np

        self._embedder = embedder
        self.name = embedder.name
        self._known: dict[bytes, NDArray[np.float32]] = {}
        self._used: dict[bytes, NDArray[np.float32]] = {}
        self.has_learned = False
        if packed and packed[0]:
            keys = [packed[0][at : at + _KEY_BYTES] for at in range(0, len(packed[0]), _KEY_BYTES)]
            vectors = np.frombuffer(packed[1], np.float32).reshape(len(keys), -1)
            self._known = dict(zip(keys, vectors, strict=True))

    def embed(
        self, texts: Sequence[str], progress: Callable[[int], None] | None = None
    ) -> NDArray[np.float32]:
        import numpy as np

        if not texts:
            return self._embedder.embed(texts)
        keys = list(map(_key, texts))
        if not all(key in self._known for key in keys):
            # Known texts are blanked rather than left out, so that progress counts them.
            wanted = ["" if k in self._known else text for k, text in zip(keys, texts, strict=True)]
            for key, vector in zip(keys, self._embedder.embed(wanted, progress), strict=True):
                self._known.setdefault(key, vector)
            self.has_learned = True
        self._used |= {key: self._known[key] for key in keys}
        return np.stack([self._known[key] for key in keys])

    def packed(self) -> tuple[bytes, bytes]:
        """The keys and vectors of the texts that were asked for."""
        return b"".join(self._used), b"".join(vector.tobytes() for vector in self._used.values())


def _key(text: str) -> bytes:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=_KEY_BYTES).digest()
