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
}


def should_speak(mode: Literal["auto", "voice", "screen-reader"]) -> bool:
    if mode != "auto":
        return mode == "voice"
    accessible = os.environ.get("ACCESSIBLE", "").strip().lower()
    return accessible in ("", "0", "false", "no", "off") and running_screen_reader() is None


def running_screen_reader() -> str | None:
    """Its name. Another user's, on a shared machine, does not count."""
    import psutil

    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if reader := _READERS_BY_PROCESS.get(process.name().lower()):
                # Windows may hide who owns a screen reader, as it runs with raised rights.
                with suppress(psutil.AccessDenied):
                    if process.username() != psutil.Process().username():
                        continue
                return reader
    return None
