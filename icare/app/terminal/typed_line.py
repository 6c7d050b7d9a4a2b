"""The line that she is typing, the one place where anything printed is taken back."""

from __future__ import annotations

import re
from collections.abc import Callable

from icare.app.terminal.mouth import Mouth
from icare.navigator.wording import clipped
from icare.text.symbols import name_of

CHARACTERS = {"Space": " ", "Enter": "\n", "Tab": "\t"}
_LONGEST = 16_000
_ERASERS = {
    "Backspace": re.compile(r"(?s)."),
    "Control+W": re.compile(r"\s*\S*"),
    "Control+U": re.compile(r"\n?.*"),
}


def erased_by(key: str, text: str) -> str | None:
    """Return the end of the text that a key deletes, or None if it is no such key."""
    if key not in _ERASERS:
        return None
    # Searching for the end from each earlier character would take quadratic time.
    backwards = _ERASERS[key].match(text[::-1])
    return backwards[0][::-1] if backwards else ""


def said_of(typed: str) -> str:
    """A voice passes over a lone symbol in silence."""
    if len(typed) == 1:
        return name_of(typed)
    return clipped(typed, 8) or "space"


class TypedLine:
    def __init__(
        self, mouth: Mouth, label: str, on_done: Callable[[str], None], *, is_secret: bool = False
    ) -> None:
        """``on_done`` is given the line, which is empty if she cancelled."""
        self._mouth, self._label, self._on_done = mouth, label, on_done
        self._is_secret, self._text = is_secret, ""

    def press(self, key: str) -> None:
        if key == "Enter":
            self._finish(self._text)
        elif key == "Escape" or (key == "Backspace" and not self._text):
            self._finish("")
        elif erased := erased_by(key, self._text):
            self._text = self._text.removesuffix(erased)
            self._echo("\b \b" * len(erased), f"{said_of(erased)} deleted", "deleted")
        elif len(key) == 1 or key == "Space":
            self.insert(typed := CHARACTERS.get(key, key), said_of(typed))
        else:
            self._echo("", self._text or self._label, self._label)

    def insert(self, more: str, spoken: str) -> None:
        more = more.strip("\n").replace("\n", " ")[: _LONGEST - len(self._text)]
        self._text += more
        self._echo(more, spoken, "star")

    def _echo(self, printed: str, spoken: str, if_secret: str) -> None:
        self._mouth.echo(*(("", if_secret) if self._is_secret else (printed, spoken)))

    def _finish(self, text: str) -> None:
        self._mouth.echo("\n", "")
        # A password can start or end with a space.
        self._on_done(text if self._is_secret else text.strip())
