"""Reads keys through prompt_toolkit, which is never allowed to draw."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from prompt_toolkit.input import create_input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

_ESCAPE_SECONDS = 0.03
"""How long to wait for the rest of a sequence that starts like the Escape key."""

_NAMES: dict[Keys | str, str] = {
    " ": "Space",
    Keys.ControlH: "Backspace",
    Keys.ControlI: "Tab",
    Keys.ControlJ: "Enter",
    Keys.ControlM: "Enter",
    Keys.Escape: "Escape",
    Keys.Left: "Left",
    Keys.Right: "Right",
    Keys.Up: "Up",
    Keys.Down: "Down",
}
_NOT_KEYS = (Keys.Ignore, Keys.CPRResponse, Keys.Vt100MouseEvent, Keys.WindowsMouseEvent)


@contextmanager
def reading_keys(on_key: Callable[[str], None], on_end: Callable[[], None]) -> Iterator[None]:
    """Each key comes as its character or its name. Control+C, or a closed terminal, ends."""
    keyboard = create_input()
    loop = asyncio.get_running_loop()

    def pass_on(presses: list[KeyPress]) -> None:
        for press in presses:
            if press.key == Keys.ControlC:
                on_end()
                return
            if press.key == Keys.BracketedPaste:
                pass_on([KeyPress(character) for character in press.data])
            elif press.key not in _NOT_KEYS:
                on_key(_name(press.key))

    flushing = loop.call_soon(lambda: None)

    def on_ready() -> None:
        nonlocal flushing
        flushing.cancel()
        pass_on(keyboard.read_keys())
        flushing = loop.call_later(_ESCAPE_SECONDS, lambda: pass_on(keyboard.flush_keys()))
        if keyboard.closed:
            on_end()

    with keyboard.raw_mode(), keyboard.attach(on_ready):
        yield


def _name(key: Keys | str) -> str:
    if key in _NAMES:
        return _NAMES[key]
    return key if not isinstance(key, Keys) and key.isprintable() else "Other key"
