"""Opens her own Chrome, Edge or Chromium, in a profile that is thrown away."""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Iterator
from typing import Any

from playwright.async_api import BrowserContext, Error, Playwright

from scrapers.errors import SourceError

_CHANNELS = ("chrome", "msedge")
_CHROMIUMS = ("chromium", "chromium-browser", "/Applications/Chromium.app/Contents/MacOS/Chromium")
_SECONDS_TO_START = 60


async def opened(playwright: Playwright) -> BrowserContext:
    is_installed = False
    for choice in _choices():
        try:
            return await playwright.chromium.launch_persistent_context(
                "",  # A temporary profile, which Playwright removes.
                headless=False,
                args=["--force-renderer-accessibility"],
                # Chromium does not start as root with its sandbox on.
                chromium_sandbox=sys.platform != "linux" or os.geteuid() != 0,
                accept_downloads=False,
                handle_sigint=False,
                timeout=_SECONDS_TO_START * 1000,
                # Playwright would otherwise override her window size and display settings.
                no_viewport=True,
                color_scheme="null",
                contrast="null",
                forced_colors="null",
                reduced_motion="null",
                **choice,
            )
        except Error as error:
            is_installed |= "executable_path" in choice or "is not found" not in error.message
    raise SourceError(_why_not(is_installed))


def _choices() -> Iterator[dict[str, Any]]:
    named = os.environ.get("ICARE_BROWSER")
    if not named:
        yield from ({"channel": channel} for channel in _CHANNELS)
    if path := next(filter(None, map(shutil.which, [named] if named else _CHROMIUMS)), None):
        yield {"executable_path": path}


def _why_not(is_installed: bool) -> str:
    if not is_installed and os.environ.get("ICARE_BROWSER"):
        return "ICARE_BROWSER names no program, so correct it or remove it."
    if not is_installed:
        return "Signing in needs Chrome, Edge or Chromium, so install one and try again."
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY"))):
        return (
            "There is no desktop for a browser window here,"
            " so sign in from a desktop, or with a token or password."
        )
    return "Your browser would not start, so update it, or sign in with a token or password."
