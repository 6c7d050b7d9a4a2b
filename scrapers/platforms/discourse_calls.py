"""Calls to Discourse: her key or cookies, its rate limits, and what its refusals mean."""

from __future__ import annotations

import math
import time
from collections import deque
from http import HTTPStatus
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from scrapers import fields, json_api
from scrapers.errors import (
    SourceError,
    WithheldError,
    nonsense,
    sign_in_needed,
    site_name,
    thread_gone,
)
from scrapers.fields import Record
from scrapers.waiting import wait

if TYPE_CHECKING:
    from scrapers.web import Answer, Client

SESSION_COOKIE = "_t"
# Discourse's defaults, as (requests, seconds).
_RATES = ((50, 10), (200, 60))
_RATES_WITH_A_KEY = ((20, 60),)
_NOTICEABLE_SECONDS = 3


class Calls:
    def __init__(self, root: str, client: Client) -> None:
        self.root, self.client = root, client
        self._recent: deque[float] = deque(maxlen=max(_RATES)[0])
        client.throttle = stated_wait

    @property
    def is_signed_in(self) -> bool:
        return bool(self.client.secrets.token) or SESSION_COOKIE in self.client.secrets.cookies

    @property
    def key_header(self) -> dict[str, str]:
        return {"User-Api-Key": key} if (key := self.client.secrets.token) else {}

    def get(self, path: str, expected: str) -> Record:
        """Return the JSON at a path, which has the expected key."""
        answer = self._ask(path, follow=self._is_a_move)
        page = fields.parse_record(answer.content) or {}
        # A lapsed session is still shown what is public, but not which posts are hers.
        if self.is_signed_in and "discourse-logged-out" in answer.headers:
            raise sign_in_needed(self.root)
        if answer.status != HTTPStatus.OK or expected not in page:
            raise self._failure(answer, page)
        if answer.address.endswith(path):
            # A site that has moved, or wants https, need not redirect every request.
            self.root = answer.address.removesuffix(path)
        return page

    def write_headers(self) -> dict[str, str]:
        if self.key_header:
            return self.key_header
        return {"X-CSRF-Token": fields.text(self.get("/session/csrf.json", "csrf")["csrf"])}

    def post(self, path: str, headers: dict[str, str], **body: Any) -> Answer:
        return self._ask(path, headers=headers, writes=True, follow=False, **body)

    def account(self) -> str:
        answer = self._ask("/session/current.json")
        user = fields.record((fields.parse_record(answer.content) or {}).get("current_user"))
        if name := fields.text(user.get("name")) or fields.text(user.get("username")):
            return name
        if answer.status == HTTPStatus.NOT_FOUND and self.key_header:
            # A bad key gets 403, so this says nothing of hers.
            raise json_api.NotFoundError(str(nonsense(self.root)))
        raise sign_in_needed(self.root)

    def check_sign_in(self) -> None:
        """Raise if it has lapsed, which otherwise looks like any refusal."""
        try:
            self.account()
        except json_api.NotFoundError:
            return

    def _ask(self, path: str, **more: Any) -> Answer:
        self._keep_to_the_rate()
        return json_api.ask(self.client, self.root + path, **{"headers": self.key_header, **more})

    def _keep_to_the_rate(self) -> None:
        """A few requests go at once, so that opening a thread need not wait."""
        rates = _RATES_WITH_A_KEY if self.key_header else _RATES
        free = [self._recent[-most] + span for most, span in rates if len(self._recent) >= most]
        if (delay := max(free, default=-math.inf) - time.monotonic()) > 0:
            if delay >= _NOTICEABLE_SECONDS:
                self.client.progress(f"The site limits requests; waiting {delay:.0f} seconds.")
            wait(delay)
        self._recent.append(time.monotonic())

    def _is_a_move(self, target: str) -> bool:
        return urlsplit(target).path.endswith(".json")

    def _failure(self, answer: Answer, page: Record) -> SourceError:
        site = site_name(self.root)
        if answer.status == HTTPStatus.GONE:
            return thread_gone(self.root)
        if answer.location or answer.status == HTTPStatus.UNAUTHORIZED or is_signed_out(page):
            return sign_in_needed(self.root)
        if answer.status not in (HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND):
            return nonsense(self.root)
        # What is private is "not found" too, so that never shows it to be deleted.
        if not self.is_signed_in:
            return WithheldError(
                f"{site} has no such page, or shows it only after sign-in,"
                " so check the address or run icare login with it."
            )
        self.check_sign_in()
        return WithheldError(f"{site} has no such page for you, so check it in a browser.")


def is_signed_out(page: Record) -> bool:
    return page.get("error_type") == "not_logged_in"


def stated_wait(answer: Answer) -> float | None:
    if answer.status != HTTPStatus.TOO_MANY_REQUESTS:
        return None
    extras = fields.record((fields.parse_record(answer.content) or {}).get("extras"))
    return fields.count(extras.get("wait_seconds")) or None
