"""Which language a thread is in, and which one is being analysed just now."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, cached_property

from icare.text.blocks import Block, Kind, is_own
from icare.topics.stop_words import NEGATIONS, STOP_LISTS
from icare.topics.words import unaccented, words_of
from scrapers.model import Thread

_SAMPLED_POSTS = 16
_SAMPLED_CHARACTERS = 300
_UMLAUTS_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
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
    step = -(-len(thread.posts) // _SAMPLED_POSTS) or 1
    samples = [_start_of_prose(blocks[post.id]) for post in thread.posts[::step]]
    return _detect(words_of(" ".join([thread.title[:_SAMPLED_CHARACTERS], *samples])))


def _start_of_prose(blocks: Sequence[Block]) -> str:
    start = ""
    for block in blocks:
        if block.kind is Kind.PROSE and is_own(block):
            start += f" {block.text[:_SAMPLED_CHARACTERS]}"
            if len(start) > _SAMPLED_CHARACTERS:
                break
    return start[:_SAMPLED_CHARACTERS]


def _detect(words: list[str]) -> Language:
    english = sum(map(_only_english().__contains__, words))
    if english * 5 > len(words):
        return ENGLISH
    counts = Counter(words)
    found = {each: counts.keys() & each.stop_words - ENGLISH.stop_words for each in FOREIGN}
    hits = {each: sum(counts[word] for word in found[each] if len(word) > 1) for each in FOREIGN}
    best = max(hits, key=hits.__getitem__)
    if len(found[best]) >= 3 and hits[best] > max(2 * english, len(words) * 0.12):
        return best
    other_script = sum(count for word, count in counts.items() if word >= _AFTER_LATIN)
    return OTHER if other_script > max(4 * english, len(words) * 0.4) else ENGLISH


@cache
def _only_english() -> frozenset[str]:
    return ENGLISH.stop_words.difference(*(language.stop_words for language in FOREIGN))
