"""Calls to the interface behind Piazza's website, where every answer is a 200."""

from __future__ import annotations

import re
import secrets
from contextlib import suppress
from typing import TYPE_CHECKING

from scrapers import fields, json_api
from scrapers.errors import (
    SignInError,
    SourceError,
    WithheldError,
    nonsense,
    password_refused,
    sign_in_needed,
    site_name,
)
from scrapers.fields import Record

if TYPE_CHECKING:
    from scrapers.web import Answer, Client

SESSION_COOKIE = "session_id"
# Piazza blocks a client that is faster.
_SECONDS_A_CALL = 1.0
_SECONDS_WHEN_TOO_FAST = 10
_TOO_FAST = re.compile(r"too (?:fast|quickly)")
_CSRF_TOKEN = re.compile(rb"""CSRF_TOKEN\s*=\s*["']?([^\s"';]+)""", re.IGNORECASE)


class RefusedError(WithheldError):
    def __init__(self, root: str, reason: str) -> None:
        super().__init__(f"{site_name(root)} does not give you that, so check it in a browser.")
        self.reason = reason


class Calls:
    def __init__(self, root: str, client: Client) -> None:
        self._root, self._client = root, client
        client.least_pause, client.throttle = _SECONDS_A_CALL, _wait_if_too_fast

    def plain(self, method: str, params: Record, writes: bool = False) -> object:
        """For a call that only adds detail, where the cause of a failure does not matter."""
        answer = ask(self._client, self._root, method, params, writes)
        page = json_api.value_of(answer, dict, writes)
        if page.get("error"):
            raise RefusedError(self._root, fields.text(page["error"]))
        return page.get("result")

    def needed(self, method: str, params: Record, writes: bool = False) -> Record:
        """A lapsed sign-in looks like any other failure, so a failure is looked into."""
        try:
            result = self.plain(method, params, writes)
        except RefusedError:
            with suppress(json_api.NotFoundError):
                self.status()
            raise
        except SignInError:
            with suppress(json_api.NotFoundError):
                self.status()
                raise nonsense(self._root) from None
            raise
        if not isinstance(result, dict):
            raise nonsense(self._root)
        return result

    def status(self) -> Record:
        """Return who she is, and her classes."""
        with suppress(RefusedError):
            if status := fields.record(self.plain("user.status", {})):
                return status
        raise sign_in_needed(self._root)

    def trade_password(self, email: str, password: str) -> None:
        script = json_api.ask(self._client, f"{self._root}/main/csrf_token", accept="*/*")
        if not (token := _CSRF_TOKEN.search(script.content)):
            raise SourceError(
                f"{site_name(self._root)} takes no password just now, so use the browser."
            )
        form = {"email": email, "password": password, "csrf_token": token[1]}
        json_api.ask(
            self._client,
            f"{self._root}/class",
            accept="text/html",
            form=form | {"from": "/signup", "remember": "on"},
            writes=True,
        )
        # A wrong password is answered with 200 too.
        try:
            with suppress(json_api.NotFoundError):
                self.status()
        except SignInError:
            raise password_refused(self._root) from None


def ask(client: Client, root: str, method: str, params: Record, writes: bool = False) -> Answer:
    session = client.secrets.cookies.get(SESSION_COOKIE)
    return json_api.ask(
        client,
        f"{root}/logic/api?method={method}&aid={secrets.token_hex(7)}",
        json={"method": method, "params": params},
        headers={"CSRF-Token": session} if session else {},
        writes=writes,
    )


def _wait_if_too_fast(answer: Answer) -> float | None:
    error = fields.text((fields.parse_record(answer.content) or {}).get("error"))
    return _SECONDS_WHEN_TOO_FAST if _TOO_FAST.search(error) else None
