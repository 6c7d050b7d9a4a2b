"""The ``icare`` command: runs one sub-command, and turns any failure into a sentence."""

from __future__ import annotations

import io
import os
import sys
from contextlib import closing
from importlib import import_module

from icare.app.home import Home, explain
from icare.cli.arguments import parse_arguments
from icare.cli.output import tell

# The navigator mends the library once it can speak, and the doctor only looks.
_LEAVE_LIBRARY_ALONE = (
    "navigate",
    "doctor",
    "config",
    "segment",
    "timeline",
    "listen",
    "evaluate",
    "manual",
)


def main() -> int:
    if sys.platform == "win32":
        from icare.cli.windows import even_out

        even_out()
    _use_plain_text()
    arguments = parse_arguments(sys.argv[1:])
    try:
        with closing(Home(arguments.data, arguments.config, arguments.set)) as home:
            # Each is imported only when it is run, so that none slows another's start.
            module = import_module(f"icare.cli.{arguments.module}")
            if arguments.module not in _LEAVE_LIBRARY_ALONE:
                home.mend(tell)
            status: int | None = getattr(module, arguments.function)(home, arguments)
            sys.stdout.flush()
            return status or 0
    except KeyboardInterrupt:
        tell("Stopped.")
        return 130
    except BrokenPipeError:
        # The reader has had enough; without this, Python complains again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        tell(explain(error))
        return 1


def _use_plain_text() -> None:
    """Pipes carry UTF-8 on every system, and no character is a reason to stop."""
    for stream, encoding in (sys.stdin, "utf-8-sig"), (sys.stdout, "utf-8"), (sys.stderr, "utf-8"):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else encoding
            stream.reconfigure(encoding=encoding, errors="replace", newline=None)
