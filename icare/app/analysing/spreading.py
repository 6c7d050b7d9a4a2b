"""Shares the threads of a large board between this process and helpers on the other cores."""

from __future__ import annotations

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, groupby
from typing import Any, Generic, NamedTuple, TypeVar

from icare.topics.meaning.meanings import Embeds

Item = TypeVar("Item")
Result = TypeVar("Result")

_POSTS_IN_A_BATCH = 80
_POSTS_WORTH_SHARING = 500
_MOST_BATCHES_HELD = 40
# Together the processes must stay under 500 MB. Each has its own copy of the model, and none can
# run beside a huge thread.
_HUGE_BATCH = 2000
_MOST_PROCESSES = {None: 5, "english": 2, "multilingual": 1}

_helpers_work: Callable[[Any], Any]


class _Batch(NamedTuple):
    items: list[Any]
    posts: int


class SharedWork(Generic[Item, Result]):
    def __init__(
        self,
        work: Callable[[Item], Result],
        posts_in: Callable[[Item], int],
        model: Callable[[], Embeds | None],
        make_work: Callable[[], Callable[[Item], Result]],
    ) -> None:
        """``model`` is called before any helper starts, so that only this process fetches it.

        ``make_work`` is pickled, and gives each helper a ``work`` of its own.
        """
        self._work, self._posts_in, self._model, self._make_work = work, posts_in, model, make_work

    def map(self, items: Iterable[Item]) -> Iterator[Result]:
        """The results come in order, and only a few batches are held at a time."""
        for is_huge, batches in groupby(self._batches(items), lambda b: b.posts > _HUGE_BATCH):
            first: list[_Batch] = []
            while not (is_huge or _are_worth_sharing(first)) and (batch := next(batches, None)):
                first.append(batch)
            if helpers := _are_worth_sharing(first) and self._helpers_wanted():
                yield from self._shared(chain(first, batches), helpers)
            else:
                for batch in chain(first, batches):
                    yield from map(self._work, batch.items)

    def _helpers_wanted(self) -> int:
        model = self._model()
        return min(os.cpu_count() or 1, _MOST_PROCESSES[model.name if model else None]) - 1

    def _batches(self, items: Iterable[Item]) -> Iterator[_Batch]:
        batch, posts = [], 0
        for item in items:
            batch.append(item)
            posts += self._posts_in(item)
            if posts >= _POSTS_IN_A_BATCH:
                yield _Batch(batch, posts)
                batch, posts = [], 0
        if batch:
            yield _Batch(batch, posts)

    def _shared(self, batches: Iterator[_Batch], helpers: int) -> Iterator[Result]:
        from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
        from multiprocessing import get_context

        os.environ["PYTHONSAFEPATH"] = "1"  # Her working folder may hold a random.py of her own.
        # A helper's results wait in its pipe until this process lets another thread read them.
        sys.setswitchinterval(0.0005)
        pool = ProcessPoolExecutor(helpers, get_context("spawn"), _start_helper, (self._make_work,))
        held: deque[tuple[_Batch, Future[list[Result]]]] = deque()

        def hand_out(posts: int) -> None:
            while sum(given.posts for given, future in held if not future.done()) < posts:
                if (batch := next(batches, None)) is None:
                    return
                try:
                    future = pool.submit(_help_with, batch.items)
                except BrokenExecutor as crash:
                    (future := Future()).set_exception(crash)
                held.append((batch, future))

        def oldest_results() -> Iterable[Result]:
            batch, future = held.popleft()
            # What a crashed helper left undone is done here.
            has_crashed = isinstance(future.exception(), BrokenExecutor)
            return map(self._work, batch.items) if has_crashed else future.result()

        try:
            for own in batches:
                held.append((own, results := Future[list[Result]]()))
                # Enough to keep each helper busy until this process is back.
                hand_out(own.posts + helpers * (own.posts + _POSTS_IN_A_BATCH))
                results.set_result(list(map(self._work, own.items)))
                while held and (held[0][1].done() or len(held) > _MOST_BATCHES_HELD):
                    yield from oldest_results()
            while held:
                yield from oldest_results()
        finally:
            pool.shutdown(cancel_futures=True)


def _are_worth_sharing(batches: list[_Batch]) -> bool:
    return len(batches) > 1 and sum(batch.posts for batch in batches) >= _POSTS_WORTH_SHARING


def _start_helper(make_work: Callable[[], Callable[[Any], Any]]) -> None:
    global _helpers_work
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _helpers_work = make_work()


def _help_with(items: list[Any]) -> list[Any]:
    return list(map(_helpers_work, items))


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
