"""What each entry is about, as numbers: TF-IDF weights, and embeddings where there is a model."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from icare.topics.language.keywords import keywords
from icare.topics.meaning.meanings import Embeds

Floats = NDArray[np.float64]
Matrix = Any
"""Rows of a numpy array or of a sparse one."""

_KEYWORDS_SHARE = 0.35
# The model reads about this many words of a text, so a longer one is read in passages.
_PASSAGE_WORDS = 70
_MOST_PASSAGES = 6
_TEXTS_AT_A_TIME = 1000


class Vectors(NamedTuple):
    """One row an entry. The parts stand side by side, and are never joined, to stay sparse."""

    parts: Sequence[Matrix]

    @property
    def size(self) -> int:
        return int(self.parts[0].shape[0])

    def rows(self, which: slice | NDArray[np.intp]) -> Vectors:
        return Vectors([part[which] for part in self.parts])

    def similarities(self, other: Vectors) -> Floats:
        total = np.zeros((self.size, other.size))
        for mine, theirs in zip(self.parts, other.parts, strict=True):
            product = mine @ theirs.T
            total += product.toarray() if sparse.issparse(product) else product
        return total

    def dots(self, other: Vectors) -> Floats:
        """Row by row."""
        pairs = zip(self.parts, other.parts, strict=True)
        each: Floats = np.array([(mine * theirs).sum(axis=1) for mine, theirs in pairs], np.float64)
        total: Floats = each.sum(axis=0)
        return total

    def sums(self, edges: Sequence[int], weights: Floats | None = None) -> Vectors:
        """Add up the rows from each edge to the next."""
        return Vectors([summed(part, edges, weights) for part in self.parts])

    def unit(self) -> Vectors:
        scale = sparse.diags_array(1 / np.maximum(np.sqrt(self.dots(self)), 1e-9), dtype=np.float32)
        return Vectors([scale @ part for part in self.parts])


def summed(rows: Matrix, edges: Sequence[int], weights: Floats | None = None) -> Matrix:
    count = rows.shape[0]
    values = np.ones(count, np.float32) if weights is None else weights.astype(np.float32)
    return sparse.csr_array((values, np.arange(count), edges), (len(edges) - 1, count)) @ rows


def count_keywords(texts: Iterable[str]) -> tuple[Matrix, dict[str, int]]:
    """Return how often each text has each keyword, and each keyword's column."""
    column_of: dict[str, int] = {}
    columns, counts, edges = array("i"), array("f"), [0]
    for text in texts:
        found = Counter(keywords(text))
        columns.extend(column_of.setdefault(word, len(column_of)) for word in found)
        counts.extend(found.values())
        edges.append(len(columns))
    shape = len(edges) - 1, max(len(column_of), 1)
    return sparse.csr_array((np.array(counts), np.array(columns), edges), shape), column_of


def tf_idf(counts: Matrix, dimensions: int = 0) -> Vectors:
    """With ``dimensions``, reduced to that many by singular value decomposition."""
    weights = counts.copy()
    texts_with = np.bincount(counts.indices, minlength=counts.shape[1])
    rarity = 1 + np.log((1 + counts.shape[0]) / (1 + texts_with))
    weights.data = ((1 + np.log(counts.data)) * rarity[counts.indices]).astype(np.float32)
    whole = Vectors([weights]).unit()
    if not 0 < dimensions < min(counts.shape):
        return whole
    from sklearn.utils.extmath import randomized_svd

    _, _, axes = randomized_svd(whole.parts[0], dimensions, random_state=0)
    return Vectors([whole.parts[0] @ axes.T]).unit()


def blended(by_keywords: Vectors, meanings: Matrix | None) -> Vectors:
    if meanings is None:
        return by_keywords
    [words], [senses] = by_keywords.parts, Vectors([meanings]).unit().parts
    return Vectors([words * _KEYWORDS_SHARE**0.5, senses * (1 - _KEYWORDS_SHARE) ** 0.5])


def embed(
    texts: Sequence[str], embedder: Embeds, progress: Callable[[int, int], None], *, whole: bool
) -> Matrix:
    """``whole`` reads on past each text's start, which is all that the library has embedded."""
    batches = []
    for start in range(0, len(texts), _TEXTS_AT_A_TIME):
        batch = texts[start : start + _TEXTS_AT_A_TIME]
        passages = [_passages(text) if whole else [text] for text in batch]
        edges = [0, *accumulate(map(len, passages))]

        def tell(done: int, before: int = start, share: float = len(batch) / edges[-1]) -> None:
            progress(before + int(done * share), len(texts))

        flat = [passage for several in passages for passage in several]
        batches.append(summed(embedder.embed(flat, tell), edges))
    return np.concatenate(batches)


def _passages(text: str) -> list[str]:
    words = text.split()
    count = max(1, -(-len(words) // _PASSAGE_WORDS))
    taken = min(count, _MOST_PASSAGES)
    chosen = (count * step // taken for step in range(taken))
    return [
        " ".join(words[len(words) * at // count : len(words) * (at + 1) // count]) for at in chosen
    ]
