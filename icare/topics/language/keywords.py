"""The words of a text that say what it is about."""

import re
from collections.abc import Callable
from functools import cache

import Stemmer

from icare.topics.language.languages import ENGLISH, OTHER, Language, current_language
from icare.topics.language.word_memo import word_memo
from icare.topics.language.words import unaccented, words_of

STOP_WORDS = ENGLISH.stop_words
# Hiragana, and the particles and pronouns of Chinese: their stop words, in any thread.
_GRAMMAR = re.compile(r"[\u3040-\u309f的了吗嗎呢吧是我你们們这這那也谢謝]")
# With no list to go by, the shortest words of the European alphabets stand in for stop words.
_SHORT_WORD = re.compile(r"[a-z\xe0-\u058f]{1,3}")


def keywords(text: str, *, stop_words: bool = True, stems: bool = True) -> list[str]:
    """Return, in order, the stems of the words that are not stop words in the current language."""
    keyword = _keyword_maker(current_language(), stop_words, stems)
    return list(filter(None, map(keyword, words_of(text))))


@cache
def _keyword_maker(language: Language, stop_words: bool, stems: bool) -> Callable[[str], str]:
    stem: Callable[[str], str] = Stemmer.Stemmer(language.stemmer, 0).stemWord

    @word_memo
    def keyword(word: str) -> str:
        word = language.without_elision(word.strip("'"))
        if stop_words and (word in language.stop_words or _GRAMMAR.search(word)):
            return ""
        if stop_words and language is OTHER and _SHORT_WORD.fullmatch(word):
            return ""
        if not stems:
            return word
        return stem(word) if language is ENGLISH else unaccented(stem(word))

    return keyword
