"""What the two kinds of slow work have in common, whether they run in a worker or in place."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from icare.app.home import Home, explain
from icare.navigator.effects import Trouble
from scrapers.errors import SourceError

if TYPE_CHECKING:
    from icare.child_process import Message

Report = Callable[..., None]
"""Takes a kind of news, such as "notice", and its plain values."""

_COURIERS = {
    *("add", "forums", "remove", "sync", "download", "send"),
    *("site", "sign_in", "agree", "watch", "refresh"),
}


class NeedError(SourceError):
    """The job can be done once she has signed in, or agreed."""

    def __init__(self, trouble: Trouble) -> None:
        super().__init__(trouble.sentence)
        self.trouble = trouble


class OvertakenError(Exception):
    """She is no longer waiting for this, or is waiting for something else."""


class Desk(ABC):
    """Each public method is a job, and returns plain values."""

    def __init__(
        self, home: Home, report: Report, is_overtaken: Callable[[], bool] | None = None
    ) -> None:
        """With ``is_overtaken``, she is at the keyboard, and what can wait is left to `step`."""
        self.home, self._report = home, report
        self._is_hurried = is_overtaken is not None
        self._is_overtaken = is_overtaken or (lambda: False)
        self.in_hand: Message = []
        """The order that `step` is carrying out unasked, which she may come to wait for."""

    def attempt(self, order: Message) -> tuple[Any, Trouble | None]:
        """One bad thread or site must not stop the others."""
        try:
            return getattr(self, order[0])(*order[1:]), None
        except NeedError as need:
            return None, need.trouble
        except OvertakenError:
            return None, Trouble("Cancelled.")
        except Exception as error:
            return None, Trouble(explain(error))

    @abstractmethod
    def seconds_until_due(self) -> float | None:
        """Until `step` has something to do; None if it never will."""

    @abstractmethod
    def step(self) -> None:
        """Do one small piece of the work that nobody waits for."""

    def _tell(self, sentence: str) -> None:
        self._report("notice", sentence)

    def _check_still_wanted(self) -> None:
        if self._is_overtaken():
            raise OvertakenError


def desk_for(job: str) -> str:
    """A stalled site must not hold up an outline, nor the other way round."""
    return "courier" if job in _COURIERS else "analyst"


def open_desk(
    name: str, home: Home, report: Report, is_overtaken: Callable[[], bool] | None = None
) -> Desk:
    if name == "courier":
        from icare.app.fetching.courier import Courier

        return Courier(home, report, is_overtaken)
    from icare.app.analysing.analyst import Analyst

    return Analyst(home, report, is_overtaken)
