"""Her words, made ready to be compared with posts."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import sqrt

from icare.search.terms import key_terms, terms
from icare.text.sentences import sentences
from icare.topics.language.languages import OTHER, Language
from icare.topics.language.lengths import is_unspaced, word_count

_MOST_TERMS = 32
_LONGEST_PHRASE = 14


class Wanted:
    def __init__(self, text: str, languages: Sequence[Language]) -> None:
        """A word has another stem in each of the ``languages``."""
        self.text = text
        self.lead = next(sentences(text.partition("\n")[0]), text)
        """Its first line or sentence."""
        self.is_question = word_count(text) > min(word_count(self.lead), _LONGEST_PHRASE)
        """She wrote out a question, to learn whether it was asked, and not words from one post."""
        cut = key_terms if self.is_question else terms
        self._terms = {language: cut(text, language)[:_MOST_TERMS] for language in languages}
        self._keys = {
            language: list(dict.fromkeys(key_terms(text, language) or found))[:_MOST_TERMS]
            for language, found in self._terms.items()
        }
        self._open = {
            language: [key for key in keys if _is_open(key, language)]
            for language, keys in self._keys.items()
        }
        self.damping = sqrt(1 + max(map(len, self._keys.values())))
        """Keeps the sum over many words from drowning the cosines."""

    def words(self) -> list[str]:
        return _phrases(self._terms)

    def keywords(self) -> list[str]:
        return _phrases(self._keys)

    def pairs(self) -> list[str]:
        runs = () if self.is_question else self._terms.values()
        return list(dict.fromkeys(" ".join(pair) for run in runs for pair in pairwise(run)))

    def share_in(self, found: Iterable[str], language: Language) -> float:
        """The share of her keywords that are among these terms."""
        return self._count(set(found), language) / (len(self._keys[language]) or 1)

    def count_in(self, text: str, language: Language) -> int:
        return self._count(set(terms(text, language)), language)

    def _count(self, found: set[str], language: Language) -> int:
        begun = (key for key in self._open[language] if any(t.startswith(key) for t in found))
        return len(found.intersection(self._keys[language]).union(begun))


def _phrases(by_language: dict[Language, list[str]]) -> list[str]:
    return list(
        dict.fromkeys(
            term + "*" * _is_open(term, language)
            for language, found in by_language.items()
            for term in found
        )
    )


def _is_open(term: str, language: Language) -> bool:
    """With no stemmer a word may go on, and a lone Chinese character starts a pair."""
    if is_unspaced(term):
        return len(term) == 1
    return language is OTHER and len(term) > 1 and not term.isascii()
