"""Finds likely noun phrases, from their words and the small words around them."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from icare.topics.language.foreign_phrases import foreign_phrases
from icare.topics.language.keywords import keywords
from icare.topics.language.languages import ENGLISH, current_language
from icare.topics.language.lexicon import (
    AFTER_VERBS,
    BEFORE_VERBS,
    DETERMINERS,
    PREPOSITIONS,
    TOKEN,
    look_up,
)
from icare.topics.language.phrasings import phrasings, plain
from icare.topics.language.word_memo import word_memo

_MOST_WORDS = 3
_LONGEST_WORD = 30
NAMES_NOTHING = frozenset(
    """thing things stuff way ways lot lots bit piece pieces part kind sort type fact case point
    idea ideas reason sense amount couple bunch number people person guy guys ppl folks op question
    questions answer advice help tip tips thought thoughts example issue problem situation matter
    post comment thread reply curiosity opinion chance luck shit fuck hell ones lack rest today
    time times day days hand end side place picture terms""".split()
)
_ONLY_COLOURS = frozenset(
    """following previous crucial actual great good bad nice whole entire insane huge big little
    simple simpler important certain specific particular different similar real full last next
    upcoming awesome amazing stupid damn fucking cool best better worse worst main general usual
    exact interesting possible obvious unnecessary decent proper latest current original pretty
    rlly tbh imo idk lmao omg wtf btw bc cuz tho gonna wanna kinda ur u yo nvm""".split()
)
_IRREGULAR_PASTS = frozenset(
    """fought bought brought caught taught sought dealt felt kept meant slept spent built sent lent
    held told sold paid laid began begun chose chosen drew drawn drove driven fell fallen flew
    forgot forgotten gave given grew grown hid hidden knew known ran rode sang sat saw seen shook
    spoke spoken stole stood stuck swore threw thrown took taken wore wrote written went won lost
    became came broke""".split()
)


class Phrase(NamedTuple):
    text: str
    keywords: dict[str, float]
    """Each with its rarity, from 0 to 1."""
    certainty: float
    """That it is a noun phrase."""


def noun_phrases(sentence: str) -> Iterator[Phrase]:
    if current_language() is ENGLISH:
        return _english_phrases(sentence)
    return (
        Phrase(
            text, dict.fromkeys(stems, min(0.2 + len(text) / len(text.split()) / 10, 1)), certainty
        )
        for text, certainty in foreign_phrases(sentence)
        if (stems := keywords(text))
    )


def is_command(sentence: str) -> bool:
    """ "Halve the rate" is one. ``sentence`` is in lower case."""
    first, second, *_ = *sentence.split(maxsplit=2), "", ""
    if current_language() is not ENGLISH or first in ENGLISH.stop_words or not first.isalpha():
        return False
    return second in AFTER_VERBS and not first.endswith(("ing", "ed", "ly", "s"))


class _Token(NamedTuple):
    text: str
    word: str
    """In lower case."""
    fit: int
    """How surely it can be in a noun phrase, from 0 to 9."""
    is_name: bool


def _english_phrases(sentence: str) -> Iterator[Phrase]:
    run: list[_Token] = []
    before = ""
    previous: Phrase | None = None
    for token in map(_token, [*TOKEN.findall(sentence), "."]):
        if not run and token.word in _ONLY_COLOURS:
            continue
        can_be_inside = token.fit and (
            (before and token.is_name and _can_follow(token, "the"))
            or _can_follow(token, "" if run else before)
        )
        if can_be_inside and not (run and _ends_run(run[-1].text, token.word)):
            run.append(token)
            continue
        phrase = _phrase(run, before, token) if run else None
        if phrase:
            yield phrase
            if previous and before == "of" and phrase.text.startswith(run[0].text):
                text = f"{previous.text} of {phrase.text}"
                yield Phrase(text, previous.keywords | phrase.keywords, previous.certainty * 0.9)
        previous = phrase if phrase and phrase.text.endswith(run[-1].text) else None
        before, run = token.word, []


@word_memo
def _token(text: str) -> _Token:
    word = plain(text)
    return _Token(text, word, _fit(word), text.istitle() and look_up(word).rarity > 6)


def _ends_run(last: str, word: str) -> bool:
    """Plurals seldom stand before a noun, so in "students need labs" a verb has begun."""
    is_plural = last.islower() and last.endswith("s")
    is_plural = is_plural and not last.endswith(("ss", "ics", "us", "is", "'s", "’s"))
    return is_plural and not word[0].isdigit()


@word_memo
def _rarities(word: str) -> list[tuple[str, float]]:
    rarity = 0.0 if plain(word) in NAMES_NOTHING else (look_up(plain(word)).rarity + 1) / 10
    return [(stem, rarity) for stem in keywords(word)[:2] if len(stem) > 1 and not stem.isdigit()]


def _fit(word: str) -> int:
    if not word[0].isalnum() or len(word) > _LONGEST_WORD:
        return 0
    if word in ENGLISH.stop_words or word in _IRREGULAR_PASTS or word in _ONLY_COLOURS:
        return 0
    # A date in a title would pass for the right one.
    if phrasings().date.fullmatch(word):
        return 0
    if word[0].isdigit():
        return 9 * word.isalnum()
    known = look_up(word)
    return max(known.head, known.modifier)


def _can_follow(token: _Token, before: str) -> bool:
    """Say whether it can be in a noun phrase here. ``before`` is empty inside one."""
    if before and token.word[0].isdigit():
        return False
    return token.fit >= (1 if before in DETERMINERS else 8 if before in BEFORE_VERBS else 3)


def _phrase(run: list[_Token], before: str, after: _Token) -> Phrase | None:
    # A word that takes an object is likely a verb: "the loop prints the total".
    needed = 8 if after.word in AFTER_VERBS or (len(run) > 1 and _can_follow(after, "")) else 4
    end = len(run)
    needed *= not (before and run[-1].is_name)
    while end and (look_up(last := run[end - 1].word).head < needed or last in ("thing", "stuff")):
        end, needed = end - 1, 4
    words = [token.text for token in run[:end][-_MOST_WORDS:]]
    if words and words[0][0].isdigit():
        del words[0]
    rarities = dict(chain.from_iterable(map(_rarities, words)))
    if not any(rarities.values()):
        return None
    setting = 1.0 if before in DETERMINERS or before in PREPOSITIONS else 0.75
    return Phrase(" ".join(words), rarities, setting * (look_up(last).head + 6) / 15)
