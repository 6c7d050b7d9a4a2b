"""The line that she is typing, the one place where anything printed is taken back."""

from __future__ import annotations

from collections.abc import Callable

from icare.app.mouth import Mouth

_LONGEST = 500


class TypedLine:
    def __init__(self, mouth: Mouth, first_key: str, on_done: Callable[[str], None]) -> None:
        """``on_done`` is given the line, which is empty if she cancelled."""
        self._mouth, self._on_done = mouth, on_done
        self._text = first_key if first_key.isdigit() else ""
        prompt = "Go to: " if self._text else "Command: "
        mouth.echo(prompt + self._text, self._text or "Command")

    def press(self, key: str) -> None:
        if key == "Enter":
            self._finish(self._text)
        elif key == "Escape" or (key == "Backspace" and not self._text):
            self._finish("")
        elif key == "Backspace":
            self._text, erased = self._text[:-1], self._text[-1]
            self._mouth.echo("\b \b", f"{erased.strip() or 'space'} deleted")
        elif (len(key) == 1 or key == "Space") and len(self._text) < _LONGEST:
            character = " " if key == "Space" else key
            self._text += character
            self._mouth.echo(character, key)
        else:
            self._mouth.echo("", self._text or "Command")

    def _finish(self, text: str) -> None:
        self._mouth.echo("\n", "")
        self._on_done(text.strip())
