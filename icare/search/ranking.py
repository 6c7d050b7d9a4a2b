"""Ranks posts by words and by meaning, then reads the best few sentence by sentence."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from math import log
from typing import NamedTuple

import numpy as np

from icare.search.entries import Line, PostEntry
from icare.search.excerpts import excerpt
from icare.search.index import Index
from icare.search.queries import Hit
from icare.search.scope import Mask, Scope, Scores
from icare.search.terms import terms
from icare.search.wanted import Wanted
from icare.topics.language.languages import Language, if_it_reads
from icare.topics.language.lengths import word_count
from icare.topics.meaning.meanings import Embeds


class Weights(NamedTuple):
    """Each is beside 1 for the post's cosine, and 1 for that of its best sentence."""

    words: float = 0.05
    pairs: float = 0.02
    from_entry: float = 0.7
    """The share that a post inherits of a keyword's score at its entry point."""
    from_segment: float = 0.4
    """Likewise, of its score in the whole segment and what that inherits."""
    context: float = 0.5
    """How much of its entry point's vector a post may add to its own."""
    substance: float = 0.04
    """Of the logarithm of its keywords, up to `_FULL`: she is seldom after a "me too"."""
    favour: float = 0.3
    """For the entry point of a topic that she names or asks about; twice for a named author."""
    characters_read: int = 2600
    """How much the second reading takes in. This is what bounds a search's time."""


_FULL = 30
_POSTS_READ = 10
_SENTENCES_OF_THE_FIRST, _SENTENCES_OF_THE_REST = 10, 4
_CHARACTERS_A_CALL = 40
"""Starting the model costs as much as this many characters."""
_TELLING_WORDS = 5
_COSINE_PER_WORD_SCORE = 1.5
_USUAL_MATCH = 0.5
_GOOD_SCORE, _GOOD_SCORE_PER_LOG_POST = 0.57, 0.04
_GOOD_SHARE = 0.4


class _Candidate(NamedTuple):
    row: int
    post: PostEntry
    share: float
    """Of her keywords, those that it has."""
    lines: list[int]
    """The likeliest first."""
    score: float


class Ranking:
    """One query's scores for the posts of one scope."""

    def __init__(
        self, index: Index, scope: Scope, wanted: Wanted, embedder: Embeds | None, weights: Weights
    ) -> None:
        self._index, self._scope, self._wanted = index, scope, wanted
        self._embedder, self._weights = embedder, weights
        words = self._word_scores()
        # Where there is no vector, words stand in for meaning, so that both kinds of post compare.
        self._cosines = np.minimum(_COSINE_PER_WORD_SCORE * words, _USUAL_MATCH)
        self._is_found = (words > 0) | (not wanted.text)
        if embedder:
            both = embedder.embed([wanted.text, wanted.lead if wanted.is_question else ""]).sum(0)
            self._vector = both / np.linalg.norm(both)
            self._cosines = np.where(
                scope.has_vector, scope.cosines(self._vector, weights.context), self._cosines
            )
            self._is_found |= scope.has_vector
        self._scores = 2 * self._cosines + words
        if embedder:
            substance = np.log(np.minimum(scope.sizes + 1, _FULL) / _FULL)
            self._scores += weights.substance * substance

    def hits(self, allowed: Mask, favoured: Mask, limit: int) -> Iterator[Hit]:
        """The first hits do not depend on ``limit``."""
        scope = self._scope
        starts = (scope.entry_points == np.arange(len(scope))) & self._wanted.is_question
        favour = self._weights.favour * (starts + 2.0 * favoured)
        rows = np.flatnonzero(allowed & self._is_found)
        order = np.argsort(-(self._scores + favour)[rows], kind="stable")
        best = rows[order[: max(limit, _POSTS_READ)]]
        candidates = list(filter(None, map(self._candidate, map(int, best))))
        read = self._read(candidates[:_POSTS_READ])
        for one in filter(self._starts_topic_named, read):
            favour[one.row] += self._weights.favour
        candidates[: len(read)] = sorted(read, key=lambda one: -one.score - favour[one.row])
        return map(self._hit, candidates[:limit])

    def _word_scores(self) -> Scores:
        scope, wanted, weights = self._scope, self._wanted, self._weights
        keywords = wanted.keywords()
        if wanted.is_question:
            whole = scope.bm25("segment_terms", keywords)[scope.entry_points]
            words = scope.bm25("post_terms", keywords) + weights.from_segment * whole
        else:
            others = [word for word in wanted.words() if word not in keywords]
            words = sum(map(self._own_or_inherited, keywords), scope.bm25("post_terms", others))
        pairs = scope.bm25("post_terms", wanted.pairs())
        scores: Scores = (weights.words * words + weights.pairs * pairs) / wanted.damping
        return scores

    def _own_or_inherited(self, keyword: str) -> Scores:
        """A reply seldom repeats its subject, so it takes part of the credit for what it lacks."""
        scope, weights = self._scope, self._weights
        own = scope.bm25("post_terms", [keyword])
        segment = weights.from_segment * scope.bm25("segment_terms", [keyword])
        inherited = np.maximum(weights.from_entry * own, segment)[scope.entry_points]
        scores: Scores = np.maximum(own, inherited)
        return scores

    def _candidate(self, row: int) -> _Candidate | None:
        if (found := self._index.post(int(self._scope.keys[row]))) is None:
            return None
        (post, held), language = found, self._scope.thread_of(row)[2]
        share = self._wanted.share_in(held, language)

        def promise(at: int) -> tuple[int, bool]:
            text = post.lines[at].text
            matches = self._wanted.count_in(text, language) if share else 0
            return -matches, word_count(text) < _TELLING_WORDS

        lines = sorted(range(len(post.lines)), key=promise)
        return _Candidate(row, post, share, lines, float(self._scores[row]))

    def _read(self, candidates: list[_Candidate]) -> list[_Candidate]:
        """Return the first candidates, each scored on its best sentence as well as on the whole.

        Embedding these few now does nearly as well as storing a vector for every sentence.
        """
        readings: list[list[str]] = []
        cost = 0
        for candidate in candidates:
            if cost >= self._weights.characters_read:
                break
            most = _SENTENCES_OF_THE_REST if readings else _SENTENCES_OF_THE_FIRST
            del candidate.lines[most:]
            readings.append(texts := self._texts_to_read(candidate))
            cost += sum(len(text) + _CHARACTERS_A_CALL for text in texts)
        if not (self._embedder and any(readings)):
            return candidates
        texts = [text for reading in readings for text in reading]
        cosines = iter(self._embedder.embed(texts) @ self._vector)
        return [
            self._rescored(candidate, [float(next(cosines)) for _ in reading])
            for candidate, reading in zip(candidates, readings, strict=False)
        ]

    def _texts_to_read(self, candidate: _Candidate) -> list[str]:
        """Its likeliest sentences, then the title of the topic that it starts."""
        post, is_entry_point = candidate.post, self._is_entry_point(candidate)
        is_one_sentence = len(post.lines) < 2 and not is_entry_point and self._has_vector(candidate)
        if is_one_sentence or not if_it_reads(self._embedder, self._language(candidate)):
            return []
        texts = [post.lines[at].text for at in candidate.lines]
        return texts + [post.topic] * is_entry_point

    def _rescored(self, candidate: _Candidate, cosines: list[float]) -> _Candidate:
        if not cosines:
            return candidate
        lines, language = candidate.post.lines, self._language(candidate)
        fits = {
            at: cosine + self._weights.words * self._wanted.count_in(lines[at].text, language)
            for at, cosine in zip(candidate.lines, cosines, strict=False)
        }
        return candidate._replace(
            lines=sorted(fits, key=lambda at: -fits[at]),
            score=candidate.score - float(self._cosines[candidate.row]) + max(cosines),
        )

    def _starts_topic_named(self, candidate: _Candidate) -> bool:
        language = self._language(candidate)
        share = self._wanted.share_in(terms(candidate.post.topic, language), language)
        return share == 1 and self._is_entry_point(candidate)

    def _is_entry_point(self, candidate: _Candidate) -> bool:
        return bool(self._scope.entry_points[candidate.row] == candidate.row)

    def _is_good(self, candidate: _Candidate) -> bool:
        if candidate.share == 1 or not self._wanted.text:
            return True
        if not self._has_vector(candidate):
            return candidate.share >= _GOOD_SHARE
        # The more posts there are, the better the best of them scores by chance.
        return candidate.score >= _GOOD_SCORE + _GOOD_SCORE_PER_LOG_POST * log(len(self._scope))

    def _hit(self, candidate: _Candidate) -> Hit:
        post = candidate.post
        board, thread, language = self._scope.thread_of(candidate.row)
        said = Line("No words of its own.", 0, 0)
        for at in candidate.lines[:1]:
            fit = partial(self._wanted.count_in, language=language)
            said = post.lines[at]._replace(text=excerpt(post.lines, at, language, fit))
        is_weak = not self._is_good(candidate)
        return Hit(board, thread, post.id, post.segment, post.topic, post.speaker, *said, is_weak)

    def _language(self, candidate: _Candidate) -> Language:
        return self._scope.thread_of(candidate.row)[2]

    def _has_vector(self, candidate: _Candidate) -> bool:
        return bool(self._scope.has_vector[candidate.row])
