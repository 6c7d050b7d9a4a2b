"""Signs her in to a site: in the browser, with a token or with a password."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import TYPE_CHECKING, Literal

from scrapers.errors import SignInError, SourceError, site_name
from scrapers.origins import Secrets, is_confidential
from scrapers.web import Answer, Client, insecure_notice

if TYPE_CHECKING:
    from scrapers.site import Site

Way = Literal["browser", "token", "password"]

_LONGEST_SECRET = 16_000
_WRAPPING = " \t\r\n\u00a0\u200b\ufeff\"'`“”‘’"
_LABEL = re.compile(r"(authorization: *)?bearer\s", re.IGNORECASE)


def ways_of(site: Site) -> list[Way]:
    """Best first: every account works in the browser, and a token outlasts a password's cookies."""
    ways: list[Way] = ["browser"]
    if site.token_help:
        ways.append("token")
    if site.password_user:
        ways.append("password")
    return ways


def sign_in(
    site: Site,
    way: Way,
    user: str = "",
    secret: str = "",
    cancelled: Callable[[], bool] = lambda: False,
) -> str:
    """Return her name, or "" if the site does not tell. A failure leaves her old secrets alone."""
    client, host = site.client, site_name(site.root)
    if not is_confidential(client.origin):
        raise SourceError(insecure_notice(client.origin))
    if way not in ways_of(site):
        raise SignInError(f"{host} takes no {way} from iCare, so sign in through the browser.")
    with _clean_slate(client):
        if way == "token":
            site.use_token(_clean_token(secret))
        elif way == "password":
            site.use_password(*_clean_password(user, secret, site.password_user))
        else:
            from scrapers.signing_in.browser import sign_in_with_browser

            sign_in_with_browser(site, cancelled)
        try:
            return _account(site)
        except SignInError as error:
            # The usual sentence would only tell her to do what she has just done.
            if "icare login" not in str(error):
                raise
            given = "sign-in" if way == "browser" else way
            raise SignInError(
                f"{host} did not accept that {given}, so check it and try again."
            ) from None


@contextmanager
def _clean_slate(client: Client) -> Iterator[None]:
    """Others share her secrets, so those change only once the new ones have worked."""
    shared, trial = client.secrets, Secrets()
    client.secrets = trial
    try:
        yield
        shared.token, shared.cookies = trial.token, trial.cookies
    finally:
        client.secrets = shared


def _account(site: Site) -> str:
    """A site that has withdrawn its who-am-I route is not refusing her."""
    client, throttle = site.client, site.client.throttle
    statuses: list[int] = []

    def note(answer: Answer) -> float | None:
        statuses.append(answer.status)
        return throttle(answer)

    client.throttle = note
    try:
        return site.account()
    except SourceError:
        if client.secrets and set(statuses) == {HTTPStatus.NOT_FOUND}:
            return ""
        raise
    finally:
        client.throttle = throttle


def _clean_token(pasted: str) -> str:
    token = pasted.strip(_WRAPPING)
    if label := _LABEL.match(token):
        token = token[label.end() :].strip(_WRAPPING)
    if not token:
        raise SignInError("No token was given, so paste it and try again.")
    if len(token) > _LONGEST_SECRET or not re.fullmatch(r"[!-~]+", token):
        raise SignInError("That is not one whole token, so copy just the token and try again.")
    return token


def _clean_password(user: str, typed: str, user_kind: str) -> tuple[str, str]:
    # Spaces can be part of a password.
    user, password = user.strip(), typed.removeprefix("\ufeff").rstrip("\r\n")
    if not (user and password):
        missing = "password" if user else user_kind
        raise SignInError(f"No {missing} was given, so give it and try again.")
    if len(password) > _LONGEST_SECRET or "\n" in password:
        raise SignInError("That is more than a password, so give just the password.")
    return user, password
