"""What several platforms say when a post or a password is refused, or a thread is gone."""

from __future__ import annotations

from scrapers.errors import GoneError, NotSentError, SignInError, site_name
from scrapers.words import brief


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
