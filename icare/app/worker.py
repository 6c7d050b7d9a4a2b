"""A process that does slow jobs, so that no key waits behind them."""

from __future__ import annotations

import os
import sys
import threading
from pathlib import Path
from queue import Empty, SimpleQueue

from icare.app.home import Home
from icare.app.jobs import open_desk
from icare.child_process import Message, Parent
from icare.settings import settings_from


class Worker:
    """Does what she waits for first, and its desk's backlog in between."""

    def __init__(self, parent: Parent, desk: str, home: Home) -> None:
        self._parent = parent
        self._orders: SimpleQueue[Message] = SimpleQueue()
        self._awaited = self._doing = 0
        """The number of an errand, or 0 for none."""
        self._awaited_job: Message = []
        self._desk = open_desk(desk, home, self._report, self._is_overtaken)

    def take_orders(self) -> None:
        for order in self._parent.orders():
            if order[0] in ("do", "cancel"):
                self._awaited_job, self._awaited = order[2:], order[1]
            self._orders.put(order)
        os._exit(0)

    def work(self) -> None:
        while True:
            try:
                order = self._orders.get(timeout=self._desk.seconds_until_due())
            except Empty:
                order = ["note", "step"]
            match order:
                case ["settings", values]:
                    self._desk.home.settings = settings_from(values)
                case ["note", *job]:
                    self._desk.attempt(job)
                case ["do", number, *job] if number == self._awaited:
                    self._do(number, job)

    def _do(self, number: int, job: Message) -> None:
        self._doing = number
        outcome = self._desk.attempt(job)
        if self._awaited == number:
            self._awaited = 0
        self._doing = 0
        self._parent.report("done", number, *outcome)

    def _is_overtaken(self) -> bool:
        return self._awaited != self._doing and not self._is_ahead_of_her()

    def _is_ahead_of_her(self) -> bool:
        return bool(self._awaited and not self._doing) and self._awaited_job == self._desk.in_hand

    def _report(self, kind: str, *values: object) -> None:
        if kind == "wake":
            self._orders.put(["note", *values])
        elif kind != "progress" or self._doing or self._is_ahead_of_her():
            self._parent.report(kind, *values)


def _give_way() -> None:
    """Her keys and her screen reader get the processor first."""
    if sys.platform == "win32":
        import psutil

        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(5)


def main() -> None:
    parent = Parent()
    _give_way()
    home = Home(Path(sys.argv[2]), None, ())
    home.settings = settings_from(next(parent.orders())[1])
    worker = Worker(parent, sys.argv[1], home)
    threading.Thread(target=worker.take_orders, daemon=True).start()
    worker.work()


if __name__ == "__main__":
    main()
