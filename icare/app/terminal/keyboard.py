"""Reads keys through prompt_toolkit, which is never allowed to draw."""

from __future__ import annotations

import asyncio
import codecs
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager

from prompt_toolkit.input import create_input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from icare.app import desktop
from icare.app.terminal.typed_line import CHARACTERS

_ESCAPE_SECONDS = 0.03
"""How long to wait for the rest of a sequence that starts like the Escape key."""
_SHORTEST_PASTE = 8

_NAMES: dict[Keys | str, str] = {
    " ": "Space",
    "\n": "Enter",
    "\t": "Tab",
    Keys.ControlH: "Backspace",
    Keys.ControlI: "Tab",
    Keys.ControlJ: "Enter",
    Keys.ControlM: "Enter",
    Keys.PageUp: "PageUp",
    Keys.PageDown: "PageDown",
}
_NOT_KEYS = (Keys.Ignore, Keys.CPRResponse, Keys.Vt100MouseEvent, Keys.WindowsMouseEvent)


@contextmanager
def reading_keys(
    on_key: Callable[[str], None],
    on_paste: Callable[[str, list[str]], None],
    on_end: Callable[[], None],
) -> Iterator[Callable[[], AbstractContextManager[None]]]:
    """Each key comes as its character or its name. Control+C, or a closed terminal, ends.

    This yields a way to lend the terminal to another program.
    """
    keyboard = create_input()
    loop = asyncio.get_running_loop()

    last: Keys | str = ""
    halves = codecs.getincrementaldecoder("utf-16-le")("surrogatepass")

    def whole(text: str) -> str:
        """Windows gives an emoji or a maths letter in two halves, not always in one reading."""
        return halves.decode(text.encode("utf-16-le", "surrogatepass"))

    def pass_on(presses: list[KeyPress]) -> None:
        nonlocal last
        keys = list(_names(map(_with_clipboard, presses), last, whole))
        last = presses[-1].key if presses else last
        is_text = all(len(key) == 1 or key in CHARACTERS for key in keys)
        if is_text and len(keys) >= _SHORTEST_PASTE:
            on_paste("".join(CHARACTERS.get(key, key) for key in keys), keys)
            return
        for key in keys:
            if key == "Control+C":
                on_end()
                return
            on_key(key)

    flushing = loop.call_soon(lambda: None)

    def on_ready() -> None:
        nonlocal flushing
        flushing.cancel()
        pass_on(keyboard.read_keys())
        flushing = loop.call_later(_ESCAPE_SECONDS, lambda: pass_on(keyboard.flush_keys()))
        if keyboard.closed:
            on_end()

    with keyboard.raw_mode(), keyboard.attach(on_ready):
        yield keyboard.cooked_mode


def _with_clipboard(press: KeyPress) -> KeyPress:
    """Windows' classic console does not paste for a program that reads single keys."""
    if sys.platform == "win32" and press.key == Keys.ControlV and (text := desktop.pasted()):
        return KeyPress(Keys.BracketedPaste, text)
    return press


def _names(
    presses: Iterable[KeyPress], before: Keys | str, whole: Callable[[str], str]
) -> Iterator[str]:
    """A long paste comes in pieces, which may part a return from its line feed."""
    for press in presses:
        if press.key == Keys.BracketedPaste:
            yield from map(_name, whole(press.data).replace("\r\n", "\n").replace("\r", "\n"))
        elif not isinstance(press.key, Keys):
            yield from map(_name, whole(press.key))
        elif press.key not in _NOT_KEYS and (before, press.key) != (Keys.ControlM, Keys.ControlJ):
            yield _name(press.key)
        before = press.key


def _name(key: Keys | str) -> str:
    if key in _NAMES:
        return _NAMES[key]
    if isinstance(key, Keys):
        return key.value.title().replace("C-", "Control+").replace("S-", "Shift+")
    # Joiners and no-break spaces are part of what she writes; control codes are not.
    return "Other key" if unicodedata.category(key[0]) in ("Cc", "Cs") else key
