"""Says how far long work has got, seldom enough to be listened to."""

from __future__ import annotations

from collections.abc import Callable
from time import monotonic

_FIRST_PAUSE_SECONDS = 2.0
_LONGEST_PAUSE_SECONDS = 10.0


class Percentage:
    def __init__(self, tell: Callable[[str], None], doing: str = "Finding topics") -> None:
        self._tell, self._doing = tell, doing
        self._pause = _FIRST_PAUSE_SECONDS
        self._last_told = monotonic()

    def __call__(self, done: int, total: int) -> None:
        if monotonic() - self._last_told >= self._pause and done < total:
            self._tell(f"{self._doing}, {100 * done // total} percent.")
            self._last_told = monotonic()
            self._pause = min(self._pause * 1.5, _LONGEST_PAUSE_SECONDS)
