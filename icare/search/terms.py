"""Text as the word index holds it. Posts and queries both pass through here."""

from __future__ import annotations

from functools import lru_cache

from icare.topics.keywords import keywords
from icare.topics.languages import ENGLISH, FOREIGN, OTHER, Language, speaking
from icare.topics.words import unaccented, words_of

LANGUAGES = {language.name: language for language in (ENGLISH, *FOREIGN, OTHER)}
_LONGEST_TERM = 40


def terms(text: str, language: Language) -> list[str]:
    """Every word's stem, in order: "no" and "the" help to find a phrase that she recalls."""
    return [term for word in words_of(text) if (term := _stem(word, language)[0])]


def key_terms(text: str, language: Language) -> list[str]:
    """Without the stop words."""
    stems = (_stem(word, language) for word in words_of(text))
    return [term for term, is_key in stems if is_key]


@lru_cache(maxsize=50_000)
def _stem(word: str, language: Language) -> tuple[str, bool]:
    with speaking(language):
        key = keywords(word)
        stem = "".join(key[:1] or keywords(word, stop_words=False)[:1])
    term = unaccented(stem).replace("'", "")[:_LONGEST_TERM]
    return term, bool(key and term)
