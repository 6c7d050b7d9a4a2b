"""The text that she is writing, which is saved at every key."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal

from icare.app.terminal.mouth import Mouth
from icare.app.terminal.typed_line import CHARACTERS, erased_by, said_of
from icare.library.writings import Draft
from icare.text.controls import without_controls

Ending = Literal["done", "left", "editor", "dictation"]

_LONGEST = 100_000
_ENDINGS: dict[str, Ending] = {
    "Control+D": "done",
    "Escape": "left",
    "Control+E": "editor",
    "Control+T": "dictation",
}
_HELP = (
    "Control D ends. Control R reads it back, W deletes a word, U a line,"
    " E opens your editor, T takes dictation. Escape leaves it as a draft."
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
        mouth.echo(without_controls(draft.text), "")
        if draft.title:
            save(draft)

    def press(self, key: str) -> None:
        text = self._draft.text
        if key in _ENDINGS:
            self._mouth.echo("\n" * (text[-1:] not in ("", "\n")), "")
            self._on_end(self._draft, _ENDINGS[key])
        elif (erased := erased_by(key, text)) is not None:
            self._erase(erased)
        elif key == "Control+R":
            shown = without_controls(text)
            self._mouth.echo(f"\n{shown}" if text else "\nEmpty.\n", shown or "Empty.")
        elif len(key) == 1 or key in CHARACTERS:
            # At a space she hears the word that she has finished.
            word = text[-40:].split()[-1:] if key == "Space" and text[-1:].strip() else []
            typed = CHARACTERS.get(key, key)
            self.insert(typed, *word or [said_of(typed)])
        else:
            self._mouth.echo(f"\n{_HELP}\n{_last_line(text)}", _HELP)

    def insert(self, more: str, spoken: str) -> None:
        if len(self._draft.text) + len(more) > _LONGEST:
            refusal = f"A post can have {_LONGEST:,} characters at most."
            self._mouth.echo(f"\n{refusal}\n", refusal)
            return
        self._set(self._draft.text + more)
        self._mouth.echo(more, spoken)

    def _erase(self, erased: str) -> None:
        self._set(kept := self._draft.text.removesuffix(erased))
        # A line that has been left cannot be taken back, so its text is printed again.
        printed = f"\n{_last_line(kept)}" if "\n" in erased else "\b \b" * len(erased)
        self._mouth.echo(printed, f"{said_of(erased)} deleted" if erased else "Empty.")

    def _set(self, text: str) -> None:
        self._draft = self._draft._replace(text=text)
        self._save(self._draft)


def _last_line(text: str) -> str:
    return without_controls(text.rpartition("\n")[2])
