"""What she is told when listening fails: the cause and the mend, in one sentence."""

import sys

_PERMISSION = {
    "darwin": "allow your terminal to use it in System Settings, Privacy and Security, Microphone",
    "win32": "allow desktop apps to use it in Settings, Privacy, Microphone",
}.get(sys.platform, "choose it in your sound settings")

NO_PORTAUDIO = "iCare cannot listen because the sound library did not load; " + (
    "install iCare again."
    if sys.platform in ("win32", "darwin")
    else "install PortAudio (on Debian or Ubuntu: sudo apt install libportaudio2)."
)
NO_MICROPHONE = f"No microphone could be opened; connect one, and {_PERMISSION}."
MUTED = f"The microphone gives no sound at all; unmute it, and {_PERMISSION}."
LOST = "The microphone has stopped; connect it again."
BROKEN = "Listening has failed; try again, or run icare doctor."
STILL_FETCHING = "The speech model is still being fetched; keys work meanwhile."
NO_HANDS_FREE = "Hands-free waits for the speech model; icare doctor fetches it."
FETCHED = "The speech model is here, so you can speak now."


def unknown_microphone(name: str) -> str:
    return f"There is no microphone called {name}; connect it, or change listening.microphone."
