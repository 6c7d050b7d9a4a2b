"""A loudspeaker to listen to and a microphone to speak into, on a machine with no sound card.

A test module takes the fixture with ``from loudspeaker import speaker_fixture``, and names
it ``speaker``. Every program that the test then starts with ``os.environ`` plays to it. Elsewhere:

    with running_rig() as rig, Loudspeaker(rig) as speaker:
        start_the_program(env=os.environ | rig)
        began = speaker.wait_for_sound()

Times are those of ``time.monotonic``.
"""

import ctypes.util
import os
import shutil
import subprocess
import threading
import time
from array import array
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from itertools import count, islice, pairwise
from pathlib import Path
from typing import IO, NamedTuple, Self

import pytest

from icare.model_files import ModelError, cache_folder
from icare.speech.hearing.model import SPEECH_MODEL

_RIG = Path(__file__).with_name("audio-rig")
_SAMPLE_RATE = 16_000
_BLOCK_SECONDS = 0.005
_QUIET = 100


@pytest.fixture(name="speaker")
def speaker_fixture(monkeypatch: pytest.MonkeyPatch) -> Iterator["Loudspeaker"]:
    """A rig for this test alone, so that no other test's sound is heard."""
    if missing := _missing_for_rig():
        pytest.skip(f"needs {', '.join(missing)}")
    with running_rig() as rig, Loudspeaker(rig) as speaker:
        for name, value in rig.items():
            monkeypatch.setenv(name, value)
        yield speaker


@pytest.fixture(name="speech_model", scope="session")
def speech_model_fixture() -> dict[str, str]:
    """The environment variables with which a program finds the model."""
    if not shutil.which("espeak-ng"):
        pytest.skip("needs espeak-ng")
    try:
        SPEECH_MODEL.fetch()
    except ModelError as error:
        pytest.skip(str(error))
    return {"HF_HUB_CACHE": str(cache_folder())}


@cache
def _missing_for_rig() -> list[str]:
    programs = [name for name in ("pulseaudio", "pactl", "parec") if not shutil.which(name)]
    libraries = [name for name in ("espeak-ng", "portaudio") if not ctypes.util.find_library(name)]
    return programs + libraries


@contextmanager
def running_rig() -> Iterator[dict[str, str]]:
    """Start a rig, and give the environment variables that send a program's sound to it."""
    # The rig lasts as long as cat's input is open, so it also ends if this process is killed.
    command = ["bash", str(_RIG), "sh", "-c", "env | grep -E '^(PULSE|ALSA|RIG)_'; echo; exec cat"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as rig:
        assert rig.stdout
        variables = {}
        while line := rig.stdout.readline().strip():
            name, _, value = line.partition("=")
            variables[name] = value
        if not variables:
            raise RuntimeError("The audio rig did not start.")
        yield variables


def spoken(words: str, file: Path) -> Path:
    """A synthetic clip of the words."""
    subprocess.run(["espeak-ng", "-v", "en-us", "-s", "160", "-w", file, words], check=True)
    return file


class Block(NamedTuple):
    heard_at: float
    peak: int

    @property
    def is_sound(self) -> bool:
        return self.peak > _QUIET


class Loudspeaker:
    """Listens to a rig. Each answer is about what was played since ``forget`` was last called."""

    def __init__(self, rig: Mapping[str, str] = os.environ) -> None:
        self._blocks: list[Block] = []
        self._env = {**os.environ, **rig}
        self._arrived = threading.Condition()
        options = f"--raw --format=s16le --rate={_SAMPLE_RATE} --channels=1 --latency-msec=5"
        self._recorder = subprocess.Popen(
            ["parec", "-d", rig["RIG_SPEAKER_MONITOR"], *options.split()],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=self._env,
        )
        threading.Thread(target=self._listen, args=(self._recorder.stdout,), daemon=True).start()

    def __enter__(self) -> Self:
        next(self._each_block(30, "The rig could not be listened to"))
        return self

    def __exit__(self, *_: object) -> None:
        self._recorder.kill()
        self._recorder.wait()

    def unplug(self) -> None:
        """Take the device away for good, as when a headset is pulled out."""
        subprocess.run(["pactl", "unload-module", "module-null-sink"], env=self._env, check=True)

    def play_into_microphone(self, clip: Path) -> None:
        """Returns when it has all been played."""
        device = self._env["RIG_MIC_SINK"]
        subprocess.run(
            ["paplay", "-d", device, "--latency-msec=30", clip], env=self._env, check=True
        )

    def leak_into_microphone(self, milliseconds: int = 200) -> None:
        """From now on the microphone hears the loudspeaker, at full strength, this much later."""
        route = f"source={self._env['RIG_SPEAKER_MONITOR']} sink={self._env['RIG_MIC_SINK']}"
        command = f"pactl load-module module-loopback {route} latency_msec={milliseconds}"
        subprocess.run(command.split(), env=self._env, check=True, stdout=subprocess.DEVNULL)

    def forget(self) -> None:
        with self._arrived:
            self._blocks = []

    def wait_for_sound(self, seconds: float = 0, timeout: float = 30) -> float:
        """Wait for sound, or for so many seconds of it, and give the time at which it came."""
        blocks = self._each_block(timeout, "No sound came")
        times = (block.heard_at for block in blocks if block.is_sound)
        return next(islice(times, round(seconds / _BLOCK_SECONDS), None))

    def wait_for_silence(self, lasting: float = 0.8, timeout: float = 30) -> float:
        """Wait for a silence that is longer than any pause in speech, and give its start."""
        quiet: list[Block] = []
        blocks = self._each_block(timeout, "The sound did not stop", start=len(self._blocks))
        while len(quiet) * _BLOCK_SECONDS < lasting:
            block = next(blocks)
            quiet = [] if block.is_sound else [*quiet, block]
        return quiet[0].heard_at

    @property
    def peak(self) -> int:
        """The loudest sample, out of 32,767."""
        return max((block.peak for block in self._blocks), default=0)

    @property
    def seconds_of_sound(self) -> float:
        """Pauses are left out, so a machine that stalls does not change it."""
        return sum(block.is_sound for block in self._blocks) * _BLOCK_SECONDS

    @property
    def pauses(self) -> list[float]:
        """The length in seconds of each silence between two sounds."""
        loud = [index for index, block in enumerate(self._blocks) if block.is_sound]
        return [(b - a - 1) * _BLOCK_SECONDS for a, b in pairwise(loud) if b > a + 1]

    def _each_block(self, timeout: float, complaint: str, start: int = 0) -> Iterator[Block]:
        deadline = time.monotonic() + timeout
        for index in count(start):
            with self._arrived:
                while len(self._blocks) <= index:
                    if time.monotonic() > deadline:
                        raise TimeoutError(f"{complaint} within {timeout} seconds.")
                    self._arrived.wait(0.1)
                block = self._blocks[index]
            yield block

    def _listen(self, pipe: IO[bytes]) -> None:
        size = round(_SAMPLE_RATE * _BLOCK_SECONDS) * 2
        with pipe:
            while len(data := pipe.read(size)) == size:
                block = Block(time.monotonic(), max(map(abs, array("h", data))))
                with self._arrived:
                    self._blocks.append(block)
                    self._arrived.notify_all()
