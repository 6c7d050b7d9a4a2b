"""Silent checks of speech, for ``icare doctor``."""

from contextlib import closing
from queue import SimpleQueue

from icare.settings import SpeechSettings
from icare.speech.problems import NO_ENGINE, SpeechError
from icare.speech.process import SECONDS_TO_START, SpeechProcess
from icare.speech.voice import Voice


def check_sound(settings: SpeechSettings) -> str | None:
    """None if her voice can say a word and it can be played, at no volume; else what is wrong."""
    outcome: SimpleQueue[str | None] = SimpleQueue()
    muted = settings._replace(volume=0.0)
    voice = Voice(muted, lambda: outcome.put(None), on_failed=outcome.put, on_notice=outcome.put)
    with closing(voice):
        # A screen reader has its own volume, so it is only reached and given nothing to say.
        voice.say(["Test"] if settings.through == "terminal" else [])
        return outcome.get()


def voice_names() -> list[str]:
    """The names that ``speech.voice`` can take. Needs no sound device."""
    process = SpeechProcess()
    try:
        process.send("voices")
        match process.receive(SECONDS_TO_START):
            case ["voices", names]:
                return sorted(names)
            case _:
                raise SpeechError(NO_ENGINE)
    finally:
        process.end()
