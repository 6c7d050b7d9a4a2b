"""Finds which of a thread's authors a text names."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from icare.text.stock_words import GREETINGS, HONORIFICS
from icare.topics.language.languages import ENGLISH

_LONGEST_NAME = 4
_WORD = re.compile(r"[^\W_]+")
_ASIDE = re.compile(r"[(\[<].*")
_TITLES = frozenset([*HONORIFICS.split("|"), "ta"])
_OPENING = re.compile(
    rf"[\s*_]*+(?P<greeting>(?:(?:{GREETINGS}|thanks|thank you|thx|cheers|hallo|liebe|lieber"
    r"|danke|hola|gracias|bonjour|salut|merci)\b[ ,!]*+)*+)(?P<sign>@?)"
    rf"(?:(?:{HONORIFICS})\.? )?",
    re.IGNORECASE,
)
_PAUSE = re.compile(r" ?[,:]| ?--| [-–—]")
_END_OF_GREETING = re.compile(r"[.!;]| *(?:\n|$)| for\b")
_GOES_ON = re.compile(r"[._-]\w|['’]s\b|(?: ?[,&/]| and)? ?@| ?[&/]| and\b")


class Names:
    """The ways to name each author. A way that fits two of them names neither."""

    def __init__(self, authors: Iterable[str | None]) -> None:
        whole: dict[str, str | None] = {}
        parts: dict[str, str | None] = {}
        self._starts: set[str] = set()
        for author in filter(None, dict.fromkeys(authors)):
            words = _WORD.findall((_ASIDE.sub("", author[:200]) or author[:200]).casefold())
            words = [word for word in words if word not in _TITLES] or words
            ways = {"".join(words), "".join(words[:1] + words[1:][-1:]), "".join(words[::-1])}
            for way in ways:
                whole[way] = None if way in whole else author
            # The parts of a handle such as "Great_Heron" are not names.
            is_name = " " in author or "." in author
            for word in {*words[:1], *words[-1:]} if is_name else ():
                if len(word) > 1 and not word.isdigit():
                    parts[word] = None if word in parts else author
            self._starts.update(ways, words)
        self._authors = parts | whole

    def within(self, text: str) -> Iterator[str]:
        """Yield the authors named, in order. An everyday word, such as "will", is no name."""
        words = _WORD.findall(text.casefold())
        for at, word in enumerate(words):
            if word in self._starts and word not in ENGLISH.stop_words:
                author, _ = self._longest(words[at : at + _LONGEST_NAME])
                if author:
                    yield author

    def addressed_by(self, prose: str) -> str | None:
        """Return the one author whom some prose opens by speaking to."""
        start = prose[:160]
        opening = _OPENING.match(start)
        if not opening or not _WORD.match(start, opening.end()):
            return None
        found = list(_WORD.finditer(start, opening.end()))[:_LONGEST_NAME]
        author, length = self._longest([word[0].casefold() for word in found])
        rest = start[found[length - 1].end() :]
        if not author or _GOES_ON.match(rest):
            return None
        is_greeted = opening["greeting"] and _END_OF_GREETING.match(rest)
        is_everyday = length == 1 and found[0][0].casefold() in ENGLISH.stop_words
        is_called = _PAUSE.match(rest) and (opening["greeting"] or not is_everyday)
        return author if opening["sign"] or is_greeted or is_called else None

    def _longest(self, words: list[str]) -> tuple[str | None, int]:
        for length in range(len(words), 0, -1):
            if author := self._authors.get("".join(words[:length])):
                return author, length
        return None, 0
