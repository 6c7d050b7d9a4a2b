"""The one form in which sound is heard: mono frames at the rate that both models need."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, TypeAlias

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Samples: TypeAlias = "NDArray[np.float32]"
"""From -1 to 1."""
Kind = Literal["command", "dictation", "hands-free"]

SAMPLE_RATE = 16_000
FRAME_SAMPLES = 512


def frames_in(seconds: float) -> int:
    return round(seconds * SAMPLE_RATE / FRAME_SAMPLES)
