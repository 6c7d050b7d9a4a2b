"""Writes speech to a file with pyttsx3, by the route that works on each system.

Each route is for the main thread. None uses ``say``, which cannot be stopped.
"""

import subprocess
import sys
from abc import ABC, abstractmethod
from pathlib import Path

import pyttsx3


class Engine(ABC):
    def __init__(self, driver: str) -> None:
        self._engine = pyttsx3.init(driver)
        self._errors: list[Exception] = []
        self._engine.connect("error", lambda exception, **_: self._errors.append(exception))
        # pyttsx3 holds commands back while it thinks that it is busy, as it does at first.
        self._engine.proxy.setBusy(False)

    def voices(self) -> dict[str, str]:
        """Each voice's id, by its name."""
        return {str(voice.name): str(voice.id) for voice in self._engine.getProperty("voices")}

    def choose_voice(self, name: str) -> bool:
        """Take the voice of that name, or else the best whose name holds it, such as "Zira"."""
        voices, wanted = self.voices(), name.strip().casefold()
        matches = [known for known in voices if wanted in known.casefold()]
        matches.sort(key=lambda known: (not known.casefold().startswith(wanted), len(known)))
        return bool(matches) and self._set_voice(matches[0], voices[matches[0]])

    def save(self, text: str, rate: int, file: Path) -> None:
        self._errors.clear()
        self._save(text, rate, str(file))
        if self._errors:
            raise self._errors[0]

    def _set_voice(self, name: str, voice_id: str) -> bool:
        self._errors.clear()
        self._engine.setProperty("voice", voice_id)
        return not self._errors

    @abstractmethod
    def _save(self, text: str, rate: int, file: str) -> None: ...


class Espeak(Engine):
    def __init__(self) -> None:
        super().__init__("espeak")
        # The file is written in a C callback. An error there would leave the loop running.
        sys.unraisablehook = self._give_up

    def _give_up(self, unraisable: "sys.UnraisableHookArgs") -> None:
        self._errors.append(RuntimeError(unraisable.exc_value))
        self._engine.proxy._driver.endLoop()

    def _save(self, text: str, rate: int, file: str) -> None:
        # Set each time: a rate that was set while espeak was starting is sometimes lost.
        self._engine.setProperty("rate", rate)
        self._engine.save_to_file(text, file)
        # This loop ends when the file is written. runAndWait may end sooner, or cancel the work.
        self._engine.proxy.startLoop(True)


class Sapi(Engine):
    FASTEST_RATE = 460
    """What pyttsx3 turns into 10, the top of SAPI's scale."""

    def __init__(self) -> None:
        super().__init__("sapi5")
        self._engine.startLoop(False)

    def voices(self) -> dict[str, str]:
        # pyttsx3's own list raises if any voice has two languages ("409;9") or no age.
        tokens = self._engine.proxy._driver._tts.GetVoices()
        return {token.GetDescription(): token.Id for token in tokens}

    def _save(self, text: str, rate: int, file: str) -> None:
        self._engine.setProperty("rate", min(rate, self.FASTEST_RATE))
        # This returns with the file written, so runAndWait, which can loop for ever, is not needed.
        self._engine.save_to_file(text, file)
        self._engine.iterate()  # Or SAPI's events would pile up in the message queue.


class Mac(Engine):
    def __init__(self) -> None:
        super().__init__("nsss")

    def _save(self, text: str, rate: int, file: str) -> None:
        self._engine.setProperty("rate", rate)
        # Unless the work waits for the loop, the loop's first turn stops it and the file is empty.
        self._engine.proxy.setBusy(True)
        self._engine.save_to_file(text, file)
        self._engine.runAndWait()


class MacSayProgram(Mac):
    """Takes over when pyttsx3 has hung or written nothing, as it does on some macOS versions."""

    _voice_option: tuple[str, ...] = ()

    def _set_voice(self, name: str, voice_id: str) -> bool:
        self._voice_option = ("-v", name)
        return True

    def _save(self, text: str, rate: int, file: str) -> None:
        command = ["say", *self._voice_option, "-r", str(rate), "-o", file, "-f", "-"]
        subprocess.run(command, input=text.encode(), check=True)


def system_engine(after_failure: bool = False) -> Engine:
    system: str = sys.platform
    if system == "darwin":
        return MacSayProgram() if after_failure else Mac()
    return Sapi() if system == "win32" else Espeak()
