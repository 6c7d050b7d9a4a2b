"""``icare``, ``icare demo`` and ``icare SOURCE``: the navigator."""

from __future__ import annotations

import sys
from argparse import Namespace

from icare.app.adding import DEMO_SOURCE, Source, find_source
from icare.app.home import Home
from icare.cli.output import tell


def open_demo(home: Home, arguments: Namespace) -> int:
    return _navigate(home, DEMO_SOURCE)


def open_source(home: Home, arguments: Namespace) -> int:
    return _navigate(home, None if arguments.source is None else find_source(arguments.source))


def _navigate(home: Home, source: Source | None) -> int:
    if sys.stdin.isatty():
        from icare.app.terminal import run_in_terminal

        return run_in_terminal(home, source)
    from icare.app.piped import run_piped

    run_piped(home, source, tell)
    return 0
