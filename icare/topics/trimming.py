"""Shortens a sentence without dropping a negation or a condition, or changing a number."""

from __future__ import annotations

import re
from typing import NamedTuple

from icare.topics.keywords import STOP_WORDS

SHORTEST_CUT = 5

_NEGATION = re.compile(
    r"\b(?:no|not|never|none|nor|neither|nobody|nothing|nowhere|without|cannot|hardly|barely"
    r"|(?:do|does|did|is|are|was|were|ca|wo|would|could|should|has|have|had|ai)nt"
    r"|unless|except|instead|wrong|false|incorrect|untrue)\b|n['’]t\b",
    re.IGNORECASE,
)
_LIMIT = re.compile(r"\b(?:if|only|provided|until|at (?:most|least))\b", re.IGNORECASE)
_NUMBER = re.compile(
    r"\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|million|half|quarter|dozen)\b",
    re.IGNORECASE,
)
_CLAUSE_STARTS = frozenset(
    ["and", "because", "but", "since", "so", "though", "although", "whereas", "which", "while"]
)
_PHRASE_STARTS = frozenset(
    ["as", "at", "by", "for", "from", "in", "like", "on", "that", "when", "where", "with"]
)
_PAUSES = ",;:–—-…"


class Cut(NamedTuple):
    text: str
    """Word for word from the sentence."""
    lacks_start: bool = False
    lacks_end: bool = False
    is_clean: bool = True
    """It is whole, or ends where a clause does."""

    @property
    def spoken(self) -> str:
        return "…" * self.lacks_start + self.text + "…" * self.lacks_end


def trim(sentence: str, most_words: int) -> Cut | None:
    """Return None if it cannot be made short enough and still mean the same."""
    words = sentence.split()
    if len(words) <= most_words:
        return Cut(sentence)
    for start in _starts(words):
        kept = words[start:]
        if len(kept) <= most_words:
            return Cut(" ".join(kept), lacks_start=True)
        if cut := _cut_end(kept, most_words):
            return cut._replace(lacks_start=start > 0)
    return None


def _starts(words: list[str]) -> list[int]:
    """Where a quotation may begin: at the start, or at a "but" or "so" after harmless words."""
    starts = [0]
    for at in range(1, len(words) - SHORTEST_CUT):
        if not _may_go(words[:at]):
            break
        if words[at].lower() in ("but", "so") and words[at - 1].endswith(","):
            starts.append(at)
    return starts


def _cut_end(words: list[str], most_words: int) -> Cut | None:
    ends = [end for end in range(most_words, SHORTEST_CUT - 1, -1) if _may_end(words, end)]
    if not ends:
        return None
    late = [end for end in ends if end > most_words // 2]
    clauses = [e for e in late if words[e - 1][-1] in _PAUSES or words[e].lower() in _CLAUSE_STARTS]
    phrases = [end for end in late if words[end].lower() in _PHRASE_STARTS]
    end = (clauses or phrases or ends)[0]
    return Cut(" ".join(words[:end]).rstrip(_PAUSES + " "), lacks_end=True, is_clean=bool(clauses))


def _may_end(words: list[str], end: int) -> bool:
    last = words[end - 1]
    # "5 pages", "8 January at 17:00" and "3 to 5" stay whole, or go whole.
    splits_number = _NUMBER.search(" ".join(words[end : end + 2])) or (
        _NUMBER.search(" ".join(words[end - 2 : end])) and last[-1] not in ",;"
    )
    is_dangling = last.lower() in STOP_WORDS or last.count("(") > last.count(")")
    return not splits_number and not is_dangling and _may_go(words[end:])


def _may_go(words: list[str]) -> bool:
    text = " ".join(words)
    return not _NEGATION.search(text) and not _LIMIT.search(text)
