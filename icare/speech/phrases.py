"""Cuts sentences into phrases short enough to synthesise with no wait, and sets their pauses."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from icare.speech.symbols import speakable

# In characters. She waits for the first phrase; the others are made while she listens.
FIRST_LIMIT, LIMIT = 100, 180
_SHORTEST = 20

# Pauses are in words, so that they shrink as the rate grows.
SENTENCE_PAUSE = 1.0
_CUTS_AND_PAUSES = (
    (re.compile(r"(?<=[,;:.!?)–—]) |(?<=[，。；])"), 0.5),
    (re.compile(r" (?=(?:and|but|or|so|because|which|that|when|where|while|if|unless) )"), 0.2),
    (re.compile(" "), 0.05),
)


class Phrase(NamedTuple):
    sentence: int
    text: str
    pause: float


def phrases(sentences: Sequence[str], first: int = 0) -> Iterator[Phrase]:
    """Lazily, from sentence number ``first`` on."""
    limit = FIRST_LIMIT
    for index in range(first, len(sentences)):
        text, start = speakable(sentences[index]), 0
        while start < len(text):
            end, pause = _cut(text, start, start + limit)
            yield Phrase(index, text[start:end].strip(), pause)
            start, limit = end, LIMIT


def _cut(text: str, start: int, furthest: int) -> tuple[int, float]:
    if furthest >= len(text):
        return len(text), SENTENCE_PAUSE
    # A last word or two, left on their own, would sound like a new sentence.
    furthest = min(furthest, len(text) - _SHORTEST)
    for pattern, pause in _CUTS_AND_PAUSES:
        if cuts := list(pattern.finditer(text, start + _SHORTEST, furthest)):
            return cuts[-1].end(), pause
    return furthest, 0.0
