"""Finds likely English noun phrases, from their words and the small words around them."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from icare.topics.keywords import STOP_WORDS, keywords
from icare.topics.lexicon import (
    AFTER_VERBS,
    BEFORE_VERBS,
    DETERMINERS,
    PREPOSITIONS,
    TOKEN,
    look_up,
)

_MOST_WORDS = 3
_LONGEST_WORD = 30


class Phrase(NamedTuple):
    text: str
    keywords: dict[str, float]
    """Each with its rarity, from 0 to 1."""
    certainty: float
    """That it is a noun phrase."""


def noun_phrases(sentence: str) -> Iterator[Phrase]:
    run: list[str] = []
    before = ""
    previous: Phrase | None = None
    for token in [*TOKEN.findall(sentence), "."]:
        word = _plain(token)
        if word not in STOP_WORDS and _can_be_inside(word, before if not run else ""):
            run.append(token)
            continue
        phrase = _phrase(run, before, word) if run else None
        if phrase:
            yield phrase
            if previous and before == "of" and phrase.text.startswith(run[0]):
                text = f"{previous.text} of {phrase.text}"
                yield Phrase(text, previous.keywords | phrase.keywords, previous.certainty * 0.9)
        previous = phrase if phrase and phrase.text.endswith(run[-1]) else None
        before, run = word, []


@lru_cache(maxsize=20_000)
def _rarities(word: str) -> list[tuple[str, float]]:
    rarity = (look_up(_plain(word)).rarity + 1) / 10
    return [(stem, rarity) for stem in keywords(word)[:2] if len(stem) > 1 and not stem.isdigit()]


def _plain(token: str) -> str:
    return token.lower().replace("’", "'")


@lru_cache(maxsize=20_000)
def _can_be_inside(word: str, before: str) -> bool:
    if not word[0].isalnum() or len(word) > _LONGEST_WORD:
        return False
    if word[0].isdigit():
        return not before and word.isalnum()
    known = look_up(word)
    needed = 1 if before in DETERMINERS else 8 if before in BEFORE_VERBS else 3
    return max(known.head, known.modifier) >= needed


def _phrase(run: list[str], before: str, after: str) -> Phrase | None:
    # A word that takes an object is likely a verb: "the loop prints the total".
    needed = 8 if after in AFTER_VERBS else 4
    end = len(run)
    while end and look_up(_plain(run[end - 1])).head < needed:
        end, needed = end - 1, 4
    words = run[:end][-_MOST_WORDS:]
    if words and words[0][0].isdigit():
        del words[0]
    rarities = dict(chain.from_iterable(map(_rarities, words)))
    if not rarities:
        return None
    setting = 1.0 if before in DETERMINERS or before in PREPOSITIONS else 0.75
    return Phrase(" ".join(words), rarities, setting * (look_up(_plain(words[-1])).head + 6) / 15)
