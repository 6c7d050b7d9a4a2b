"""What a row of the command table is, and short ways to write one."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

NUMBER = "N"
TEXT = "WORDS"
_KEY_NAMES = {
    ".": "Full stop",
    ",": "Comma",
    ";": "Semicolon",
    "/": "Slash",
    "?": "Question mark",
    "+": "Plus",
    "-": "Minus",
    "]": "Right bracket",
    "[": "Left bracket",
    ")": "Right parenthesis",
    "(": "Left parenthesis",
    "*": "Star",
    "#": "Hash",
    "<": "Less than",
    ">": "Greater than",
}


class Command(NamedTuple):
    key: str
    """As it is typed, or the key's name. Empty if there is none."""
    phrases: tuple[str, ...]
    """The first is the one that is taught. `run` is given what `NUMBER` or `TEXT` stands for."""
    does: str
    run: Callable[..., None]
    goes_back: bool = False
    """It is the row before it, with Shift."""


def key_name(key: str) -> str:
    return f"Shift {key.lower()}" if len(key) == 1 and key.isupper() else _KEY_NAMES.get(key, key)


def row(key: str, phrases: str, run: Callable[..., None], does: str = "", **given: Any) -> Command:
    spellings = tuple(phrases.split(", "))
    return Command(key, spellings, does or spellings[0], partial(run, **given))


def both_ways(
    key: str, nouns: str, move: Callable[..., None], also: str = "", **given: Any
) -> list[Command]:
    """``also`` are more phrases for going forwards."""

    def phrases(way: str) -> str:
        return ", ".join(f"{way} {noun}" for noun in nouns.split(", "))

    forwards = ", ".join(filter(None, [phrases("next"), also]))
    back = row(key.upper(), phrases("previous"), move, by=-1, **given)
    return [row(key, forwards, move, by=1, **given), back._replace(goes_back=True)]
