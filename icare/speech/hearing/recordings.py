"""Reads a sound file as the microphone would have given it."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile

from icare.speech.hearing.sound import FRAME_SAMPLES, SAMPLE_RATE, Samples
from icare.speech.problems import SpeechError

_LONGEST_SECONDS = 120


def read_recording(file: Path) -> Samples:
    try:
        with file.open("rb") as opened, soundfile.SoundFile(opened) as sound:
            rate = sound.samplerate
            channels = sound.read(_LONGEST_SECONDS * rate + 1, "float32", always_2d=True)
    except OSError as error:
        raise SpeechError(f"{file} cannot be read ({error.strerror}); check its name.") from error
    except soundfile.LibsndfileError as error:
        raise SpeechError(f"{file} is damaged or is not sound; give a WAV or FLAC file.") from error
    if len(channels) > _LONGEST_SECONDS * rate:
        raise SpeechError(f"{file} is over {_LONGEST_SECONDS} seconds long; cut it to one command.")
    samples: Samples = np.nan_to_num(channels).clip(-1, 1).mean(axis=1)
    if rate != SAMPLE_RATE and len(samples):
        from scipy.signal import resample_poly

        samples = resample_poly(samples, SAMPLE_RATE, rate).astype(np.float32)
    return samples


def as_frames(samples: Samples) -> Iterator[Samples]:
    return iter(np.pad(samples, (0, -len(samples) % FRAME_SAMPLES)).reshape(-1, FRAME_SAMPLES))
