"""The one HTTP layer: pacing, time-outs, retries, redirects, a size limit, and who gets secrets."""

from __future__ import annotations

import math
import threading
import time
import weakref
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future
from contextlib import suppress
from datetime import UTC, datetime
from http import HTTPStatus
from http.cookiejar import DefaultCookiePolicy
from typing import Any, NamedTuple
from urllib.parse import urljoin, urlsplit

import requests
import urllib3

from scrapers import limits
from scrapers.contract import Progress
from scrapers.dates import header_date
from scrapers.errors import NotSentError, ServerFaultError, SourceError, UnreachableError, site_name
from scrapers.origins import Secrets, is_confidential, origin_of
from scrapers.waiting import wait
from scrapers.words import counted

_REDIRECTS = (301, 302, 303, 307, 308)
_REDIRECTS_THAT_REPEAT = (307, 308)
_QUICK_REQUESTS = 12
"""Enough to reach her first thread, and fewer than a browser makes for one page."""
_FIRST_BACKOFF_SECONDS = 0.5
_LONGEST_BACKOFF_SECONDS = 8
_NOTICEABLE_SECONDS = 3
_CHUNK_SIZE = 64 * 1024
_FAILURES_TO_CONNECT = urllib3.exceptions.NewConnectionError, urllib3.exceptions.ConnectTimeoutError


class Answer(NamedTuple):
    address: str
    """Where it came from, after any redirects, without the request's ``query``."""
    status: int
    headers: requests.structures.CaseInsensitiveDict[str]
    content: bytes

    @property
    def location(self) -> str | None:
        """Where it redirects to, in any scheme."""
        if self.status not in _REDIRECTS or "location" not in self.headers:
            return None
        try:
            return urljoin(self.address, self.headers["location"])
        except ValueError:
            return self.headers["location"]


class Request(NamedTuple):
    """Whatever it holds beyond ``address`` and ``accept`` goes to the client's own origin alone."""

    address: str
    accept: str = "application/json"
    query: Mapping[str, str] | None = None
    """For secrets that have to stand in the address."""
    headers: Mapping[str, str] | None = None
    form: Mapping[str, Any] | None = None
    json: object = None
    """With this or a form, it is a POST."""
    writes: bool = False
    """It changes something, so it is sent once, and a failure that is certain says so."""
    follow: bool | Callable[[str], bool] = True
    """Whether to follow a redirect, or what decides that from its address."""
    largest: int = limits.LARGEST_ANSWER

    @property
    def has_body(self) -> bool:
        return self.form is not None or self.json is not None


class _TransientError(Exception):
    def __init__(self, final: SourceError, wait: float | None = None, notice: str = "") -> None:
        self.final = final
        self.wait = wait
        self.notice = notice


class _Session(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        """Hide redirects from requests, which would read their bodies with no limit."""


class Client:
    """Bound to one origin. It reaches others too, but tells them nothing."""

    def __init__(
        self, root: str, settings: limits.Limits, progress: Progress, secrets: Secrets | None = None
    ) -> None:
        self.origin, self.limits, self.progress = origin_of(root), settings, progress
        self.waiting = progress
        """Takes what is worth saying only while she waits."""
        self.secrets = Secrets() if secrets is None else secrets
        """Its cookies are sent, and kept up to date. Sending the token is the platform's part."""
        self.least_pause = 0.0
        """Seconds between requests, where the platform needs more than her setting."""
        self.throttle: Callable[[Answer], float | None] = lambda answer: None
        """Gives the seconds to wait, where the platform has its own way to ask for that."""
        self.requests_made = 0
        self._next_request = 0.0
        self._session = _Session()
        weakref.finalize(self, self._session.close)
        self._session.headers["User-Agent"] = "iCare (discussion reader for blind students)"
        # Without this, requests would send passwords from her .netrc file.
        self._session.auth = lambda request: request
        # A jar shares cookies among ports and subdomains, so they are kept apart from it.
        self._session.cookies.set_policy(DefaultCookiePolicy(allowed_domains=[]))

    def fetch(self, address: str, accept: str = "application/json", **more: Any) -> Answer:
        """Return the answer, which may be a refusal such as 404. ``more`` is as for `Request`."""
        return self._hops(Request(address, accept, **more))[-1]

    def hops(self, address: str, follow: bool | Callable[[str], bool] = True) -> list[Answer]:
        """Return the answer to a page and to each of its redirects."""
        return self._hops(Request(address, "text/html, */*", follow=follow))

    def download(self, address: str, **more: Any) -> Answer:
        return self.fetch(address, "*/*", largest=limits.LARGEST_DOWNLOAD, **more)

    def is_own(self, address: str) -> bool:
        return bool(self.origin) and origin_of(address) == self.origin

    def _hops(self, request: Request) -> list[Answer]:
        answers: list[Answer] = []
        while len(answers) <= limits.MOST_REDIRECTS:
            answers.append(answer := self._with_retries(self._guarded(request)))
            target, follow = answer.location, request.follow
            if target is None or not (follow(target) if callable(follow) else follow):
                return answers
            request = request._replace(address=_web_address(target, answer), query=None)
            if answer.status not in _REDIRECTS_THAT_REPEAT:
                request = request._replace(form=None, json=None, writes=False)
        raise SourceError(
            f"{site_name(answers[0].address)} redirects without end,"
            " so check the address in a browser."
        )

    def _guarded(self, request: Request) -> Request:
        refusal = NotSentError if request.writes else SourceError
        if not self.is_own(request.address):
            if request.has_body:
                raise refusal(
                    f"{site_name(self.origin)} wants that sent to another site, which iCare never"
                    " does, so check the address or sign in through the browser."
                )
            return request._replace(query=None, headers=None)
        if not is_confidential(self.origin) and (self.secrets.token or request.writes):
            raise refusal(insecure_notice(self.origin))
        return request

    def _with_retries(self, request: Request) -> Answer:
        failures = 0
        backoff = _FIRST_BACKOFF_SECONDS
        while True:
            wait(self._next_request - time.monotonic())
            self.requests_made += 1
            pause = self.limits.pause * (self.requests_made >= _QUICK_REQUESTS)
            self._next_request = time.monotonic() + max(pause, self.least_pause)
            try:
                answer = self._in_time(request)
                return _unless_busy(answer, self.throttle(answer))
            except _TransientError as failure:
                failures += 1
                if request.writes and _never_arrived(failure):
                    raise NotSentError(str(failure.final)) from None
                if request.writes or failures > self.limits.retries:
                    # The cause is left out, as it quotes the address with its query.
                    raise failure.final from None
                if failure.notice:
                    self.waiting(failure.notice)
                wait(backoff if failure.wait is None else failure.wait)
                backoff = min(2 * backoff, _LONGEST_BACKOFF_SECONDS)

    def _in_time(self, request: Request) -> Answer:
        """Wait on a thread: a socket's time-out misses a slow drip and a stalled name lookup."""
        outcome: Future[Answer] = Future()
        opened: list[requests.Response] = []
        is_own = self.is_own(request.address)

        def exchange() -> None:
            try:
                with self._session.request(
                    "POST" if request.has_body else "GET",
                    request.address,
                    params=request.query,
                    data=request.form,
                    json=request.json,
                    headers={"Accept": request.accept, **(request.headers or {})},
                    cookies=dict(self.secrets.cookies) if is_own else None,
                    timeout=self.limits.timeout,
                    stream=True,
                ) as response:
                    opened.append(response)
                    content = _content(response, request.largest)
                status = response.status_code
                outcome.set_result(Answer(request.address, status, response.headers, content))
            except Exception as error:
                outcome.set_exception(error)

        is_over = threading.Event()
        outcome.add_done_callback(lambda _: is_over.set())
        threading.Thread(target=exchange, daemon=True).start()
        patience = 2 * self.limits.timeout * max(1, request.largest // limits.LARGEST_ANSWER)
        try:
            wait(patience, is_over)
            answer = outcome.result(0)
        except (OSError, ValueError, urllib3.exceptions.HTTPError) as error:
            raise _explained(error, site_name(request.address)) from error
        finally:
            if opened and not is_over.is_set():
                with suppress(OSError, ValueError, RuntimeError):
                    opened[0].raw.shutdown()
        if is_own:
            for name in _deleted_cookies(opened[0]):
                self.secrets.cookies.pop(name, None)
            self.secrets.cookies |= {c.name: c.value or "" for c in opened[0].cookies}
        return answer


def insecure_notice(origin: str) -> str:
    return (
        f"{site_name(origin)} is reached without encryption, where iCare never signs in or posts,"
        " so give an address that starts with https."
    )


def _never_arrived(failure: _TransientError) -> bool:
    if failure.__cause__ is None:
        return not isinstance(failure.final, ServerFaultError)  # It was throttled.
    wrapped = next(iter(failure.__cause__.args), None)
    return isinstance(getattr(wrapped, "reason", None), _FAILURES_TO_CONNECT)


def _deleted_cookies(response: requests.Response) -> Iterator[str]:
    """One that is deleted for another path is a namesake of hers."""
    for header in response.raw.headers.getlist("set-cookie"):
        (name, _, _), *rest = (part.strip().partition("=") for part in header.split(";"))
        given = {key.lower(): value for key, _, value in rest}
        expiry = header_date(given.get("expires", ""))
        is_over = bool(expiry and expiry < datetime.now(UTC))
        if "max-age" in given:
            is_over = given["max-age"] == "0" or given["max-age"].startswith("-")
        if is_over and urlsplit(response.url).path.startswith(given.get("path", "")):
            yield name


def _content(response: requests.Response, largest: int) -> bytes:
    content = bytearray()
    for chunk in response.iter_content(_CHUNK_SIZE):
        content += chunk
        if len(content) > largest:
            raise SourceError(
                f"{site_name(response.url)} sent more than"
                f" {largest // limits.MEGABYTE} megabytes at once,"
                " so check that the address is a discussion's."
            )
    return bytes(content)


def _web_address(target: str, answer: Answer) -> str:
    if origin_of(target):
        return target
    raise SourceError(
        f"{site_name(answer.address)} redirects to something that is no web address,"
        " so check the address in a browser."
    )


def _unless_busy(answer: Answer, stated_wait: float | None) -> Answer:
    site = site_name(answer.address)
    if answer.status == HTTPStatus.TOO_MANY_REQUESTS or stated_wait is not None:
        final = SourceError(f"{site} is getting too many requests, so try again in a few minutes.")
    elif answer.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        final = ServerFaultError(f"{site} has a fault (error {answer.status}), so try again later.")
    else:
        return answer
    delay = _seconds(answer.headers.get("retry-after", ""), answer)
    delay = stated_wait if delay is None else delay
    if delay is None or delay < _NOTICEABLE_SECONDS:
        raise _TransientError(final, delay)
    if delay > limits.LONGEST_THROTTLE_SECONDS:
        minutes = counted(math.ceil(delay / 60), "minute")
        raise SourceError(f"{site} asks for a wait of {minutes}, so try again after that.")
    raise _TransientError(final, delay, f"The site is busy; waiting {math.ceil(delay)} seconds.")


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
        final = UnreachableError(f"{site} takes too long to answer, so try again later.")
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
            UnreachableError(f"{site} cannot be reached, so check the address and your connection.")
        )
    return _TransientError(SourceError(f"{site} sent a broken answer, so try again later."))
