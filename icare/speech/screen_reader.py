"""Decides whether iCare speaks, so that it never talks over her screen reader."""

import os
from contextlib import suppress
from typing import Literal

_READERS_BY_PROCESS = {
    "nvda.exe": "NVDA",
    "nvda_nouiaccess.exe": "NVDA",
    "nvda_uiaccess.exe": "NVDA",
    "jfw.exe": "JAWS",
    "narrator.exe": "Narrator",
    "voiceover": "VoiceOver",
    "orca": "Orca",
    "tdsr": "TDSR",
    "yasr": "YASR",
}
# These run as services, often on machines whose desktop they cannot read.
_CONSOLE_READERS_BY_PROCESS = {
    "brltty": "BRLTTY",
    "espeakup": "Speakup",
    "speechd-up": "Speakup",
    "fenrir": "Fenrir",
    "fenrir-daemon": "Fenrir",
}


def should_speak(mode: Literal["auto", "voice", "screen-reader"]) -> bool:
    if mode != "auto":
        return mode == "voice"
    accessible = os.environ.get("ACCESSIBLE", "").strip().lower()
    return accessible in ("", "0", "false", "no", "off") and running_screen_reader() is None


def running_screen_reader() -> str | None:
    """Its name. Another user's, on a shared machine, counts only if it serves the text console."""
    import psutil

    on_console = not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
    for process in psutil.process_iter():
        # On Windows, psutil lets the system's own error through for some protected processes.
        with suppress(psutil.Error, OSError):
            name = process.name().lower()
            if reader := _READERS_BY_PROCESS.get(name) or _CONSOLE_READERS_BY_PROCESS.get(name):
                if on_console and name in _CONSOLE_READERS_BY_PROCESS:
                    return reader
                # Windows may hide who owns a screen reader, as it runs with raised rights.
                with suppress(psutil.AccessDenied, OSError):
                    if process.username() != psutil.Process().username():
                        continue
                return reader
    return None
