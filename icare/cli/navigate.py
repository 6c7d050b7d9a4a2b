"""``icare``, ``icare demo``, ``icare tutorial`` and ``icare SOURCE``: the navigator."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Callable

from icare.app.adding import DEMO_SOURCE, find_source
from icare.app.home import Home
from icare.app.opening import opening_action
from icare.cli.output import tell
from icare.navigator import tutorial
from icare.navigator.turn import Action


def open_demo(home: Home, arguments: Namespace) -> int:
    return navigate(home, lambda: opening_action(home, DEMO_SOURCE))


def open_tutorial(home: Home, arguments: Namespace) -> int:
    return navigate(home, lambda: tutorial.begin)


def open_source(home: Home, arguments: Namespace) -> int:
    source = None if arguments.source is None else find_source(arguments.source)
    return navigate(home, lambda: opening_action(home, source))


def navigate(home: Home, first: Callable[[], Action]) -> int:
    """``first`` is called once iCare can speak, so that a fault in it is heard."""
    if sys.stdin.isatty():
        from icare.app.terminal.loop import run_in_terminal

        return run_in_terminal(home, first)
    from icare.app.piped import run_piped

    return run_piped(home, first, tell)
