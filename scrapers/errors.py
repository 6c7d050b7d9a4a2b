"""What goes wrong with a source, in words that can be spoken."""

from __future__ import annotations

_LONGEST_QUOTE = 60


class SourceError(Exception):
    """The message is one plain sentence with the cause and what to do."""


class ServerFaultError(SourceError):
    """The site is there, but keeps failing on this address."""


def site_name(address: str) -> str:
    from urllib.parse import urlsplit

    return brief(urlsplit(address).hostname or "The site").removeprefix("www.")


def brief(text: str) -> str:
    """Make text from a file or a server short and safe enough to stand in a sentence."""
    start = text[: _LONGEST_QUOTE * 4]
    line = " ".join("".join(c if c.isprintable() else " " for c in start).split())
    return line if len(line) <= _LONGEST_QUOTE else line[: _LONGEST_QUOTE - 1] + "…"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
