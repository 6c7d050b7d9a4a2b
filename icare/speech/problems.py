"""What she is told when speech fails: the cause and the mend, in one sentence."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

_LINUX_PACKAGES = "(on Debian or Ubuntu: sudo apt install espeak-ng libportaudio2)"

if sys.platform in ("win32", "darwin"):
    NO_PORTAUDIO = "There is no speech because the sound library did not load; install iCare again."
    NO_ENGINE = (
        "There is no speech because the system's voice did not start; "
        "choose a voice in the system's speech settings, then start iCare again."
    )
else:
    NO_PORTAUDIO = f"There is no speech because PortAudio is missing; install it {_LINUX_PACKAGES}."
    NO_ENGINE = (
        f"There is no speech because espeak-ng is missing or damaged; install it {_LINUX_PACKAGES}."
    )

NO_DEVICE = (
    "There is no speech because no sound device could be opened; "
    "connect speakers or headphones, then start iCare again."
)
DEVICE_LOST = (
    "Speech has stopped because the sound device was lost; "
    "connect it again, then start iCare again."
)
KEEPS_DYING = (
    "Speech has stopped because the speech engine keeps failing; "
    "check that the disk is not full, or choose another voice, then start iCare again."
)
NO_PRISM = (
    "iCare only prints because speech.through needs an extra; "
    'in iCare\'s folder, run pip install ".[screen-reader]".'
)
UNSPEAKABLE = "The voice could not say one sentence here, which is printed."


class SpeechError(Exception):
    """Its message is one sentence for her."""


@contextmanager
def failing_as(sentence: str, errors: tuple[type[Exception], ...] = (Exception,)) -> Iterator[None]:
    """The default is wide because the drivers raise anything, from OSError to COMError."""
    try:
        yield
    except SpeechError:
        raise
    except errors as error:
        raise SpeechError(sentence) from error


def no_reader(through: str) -> str:
    name = through if through == "speech-dispatcher" else through.upper()
    return (
        f"iCare only prints because {name} does not answer; "
        "start it, or set speech.through to terminal."
    )


def cannot_start(error: OSError) -> str:
    return (
        f"There is no speech because its process could not start ({error.strerror}); "
        "free some memory or disk space, then start iCare again."
    )


def unknown_voice(name: str) -> str:
    return (
        f"There is no voice called {name}, so this is the system's voice; "
        "icare doctor --voices lists the names."
    )
