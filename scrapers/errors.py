"""What goes wrong with a source, in words that can be spoken."""

from collections.abc import Iterator
from contextlib import contextmanager

from scrapers.words import brief


class SourceError(Exception):
    """The message is one plain sentence with the cause and what to do."""


class ServerFaultError(SourceError):
    """The site is there, but keeps failing on this address."""


class UnreachableError(SourceError):
    """The site does not answer at all."""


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


def sign_in_needed(address: str) -> SignInError:
    return SignInError(
        f"{site_name(address)} needs you to sign in, so run icare login with its address."
    )


def nonsense(address: str) -> ServerFaultError:
    return ServerFaultError(
        f"{site_name(address)} sent an answer that iCare does not understand, so try again later."
    )


def post_refused(address: str, reason: str) -> NotSentError:
    """``reason`` is in the site's own words."""
    short = brief(reason.partition(". ")[0]).rstrip(".")
    return NotSentError(
        f"{site_name(address)} refused the post{f' ({short})' if short else ''},"
        " so change it or post it in a browser."
    )


def password_refused(address: str) -> SignInError:
    return SignInError(
        f"{site_name(address)} did not accept that password,"
        " so check it, or sign in through the browser."
    )


def thread_gone(address: str) -> GoneError:
    return GoneError(f"That thread has been deleted from {site_name(address)}, so choose another.")


@contextmanager
def before_sending() -> Iterator[None]:
    """For the reading that a post needs first: if that fails, nothing was posted."""
    try:
        yield
    except SignInError:
        raise
    except SourceError as error:
        raise NotSentError(str(error)) from None
