"""Answers a query from the index as it stands."""

from __future__ import annotations

from collections.abc import Container

import numpy as np

from icare.search.framing import unframed
from icare.search.index import Index
from icare.search.people import means_staff, name_tests
from icare.search.queries import Query, Results
from icare.search.ranking import Ranking, Weights
from icare.search.scope import Mask, Scope
from icare.search.slips import Speller
from icare.search.wanted import Wanted
from icare.topics.language.languages import if_it_reads
from icare.topics.language.words import words_of
from icare.topics.meaning.meanings import Embeds

MOST_CHARACTERS = 1000
MOST_HITS = 1000


class Searcher:
    def __init__(self, index: Index) -> None:
        self.weights = Weights()
        self._index = index
        self._version: object = None
        self._speller = Speller(index)
        self._held: dict[tuple[str | None, str], Scope] = {}

    def search(
        self, query: Query, embedder: Embeds | None, unread: Container[tuple[str, str, str]] = ()
    ) -> Results:
        """``unread`` is needed only if the query asks for it."""
        scope = self._scope(query, embedder.name if embedder else "")
        typed = query.words.strip()[:MOST_CHARACTERS].encode(errors="replace").decode()
        is_narrowed = query.author or query.staff or query.unread
        if not (len(scope) and (words_of(typed) or (is_narrowed and not typed))):
            return Results([], is_good=False)
        text, who = unframed(typed)
        favoured = _posts_by(who, scope)
        if who and not favoured.any():
            text = f"{who} {text}"
        wanted = Wanted(self._speller.mended(text, scope.languages), scope.languages)
        if not (text and any(if_it_reads(embedder, language) for language in scope.languages)):
            embedder = None
        allowed = _posts_by(query.author, scope) if query.author else np.ones(len(scope), bool)
        if query.staff:
            allowed &= scope.where(lambda post, author, is_staff: is_staff)
        if query.unread:
            allowed &= scope.where(lambda post, author, is_staff: post in unread)
        ranking = Ranking(self._index, scope, wanted, embedder, self.weights)
        hits = list(ranking.hits(allowed, favoured, min(max(query.limit, 0), MOST_HITS)))
        return Results(hits, is_good=bool(hits) and not hits[0].is_weak)

    def _scope(self, query: Query, model: str) -> Scope:
        """The last board is held in memory. A thread takes no time to read."""
        if (version := self._index.version()) != self._version:
            self._version, self._speller, self._held = version, Speller(self._index), {}
        if query.thread is not None:
            return Scope(self._index, query.board, query.thread, model)
        if (query.board, model) not in self._held:
            self._held.clear()
            self._held[query.board, model] = Scope(self._index, query.board, None, model)
        return self._held[query.board, model]


def _posts_by(name: str, scope: Scope) -> Mask:
    posts = np.zeros(len(scope), bool)
    if means_staff(name):
        posts = scope.where(lambda post, author, is_staff: is_staff)
    for is_meant in name_tests(name) if name else ():
        if not posts.any():
            posts = scope.where(lambda post, author, is_staff: is_meant(author))  # noqa: B023
    return posts
