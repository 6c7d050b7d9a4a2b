"""``icare listen``: recognises recorded speech as the navigator would."""

from __future__ import annotations

import json
from argparse import Namespace
from pathlib import Path

from icare.app.home import Home
from icare.cli.output import tell
from icare.model_files import ModelError, load_runtime
from icare.navigator.phrases.understanding import spoken_phrases, understand
from icare.speech.hearing.model import SPEECH_MODEL
from icare.speech.hearing.recogniser import Recogniser
from icare.speech.hearing.recordings import as_frames, read_recording
from icare.speech.problems import SpeechError


def listen(home: Home, arguments: Namespace) -> int:
    try:
        return _hear_each(arguments.files)
    except ModelError as error:
        tell(str(error))
        return 1


def _hear_each(files: list[Path]) -> int:
    """A file that cannot be read gets its sentence, and the others are still heard."""
    load_runtime()
    # Its detector needs the same system library, and has no sentence for the lack of it.
    from icare.speech.hearing.attention import hear

    recogniser, status = None, 0
    for file in files:
        try:
            samples = read_recording(file)
            recogniser = recogniser or load_recogniser()
        except SpeechError as error:
            tell(str(error))
            status = 1
            continue
        heard = hear(as_frames(samples), "command", recogniser)
        print(
            json.dumps({"file": str(file), "heard": heard, "command": understand(heard)}),
            flush=True,
        )
    return status


def load_recogniser() -> Recogniser:
    """Fetches the model first if need be."""
    return Recogniser(SPEECH_MODEL.fetched_paths(tell), spoken_phrases())
