"""The speech process: ``python -m icare.speech.child FOLDER``.

The first order is ``["speak", settings, after_failure]`` or ``["voices"]``; the rest go to the
Reciter, or to the Relay if a screen reader does the talking.

Playing is done here too. In the app, ALSA would print to her terminal, a busy moment would break
up the sound, and PortAudio could not start afresh when a headset is unplugged.
"""

import os
import shutil
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import NoReturn

from icare.child_process import Parent
from icare.settings import SpeechSettings
from icare.speech import problems
from icare.speech.problems import SpeechError, failing_as
from icare.speech.reciter import Reciter


class _Child:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        parent = Parent()
        self._orders, self._report = parent.orders(), parent.report
        self._reports: SimpleQueue[tuple[object, ...]] = SimpleQueue()

    def run(self) -> NoReturn:
        threading.Thread(target=self._write_reports).start()
        try:
            match next(self._orders):
                case "speak", values, after_failure:
                    settings = SpeechSettings(*values)
                    if settings.through == "terminal":
                        self._speak(settings, after_failure)
                    else:
                        self._relay(settings)
                case _:
                    self._list_voices()
        except SpeechError as error:
            self._report("failed", str(error))
        finally:
            self._end()

    def _speak(self, settings: SpeechSettings, after_failure: bool) -> None:
        reciter = Reciter(settings.rate, settings.volume, self._report_soon)
        threading.Thread(target=self._read_orders, args=(reciter.obey,)).start()
        # Asked first, because SAPI too fails when there is no device.
        with failing_as(problems.NO_DEVICE):
            # The import also starts PortAudio, which may fail for want of a sound server.
            with failing_as(problems.NO_PORTAUDIO, (OSError, ImportError)):
                import sounddevice
            from icare.speech.player import Player

            sounddevice.query_devices(kind="output")
        with failing_as(problems.NO_ENGINE):
            from icare.speech.clips import synthesise
            from icare.speech.engines import system_engine

            engine = system_engine(after_failure)
            if settings.voice.strip() and not engine.choose_voice(settings.voice):
                self._report("notice", problems.unknown_voice(settings.voice))
        make_clip = partial(synthesise, engine, folder=self._folder)
        # Never played: it warms the engine up, and gives this voice's sample rate.
        # A first failure only ends this process, since the next may take another route.
        with failing_as(problems.KEEPS_DYING) if after_failure else nullcontext():
            trial = make_clip("Ready.", settings.rate, settings.volume)
        with failing_as(problems.NO_DEVICE):
            player = Player(trial.sample_rate, on_lost=self._end)
            player.wake()
        self._report("ready")
        reciter.run(player, make_clip)

    def _relay(self, settings: SpeechSettings) -> None:
        from icare.speech.relay import Relay

        relay = Relay(settings, self._report)
        threading.Thread(target=self._read_orders, args=(relay.obey,)).start()
        with failing_as(problems.no_reader(settings.through)):
            with failing_as(problems.NO_PRISM, (ImportError,)):
                relay.connect()
            self._report("ready")
            relay.run()

    def _list_voices(self) -> None:
        with failing_as(problems.NO_ENGINE):
            from icare.speech.engines import system_engine

            self._report("voices", list(system_engine().voices()))

    def _report_soon(self, *report: object) -> None:
        """For the sound callback, which must not wait for a pipe."""
        self._reports.put(report)

    def _write_reports(self) -> None:
        while True:
            self._report(*self._reports.get())

    def _read_orders(self, obey: Callable[..., None]) -> None:
        try:
            for order in self._orders:
                obey(*order)
        finally:
            self._end()

    def _end(self) -> NoReturn:
        shutil.rmtree(self._folder, ignore_errors=True)
        os._exit(0)  # A normal exit would wait for an engine or a device that may have hung.


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _Child(Path(sys.argv[1])).run()
