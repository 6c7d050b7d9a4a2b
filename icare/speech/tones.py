"""Short tones, and a curve as a tone. No call waits, or complains if there is no sound device."""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from icare.child_process import ChildProcess, Message

_Note = tuple[list[float], float]
"""The pitches that it passes through, in hertz, and its seconds."""

_TUNES: dict[str, list[_Note]] = {
    "end": [([660], 0.06), ([440], 0.09)],
    "news": [([523], 0.06), ([659], 0.06), ([784], 0.09)],
    "refusal": [([220], 0.14)],
}
_LOWEST_HERTZ, _OCTAVES = 220, 2
_CURVE_SECONDS = 3.0
_MOST_POINTS = 150


class Tones:
    def __init__(self, volume: float) -> None:
        self._volume = volume
        self._process: ChildProcess | None = None
        self._has_ended = False

    def play(self, name: Literal["end", "news", "refusal"]) -> None:
        self._sound(_TUNES[name])

    def play_curve(self, values: Sequence[float]) -> None:
        """From first to last, with the lowest value two octaves under the highest."""
        finite = [float(value) for value in values if math.isfinite(value)]
        if not finite:
            return
        step = math.ceil(len(finite) / _MOST_POINTS)
        groups = [finite[start : start + step] for start in range(0, len(finite), step)]
        points = [sum(group) / len(group) for group in groups]
        low, span = min(points), max(points) - min(points)
        heights = [(point - low) / span if span else 0.5 for point in points]
        self._sound([([_LOWEST_HERTZ * 2 ** (_OCTAVES * h) for h in heights], _CURVE_SECONDS)])

    def set_volume(self, share: float) -> None:
        self._volume = share

    def stop(self) -> None:
        if self._process:
            self._process.send([], 0)

    def close(self) -> None:
        if self._process:
            self._process.end()

    def _sound(self, notes: list[_Note]) -> None:
        """Replace whatever is sounding."""
        with suppress(OSError):  # A tone is never the only sign, so none is worth a complaint.
            if self._process is None or self._has_ended:
                self.close()
                self._has_ended = False
                self._process = ChildProcess(self._on_report, "icare.speech.tones_child")
            self._process.send(notes, self._volume)

    def _on_report(self, _ended: Message) -> None:
        self._has_ended = True
