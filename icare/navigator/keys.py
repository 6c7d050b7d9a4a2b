"""The names of keys, and the keys that she has bound herself."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from functools import cache

from icare.settings import Table

_SYMBOLS = {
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
_NAMED = "Space Enter Tab Backspace Escape Up Down Left Right Home End PageUp PageDown Delete"
_BY_NAME = (
    {name.lower().replace(" ", ""): key for key, name in _SYMBOLS.items()}
    | {name.lower(): name for name in [*_NAMED.split(), *(f"F{n}" for n in range(1, 13))]}
    | {"": "Space", "return": "Enter", "esc": "Escape", "period": "."}
)
# Control+C exits, and a terminal sends H, I, J and M as Backspace, Tab and Enter.
_CHORD = re.compile(r"shift\W*([^\W\d])|(?:control|ctrl)\W*([abd-gk-ln-z])")


def key_name(key: str) -> str:
    return f"Shift {key.lower()}" if len(key) == 1 and key.isupper() else _SYMBOLS.get(key, key)


def key_called(name: str) -> str | None:
    """Return the key as the keyboard reports it, or None if it cannot be bound."""
    if len(name) == 1 and name != " ":
        return name if name != ":" and name.isprintable() else None
    plain = name.lower().replace(" ", "")
    if chord := _CHORD.fullmatch(plain):
        return chord[1].upper() if chord[1] else f"Control+{chord[2].upper()}"
    return _BY_NAME.get(plain.removesuffix("arrow"))


@cache
def her_keys(table: Table) -> Mapping[str, str]:
    """Map each to the words that it stands for, which are empty if she has turned it off."""
    return {key: words.strip() for name, words in table if (key := key_called(name))}


def key_for(table: Table, phrases: Collection[str], usual: str) -> str:
    """Return the name of the key that now gives a command, or nothing if none does."""
    hers = her_keys(table)
    bound = (key for key, words in hers.items() if words.lower() in phrases)
    return key_name(next(bound, "" if usual in hers else usual))


def cannot_bind(name: str) -> str:
    return f'"{name}" is no key that can be bound; name one such as j, Shift j, Control n or F5.'


def complaints(table: Table) -> list[str]:
    return [f"In your settings, {cannot_bind(name)}" for name, _ in table if not key_called(name)]
