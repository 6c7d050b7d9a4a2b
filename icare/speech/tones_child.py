"""The process that plays tones. Each order is some notes and their volume."""

import os
import threading
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue

from icare.child_process import Message, Parent
from icare.speech import notes

_SECONDS_BEFORE_REST = 10
# A normal exit would wait for a device that may have hung.
_end = partial(os._exit, 0)


def _play(orders: SimpleQueue[Message]) -> None:
    from icare.speech.player import Player

    player = Player(notes.SAMPLE_RATE, on_lost=_end)
    while True:
        with suppress(Empty):
            tune, volume = orders.get(timeout=_SECONDS_BEFORE_REST)
            player.clear()
            if tune and orders.empty():
                player.add(*(notes.glide(hertz, seconds, volume) for hertz, seconds in tune))
                player.wake()
            continue
        player.rest()


def _read(parent: Parent, orders: SimpleQueue[Message]) -> None:
    for order in parent.orders():
        orders.put(order)
    _end()


if __name__ == "__main__":
    _orders: SimpleQueue[Message] = SimpleQueue()
    threading.Thread(target=_read, args=(Parent(), _orders), daemon=True).start()
    try:
        _play(_orders)
    finally:
        _end()
