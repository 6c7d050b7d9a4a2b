"""Which authors she means by a name."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from rapidfuzz.distance import OSA

from icare.topics.language.words import unaccented, words_of

_STAFF = frozenset("instructor lecturer prof professor staff ta teacher tutor".split())
_NOT_NAMES = frozenset("the our my a dr mr mrs ms mx".split())
_SHORTEST_MISSPELT = 4


def means_staff(name: str) -> bool:
    words = _name_words(name)
    return bool(words) and all(word.removesuffix("s") in _STAFF for word in words)


def name_tests(name: str) -> list[Callable[[str], bool]]:
    """Tests of an author, to be tried in turn: "Dan" means Daniel only where there is no Dan."""
    words = _name_words(name)
    wanted = [word for word in words if word not in _STAFF] or words

    def test(fits: Callable[[str, str], bool]) -> Callable[[str], bool]:
        @cache
        def is_meant(author: str) -> bool:
            parts = _name_words(author)
            return bool(wanted) and all(any(fits(word, p) for p in parts) for word in wanted)

        return is_meant

    return [test(str.__eq__), test(_begins), test(_is_near)]


def _begins(word: str, part: str) -> bool:
    return part.startswith(word) if word.isalpha() else word == part


def _is_near(word: str, part: str) -> bool:
    may_slip = word.isalpha() and len(word) >= _SHORTEST_MISSPELT
    return OSA.distance(word, part) <= int(may_slip)


def _name_words(name: str) -> list[str]:
    words = [word.removesuffix("'s") for word in words_of(unaccented(name[:200]))]
    return [word for word in words if word not in _NOT_NAMES] or words
