"""The shortest names that still tell a thread's authors apart."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable

from icare.text.controls import one_line
from icare.text.stock_words import HONORIFICS
from icare.topics.language.lengths import word_count
from scrapers.model import Post

_HONORIFIC = re.compile(rf"(?:{HONORIFICS}|ta)\.?", re.IGNORECASE)
_ASIDE = re.compile(r"\s*[(\[<].*")
_LONGEST_WORD = 24
_LONGEST_UNSPACED = 6


def speaker_names(posts: Iterable[Post]) -> dict[str | None, str]:
    """Map each author to a name of one or two words."""
    words = {post.author: _name_words(post.author or "") for post in posts}
    short = {author: _short(name) for author, name in words.items()}
    takers = Counter(name.casefold() for name in short.values())
    return {
        author: name if takers[name.casefold()] == 1 else _first_and_last(words[author])
        for author, name in short.items()
    }


def _name_words(author: str) -> list[str]:
    whole = one_line(author[:200])
    name = (_ASIDE.sub("", whole) or whole).strip("\"'<>()[] ")
    if " " not in name:
        name = name.lstrip("@").partition("@")[0]
    family, comma, given = name.partition(", ")
    if comma and " " not in family:
        name = f"{given} {family}"
    return [_bounded(word).rstrip(",:") for word in name.split()] or ["Someone"]


def _bounded(word: str) -> str:
    word = word[:_LONGEST_WORD]
    return word if word_count(word) <= 2 else word[:_LONGEST_UNSPACED]


def _short(words: list[str]) -> str:
    first = words[0]
    says_little = len(first.rstrip(".")) < 2 or first.endswith(".") or first.casefold() == "the"
    if says_little or _HONORIFIC.fullmatch(first) or words[-1].isdigit():
        return _first_and_last(words)
    return first


def _first_and_last(words: list[str]) -> str:
    return " ".join(words[:1] + words[1:][-1:])
