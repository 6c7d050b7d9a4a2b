"""What a row of the command table is, and short ways to write one."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

NUMBER = "N"
TEXT = "WORDS"


class Command(NamedTuple):
    key: str
    """As it is typed, or the key's name. Empty if there is none."""
    phrases: tuple[str, ...]
    """The first is the one that is taught. `run` is given what `NUMBER` or `TEXT` stands for."""
    does: str
    run: Callable[..., None]
    goes_back: bool = False
    """It is the row before it, with Shift."""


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
