"""Whatever she types that is not a key command: a line, a secret or a draft."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial

from icare.app import desktop
from icare.app.home import Home
from icare.app.session import continuation
from icare.app.terminal.composer import Composer, Ending
from icare.app.terminal.mouth import Mouth
from icare.app.terminal.typed_line import TypedLine
from icare.library.database import LibraryError
from icare.library.writings import Draft, Writings
from icare.navigator.effects import Ask, Compose
from icare.navigator.requests import action_for_words
from icare.navigator.tasks import writing
from icare.navigator.turn import Action, as_command, just_say
from icare.utterance import Utterance
from scrapers.origins import is_address

_PROSE = re.compile(r"(?![rn\d])(?:[^\s:/]{1,20} ){5}")
"""Words that would do a dozen things if they were taken for keys."""


class Typing:
    def __init__(self, home: Home, mouth: Mouth, perform: Callable[[Action], None]) -> None:
        self._folder, self._writings = home.folder, Writings(home.marks)
        self._mouth, self._perform = mouth, perform
        self._open: TypedLine | Composer | None = None
        self._can_save = True
        self.lend_keyboard: Callable[[], AbstractContextManager[None]] = nullcontext

    @property
    def is_open(self) -> bool:
        return self._open is not None

    def take(self, key: str, her_keys: Collection[str]) -> bool:
        """Return False if the key is a command."""
        if self._open:
            self._open.press(key)
        elif key == ":":
            self._open_line("Command", _command)
        elif key.isascii() and key.isdigit() and key not in her_keys:
            self._open_line("Go to", _command).press(key)
        else:
            return False
        return True

    def wants_pasted(self, text: str) -> bool:
        """Anything else may be keys that were only pressed quickly."""
        if self._open:
            return isinstance(self._open, Composer)
        return is_address(text.lstrip()) or bool(_PROSE.match(text))

    def take_pasted(self, text: str) -> None:
        if self._open:
            self._open.insert(text, "Pasted.")
            return
        if not is_address(text.lstrip()):
            self._perform(just_say("Nothing was pasted; start a reply or a search first."))
            return
        line = self._open_line("Command", _command)
        line.insert(text.strip(), "Address pasted. Enter adds it.")
        if text.endswith("\n"):
            line.press("Enter")

    def ask(self, asked: Ask, lead: Utterance) -> None:
        def then(text: str) -> Action | None:
            cancelled = asked.cancelled and as_command(asked.cancelled)
            return continuation(asked.then, text) if text else cancelled

        self._open_line(asked.label, then, " ".join(lead.sentences), is_secret=asked.is_secret)

    def compose(self, asked: Compose) -> None:
        if asked.in_editor:
            self._end_draft(asked, asked.draft, "editor")
        else:
            on_end = partial(self._end_draft, asked)
            self._open = Composer(self._mouth, asked.draft, self._save, on_end)

    def recover_drafts(self) -> None:
        """Take in what she wrote in her editor, if iCare was killed meanwhile."""
        for draft in self._writings.drafts():
            with suppress(desktop.DesktopError):  # The file stays, and her editor opens it again.
                if (edited := desktop.as_last_edited(self._folder, draft)) is not None:
                    self._save_edited(edited)

    def close(self) -> None:
        self._open = None

    def _open_line(
        self,
        label: str,
        then: Callable[[str], Action | None],
        lead: str = "",
        *,
        is_secret: bool = False,
    ) -> TypedLine:
        def on_done(text: str) -> None:
            self._open = None
            self._perform(then(text) or just_say("Cancelled."))

        self._mouth.echo(f"{label}: ", f"{lead} {label}".strip())
        self._open = line = TypedLine(self._mouth, label, on_done, is_secret=is_secret)
        return line

    def _end_draft(self, asked: Compose, draft: Draft, ending: Ending) -> None:
        self._open = None
        if ending == "left" and draft.text.strip():
            self._perform(just_say("Draft kept." if self._can_save else "The draft is not saved."))
        elif ending == "dictation":
            self._perform(continuation(writing.dictate_more, draft))
        elif ending == "editor":
            self._perform(self._after_editor(asked, draft))
        else:
            self._perform(continuation(asked.then, draft))

    def _after_editor(self, asked: Compose, draft: Draft) -> Action:
        self._save(draft)
        try:
            with self.lend_keyboard():
                edited = desktop.edit(self._folder, draft)
        except desktop.DesktopError as error:
            return just_say(str(error))
        self._save_edited(edited)
        return continuation(asked.then, edited)

    def _save_edited(self, draft: Draft) -> None:
        self._save(draft)
        if self._can_save:
            desktop.forget_file(self._folder, draft)

    def _save(self, draft: Draft) -> None:
        try:
            self._writings.keep_draft(draft)
        except LibraryError as error:
            if self._can_save:
                self._mouth.say(Utterance.of("", f"Your draft is not being saved. {error}"))
            self._can_save = False
        else:
            self._can_save = True


def _command(typed: str) -> Action | None:
    return action_for_words(typed) if typed else None
