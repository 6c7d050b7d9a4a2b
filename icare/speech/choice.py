"""Chooses who talks: iCare's own voice, her screen reader's, or nobody but the terminal."""

from collections.abc import Callable

from icare.settings import SpeechSettings
from icare.speech.screen_reader import running_screen_reader, should_speak
from icare.speech.voice import Voice


def settle(settings: SpeechSettings) -> SpeechSettings | None:
    """The settings with no "auto" left in them, or None if iCare should only print."""
    if settings.through == "auto":
        reader = running_screen_reader() if settings.mode != "voice" else None
        # Not Orca: speech-dispatcher has no braille, so the terminal serves her better.
        through = "nvda" if reader == "NVDA" else "jaws" if reader == "JAWS" else "terminal"
        settings = settings._replace(through=through)  # type: ignore[arg-type]
    if settings.through not in ("nvda", "jaws") and should_speak(settings.mode):
        return settings._replace(mode="voice")
    return None if settings.through == "terminal" else settings._replace(mode="screen-reader")


def open_voice(
    settings: SpeechSettings,
    on_finished: Callable[[], None],
    on_failed: Callable[[str], None],
    on_notice: Callable[[str], None] | None = None,
) -> Voice | None:
    """None when her screen reader reads the terminal, and iCare only prints."""
    settled = settle(settings)
    return Voice(settled, on_finished, on_failed, on_notice) if settled else None
