"""Her clipboard, her browser and her editor."""

from __future__ import annotations

import hashlib
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from time import monotonic

from icare.library.writings import Draft

_SAFE_SCHEMES = ("http://", "https://", "mailto:")
_QUICKEST_EDIT_SECONDS = 0.7
_EDITORS = {"win32": "notepad", "darwin": "open -Wnt"}


class DesktopError(Exception):
    """Its message is one sentence for her."""


def copy(text: str) -> None:
    import pyperclip

    try:
        pyperclip.copy(text)
    except (pyperclip.PyperclipException, OSError) as error:
        from icare.app.fetching.downloads import save_new

        where = save_new("Copied from iCare.txt", [text.encode()])
        advice = "; install xclip or wl-clipboard" * (sys.platform == "linux")
        raise DesktopError(f"There is no clipboard, so it is saved as {where}{advice}.") from error


def pasted() -> str:
    """Empty if the clipboard holds no text, or another program is using it."""
    import pyperclip

    try:
        return str(pyperclip.paste())
    except (pyperclip.PyperclipException, OSError):
        return ""


def browse(address: str) -> None:
    """Any other scheme could start a program of the poster's choosing."""
    if not address.lower().startswith(_SAFE_SCHEMES) or not address.isprintable():
        raise DesktopError("iCare opens only web and mail addresses; copy that one instead.")
    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & set(os.environ):
        raise DesktopError("There is no browser to open that in; copy its address instead.")
    # In a process of its own, so that the browser neither holds up keys nor prints among her lines.
    silent = subprocess.DEVNULL
    command = [sys.executable, "-P", "-m", "webbrowser", address]
    subprocess.Popen(command, stdin=silent, stdout=silent, stderr=silent, start_new_session=True)


def edit(folder: Path, draft: Draft) -> Draft:
    """Return the draft as her editor leaves it."""
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR")
    editor = editor or _EDITORS.get(sys.platform, "nano")
    file = _file_of(folder, draft)
    try:
        if not file.exists():
            file.touch(mode=0o600)
            file.write_text(draft.text, encoding="utf-8")
        started = monotonic()
        subprocess.run([*_command(editor), str(file)], check=False)
    except (OSError, ValueError) as error:
        file.unlink(missing_ok=True)
        raise DesktopError(
            f"Your editor, {editor}, cannot be run, so set EDITOR to one."
        ) from error
    edited = as_last_edited(folder, draft) or draft
    if edited.text == draft.text.rstrip() and monotonic() - started < _QUICKEST_EDIT_SECONDS:
        file.unlink(missing_ok=True)
        # Windows 11's Notepad hands the file to a window that is already open, and has no option.
        remedy = (
            "close its other windows" if editor == "notepad" else "add its wait option to EDITOR"
        )
        raise DesktopError(f"Your editor, {editor}, did not wait, so {remedy}.")
    return edited


def _command(editor: str) -> list[str]:
    """A bare path may hold spaces, and Windows by itself would not find code.cmd for code."""
    words = [editor] if shutil.which(editor) else shlex.split(editor, posix=sys.platform != "win32")
    program, *options = (word.strip('"') for word in words)
    return [shutil.which(program) or program, *options]


def as_last_edited(folder: Path, draft: Draft) -> Draft | None:
    """The editor's file outlives a kill, until `forget_file` is called."""
    try:
        text = _file_of(folder, draft).read_text(encoding="utf-8-sig")
    except OSError:
        return None
    except UnicodeDecodeError:
        raise DesktopError(
            "That is not UTF-8, so open your editor again and save it as UTF-8."
        ) from None
    return draft._replace(text=text.rstrip())


def forget_file(folder: Path, draft: Draft) -> None:
    _file_of(folder, draft).unlink(missing_ok=True)


def _file_of(folder: Path, draft: Draft) -> Path:
    return folder / f"draft-{hashlib.sha256(repr(draft.key).encode()).hexdigest()[:8]}.txt"
