"""Waits on a site in a way that whoever started the work can break off."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Event

_SECONDS_BETWEEN_CHECKS = 0.05
_check: ContextVar[Callable[[], None]] = ContextVar("check", default=lambda: None)


@contextmanager
def checking(check: Callable[[], None]) -> Iterator[None]:
    """Each wait in the block calls ``check`` now and then, and ends with whatever that raises."""
    earlier = _check.set(check)
    try:
        yield
    finally:
        _check.reset(earlier)


def wait(seconds: float, until: Event | None = None) -> None:
    deadline, until = time.monotonic() + seconds, until or Event()
    _check.get()()
    while (left := deadline - time.monotonic()) > 0:
        if until.wait(min(left, _SECONDS_BETWEEN_CHECKS)):
            return
        _check.get()()
