"""Sentence embeddings, from the English model or the multilingual one."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from icare.model_files import ModelError as ModelError
from icare.model_files import open_network
from icare.topics.meaning.model_files import MODELS

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

DIMENSIONS = 384
MAX_TOKENS = 96
MAX_CHARACTERS = 12 * MAX_TOKENS
MAX_THREADS = 4


class Embedder(ABC):
    name: str
    _ignores_case: bool

    def embed(
        self, texts: Sequence[str], progress: Callable[[int], None] | None = None
    ) -> NDArray[np.float32]:
        """Return a unit vector for each text, or zeros for a blank one."""
        from concurrent.futures import ThreadPoolExecutor

        import numpy as np

        # Texts that differ only in what the model ignores are embedded once.
        starts = [" ".join(text.lstrip()[:MAX_CHARACTERS].split()) for text in texts]
        if self._ignores_case:
            starts = [start.lower() for start in starts]
        vectors = np.zeros((len(texts), DIMENSIONS), np.float32)
        first_rows: dict[str, int] = {}
        pool = ThreadPoolExecutor(min(MAX_THREADS, os.cpu_count() or 1))
        try:
            results = pool.map(self._embed_one, dict.fromkeys(filter(None, starts)))
            for row, start in enumerate(starts):
                if start:
                    first = first_rows.setdefault(start, row)
                    vectors[row] = next(results) if first == row else vectors[first]
                if progress:
                    progress(row + 1)
        finally:
            pool.shutdown(cancel_futures=True)
        return vectors

    def _embed_one(self, text: str) -> NDArray[np.float32]:
        """One text a call, because the int8 model's output depends on its batch mates."""
        import numpy as np

        text = text.encode(errors="replace").decode()  # The tokenizers refuse a lone surrogate.
        mean: NDArray[np.float32] = self._token_vectors(text).mean(axis=0)
        return mean / np.linalg.norm(mean)

    @abstractmethod
    def _token_vectors(self, text: str) -> NDArray[np.float32]: ...


class _English(Embedder):
    name, _ignores_case = "english", True

    def __init__(self, vocabulary: Path, network: Path) -> None:
        from tokenizers import Tokenizer, Truncation

        self._session = open_network(network)
        self._tokenizer = Tokenizer.from_file(str(vocabulary)).compile()
        self._truncation = Truncation(MAX_TOKENS)

    def _token_vectors(self, text: str) -> NDArray[np.float32]:
        import numpy as np

        tokens = self._tokenizer.encode(text, padding=None, truncation=self._truncation)
        ids = np.array([tokens.ids], np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        vectors: NDArray[np.float32] = self._session.run(None, inputs)[0][0]
        return vectors


class _Multilingual(Embedder):
    name, _ignores_case = "multilingual", False
    _START, _END, _UNKNOWN = 0, 2, 3

    def __init__(self, vocabulary: Path, network: Path) -> None:
        from sentencepiece import SentencePieceProcessor

        from icare.topics.meaning.bert import Bert

        self._pieces = SentencePieceProcessor(model_proto=vocabulary.read_bytes())
        self._bert = Bert(network)

    def _token_vectors(self, text: str) -> NDArray[np.float32]:
        # The network numbers the pieces from one higher, as XLM-RoBERTa does.
        pieces = self._pieces.encode(text)[: MAX_TOKENS - 2]
        tokens = [piece + 1 if piece else self._UNKNOWN for piece in pieces]
        return self._bert.encode([self._START, *tokens, self._END])


def load_embedder(model: str = "english") -> Embedder | None:
    """Load from the cache alone; None when the model is absent, half-fetched or damaged."""
    from threadpoolctl import threadpool_limits

    if (paths := MODELS[model].intact_paths()) is None:
        return None
    embedder = (_English if model == "english" else _Multilingual)(*paths)
    # Each core already has a text of its own, and numpy's idle threads would spin on it.
    threadpool_limits(1, "blas")
    return embedder


def fetch_model(model: str = "english") -> None:
    MODELS[model].fetch()
