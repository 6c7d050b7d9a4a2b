"""Names characters, since speech engines and screen readers skip most punctuation."""

from __future__ import annotations

import re
import unicodedata
from itertools import groupby
from string import ascii_lowercase

_NAMES = {
    " ": "space", "\t": "tab", "\n": "new line", "!": "exclamation", '"': "quote", "#": "hash",
    "$": "dollar", "%": "percent", "&": "ampersand", "'": "apostrophe", "(": "left paren",
    ")": "right paren", "*": "star", "+": "plus", ",": "comma", "-": "dash", ".": "dot",
    "/": "slash", ":": "colon", ";": "semicolon", "<": "less than", "=": "equals",
    ">": "greater than", "?": "question mark", "@": "at", "[": "left bracket", "\\": "backslash",
    "]": "right bracket", "^": "caret", "_": "underscore", "`": "backtick", "{": "left brace",
    "|": "bar", "}": "right brace", "~": "tilde", "‘": "left curly apostrophe",
    "’": "curly apostrophe", "“": "left curly quote", "”": "right curly quote", "…": "ellipsis",
    "λ": "Greek lambda", "\u0308": "umlaut",
}  # fmt: skip
_SPELLING_WORDS = (
    "alpha bravo charlie delta echo foxtrot golf hotel india juliet kilo lima mike november oscar "
    "papa quebec romeo sierra tango uniform victor whiskey x-ray yankee zulu"
)
_SPELLING_ALPHABET = dict(zip(ascii_lowercase, _SPELLING_WORDS.split(), strict=True))
_FILLER = re.compile(r"\b(?:latin|small|letter|syllable|with|combining|accent) ?")
_SYMBOLS = re.compile(r"(?!(?<=\d)\.\d)([^\w ]|_)\1*+")
_LONGEST_RUN = 3


def spelt(word: str, phonetic: bool = False) -> str:
    """Return a word's characters by name, with a pause after each."""
    names: list[str] = []
    for character, same in groupby(unicodedata.normalize("NFC", word)):
        names += _repeated(name_of(character, phonetic), len(list(same)))
    return ", ".join(names)


def with_symbols_named(line: str) -> str:
    """Keep a line's words and numbers, and name all that stands between them."""
    line = line.replace(" - ", " minus ")
    named = _SYMBOLS.sub(lambda run: f" {' '.join(_repeated(name_of(run[1]), len(run[0])))} ", line)
    return " ".join(named.split())


def name_of(character: str, phonetic: bool = False) -> str:
    if character in _NAMES:
        return _NAMES[character]
    small = character.lower()
    if small != character and len(small) == 1:
        return f"cap {name_of(small, phonetic)}"
    if character.isascii() and character.isalnum():
        return _SPELLING_ALPHABET.get(character, character) if phonetic else character
    base, *marks = list(unicodedata.normalize("NFD", character))
    if marks and base.isascii():
        return " ".join([name_of(base, phonetic), *map(name_of, marks)])
    name = unicodedata.name(character, "")
    if not name or name.startswith("CJK"):
        return f"{'Chinese ' * bool(name)}character {' '.join(f'{ord(character):X}')}"
    name = name.lower()
    is_letter = unicodedata.category(character)[0] in "LM"
    said = _FILLER.sub("", name).strip() if is_letter else name
    return said.capitalize() if character.isalpha() and not name.startswith("latin") else said


def _repeated(name: str, count: int) -> list[str]:
    return [name] * count if count <= _LONGEST_RUN else [f"{name} {count} times"]
