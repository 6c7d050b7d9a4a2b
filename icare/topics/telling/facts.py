"""The dates and numbers in a text, and what they are said of."""

from __future__ import annotations

import re

from icare.topics.language.keywords import keywords
from icare.topics.language.phrasings import phrasings, plain

_NUMBER = re.compile(
    r"\d+(?:[.,:]\d+)*|\b(?:two|three|four|five|six|seven|eight|nine|ten|twelve|twenty)\b"
)
_NUMBERED = re.compile(
    r"\b(quiz|set|assignment|homework|lab|exam|test|question|week|part|essay|project) (\d+)\b"
)
_NEW_STATE = re.compile(r"\b(?:to|is|are|will|on|in|at|until|by)\b")
_OF_ANY_MATTER = frozenset(
    keywords(
        """due deadline date day time week new close open start end submit hand sorry mistake wrong
        right correct mean think thought sure say said know note make give go need one year oops
        actually"""
    )
)
_OF_ANY_QUESTION = frozenset(
    keywords(
        """way possible idea help know see wrong miss fix work think thing tell explain point
        question problem issue solve solution advice suggest thought like good right happen go
        try use want need make look wonder following guy pretty sure"""
    )
)


def telling(words: frozenset[str]) -> frozenset[str]:
    """Leave out the keywords that any question might have."""
    return words - _OF_ANY_QUESTION


def is_news(text: str) -> bool:
    """It says that a date or number has changed. ``text`` is in lower case."""
    return bool(phrasings().update.search(text) and figures(text))


def figures(text: str) -> set[str]:
    """Its dates, times and amounts; the 3 of "quiz 3" is a name, and is not among them."""
    text = _NUMBERED.sub(" ", plain(text))
    return {*phrasings().date.findall(text), *_NUMBER.findall(text)}


def subject(text: str) -> set[str]:
    """The keywords that tell the quiz's deadline from the essay's."""
    said = phrasings()
    rest = _NUMBER.sub(" ", said.update.sub(" ", said.date.sub(" ", plain(text))))
    return set(keywords(rest)) - _OF_ANY_MATTER


def what_changed(sentence: str) -> set[str]:
    """The subject of "the exam has moved to the hall" is the exam, and not the hall."""
    changes = list(phrasings().update.finditer(sentence))
    if not changes:
        return subject(sentence)
    before, after = sentence[: changes[-1].start()], sentence[changes[-1].end() :]
    return subject(before) or subject(_NEW_STATE.split(after)[0])


def are_rivals(earlier: str, later: str) -> bool:
    """Both give figures, and the later one gives another."""
    old = figures(earlier)
    return bool(old and figures(later) - old) and not name_different_things(earlier, later)


def name_different_things(one: str, other: str) -> bool:
    """As "quiz 2" and "quiz 3" do."""
    first, second = (set(_NUMBERED.findall(plain(text))) for text in (one, other))
    return bool(first and second) and first.isdisjoint(second)
