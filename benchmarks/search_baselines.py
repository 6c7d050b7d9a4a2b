"""Three plain searches to measure iCare's against. They share its parser, stemmer and model."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from math import log

import numpy as np
from numpy.typing import NDArray

from icare.text.own import own_text
from icare.text.parse import parse_thread
from icare.topics.language.keywords import keywords
from icare.topics.meaning.meanings import Embeds, text_to_embed
from scrapers.model import Thread

Scores = NDArray[np.float32]
Rows = NDArray[np.intp]
_K1, _B, _PASSAGE_WORDS = 1.2, 0.75, 40


class Baselines:
    def __init__(self, threads: Sequence[Thread], embedder: Embeds) -> None:
        self._embedder = embedder
        self.posts = [(thread.id, post.id) for thread in threads for post in thread.posts]
        self.texts: list[str] = []
        self._prose: list[str] = []
        for thread in threads:
            blocks = parse_thread(thread)
            for post in thread.posts:
                title = thread.title if post.parent is None else ""
                self.texts.append(f"{title} {own_text(blocks[post.id])}")
                self._prose.append(text_to_embed(thread, post, blocks[post.id]))
        self._threads = np.array([thread for thread, _ in self.posts])

    def search(
        self, method: Callable[[str, Rows], Scores], words: str, thread: str | None
    ) -> list[tuple[str, str]]:
        """Return the first 20 posts."""
        rows = np.flatnonzero(self._threads == thread) if thread else np.arange(len(self.posts))
        order = np.argsort(-method(words, rows), kind="stable")
        return [self.posts[row] for row in rows[order[:20]]]

    def bm25(self, words: str, rows: Rows) -> Scores:
        scores = np.zeros(len(self.posts), np.float32)
        for word in self._postings.keys() & keywords(words):
            having, weights = self._postings[word]
            scores[having] += weights
        return scores[rows]

    def minilm(self, words: str, rows: Rows) -> Scores:
        cosines: Scores = self._vectors @ self._embedder.embed([words])[0]
        return cosines[rows]

    def prototype(self, words: str, rows: Rows) -> Scores:
        """The post's cosine, its best 40-word passage's, and 0.3 of BM25 scaled to its maximum."""
        (starts, vectors), vector = self._passages, self._embedder.embed([words])[0]
        cosines = self._vectors @ vector + np.maximum.reduceat(vectors @ vector, starts)
        bm25 = self.bm25(words, rows)
        scores: Scores = cosines[rows] + 0.3 * bm25 / (bm25.max() or 1)
        return scores

    @cached_property
    def _postings(self) -> dict[str, tuple[Rows, Scores]]:
        counts = [Counter(keywords(text)) for text in self.texts]
        lengths = np.array([count.total() for count in counts])
        damping = _K1 * (1 - _B + _B * lengths / lengths.mean())
        found = defaultdict(list)
        for row, count in enumerate(counts):
            for word, times in count.items():
                found[word].append((row, times))
        postings = {}
        for word, pairs in found.items():
            rows, often = np.array(pairs).T
            rarity = log(1 + (len(counts) - len(rows) + 0.5) / (len(rows) + 0.5))
            postings[word] = rows, rarity * often * (_K1 + 1) / (often + damping[rows])
        return postings

    @cached_property
    def _vectors(self) -> Scores:
        return self._embedder.embed(self._prose)

    @cached_property
    def _passages(self) -> tuple[list[int], Scores]:
        starts: list[int] = []
        passages: list[str] = []
        for words in map(str.split, self._prose):
            starts.append(len(passages))
            every = range(0, len(words) or 1, _PASSAGE_WORDS)
            passages += (" ".join(words[at : at + _PASSAGE_WORDS]) for at in every)
        return starts, self._embedder.embed(passages)
