"""Turns a phrase into samples that are ready to play."""

import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile

from icare.speech.engines import Engine

_TRIES = 3
"""Now and then pyttsx3 writes an empty file."""

_QUIET = 40
"""Samples below this, out of 32,767, are silence."""


class Clip(NamedTuple):
    samples: bytes
    """Mono, 16 bits."""
    sample_rate: int


def synthesise(engine: Engine, text: str, rate: int, volume: float, folder: Path) -> Clip:
    """The speech without the silence at either end. Raises if the engine keeps writing nothing."""
    # macOS writes AIFF whatever the name, and its say program goes by the name.
    file = folder / ("phrase.aiff" if sys.platform == "darwin" else "phrase.wav")
    for _ in range(_TRIES):
        try:
            engine.save(text, rate, file)
            channels, sample_rate = soundfile.read(file, always_2d=True)
        except soundfile.LibsndfileError:
            continue
        finally:
            file.unlink(missing_ok=True)
        if len(channels) or not any(map(str.isalnum, text)):
            samples = channels.mean(axis=1).clip(-1, 1) * 32767
            loud = np.flatnonzero(np.abs(samples) > _QUIET)
            speech = samples[loud[0] : loud[-1] + 1] if len(loud) else samples[:0]
            return Clip((speech * volume).astype(np.int16).tobytes(), sample_rate)
    raise RuntimeError("The engine wrote no sound.")
