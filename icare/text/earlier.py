"""Tells whether some words repeat an earlier post."""

from __future__ import annotations

from functools import cached_property

from icare.text.listings import is_code

_NOT_LETTERS = bytes(code for code in range(128) if not chr(code).isalnum())
_PROBE = 24
_SHORTEST_PROBE = 10
_MOST_SEARCHED = 200_000_000


def letters(text: str) -> str:
    """Return what survives quoting: wrapping, marks and accents are often changed on the way."""
    kept = text.encode("ascii", "ignore").translate(None, _NOT_LETTERS).decode()
    if text.isascii() or 3 * len(kept) > len(text):
        return kept
    # Other alphabets have nothing left by then.
    return "".join(filter(str.isalnum, text))


def probes(sought: str) -> set[str]:
    """Return the start, middle and end of some `letters`: an edit seldom spoils all three."""
    middle = max(0, (len(sought) - _PROBE) // 2)
    return {sought[:_PROBE], sought[middle : middle + _PROBE], sought[-_PROBE:]} - {""}


class Earlier:
    """The body of the post that a reply answers. It is false where there is none."""

    def __init__(self, body: str) -> None:
        self._body = body
        self._searched = 0

    def __bool__(self) -> bool:
        """It also gives up after much searching, or one huge log quoting another would stall."""
        return bool(self._body) and self._searched < _MOST_SEARCHED

    @cached_property
    def _letters(self) -> str:
        return letters(self._body)

    def has(self, text: str) -> bool:
        """Say whether the letters of some text are there, all of them and in a row."""
        return self._has_letters(letters(text))

    def repeats(self, line: str) -> bool | None:
        """Return False for new prose, and None for a line that gives no evidence."""
        sought = letters(line)
        if not self or len(sought) < 2:
            return None
        if any(map(self._has_letters, probes(sought))):
            return True if len(sought) >= _SHORTEST_PROBE else None
        # Mail programs rewrite addresses and tables, so only prose counts as new.
        return False if is_code(line) is False else None

    def _has_letters(self, sought: str) -> bool:
        self._searched += len(self._body)
        return bool(self) and sought in self._letters
