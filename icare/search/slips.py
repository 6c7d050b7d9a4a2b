"""Mends a word that no post has, if a known word is one or two slips away."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, cached_property

import Stemmer
from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

from icare.search.index import Index
from icare.search.terms import key_terms
from icare.topics.language.languages import ENGLISH, Language
from icare.topics.language.lengths import is_unspaced
from icare.topics.language.lexicon import LEXICON_FILE
from icare.topics.meaning.model_files import MODELS

_WORD = re.compile(r"(?<![\w'’])[^\W\d_]{4,24}(?!\w|['’](?!s\b)\w)")
_LETTERS_FOR_TWO_SLIPS = 9
_MOST_MENDED = 6


class Speller:
    def __init__(self, index: Index) -> None:
        self._index = index

    def mended(self, text: str, languages: Sequence[Language]) -> str:
        words = dict.fromkeys(word.casefold() for word in _WORD.findall(text))
        unknown = [word for word in words if self._is_unknown(word, languages)]
        others = _english_words() if unknown and ENGLISH in languages else []
        meant = {word: self._nearest(word, others) for word in unknown[:_MOST_MENDED]}
        return _WORD.sub(lambda found: meant.get(found[0].casefold()) or found[0], text)

    def _is_unknown(self, word: str, languages: Sequence[Language]) -> bool:
        stems = [key_terms(word, language) for language in languages]
        if is_unspaced(word) or any(not stem or self._index.has_term(stem[0]) for stem in stems):
            return False
        return ENGLISH not in languages or key_terms(word, ENGLISH)[0] not in _english_stems()

    def _nearest(self, word: str, others: list[str]) -> str:
        """Failing a near word, one that she left unfinished, or two that she ran together."""
        threads = self._threads_with
        most = 1 + (len(word) >= _LETTERS_FOR_TWO_SLIPS)
        near = extract(
            word, self._words + others, scorer=OSA.distance, score_cutoff=most, limit=None
        )
        # A slip seldom falls on the first letter, and seldom changes which letters there are.
        ranked = [
            (slips, other[0] != word[0], set(other) != set(word), -threads.get(other, 0), other)
            for other, slips, _ in near
            if slips == 1 or other[0] == word[0]
        ]
        if ranked:
            return str(min(ranked)[-1])
        if longer := [other for other in self._words if other.startswith(word)]:
            return max(longer, key=threads.__getitem__)
        halves = ((word[:at], word[at:]) for at in range(len(word)))
        return next((f"{a} {b}" for a, b in halves if a in threads and b in threads), "")

    @cached_property
    def _threads_with(self) -> dict[str, int]:
        return self._index.spellings()

    @cached_property
    def _words(self) -> list[str]:
        return list(self._threads_with)


@cache
def _english_words() -> list[str]:
    """The model's vocabulary, where it is there, has three times as many as the lexicon."""
    words = LEXICON_FILE.read_text(encoding="utf-8").split()[::2]
    with suppress(OSError, ValueError):
        words += json.loads(MODELS["english"].path("tokenizer.json").read_bytes())["model"]["vocab"]
    return [word for word in dict.fromkeys(words) if word.isalpha()]


@cache
def _english_stems() -> frozenset[str]:
    """A true word is no slip: "widow" must not become "window"."""
    return frozenset(Stemmer.Stemmer("english", 0).stemWords(_english_words()))
