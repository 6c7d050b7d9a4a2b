"""``icare manual``: the manual as a web page."""

from __future__ import annotations

import sys
import webbrowser
from argparse import Namespace

from icare.app.home import Home
from icare.cli.output import show
from icare.export.manual import manual


def give_manual(home: Home, arguments: Namespace) -> None:
    if not sys.stdout.isatty():
        print(manual(), end="")
        return
    file = home.folder / "manual.html"
    home.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    file.write_text(manual(), encoding="utf-8")
    show(f"The manual is {file}")
    # Windows does not read a file URI's escapes as UTF-8, so it would miss a user called Zoë.
    webbrowser.open(str(file) if sys.platform == "win32" else file.as_uri())
