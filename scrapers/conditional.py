"""Fetches a public document again only if it has changed."""

from __future__ import annotations

import time
from collections.abc import Mapping
from http import HTTPStatus

from scrapers.errors import SourceError, site_name
from scrapers.web import Answer

_QUESTIONS = {"etag": "If-None-Match", "last-modified": "If-Modified-Since"}
_FRESH_SECONDS = 30


def conditions(answer: Answer) -> Mapping[str, str]:
    """Return the headers with which the same request gets 304 while nothing changes."""
    return {ask: answer.headers[told] for told, ask in _QUESTIONS.items() if told in answer.headers}


def is_fresh(fetched_at: float) -> bool:
    """One document holds many threads, and is not fetched anew for each of them."""
    return time.monotonic() - fetched_at < _FRESH_SECONDS


def check_given(answer: Answer, kind: str) -> None:
    if answer.status != HTTPStatus.OK:
        raise SourceError(
            f"{site_name(answer.address)} does not give that {kind} (error {answer.status}),"
            " so check the address in a browser."
        )
