"""Shortens a sentence without dropping a negation or a condition, or changing a number."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from icare.topics.language.keywords import STOP_WORDS

_SHORTEST_CUT = 5
_LONG_STOP_WORDS = frozenset(word for word in STOP_WORDS if len(word) > 2)

_NEGATIONS = (
    r"no|not|never|none|nor|neither|nobody|nothing|nowhere|without|cannot|hardly|barely"
    r"|(?:do|does|did|is|are|was|were|ca|wo|would|could|should|has|have|had|ai)nt"
    r"|unless|except|instead|wrong|false|incorrect|untrue"
)
NEGATION = re.compile(rf"\b(?:{_NEGATIONS})\b|n['’]t\b", re.IGNORECASE)
_MUST_STAY = re.compile(
    rf"\b(?:{_NEGATIONS}|'t(?<=n't)|if|only|provid(?:ed|ing)|until|as long as|at (?:most|least)"
    r"|when|whenever|once|assuming|depending|in case|otherwise|subject to|apart from)\b"
)
_CONTRAST = frozenset(["but", "however", "though", "although", "yet", "whereas"])
_NUMBER = re.compile(
    r"\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|million|half|quarter|dozen)\b",
    re.IGNORECASE,
)
_INTRODUCES = frozenset(
    """after although as assuming at based because before by considering depending during for
    from given having if in like on once since suppose though to unless until when whenever
    whereas whether while with without""".split()
)
_AFTER_A_PAUSE = frozenset(
    """and as because e.g. especially for i i'm i.e. it it's like since so such that's then this
    which who you""".split()
)
_LINKS = frozenset("also and but however now or so then well".split())
_SUBJECTS = frozenset("i i'm i've i'd it it's you you'll you're we they he she there then".split())
_BEGINS_A_CLAUSE = frozenset("the my how what is can do does if when".split())
_PHRASE_STARTS = frozenset("at by for from in like on that using when where which with".split())
_PAUSES = ",;:–—-…"


class Cut(NamedTuple):
    text: str
    """Word for word from the post."""
    lacks_start: bool = False
    lacks_end: bool = False
    is_rough: bool = False
    """It stops inside a clause."""

    @property
    def spoken(self) -> str:
        return "…" * self.lacks_start + self.text + "…" * self.lacks_end


def cuts(sentence: str, most_words: int) -> Iterator[Cut]:
    """Yield the sentence, and each part of it that still says the same, if short enough."""
    words = sentence.split()
    sentence = " ".join(words)
    if len(words) <= most_words:
        yield Cut(sentence)
    if len(words) <= _SHORTEST_CUT + 3:
        return
    lower = sentence.lower().replace("’", "'")
    plain = [word.strip('",') for word in lower.split()]
    # A sentence of another language can stand in an English thread, with negations unknown here.
    if sum(map(_LONG_STOP_WORDS.__contains__, plain)) < 2:
        return
    must_stay = [lower.count(" ", 0, found.end()) for found in _MUST_STAY.finditer(lower)]
    contrasts = [at for at, word in enumerate(plain) if word in _CONTRAST]
    last_kept = max(must_stay + contrasts, default=-1)
    earliest_end = last_kept + (1 if words[last_kept].lower() == "only," else 2)
    for start in _starts(words, plain, min(must_stay, default=len(words))):
        if start and len(words) - start <= most_words:
            yield Cut(" ".join(words[start:]), lacks_start=True)
        first_end = max(earliest_end, _end_of_introduction(words, plain, start) + _SHORTEST_CUT)
        for end in range(first_end, min(start + most_words, len(words) - 3) + 1):
            is_clean = _ends_clause(words, plain, end)
            if (is_clean or plain[end] in _PHRASE_STARTS) and _may_end(words, plain, start, end):
                text = " ".join(words[start:end]).rstrip(_PAUSES + " ")
                yield Cut(text, start > 0, lacks_end=True, is_rough=not is_clean)


def _starts(words: list[str], plain: list[str], latest: int) -> Iterator[int]:
    """A quotation may begin at the start, or at the "but" or "so" that leads to the point."""
    yield 0
    for at in range(2, min(latest, len(words) - _SHORTEST_CUT)):
        if plain[at] in ("but", "so") and plain[at + 1] in _SUBJECTS | _BEGINS_A_CLAUSE:
            yield at


def _end_of_introduction(words: list[str], plain: list[str], start: int) -> int:
    """ "If you want a job" says nothing until the clause after it."""
    opening = range(start, start + 1 + (plain[start] in _LINKS))
    first = next((at for at in opening if plain[at] in _INTRODUCES), None)
    if first is None:
        return start
    commas = (at for at in range(first, len(words) - 1) if words[at][-1] == ",")
    return next((at + 1 for at in commas if plain[at + 1] not in ("and", "or")), len(words))


def _ends_clause(words: list[str], plain: list[str], end: int) -> bool:
    mark, following = words[end - 1][-1], plain[end]
    if mark == ";" or following == "because" or words[end][0] in "(–—" or words[end] == "-":
        return True
    if following in ("and", "so") and plain[end + 1] in _SUBJECTS:
        return True
    return mark == "," and following in _AFTER_A_PAUSE


def _may_end(words: list[str], plain: list[str], start: int, end: int) -> bool:
    kept = " ".join(words[start:end])
    is_dangling = plain[end - 1] in STOP_WORDS and words[end - 1][-1] not in ",;"
    is_dangling |= words[end - 2][-1] == ","
    is_open = kept.count("(") > kept.count(")") or kept.count('"') % 2 or "“" in kept
    # "5 pages", "8 January at 17:00" and "3 to 5" stay whole, or go whole.
    return not (is_dangling or is_open or _NUMBER.search(" ".join(words[end - 2 : end + 3])))
