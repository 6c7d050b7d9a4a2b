"""Lets real Chromium sign in with no display."""

import os
import shlex
import shutil

import pytest

HTML = {"Content-Type": "text/html"}


def headless_browser(folder):
    """Return a program for ICARE_BROWSER that needs no display, and notes its arguments."""
    real = shutil.which("chromium") or shutil.which("google-chrome")
    if not real or os.name != "posix":
        pytest.skip("needs Chromium and a POSIX shell")
    script = folder / "browser"
    command = shlex.join([real, "--headless"])
    script.write_text(f'#!/bin/sh\nprintf "%s\\n" "$@" > "$0.arguments"\nexec {command} "$@"\n')
    script.chmod(0o755)
    return script


def within(looks):
    counter = iter(range(looks))
    return lambda: next(counter, None) is None
