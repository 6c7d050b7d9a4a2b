"""The line that she is typing, the one place where anything printed is taken back."""

from __future__ import annotations

from collections.abc import Callable

from icare.app.mouth import Mouth

_LONGEST = 16_000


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
        elif key == "Backspace":
            self._text, erased = self._text[:-1], self._text[-1]
            self._echo("\b \b", f"{erased.strip() or 'space'} deleted", "deleted")
        elif len(key) == 1 or key == "Space":
            self.insert(" " if key == "Space" else key, key)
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
