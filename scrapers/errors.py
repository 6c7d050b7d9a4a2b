"""What goes wrong with a source, in words that can be spoken."""

from scrapers.words import brief


class SourceError(Exception):
    """The message is one plain sentence with the cause and what to do."""


class ServerFaultError(SourceError):
    """The site is there, but keeps failing on this address."""


class SignInError(SourceError):
    """She is not signed in, or no longer, or the site refused what she gave."""


class WithheldError(SourceError):
    """The site works and knows her, but does not give this: another group, not enrolled."""


class GoneError(WithheldError):
    """The site says that it has been deleted."""


class ConsentError(SourceError):
    """Reading would change something on the site, and she has not agreed to that."""


class NotSentError(SourceError):
    """It is certain that nothing was posted. After any other failure, it may have been."""


def site_name(address: str) -> str:
    from urllib.parse import urlsplit

    return brief(urlsplit(address).hostname or "The site").removeprefix("www.")
