"""Which language a thread is in, and which one is being analysed just now."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, cached_property

from icare.text.blocks import Block, Kind, is_own
from icare.topics.language.stop_words import NEGATIONS, STOP_LISTS
from icare.topics.language.words import unaccented, words_of
from icare.topics.meaning.meanings import Embeds
from scrapers.model import Thread

_SAMPLED_POSTS = 16
_SAMPLED_CHARACTERS = 300, 3000
_FEWEST_STOP_WORDS = 3
_UMLAUTS_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
# Plain text does not mark its code, which would water down any language's share of the words.
_LINE_OF_CODE = re.compile(r"^(?=[^={}<(\n]*+.)(?=.{0,90}$).*(?:[={}]|<-|\w\().*", re.MULTILINE)
_AFTER_LATIN = "\u0370"


class Language:
    """There is one of each, so it can key a cache."""

    def __init__(self, name: str, code: str = "", elided: str = "") -> None:
        self.name = name
        self.code = code
        """Empty for any but English, Spanish, German and French."""
        self.stemmer = name if name in STOP_LISTS else "english"
        self._elided = frozenset(elided.split())

    @cached_property
    def stop_words(self) -> frozenset[str]:
        return self._spellings(STOP_LISTS[self.stemmer])

    @cached_property
    def negations(self) -> frozenset[str]:
        return self._spellings(NEGATIONS[self.stemmer])

    def without_elision(self, word: str) -> str:
        """The "eau" of "l'eau"."""
        start, _, rest = word.partition("'")
        return rest if rest and start in self._elided else word

    def _spellings(self, words: str) -> frozenset[str]:
        spellings = [words, words.casefold(), unaccented(words.casefold())]
        if self.code == "de":
            spellings.append(words.casefold().translate(_UMLAUTS_SPELLED_OUT))
        return frozenset(" ".join(spellings).split())


ENGLISH = Language("english", "en")
OTHER = Language("other")
"""Whatever English it holds, such as error messages, is still treated as English."""
FOREIGN = (
    Language("spanish", "es"),
    Language("german", "de"),
    Language("french", "fr", "c d j l m n s t qu jusqu lorsqu puisqu quoiqu"),
    Language("portuguese"),
    Language("italian", elided="d l un all dall dell nell sull quest"),
    Language("dutch"),
    Language("russian"),
    Language("arabic"),
    Language("hindi"),
)
_BY_SETTING = {language.code or "other": language for language in (ENGLISH, *FOREIGN, OTHER)}
_CURRENT = ContextVar("language", default=ENGLISH)


def current_language() -> Language:
    return _CURRENT.get()


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    token = _CURRENT.set(language)
    try:
        yield
    finally:
        _CURRENT.reset(token)


def language_of(thread: Thread, blocks: Mapping[str, Sequence[Block]], setting: str) -> Language:
    """``setting`` is that of ``topics.language``. In doubt, a thread is English."""
    if setting != "auto":
        return _BY_SETTING[setting]
    posts = thread.posts[:: -(-len(thread.posts) // _SAMPLED_POSTS) or 1]
    # A glance settles most threads; a longer look sees past a foreign passage that opens a post.
    for length in _SAMPLED_CHARACTERS:
        samples = [_start_of_prose(blocks[post.id], length) for post in posts]
        language = _detect(words_of(" ".join([thread.title[:length], *samples])))
        if language is ENGLISH:
            break
    return language


def if_it_reads(embedder: Embeds | None, language: Language) -> Embeds | None:
    """On any other language, the English model does no better than none, and often far worse."""
    return embedder if embedder and (language is ENGLISH or embedder.name != "english") else None


def _start_of_prose(blocks: Sequence[Block], length: int) -> str:
    start = ""
    for block in blocks:
        if block.kind is Kind.PROSE and is_own(block):
            start += f" {_LINE_OF_CODE.sub('', block.text[:length])}"
            if len(start) > length:
                break
    return start[:length]


def _detect(words: list[str]) -> Language:
    """In English prose, about three words in ten are stop words of English alone."""
    english = sum(map(_only_english().__contains__, words))
    if english >= 0.2 * len(words):
        return ENGLISH
    counts = Counter(words)

    def evidence(language: Language) -> int:
        # Single letters are as likely to be variables, and one word again and again to be a name.
        found = (counts.keys() & language.stop_words) - ENGLISH.stop_words
        times = [counts[word] for word in found if len(word) > 1]
        return sum(times) if len(times) >= _FEWEST_STOP_WORDS else 0

    best = max(FOREIGN, key=evidence)
    if evidence(best) > max(2 * english, 0.12 * len(words)):
        return best
    not_ascii = [word for word in words if len(word) > 1 and not word.isascii()]
    other_script = sum(word >= _AFTER_LATIN for word in not_ascii)
    if other_script > max(4 * english, 0.4 * len(words)):
        return OTHER
    return OTHER if len(not_ascii) > max(3 * english, 0.12 * len(words), 5) else ENGLISH


@cache
def _only_english() -> frozenset[str]:
    return ENGLISH.stop_words.difference(*(language.stop_words for language in FOREIGN))
