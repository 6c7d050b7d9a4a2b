"""Makes the samples of iCare's tones."""

import math
from array import array
from collections.abc import Sequence
from itertools import accumulate

SAMPLE_RATE = 22_050
CUE_HERTZ, CUE_SECONDS = 1250, 0.12
"""The tone after which she speaks."""

_PEAK = 0.3 * 32767
_FADE_SAMPLES = 200
"""A note that starts or ends at full strength clicks."""


def glide(hertz: Sequence[float], seconds: float, volume: float) -> bytes:
    """One note that passes evenly through the pitches. Mono, 16 bits."""
    size = round(seconds * SAMPLE_RATE)
    pitches = [*hertz, hertz[-1]]
    places = (divmod(sample / size * (len(hertz) - 1), 1) for sample in range(size))
    steps = (pitches[int(n)] * (1 - part) + pitches[int(n) + 1] * part for n, part in places)
    wave = (
        math.sin(math.tau * turns / SAMPLE_RATE)
        * min(1, n / _FADE_SAMPLES, (size - n) / _FADE_SAMPLES)
        for n, turns in enumerate(accumulate(steps))
    )
    return array("h", (round(value * volume * _PEAK) for value in wave)).tobytes()
