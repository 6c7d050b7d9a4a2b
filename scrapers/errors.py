"""What goes wrong with a source, in words that can be spoken."""

from scrapers.words import brief


class SourceError(Exception):
    """The message is one plain sentence with the cause and what to do."""


class ServerFaultError(SourceError):
    """The site is there, but keeps failing on this address."""


def site_name(address: str) -> str:
    from urllib.parse import urlsplit

    return brief(urlsplit(address).hostname or "The site").removeprefix("www.")
