"""``icare listen``: recognises recorded speech as the navigator would."""

from __future__ import annotations

import json
from argparse import Namespace

from icare.app.home import Home
from icare.cli.output import tell
from icare.model_files import ModelError
from icare.navigator.understanding import spoken_phrases, understand
from icare.speech.hearing.attention import hear
from icare.speech.hearing.model import SPEECH_MODEL
from icare.speech.hearing.recogniser import Recogniser
from icare.speech.hearing.recordings import as_frames, read_recording
from icare.speech.problems import SpeechError


def listen(home: Home, arguments: Namespace) -> int:
    """A file that cannot be read gets its sentence, and the others are still heard."""
    recogniser, status = None, 0
    for file in arguments.files:
        try:
            samples = read_recording(file)
            recogniser = recogniser or load_recogniser()
        except ModelError as error:
            tell(str(error))
            return 1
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
