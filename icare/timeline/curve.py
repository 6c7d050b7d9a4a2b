"""The CUTS curve (section 3), and how steep and how scattered a part of it is."""

from __future__ import annotations

import numpy as np
from scipy.linalg import eigh

from icare.timeline.vectors import Floats, Vectors

MOST_LANDMARKS = 1000
"""Up to this many entries the scaling is exact."""
_ROWS_AT_A_TIME = 2000
_ROUNDING = 1e-5
_LEAST_TOLERANCE = 0.035
_MOSTLY_NOISE = 0.6
# Noise seldom reaches this many standard deviations.
_BEYOND_CHANCE = 3.5
# Slopes are per tenth of the stream, so that one threshold serves streams of any length.
_TIME_STEPS = 10


def scaled(vectors: Vectors) -> Floats:
    """Torgerson's scaling to one dimension, from 0 to 1, turned so that it tends to rise.

    A longer stream is scaled on evenly spaced landmarks, and the rest are placed by their
    dissimilarities to those. An entry with no words lies between its neighbours.
    """
    flat = np.full(vectors.size, 0.5)
    worded = np.flatnonzero(vectors.dots(vectors) > _ROUNDING)
    if len(worded) < 2:
        return flat
    count = min(len(worded), MOST_LANDMARKS)
    landmarks = vectors.rows(worded[np.arange(count) * len(worded) // count])
    squares = (1 - landmarks.similarities(landmarks)) ** 2
    centred = (squares.mean(0) + squares.mean(1)[:, None] - squares - squares.mean()) / 2
    # Asking for the last axis alone can give none when several are equally good.
    axis = eigh(centred, driver="evd")[1][:, -1]
    blocks = np.array_split(worded, len(worded) // _ROWS_AT_A_TIME + 1)
    places = np.concatenate(
        [(1 - vectors.rows(block).similarities(landmarks)) ** 2 @ axis for block in blocks]
    )
    if np.ptp(places) < _ROUNDING:
        return flat
    places -= places.mean()
    trend = float(places @ worded)
    places *= np.sign(trend) if abs(trend) > _ROUNDING else -np.sign(places[0]) or 1
    values: Floats = np.interp(np.arange(vectors.size), worded, places - places.min())
    return values / float(np.ptp(places))


def fitted(values: Floats) -> Floats:
    """The least-squares line."""
    times = np.arange(len(values)) - (len(values) - 1) / 2
    line: Floats = values.mean() + times * (times @ values) / (times @ times or 1)
    return line


class Curve:
    def __init__(
        self, values: Floats, drift_threshold: float, most_tolerance: float = np.inf
    ) -> None:
        """``most_tolerance`` holds only for a curve with a shape, unless it is 0: no noise."""
        self.values, self.threshold = values, drift_threshold
        self.time_step = max(1.0, len(values) / _TIME_STEPS)
        steps = np.abs(np.diff(values))
        # Four steps in five are under 1.81 deviations of normal noise; real jumps are rarer.
        noise = np.quantile(steps, 0.8, method="lower") / 1.81 if len(steps) else 0
        has_shape = steps @ steps / 2 < _MOSTLY_NOISE * len(steps) * np.var(values)
        limit = most_tolerance if has_shape or not most_tolerance else np.inf
        self.tolerance = max(min(_BEYOND_CHANCE * float(noise), limit), _LEAST_TOLERANCE)

    def is_drifting(self, slope: float) -> bool:
        return abs(slope) >= self.threshold and slope != 0

    def moves(self, start: int, end: int, doubt: float = 1.0) -> bool:
        """Whether these entries rise or fall by more than noise would make them."""
        line, count = fitted(self.values[start:end]), end - start
        chance = self.tolerance * (12 * (count - 1) / (count * (count + 1))) ** 0.5
        return bool(abs(line[-1] - line[0]) > max(doubt * chance, self.threshold))

    def trend(self, start: int, end: int) -> tuple[float, float]:
        """The slope and scatter of the fitted line; level, if it rises less than it scatters."""
        values = self.values[start:end]
        line = fitted(values)
        if not self.moves(start, end) or abs(line[-1] - line[0]) < 2 * np.std(values - line):
            return 0.0, float(np.abs(values - values.mean()).mean())
        return float(line[1] - line[0]) * self.time_step, float(np.abs(values - line).mean())

    def deviations(self, first: int, last: int) -> Floats:
        """From the line that joins two points, for them and every point between."""
        values = self.values[first : last + 1]
        return np.abs(values - np.linspace(values[0], values[-1], len(values)))
