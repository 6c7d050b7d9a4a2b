"""The phrases that are listened for, and how like one of them some words sound."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable

from rapidfuzz import fuzz, process

_SPELLINGS = {"ght": "t", "ph": "f", "th": "t", "wh": "w", "kn": "n", "qu": "kw", "x": "ks"}
_SPELLING = re.compile("|".join(_SPELLINGS))
# Sounds that differ only by voicing or by place are the ones that noise confuses.
_ALIKE = str.maketrans("eiouybdgcqvzm", "aaaaaptkkkfsn")


class Phrases:
    """Compared by their letters and digits alone, as the model spaces and punctuates freely."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._by_letters = {letters(phrase): phrase for phrase in phrases}
        self._sorted = sorted(self._by_letters)
        self._sounds = list(map(_sound, self._sorted))

    def whole(self, text: str) -> str:
        """The phrase that the text is, or "" if there is none."""
        return self._by_letters.get(letters(text), "")

    def may_begin(self, text: str) -> bool:
        start = letters(text)
        place = bisect_left(self._sorted, start)
        return place < len(self._sorted) and self._sorted[place].startswith(start)

    def most_like(self, text: str, most: int) -> list[str]:
        near = process.extract(_sound(letters(text)), self._sounds, scorer=fuzz.ratio, limit=most)
        return [self._by_letters[self._sorted[place]] for _, _, place in near]


def letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def likeness(one: str, other: str) -> float:
    """From 0 to 1, by spelling and by sound."""
    one, other = letters(one), letters(other)
    return (fuzz.ratio(one, other) + fuzz.ratio(_sound(one), _sound(other))) / 200


def _sound(spelt: str) -> str:
    rough = _SPELLING.sub(lambda found: _SPELLINGS[found[0]], spelt).translate(_ALIKE)
    return re.sub(r"(\D)\1+", r"\1", rough)
