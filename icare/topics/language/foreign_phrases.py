"""Finds likely noun phrases in other languages than English, with no lexicon."""

from __future__ import annotations

import re
from collections.abc import Iterator

from icare.topics.language.languages import current_language
from icare.topics.language.lengths import is_unspaced
from icare.topics.language.phrasings import phrasings, plain

_ARTICLES = {
    "es": "el la los las un una unos unas del al mi mis su sus este esta nuestro nuestra de en",
    "fr": "le la les l' un une des du au aux mon ma mes son sa ses ce cet cette notre votre de d'",
}
_LINKS = {"es": ("de", "del", "de la"), "fr": ("de", "du", "des", "d'", "de la", "de l'")}
_TOKEN = re.compile(r"\b[^\W\d_]{1,2}['’]|[^\s!-,./:-@\[-^`{-¿‘-‟…،؟।]+|\S")
_JAPANESE_NOUNS = re.compile(
    r"[\u30a1-\u30ff\u3400-\u9fff]{2,}(?:の[\u30a1-\u30ff\u3400-\u9fff]{2,})?"
)
_KANA = re.compile(r"[\u3041-\u3096]")
_CHINESE_CLAUSE = re.compile(r"[\u3400-\u9fff]+")
_CHINESE_SMALL_WORDS = re.compile(
    "请问|什么|怎么|可以|需要|应该|时候|是否|我们|你们|大家|这个|那个|[的了是在吗呢吧我你他她和也都就要有]"
)
_CHINESE_NEGATION = re.compile("[不没沒别无無未非]")


def foreign_phrases(sentence: str) -> Iterator[tuple[str, float]]:
    """Yield each with how surely it is one. None holds a verb that a negation could belong to."""
    code = current_language().code
    if is_unspaced(sentence):
        return _unspaced(sentence)
    tokens = list(_TOKEN.finditer(sentence))
    if code == "de":
        return _capitalised([token[0] for token in tokens])
    if code in _ARTICLES:
        return _after_articles(sentence, tokens, code)
    return ((token[0], 0.5) for token in tokens if len(token[0]) > 3 and _is_content(token[0]))


def _is_content(word: str) -> bool:
    word, language = plain(word), current_language()
    is_small = word in language.stop_words or word in language.negations or len(word) < 3
    return word[0].isalpha() and not is_small and not phrasings().date.match(word)


def _capitalised(words: list[str]) -> Iterator[tuple[str, float]]:
    """German gives its nouns a capital."""
    nouns = [word[0].isupper() and _is_content(word) for word in words]
    for at, word in enumerate(words):
        if nouns[at]:
            yield word, 1.0 if at else 0.4
        if at > 2 and nouns[at] and nouns[at - 2] and words[at - 1] in ("der", "des", "für", "zur"):
            yield " ".join(words[at - 2 : at + 1]), 1.0


def _after_articles(
    sentence: str, tokens: list[re.Match[str]], code: str
) -> Iterator[tuple[str, float]]:
    """ "La fecha de entrega": the word after an article, and any that "de" ties to it."""
    words = [plain(token[0]) for token in tokens]
    articles = _ARTICLES[code].split()
    for at in range(1, len(words)):
        if words[at - 1] not in articles or not _is_content(words[at]):
            continue
        yield tokens[at][0], 0.9
        for end in range(at + 2, min(at + 4, len(words))):
            if " ".join(words[at + 1 : end]) in _LINKS[code] and _is_content(words[end]):
                yield sentence[tokens[at].start() : tokens[end].end()], 1.0


def _unspaced(sentence: str) -> Iterator[tuple[str, float]]:
    if _KANA.search(sentence):
        yield from ((nouns, 1.0) for nouns in _JAPANESE_NOUNS.findall(sentence))
        return
    for clause in _CHINESE_CLAUSE.findall(sentence):
        if not _CHINESE_NEGATION.search(clause):
            runs = _CHINESE_SMALL_WORDS.split(clause)
            yield from ((run, 0.8) for run in runs if 2 <= len(run) <= 10)
