"""Reads a sound file as the microphone would have given it."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile

from icare.speech.hearing.sound import FRAME_SAMPLES, SAMPLE_RATE, Samples
from icare.speech.problems import SpeechError

_LONGEST_SECONDS = 120
_SLOWEST_RATE, _FASTEST_RATE = 4_000, 384_000
_BLOCK_SAMPLES = 16_384


def read_recording(file: Path) -> Samples:
    try:
        with file.open("rb") as opened, soundfile.SoundFile(opened) as sound:
            rate = sound.samplerate
            if not _SLOWEST_RATE <= rate <= _FASTEST_RATE:
                raise SpeechError(f"{file} has {rate:,} samples a second; save it again at 16,000.")
            most = _LONGEST_SECONDS * rate + 1
            # Mixed a block at a time, as many channels would take gigabytes.
            blocks = sound.blocks(_BLOCK_SAMPLES, frames=most, dtype="float32", always_2d=True)
            mixed = [np.nan_to_num(block).clip(-1, 1).mean(axis=1) for block in blocks]
    except OSError as error:
        raise SpeechError(f"{file} cannot be read ({error.strerror}); check its name.") from error
    except soundfile.LibsndfileError as error:
        raise SpeechError(f"{file} is damaged or is not sound; give a WAV or FLAC file.") from error
    samples: Samples = np.concatenate([np.zeros(0, np.float32), *mixed])
    if len(samples) > _LONGEST_SECONDS * rate:
        raise SpeechError(f"{file} is over {_LONGEST_SECONDS} seconds long; cut it to one command.")
    if rate != SAMPLE_RATE and len(samples):
        from scipy.signal import resample_poly

        samples = resample_poly(samples, SAMPLE_RATE, rate).astype(np.float32)
    return samples


def as_frames(samples: Samples) -> Iterator[Samples]:
    return iter(np.pad(samples, (0, -len(samples) % FRAME_SAMPLES)).reshape(-1, FRAME_SAMPLES))
