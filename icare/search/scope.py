"""The posts of a thread, a board or the library, as arrays with one row a post."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from icare.search.index import POSITION_BITS, Index, WordTable
from icare.search.terms import LANGUAGES
from icare.topics.language.languages import Language
from icare.topics.meaning.embeddings import DIMENSIONS

Scores = NDArray[np.float32]
Mask = NDArray[np.bool_]

# One byte a dimension. No part of a unit vector from either model comes near 127 / _SCALE.
_SCALE = 400
_ROWS_AT_ONCE = 4096
_PHRASES_HELD = 500


def packed_vectors(vectors: Scores) -> bytes:
    return np.clip(np.rint(vectors * _SCALE), -127, 127).astype(np.int8).tobytes()


class Scope:
    def __init__(self, index: Index, board: str | None, thread: str | None, model: str) -> None:
        """Vectors from any other than ``model`` are passed over."""
        self._index = index
        # The commonest words are the slowest to look up, and the likeliest to come again.
        self._matches = lru_cache(_PHRASES_HELD)(self._look_up)
        rows = index.measures(board, thread)
        self._threads = {
            row["number"]: (row["board"], row["id"], LANGUAGES[row["language"]]) for row in rows
        }
        self.languages = list(dict.fromkeys(language for *_, language in self._threads.values()))
        self.sizes = np.frombuffer(b"".join(row["sizes"] for row in rows), "<i4")
        """How many keywords each post has."""
        counts = np.array([len(row["sizes"]) // 4 for row in rows], np.int64)
        starts = np.repeat(np.cumsum(counts) - counts, counts)
        numbers = np.repeat(np.array(list(self._threads), np.int64), counts)
        self.keys = (numbers << POSITION_BITS) + np.arange(len(self)) - starts
        positions = np.frombuffer(b"".join(row["entry_points"] for row in rows), "<i4")
        self.entry_points = starts + positions
        """The row of the post that starts each post's segment."""
        is_embedded = [bool(model) and row["model"] == model for row in rows]
        self.has_vector = np.repeat(np.array(is_embedded, bool), counts)
        packed = b"".join(row["vectors"] for row in rows if row["model"] == model)
        self._vectors = np.frombuffer(packed, np.int8).reshape(-1, DIMENSIONS)

    def __len__(self) -> int:
        return len(self.sizes)

    def thread_of(self, row: int) -> tuple[str, str, Language]:
        """Its board, its thread and their language."""
        return self._threads[int(self.keys[row]) >> POSITION_BITS]

    def cosines(self, vector: Scores, context: float) -> Scores:
        """Of each post alone, or with that much of its entry point's vector if that is nearer."""
        alone = self._by_post(lambda rows: self._vectors[rows] @ vector / _SCALE)
        length = np.sqrt(1 + context**2 + 2 * context * self._likeness_to_entry)
        nearer: Scores = np.maximum(alone, (alone + context * alone[self.entry_points]) / length)
        return nearer

    @cached_property
    def _likeness_to_entry(self) -> Scores:
        entries = (np.cumsum(self.has_vector) - 1)[self.entry_points[self.has_vector]]

        def likeness(rows: slice) -> Scores:
            pair = self._vectors[rows], self._vectors[entries[rows]]
            cosines: Scores = np.einsum("ij,ij->i", *pair, dtype=np.float32) / _SCALE**2
            return cosines

        return self._by_post(likeness)

    def _by_post(self, measure: Callable[[slice], Scores]) -> Scores:
        """Measure the vectors a few at a time, to spare memory. A post that has none gets zero."""
        found = np.zeros(len(self), np.float32)
        starts = range(0, len(self._vectors), _ROWS_AT_ONCE)
        if parts := [measure(slice(at, at + _ROWS_AT_ONCE)) for at in starts]:
            found[self.has_vector] = np.concatenate(parts)
        return found

    def bm25(self, table: WordTable, phrases: Iterable[str]) -> Scores:
        """A segment's score is in the row of its entry point."""
        found = np.zeros(len(self), np.float32)
        for phrase in phrases:
            rows, scores = self._matches(table, phrase)
            found[rows] += scores
        return found

    def _look_up(self, table: WordTable, phrase: str) -> tuple[NDArray[np.int32], Scores]:
        matches = self._index.matches(table, phrase, *self._span)
        keys = np.fromiter(map(itemgetter(0), matches), np.int64, len(matches))
        scores = np.fromiter(map(itemgetter(1), matches), np.float32, len(matches))
        rows = np.searchsorted(self.keys, keys).astype(np.int32)
        is_here = self.keys[rows] == keys
        return rows[is_here], scores[is_here]

    def where(self, test: Callable[[tuple[str, str, str], str, bool], bool]) -> Mask:
        """``test`` is given a post's key in the library, its author and whether that is staff."""
        passed = [
            key
            for key, post, author, is_staff in self._index.people(*self._span)
            if (thread := self._threads.get(key >> POSITION_BITS))
            and test((thread[0], thread[1], post), author, is_staff)
        ]
        return np.isin(self.keys, passed)

    @property
    def _span(self) -> tuple[int, int]:
        return int(self.keys[0]), int(self.keys[-1])
