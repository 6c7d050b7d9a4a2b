"""The text that she is writing, which is saved at every key."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Literal

from icare.app.mouth import Mouth
from icare.library.writings import Draft

Ending = Literal["done", "left", "editor", "dictation"]

_LONGEST = 100_000
_CHARACTERS = {"Space": " ", "Enter": "\n", "Tab": "\t"}
_ENDINGS: dict[str, Ending] = {
    "Control+D": "done",
    "Escape": "left",
    "Control+E": "editor",
    "Control+T": "dictation",
}
_HELP = (
    "Control D ends. Control R reads it back, W deletes a word, E opens your editor,"
    " T takes dictation. Escape leaves it as a draft."
)


class Composer:
    def __init__(
        self,
        mouth: Mouth,
        draft: Draft,
        save: Callable[[Draft], None],
        on_end: Callable[[Draft, Ending], None],
    ) -> None:
        self._mouth, self._draft, self._save, self._on_end = mouth, draft, save, on_end
        mouth.echo(draft.text, "")

    def press(self, key: str) -> None:
        text = self._draft.text
        if key in _ENDINGS:
            self._mouth.echo("\n" * (text[-1:] not in ("", "\n")), "")
            self._on_end(self._draft, _ENDINGS[key])
        elif key == "Backspace":
            self._erase(1)
        elif key == "Control+W":
            # Matched from the end backwards, so that its cost does not grow with the text.
            backwards = re.match(r"\s*\S*", text[::-1])
            self._erase(backwards.end() if backwards else 0)
        elif key == "Control+R":
            self._mouth.echo(f"\n{text}", text or "Empty.")
        elif len(key) == 1 or key in _CHARACTERS:
            # At a space she hears the word that she has finished.
            word = text[-40:].split()[-1:] if key == "Space" and text[-1:].strip() else []
            self.insert(_CHARACTERS.get(key, key), *word or [key])
        else:
            self._mouth.echo(f"\n{_HELP}\n{text[text.rfind(chr(10)) + 1 :]}", _HELP)

    def insert(self, more: str, spoken: str) -> None:
        if len(self._draft.text) + len(more) > _LONGEST:
            refusal = f"A post can have {_LONGEST:,} characters at most."
            self._mouth.echo(f"\n{refusal}\n", refusal)
            return
        self._set(self._draft.text + more)
        self._mouth.echo(more, spoken)

    def _erase(self, count: int) -> None:
        cut = max(0, len(self._draft.text) - count)
        kept, erased = self._draft.text[:cut], self._draft.text[cut:]
        self._set(kept)
        # A line that has been left cannot be taken back, so its text is printed again.
        printed = "\n" + kept[kept.rfind("\n") + 1 :] if "\n" in erased else "\b \b" * len(erased)
        name = erased.strip() or ("line break" if "\n" in erased else "space")
        self._mouth.echo(printed, f"{name} deleted" if erased else "Empty.")

    def _set(self, text: str) -> None:
        self._draft = self._draft._replace(text=text)
        self._save(self._draft)
