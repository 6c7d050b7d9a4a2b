"""Makes synthetic clips for benchmarks.voice: ``python -m benchmarks.voice_clips FOLDER``.

Needs the programs espeak-ng and piper (from piper-tts, which is no dependency of iCare). It writes
FOLDER/tuning and FOLDER/held-out, which share no wording and no noise.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import soundfile
from huggingface_hub import hf_hub_download

from icare.speech.hearing.recordings import read_recording
from icare.speech.hearing.sound import SAMPLE_RATE, Samples

_COMMANDS = """
next topic, previous post, next post, previous topic, next thread, previous thread, go to topic
two, go to topic eight, go to topic fifteen, go to topic twenty one, topic four, topic seven, go to
post five, go to thread nine, list topics, list threads, read all, read this post, summary, read
the summary, where am I, go back, repeat, say again, stop, pause, continue, carry on, faster,
slower, speak slower, speak faster, louder, quieter, help, quit, yes, no, open, back, next
sentence, previous sentence, previous paragraph, next paragraph, next topic please, could you read
the summary, what's new, next unread, next result, last topic, first topic, spell that, add
bookmark, show deadlines, how long is left, next link, more topics, fewer topics, reply, read, list
boards, thread summary, three, six, please go back, can you list the topics
"""
_PHRASES = """
recursion, office hours, the exam room, late penalty, lab report, linked lists, photosynthesis,
group project, word count, reading list, stop words, next week, help desk, back pain, jump to the
part about the deadline, find the marking scheme, when is the quiz, who has the textbook, what is
the next topic after sorting, where am I supposed to hand it in, how do I quit the editor, take me
to the bit about regression, search for standard deviation, is the lecture recorded, what did she
say about the essay, how long should the report be, go to the section on cell division, can we
repeat the test, the previous topic was harder, find where he explains pointers
"""
_PIPER_VOICES = (
    "en_US/ljspeech/medium/en_US-ljspeech-medium",
    "en_US/john/medium/en_US-john-medium",
    "en_GB/cori/high/en_GB-cori-high",
)
_ESPEAK_VOICES = "en-us", "en-gb"
_NOISES = "pink", "fan", "babble", "white"
_NOISE_SHARE = 10 ** (-10 / 20)
_LEVEL = 0.06


def _piper(voice: str, sayings: Sequence[str], folder: Path) -> list[Samples]:
    hf_hub_download("rhasspy/piper-voices", f"en/{voice}.onnx.json")
    model = hf_hub_download("rhasspy/piper-voices", f"en/{voice}.onnx")
    lines = "".join(f"{saying}.\n" for saying in sayings)
    subprocess.run(
        ["piper", "-m", model, "-d", folder], input=lines.encode(), capture_output=True, check=True
    )
    return [read_recording(file) for file in sorted(folder.glob("*.wav"))]


def _espeak(voice: str, sayings: Sequence[str], folder: Path) -> list[Samples]:
    file = folder / "saying.wav"
    clips = []
    for saying in sayings:
        subprocess.run(["espeak-ng", "-v", voice, "-s", "160", "-w", file, saying], check=True)
        clips.append(read_recording(file))
    return clips


def _at_level(samples: Samples, level: float) -> Samples:
    return samples * np.float32(level / np.sqrt(np.mean(samples**2)))


class _Noises:
    def __init__(self, seed: int, talk: Sequence[Samples]) -> None:
        self.random = np.random.default_rng(seed)
        self._talk = talk

    def make(self, name: str, size: int, talkers: int = 3) -> Samples:
        seconds = np.arange(size) / SAMPLE_RATE
        hum = sum(np.sin(2 * np.pi * 60 * n * seconds) / n for n in (1, 2, 3, 5))
        taps = np.convolve(self.random.random(size) < 4e-4, np.exp(-np.arange(400) / 60), "same")
        makers: dict[str, Callable[[], object]] = {
            "white": lambda: self._coloured(size, 0),
            "pink": lambda: self._coloured(size, 0.5),
            "fan": lambda: self._coloured(size, 1) + 0.3 * hum,
            "hum": lambda: hum,
            "keys": lambda: (taps + 0.001) * self._coloured(size, 0),
            "babble": lambda: sum(self._reversed_talk(size) for _ in range(talkers)),
        }
        return np.asarray(makers[name](), np.float32)

    def _coloured(self, size: int, slope: float) -> Samples:
        spectrum = np.fft.rfft(self.random.standard_normal(size))
        spectrum /= np.fft.rfftfreq(size, 1 / SAMPLE_RATE).clip(60) ** slope
        return _at_level(np.fft.irfft(spectrum, size).astype(np.float32), 1)

    def _reversed_talk(self, size: int) -> Samples:
        chosen = self.random.choice(len(self._talk), 10)
        return np.concatenate([self._talk[n] for n in chosen])[::-1][4000 : 4000 + size]


def _write_set(folder: Path, seed: int, sayings: dict[str, str]) -> None:
    speech = {}
    for engine, voices in (_piper, _PIPER_VOICES), (_espeak, _ESPEAK_VOICES):
        for voice in voices:
            with tempfile.TemporaryDirectory() as scratch:
                clips = engine(voice, list(sayings), Path(scratch))
            name = voice.split("/")[1] if engine is _piper else f"espeak-{voice}"
            for saying, clip in zip(sayings, clips, strict=True):
                speech[name, saying] = _at_level(clip, _LEVEL)
    noises = _Noises(seed, [clip for (_, saying), clip in speech.items() if saying.count(" ") > 3])
    expected: dict[str, dict[str, str]] = {}
    folder.mkdir(parents=True)

    def write(name: str, samples: Samples, says: str = "") -> None:
        file = f"{len(expected):03}-{name}.flac"
        soundfile.write(folder / file, samples.clip(-1, 1), SAMPLE_RATE)
        expected[file] = {"says": says, "kind": sayings.get(says, "nothing")}

    for (voice, saying), clip in speech.items():
        padded = np.pad(clip, (SAMPLE_RATE // 2, SAMPLE_RATE * 3 // 5))
        if noises.random.random() < 0.4:
            write(f"{voice}-clean", padded, saying)
        else:
            noise = str(noises.random.choice(_NOISES))
            under = _at_level(noises.make(noise, len(padded)), _LEVEL * _NOISE_SHARE)
            write(f"{voice}-{noise}", padded + under, saying)
    for number, noise in enumerate(["white", "pink", "fan", "hum", "keys", *["babble"] * 6] * 5):
        size = round(noises.random.uniform(2, 4) * SAMPLE_RATE)
        level = _LEVEL * noises.random.uniform(_NOISE_SHARE, 1)
        write(f"nothing-{noise}", _at_level(noises.make(noise, size, 1 + number % 4), level))
    (folder / "expected.json").write_text(json.dumps(expected, indent=1))


def main(folder: Path) -> None:
    sayings = [
        (" ".join(saying.split()), kind)
        for kind, listed in (("command", _COMMANDS), ("phrase", _PHRASES))
        for saying in listed.split(",")
    ]
    for half, name in enumerate(("tuning", "held-out")):
        _write_set(folder / name, half, dict(sayings[half::2]))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
