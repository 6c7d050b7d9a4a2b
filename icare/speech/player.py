"""Plays queued samples through one sound stream, and calls back as it passes marks among them."""

import threading
from collections import deque
from collections.abc import Callable
from typing import Any

import sounddevice

Mark = Callable[[], None]

_SAMPLE_BYTES = 2
# Less than this crackles on a busy machine; more delays both the first sound and the stop.
_SHORTEST_BUFFER_SECONDS = 0.03


class Player:
    def __init__(self, sample_rate: int, on_lost: Callable[[], None]) -> None:
        self._sample_rate = sample_rate
        self._on_lost = on_lost
        self._queue: deque[memoryview | Mark] = deque()
        self._lock = threading.Lock()
        self._resting = True
        device = sounddevice.query_devices(kind="output")
        self._stream = sounddevice.RawOutputStream(
            sample_rate,
            channels=1,
            dtype="int16",
            latency=max(_SHORTEST_BUFFER_SECONDS, device["default_low_output_latency"]),
            callback=self._fill,
            finished_callback=self._ended,
        )
        self.latency: float = self._stream.latency
        """Seconds from a sample leaving the queue to its being heard."""

    def wake(self) -> None:
        if self._resting:
            self._resting = False
            self._stream.start()

    def rest(self) -> None:
        """Stop feeding the device silence, which costs CPU and keeps a laptop awake."""
        if not self._resting:
            self._resting = True
            self._stream.abort()

    def close(self) -> None:
        self._resting = True
        self._stream.close()

    def add(self, *items: bytes | Mark) -> None:
        with self._lock:
            self._queue.extend(memoryview(it) if isinstance(it, bytes) else it for it in items)

    def clear(self) -> None:
        with self._lock:
            self._queue.clear()

    def silence(self, seconds: float) -> bytes:
        return bytes(max(0, round(seconds * self._sample_rate)) * _SAMPLE_BYTES)

    def seconds_queued(self) -> float:
        with self._lock:
            size = sum(len(item) for item in self._queue if isinstance(item, memoryview))
        return size / _SAMPLE_BYTES / self._sample_rate

    def _fill(self, output: Any, *_: object) -> None:
        block = bytearray()
        with self._lock:
            while self._queue and (room := len(output) - len(block)):
                item = self._queue.popleft()
                if isinstance(item, memoryview):
                    block += item[:room]
                    if len(item) > room:
                        self._queue.appendleft(item[room:])
                else:
                    item()
        output[:] = block.ljust(len(output), b"\0")

    def _ended(self) -> None:
        if not self._resting:
            self._on_lost()
