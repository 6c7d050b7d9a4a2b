"""Spreads the threads of a large board over the processor's cores."""

from __future__ import annotations

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

from scrapers.model import Thread

Result = TypeVar("Result")

_POSTS_IN_A_BATCH = 150
_BATCHES_WORTH_SPREADING = 4
_MOST_PROCESSES = 6


def map_in_order(work: Callable[[Thread], Result], threads: Iterable[Thread]) -> Iterator[Result]:
    """Like `map`, for a ``work`` that can be pickled. Only a few batches are held at a time."""
    batches = _batches(threads)
    first = list(islice(batches, _BATCHES_WORTH_SPREADING))
    processes = min(os.cpu_count() or 1, _MOST_PROCESSES)
    if len(first) < _BATCHES_WORTH_SPREADING or processes == 1:
        yield from map(work, chain.from_iterable(chain(first, batches)))
        return

    from concurrent.futures import Future, ProcessPoolExecutor
    from multiprocessing import get_context

    os.environ["PYTHONSAFEPATH"] = "1"  # Her working folder may hold a random.py of her own.
    pool = ProcessPoolExecutor(processes, get_context("spawn"), _end_with_parent)
    under_way: deque[Future[list[Result]]] = deque()
    try:
        for batch in chain(first, batches):
            under_way.append(pool.submit(_map_batch, work, batch))
            if len(under_way) > 3 * processes:
                yield from under_way.popleft().result()
        while under_way:
            yield from under_way.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _batches(threads: Iterable[Thread]) -> Iterator[list[Thread]]:
    batch: list[Thread] = []
    posts = 0
    for thread in threads:
        batch.append(thread)
        posts += len(thread.posts)
        if posts >= _POSTS_IN_A_BATCH:
            yield batch
            batch, posts = [], 0
    if batch:
        yield batch


def _map_batch(work: Callable[[Thread], Result], batch: list[Thread]) -> list[Result]:
    return list(map(work, batch))


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
