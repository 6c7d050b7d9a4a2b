"""A check of the microphone, for ``icare doctor``.

It runs in a process, ``python -m icare.speech.hearing.check MICROPHONE``, as PortAudio prints.
"""

import os
import sys
from itertools import islice
from queue import Empty, SimpleQueue

from icare.child_process import ChildProcess, Message, Parent
from icare.speech.hearing import problems
from icare.speech.hearing.microphone import MUTED_SECONDS, Recording, find_microphone
from icare.speech.hearing.sound import frames_in
from icare.speech.problems import SpeechError
from icare.speech.process import SECONDS_TO_START


def check_microphone(name: str) -> tuple[str, bool]:
    """Record for a second, and keep nothing. Gives the full name, and whether it seems muted."""
    reports: SimpleQueue[Message] = SimpleQueue()
    process = ChildProcess(reports.put, "icare.speech.hearing.check", name)
    try:
        match reports.get(timeout=SECONDS_TO_START):
            case "good", full_name, seems_muted:
                return full_name, seems_muted
            case "failed", sentence:
                raise SpeechError(sentence)
    except Empty:
        pass
    finally:
        process.end()
    raise SpeechError(problems.NO_MICROPHONE)


def _try_recording(name: str) -> Message:
    recording = Recording(name, cue_volume=None, not_before=0, on_open=lambda: None)
    list(islice(recording.frames(), frames_in(MUTED_SECONDS)))
    if recording.problem:
        return ["failed", recording.problem]
    return ["good", find_microphone(name)[1], recording.seems_muted]


if __name__ == "__main__":
    Parent().report(*_try_recording(sys.argv[1]))
    os._exit(0)
