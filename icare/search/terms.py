"""Text as the word index holds it. Posts and queries both pass through here."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, lru_cache

from icare.topics.language.keywords import keywords
from icare.topics.language.languages import ENGLISH, FOREIGN, OTHER, Language, speaking
from icare.topics.language.words import unaccented, words_of

LANGUAGES = {language.name: language for language in (ENGLISH, *FOREIGN, OTHER)}
_LONGEST_TERM = 40


def terms(text: str, language: Language) -> list[str]:
    """Every word's stem, in order: "no" and "the" help to find a phrase that she recalls."""
    return list(filter(None, map(_term_maker(language, stop_words=False), words_of(text))))


def key_terms(text: str, language: Language) -> list[str]:
    """Without the stop words."""
    return list(filter(None, map(_term_maker(language, stop_words=True), words_of(text))))


@cache
def _term_maker(language: Language, *, stop_words: bool) -> Callable[[str], str]:
    @lru_cache(maxsize=50_000)
    def term(word: str) -> str:
        with speaking(language):
            stem = "".join(keywords(word, stop_words=stop_words))
        return unaccented(stem).replace("'", "")[:_LONGEST_TERM]

    return term
