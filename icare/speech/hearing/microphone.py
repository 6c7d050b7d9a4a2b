"""Records from the microphone, only while she is being listened to, and only into memory."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from queue import Empty, SimpleQueue
from typing import Any

from icare.speech import notes
from icare.speech.hearing import problems
from icare.speech.hearing.sound import FRAME_SAMPLES, SAMPLE_RATE, frames_in
from icare.speech.problems import SpeechError, failing_as

MUTED_SECONDS = 1
_BUFFER_SECONDS = 0.5
"""How long a busy machine may keep us from reading. It delays no frame."""
_SECONDS_OF_A_HANG = 5
_ONE_AT_A_TIME = threading.Lock()
"""PortAudio's streams must not be opened or closed from two threads at once."""


def find_microphone(name: str) -> tuple[int, str]:
    """The number and name of the first whose name holds ``name``, or of the default."""
    with failing_as(problems.NO_MICROPHONE):
        # The import also starts PortAudio, which may fail for want of a sound server.
        with failing_as(problems.NO_PORTAUDIO, (OSError, ImportError)):
            import sounddevice

        wanted = name.strip().casefold()
        for device in (
            sounddevice.query_devices() if wanted else [sounddevice.query_devices(kind="input")]
        ):
            if device["max_input_channels"] and wanted in device["name"].casefold():
                return device["index"], device["name"]
    raise SpeechError(problems.unknown_microphone(name))


class Recording:
    """Starts at once, on a thread of its own, so that nothing is missed while a model loads."""

    def __init__(
        self,
        microphone: str,
        cue_volume: float | None,
        not_before: float,
        on_open: Callable[[], None],
    ) -> None:
        """What comes before the time ``not_before`` is dropped."""
        self.problem = ""
        self.has_begun = threading.Event()
        """Or has failed to."""
        self._frames_given = self._frames_of_zeros = 0
        self._frames: SimpleQueue[bytes] = SimpleQueue()
        self._is_over = False
        given = microphone, cue_volume, not_before, on_open
        threading.Thread(target=self._record, args=given, daemon=True).start()

    @property
    def seems_muted(self) -> bool:
        """Nothing but zeros is also what macOS gives a program that has no permission."""
        return self._frames_of_zeros == self._frames_given >= frames_in(MUTED_SECONDS)

    def end(self) -> None:
        self._is_over = True

    def frames(self) -> Iterator[bytes]:
        """Of 16 bits, until the recording is ended or has a ``problem``."""
        try:
            while frame := self._frames.get(timeout=_SECONDS_OF_A_HANG):
                self._frames_given += 1
                self._frames_of_zeros += not any(frame)
                yield frame
        except Empty:
            # Opening it can wait on the system's question about permission.
            self.problem = problems.LOST if self.has_begun.is_set() else problems.NO_MICROPHONE

    def _record(
        self,
        microphone: str,
        cue_volume: float | None,
        not_before: float,
        on_open: Callable[[], None],
    ) -> None:
        try:
            with _ONE_AT_A_TIME, ExitStack() as streams:
                if self._is_over:
                    return
                stream = streams.enter_context(closing(_open(microphone)))
                if cue_volume is not None:
                    _sound_cue(cue_volume, streams)
                on_open()
                self.has_begun.set()
                with failing_as(problems.LOST):
                    while not self._is_over:
                        frame = bytes(stream.read(FRAME_SAMPLES)[0])
                        if time.time() >= not_before:
                            self._frames.put(frame)
        except SpeechError as error:
            self.problem = str(error)
        finally:
            self.has_begun.set()
            self._frames.put(b"")


def _open(microphone: str) -> Any:
    device, _ = find_microphone(microphone)
    with failing_as(problems.NO_MICROPHONE):
        import sounddevice

        stream = sounddevice.RawInputStream(
            SAMPLE_RATE, FRAME_SAMPLES, device, channels=1, dtype="int16", latency=_BUFFER_SECONDS
        )
        stream.start()
        return stream


def _sound_cue(volume: float, streams: ExitStack) -> None:
    import sounddevice

    from icare.speech.player import Player

    with suppress(sounddevice.PortAudioError):  # She can be heard with no loudspeaker.
        player = streams.enter_context(closing(Player(notes.SAMPLE_RATE, on_lost=lambda: None)))
        player.add(notes.glide([notes.CUE_HERTZ], notes.CUE_SECONDS, volume))
        player.wake()
