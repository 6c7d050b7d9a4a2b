"""Numbers as she says them."""

from __future__ import annotations

from collections.abc import Sequence

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
).split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split()
)
ORDINALS = {word: number for number, word in enumerate(_ORDINALS, 1)}
SOUND_ALIKES = {
    word: number
    for number, words in {
        "one": "won",
        "two": "to too",
        "three": "tree free",
        "four": "for fore",
        "six": "sex sicks",
        "eight": "ate",
        "nine": "nein",
    }.items()
    for word in words.split()
}
_MOST_DIGITS = 9


def in_words(number: int) -> str:
    """For a number under a hundred."""
    if number < len(_SMALL):
        return _SMALL[number]
    tens, units = divmod(number, 10)
    return _TENS[tens - 2] + (f" {_SMALL[units]}" if units else "")


_UNDER_A_HUNDRED = {in_words(number): number for number in range(100)}


def as_number(words: Sequence[str]) -> int | None:
    """The number that all the words make together: "12", "twenty one", "a hundred and six"."""
    text = " ".join(words)
    if text.isascii() and text.isdigit():
        return int(text) if len(text) <= _MOST_DIGITS else None
    before, hundred, after = (part.strip() for part in text.partition("hundred"))
    if not hundred:
        return _UNDER_A_HUNDRED.get(text)
    hundreds = 1 if before in ("", "a") else _UNDER_A_HUNDRED.get(before)
    rest = _UNDER_A_HUNDRED.get(after.removeprefix("and ")) if after else 0
    return None if hundreds is None or rest is None else 100 * hundreds + rest
