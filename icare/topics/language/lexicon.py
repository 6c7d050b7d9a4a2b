"""Each common English word's likely part in a noun phrase, and how rare it is."""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from icare.topics.language.word_memo import word_memo

LEXICON_FILE = Path(__file__).with_name("lexicon.txt")
TOKEN = re.compile(r"\w+(?:[-.'’/+#]\w+)*[+#]*|[^\w\s]")

DETERMINERS = frozenset("a an the my your his our their its any some every each another".split())
PREPOSITIONS = frozenset("about at by for from in into of on with without between".split())
BEFORE_VERBS = frozenset(
    """i you we they he she it who which to can could will would should might must may just not
    never also please don't doesn't didn't can't won't wouldn't shouldn't i'll i'd you'll i've
    you've we've i'm you're we're they're it's that's is are was were be been am so very too
    really""".split()
)
AFTER_VERBS = DETERMINERS | {"me", "us", "them", "him", "it", "this", "up", "out"}


class Word(NamedTuple):
    """Each is in tenths, from 0 to 9."""

    head: int
    """How surely it can end a noun phrase."""
    modifier: int
    """How surely it can stand before a noun."""
    rarity: int


@word_memo
def look_up(word: str) -> Word:
    """``word`` is in lower case. An unlisted word is rare, and most rare words are nouns."""
    if known := _lexicon().get(word):
        return Word(*map(int, known))
    if word.endswith("ly"):
        return Word(0, 0, 9)
    if word.endswith(("ed", "ing", "ous", "ful", "ive", "able", "ish", "est", "ize", "ise", "'s")):
        return Word(3, 6, 9)
    return Word(7, 7, 9)


@cache
def _lexicon() -> dict[str, str]:
    fields = LEXICON_FILE.read_text(encoding="utf-8").split()
    return dict(zip(fields[::2], fields[1::2], strict=True))
