"""The command line's grammar."""

from __future__ import annotations

import os
import sys
from argparse import SUPPRESS, Action, ArgumentParser, Namespace
from pathlib import Path
from typing import Any, NoReturn

from icare.cli.output import tell

_ADDRESS_HELP = "any address on the site"
_SOURCE_HELP = "an address, a file or a folder"


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        if message.startswith("unrecognized arguments") and {"--token", "--user"} & set(sys.argv):
            message = "a secret is never an argument, so give it on standard input"
        elif "ignored explicit argument" in message:
            message = message.partition(":")[0] + " takes no value"
        elif message.startswith("unrecognized arguments") and "-" not in message:
            message += " (put quotation marks round a name that has spaces)"
        tell(f"{message[:1].upper()}{message[1:]}; see {self.prog} --help.")
        raise SystemExit(2)


class _Version(Action):
    def __call__(self, *args: Any, **kwargs: Any) -> NoReturn:
        from importlib.metadata import version

        print(f"iCare {version('icare-assistant')}")
        raise SystemExit


def number(typed: str) -> int:
    """argparse puts this function's name in its complaint."""
    return int(typed)


def path(typed: str) -> Path:
    from scrapers.keys import unwrapped

    return Path(os.path.expanduser(unwrapped(typed)))  # noqa: PTH111 (Path's own can raise.)


def parse_arguments(words: list[str]) -> Namespace:
    """The result's ``module`` and ``function`` name the code to run."""
    # Parsed apart, so that these options can stand before or after the command.
    common = _Parser("icare", add_help=False, allow_abbrev=False)
    common.add_argument(
        "--data", type=path, metavar="DIR", help="the folder for all that is stored"
    )
    common.add_argument("--config", type=path, metavar="FILE", help="your settings file")
    common.add_argument(
        "--set", action="append", default=[], metavar="KEY=VALUE", help="a setting, for this run"
    )
    options, rest = common.parse_known_args(words)

    parser = _Parser(
        "icare",
        usage="icare [--data DIR] [--config FILE] [--set KEY=VALUE]... [COMMAND or SOURCE]",
        description="Hear a discussion board by topic. Alone, icare resumes where you left off. "
        f"With a source, which is {_SOURCE_HELP}, it opens that.",
        parents=[common],
        allow_abbrev=False,
    )
    parser.add_argument(
        "--version", action=_Version, nargs=0, default=SUPPRESS, help="give the version"
    )
    commands = parser.add_subparsers(title="commands", metavar="", prog="icare")

    def command(name: str, module: str, function: str, does: str) -> ArgumentParser:
        added = commands.add_parser(name, help=does, description=does, allow_abbrev=False)
        added.set_defaults(module=module, function=function)
        return added

    command("demo", "navigate", "open_demo", "open the fictional course board")
    opening = command("open", "navigate", "open_source", "open a source; the word open is optional")
    opening.add_argument("source", nargs="?", help=_SOURCE_HELP)

    command("tutorial", "navigate", "open_tutorial", "learn the keys in two minutes, on the demo")

    def site_command(name: str, function: str, does: str) -> ArgumentParser:
        added = command(name, "sites", function, does)
        ways = added.add_mutually_exclusive_group()
        ways.add_argument("--browser", action="store_true", help="sign in through your browser")
        ways.add_argument("--token", action="store_true", help="sign in with a token")
        ways.add_argument("--user", metavar="NAME", help="sign in with this name and a password")
        if name != "login":
            added.add_argument(
                "--mark-read", action="store_true", help="agree, if fetching marks threads read"
            )
        return added

    add = site_command("add", "add", "store a source, find its topics and index it")
    add.add_argument("source", help=_SOURCE_HELP)
    sync = site_command("sync", "sync", "fetch what changed on every stored board")
    sync.add_argument("--all", action="store_true", help="fetch every thread again")
    login = site_command("login", "log_in", "sign in to a site")
    login.add_argument("address", help=_ADDRESS_HELP)
    forums = site_command("forums", "list_forums", "list your courses' forums on a site")
    forums.add_argument("address", help=_ADDRESS_HELP)
    logout = command("logout", "sites", "log_out", "forget your sign-in to a site, or to all")
    logout.add_argument("address", nargs="?", help=_ADDRESS_HELP)

    boards = command("boards", "boards", "list_or_remove", "list the stored boards")
    boards.add_argument("--remove", type=number, metavar="NUMBER", help="remove this board")

    export = command("export", "export", "export", "print the stored threads")
    forms = export.add_mutually_exclusive_group(required=True)
    for form, does in ("json", "thread lines"), ("html", "one web page"), ("text", "plain text"):
        forms.add_argument(
            f"--{form}", action="store_const", const=form, dest="form", help=f"as {does}"
        )
    export.add_argument("--board", type=number, metavar="NUMBER", help="of this board alone")
    export.add_argument("--thread", metavar="NAME", help="one thread, by its id or its title")
    export.add_argument("--topic", type=number, metavar="NUMBER", help="one topic of that thread")
    export.add_argument("--private", action="store_true", help="include private posts")

    backup = command("backup", "backup", "back_up_or_restore", "save your state, or restore it")
    ways = backup.add_mutually_exclusive_group()
    ways.add_argument("file", nargs="?", help="a new file, or a folder for a dated one")
    ways.add_argument("--restore", metavar="FILE", help="add a backup to what you have now")

    segment = command("segment", "segment", "segment", "print a source's topics, storing nothing")
    segment.add_argument("source", help=_SOURCE_HELP)
    segment.add_argument("--method", choices=["learned", "paper"], help="how to find topics")
    segment.add_argument("--json", action="store_true", help="one line of JSON a thread")
    segment.add_argument("--spoken", action="store_true", help="add each post as it is read aloud")

    timeline = command("timeline", "timeline", "timeline", "say how the topics developed over time")
    timeline.add_argument("sources", nargs="+", metavar="source", help=_SOURCE_HELP)
    timeline.add_argument("--method", choices=["changepoint", "cuts"], help="how to cut it")
    timeline.add_argument("--by", choices=["post", "thread", "day", "week"], help="one entry")
    timeline.add_argument("--json", action="store_true", help="one line of JSON a stream or board")
    timeline.add_argument("--plot", type=path, metavar="FILE", help="draw it: PNG, SVG or PDF")

    find = command("find", "find", "find", "search the stored boards")
    find.add_argument("words", nargs="*", help="what to look for")
    find.add_argument("--batch", action="store_true", help="read queries as lines of JSON")
    find.add_argument("--board", type=number, metavar="NUMBER", help="on this board alone")
    find.add_argument("--author", metavar="NAME", help="among this author's posts")
    find.add_argument("--staff", action="store_true", help="among staff's posts")
    find.add_argument("--unread", action="store_true", help="among posts that you have not heard")
    find.add_argument("--limit", type=number, default=5, metavar="NUMBER", help="the most results")

    listen = command("listen", "listen", "listen", "recognise recorded speech as a command")
    listen.add_argument("files", nargs="+", type=path, metavar="file", help="a WAV or FLAC file")

    evaluate = command("evaluate", "evaluate", "evaluate", "score a method against known answers")
    evaluate.add_argument(
        "labelled", type=path, help="labelled threads, or streams with boundaries"
    )
    evaluate.add_argument(
        "--method", choices=["learned", "paper", "changepoint", "cuts"], help="the method to score"
    )
    evaluate.add_argument("--full", action="store_true", help="more figures, and a second sweep")
    evaluate.add_argument("--json", action="store_true", help="every figure, as one line of JSON")

    tune = command("tune", "tune", "tune", "learn thresholds, and save them as your settings")
    tune.add_argument(
        "labelled", type=path, nargs="?", help="a labelled file; without one, your corrections"
    )
    tune.add_argument("--method", choices=["learned", "paper"], help="the method to tune")
    tune.add_argument("--dry-run", action="store_true", help="say the result, and save nothing")

    config = command("config", "config", "configure", "show or change settings")
    config.add_argument("key", nargs="?", help="the setting to explain or change")
    config.add_argument("value", nargs="*", help="its new value")
    config.add_argument("--reset", action="store_true", help="go back to the key's default")

    doctor = command("doctor", "doctor", "examine", "check config, library, speech and model")
    doctor.add_argument("--voices", action="store_true", help="list the voices instead")

    command("manual", "manual", "give_manual", "open the manual in your browser")

    if rest[:1] == ["help"] and not Path("help").exists():
        rest = [*rest[1:], "--help"]
    if not rest or not (rest[0] in commands.choices or rest[0].startswith("-")):
        _refuse_misspelt_command(parser, rest, list(commands.choices))
        rest.insert(0, "open")
    elif rest[0] == "--":
        rest.insert(0, "open")
    return parser.parse_args(rest, options)


def _refuse_misspelt_command(parser: ArgumentParser, rest: list[str], commands: list[str]) -> None:
    if rest and rest[0].isalpha() and len(rest[0]) < 20 and not Path(rest[0]).exists():
        from difflib import get_close_matches

        for likely in get_close_matches(rest[0].lower(), commands, 1, 0.7):
            parser.error(f"there is no command or file {rest[0]}, but there is {likely}")
