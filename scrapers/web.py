"""The one HTTP layer: pacing, time-outs, retries, redirects and a size limit."""

from __future__ import annotations

import math
import threading
import time
import weakref
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from datetime import UTC, datetime
from http import HTTPStatus
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit

import requests
import urllib3

from scrapers import limits
from scrapers.contract import Progress
from scrapers.dates import header_date
from scrapers.errors import ServerFaultError, SourceError, site_name
from scrapers.words import counted

_REDIRECTS = (301, 302, 303, 307, 308)
_FIRST_BACKOFF_SECONDS = 0.5
_LONGEST_BACKOFF_SECONDS = 8
_NOTICEABLE_SECONDS = 3
_CHUNK_SIZE = 64 * 1024

StatedWait = Callable[[bytes], str]
"""Finds the seconds to wait in the body of an answer that has no Retry-After."""


class Answer(NamedTuple):
    address: str
    """Where it came from, after any redirects."""
    status: int
    headers: requests.structures.CaseInsensitiveDict[str]
    content: bytes


class _TransientError(Exception):
    def __init__(self, final: SourceError, wait: float | None = None, notice: str = "") -> None:
        self.final = final
        self.wait = wait
        self.notice = notice


class _Session(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        """Hide redirects from requests, which would read their bodies with no limit."""


class Client:
    def __init__(self, settings: limits.Limits, progress: Progress) -> None:
        self.limits = settings
        self._progress = progress
        self._next_request = 0.0
        self._session = _Session()
        weakref.finalize(self, self._session.close)
        self._session.headers["User-Agent"] = "iCare (discussion reader for blind students)"
        # Without this, requests would send passwords from her .netrc file.
        self._session.auth = lambda request: request

    def get(self, address: str, accept: str, stated_wait: StatedWait = lambda _: "") -> Answer:
        """Return the answer, which may be a refusal such as 404, or raise `SourceError`."""
        site = site_name(address)
        for _ in range(limits.MOST_REDIRECTS + 1):
            answer = self._with_retries(address, accept, stated_wait)
            if answer.status not in _REDIRECTS or "location" not in answer.headers:
                return answer
            address = _redirected(answer)
        raise SourceError(f"{site} redirects without end, so check the address in a browser.")

    def _with_retries(self, address: str, accept: str, stated_wait: StatedWait) -> Answer:
        failures = 0
        backoff = _FIRST_BACKOFF_SECONDS
        while True:
            time.sleep(max(0.0, self._next_request - time.monotonic()))
            self._next_request = time.monotonic() + self.limits.pause
            try:
                return _unless_busy(self._in_time(address, accept), stated_wait)
            except _TransientError as failure:
                failures += 1
                if failures > self.limits.retries:
                    raise failure.final from failure.__cause__
                if failure.notice:
                    self._progress(failure.notice)
                time.sleep(backoff if failure.wait is None else failure.wait)
                backoff = min(2 * backoff, _LONGEST_BACKOFF_SECONDS)

    def _in_time(self, address: str, accept: str) -> Answer:
        """Wait on a thread: a socket's time-out misses a slow drip and a stalled name lookup."""
        outcome: Future[Answer] = Future()
        opened: list[requests.Response] = []

        def exchange() -> None:
            try:
                with self._session.get(
                    address, headers={"Accept": accept}, timeout=self.limits.timeout, stream=True
                ) as response:
                    opened.append(response)
                    content = _content(response)
                outcome.set_result(Answer(address, response.status_code, response.headers, content))
            except Exception as error:
                outcome.set_exception(error)

        threading.Thread(target=exchange, daemon=True).start()
        try:
            return outcome.result(2 * self.limits.timeout)
        except (OSError, ValueError, urllib3.exceptions.HTTPError) as error:
            for response in opened:
                with suppress(OSError, ValueError, RuntimeError):
                    response.raw.shutdown()
            raise _explained(error, site_name(address)) from error


def _content(response: requests.Response) -> bytes:
    content = bytearray()
    for chunk in response.iter_content(_CHUNK_SIZE):
        content += chunk
        if len(content) > limits.LARGEST_ANSWER:
            raise SourceError(
                f"{site_name(response.url)} sent more than"
                f" {limits.LARGEST_ANSWER // limits.MEGABYTE} megabytes at once,"
                " so check that the address is a discussion's."
            )
    return bytes(content)


def _redirected(answer: Answer) -> str:
    with suppress(ValueError):
        address = urljoin(answer.address, answer.headers["location"])
        if urlsplit(address).scheme in ("http", "https"):
            return address
    raise SourceError(
        f"{site_name(answer.address)} redirects to something that is no web address,"
        " so check the address in a browser."
    )


def _unless_busy(answer: Answer, stated_wait: StatedWait) -> Answer:
    site = site_name(answer.address)
    if answer.status == HTTPStatus.TOO_MANY_REQUESTS:
        final = SourceError(f"{site} is getting too many requests, so try again in a few minutes.")
    elif answer.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        final = ServerFaultError(f"{site} has a fault (error {answer.status}), so try again later.")
    else:
        return answer
    wait = _seconds(answer.headers.get("retry-after") or stated_wait(answer.content), answer)
    if wait is None or wait < _NOTICEABLE_SECONDS:
        raise _TransientError(final, wait)
    if wait > limits.LONGEST_THROTTLE_SECONDS:
        minutes = counted(math.ceil(wait / 60), "minute")
        raise SourceError(f"{site} asks for a wait of {minutes}, so try again after that.")
    raise _TransientError(final, wait, f"The site is busy; waiting {math.ceil(wait)} seconds.")


def _seconds(retry_after: str, answer: Answer) -> float | None:
    with suppress(ValueError):
        return max(0.0, seconds) if math.isfinite(seconds := float(retry_after)) else None
    if (until := header_date(retry_after)) is None:
        return None
    # By the site's own clock, as hers may be wrong.
    now = header_date(answer.headers.get("date", "")) or datetime.now(UTC)
    return max(0.0, (until - now).total_seconds())


def _explained(error: Exception, site: str) -> Exception:
    # A time-out in the body reaches us wrapped in a ConnectionError.
    timeouts = (TimeoutError, requests.Timeout, urllib3.exceptions.ReadTimeoutError)
    if any(isinstance(cause, timeouts) for cause in (error, *error.args)):
        final = SourceError(f"{site} takes too long to answer, so try again later.")
        return _TransientError(final, notice="The site is slow; trying again.")
    if isinstance(error, requests.exceptions.SSLError):
        return SourceError(
            f"{site} has no secure connection that can be trusted,"
            " so check the address and your computer's date."
        )
    if isinstance(error, ValueError):
        return SourceError(f"The address on {site} is not valid, so check it and give it again.")
    if isinstance(error, requests.ConnectionError):
        return _TransientError(
            SourceError(f"{site} cannot be reached, so check the address and your connection.")
        )
    return _TransientError(SourceError(f"{site} sent a broken answer, so try again later."))
