"""Times from say to sound and from stop to silence, beside plain pyttsx3 in the same audio rig.

    python -m benchmarks.speech

It needs no data. Plain pyttsx3 plays through aplay (Debian: alsa-utils).
"""

import os
import signal
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from queue import SimpleQueue

import numpy as np

from icare.settings import load_settings
from icare.speech.voice import Voice
from tests.loudspeaker import Loudspeaker, running_rig

ROUNDS, SLOW_ROUNDS = 30, 5
SETTINGS = load_settings().speech._replace(mode="voice")
TEXTS = {
    "5 words": "Now on normal sampling error.",
    "200 words": "Now the mean of a larger sample varies much less " * 20,
}
SECONDS_TO_WAIT_FOR_SILENCE = 3

# A process for each utterance, since nothing short of ending it silences pyttsx3.
PLAIN_PYTTSX3 = """
import os, sys, threading, pyttsx3
engine = pyttsx3.init()
print("ready", flush=True)
engine.say(input())
threading.Thread(target=lambda: (input(), engine.stop())).start()
engine.runAndWait()
threading.Event().wait()
"""

Action = Callable[[], object]
Times = dict[str, list[float]]


@contextmanager
def plain_pyttsx3(text: str) -> Iterator[tuple[Action, Action]]:
    """Its say and its stop, with the engine already started."""
    with subprocess.Popen(
        [sys.executable, "-c", PLAIN_PYTTSX3],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        assert process.stdout
        process.stdout.readline()
        try:
            yield (
                lambda: print(text, file=process.stdin, flush=True),
                lambda: print(file=process.stdin, flush=True),
            )
        finally:
            os.killpg(process.pid, signal.SIGKILL)


def time_to_sound(speaker: Loudspeaker, say: Action) -> float:
    speaker.wait_for_silence(0.3)
    speaker.forget()
    start = time.monotonic()
    say()
    return float(speaker.wait_for_sound() - start)


def time_round(speaker: Loudspeaker, say: Action, stop: Action, name: str, times: Times) -> None:
    times[f"say to sound, {name}"].append(time_to_sound(speaker, say))
    speaker.wait_for_sound(seconds=0.15)  # Mid-word, so that a pause is not taken for the stop.
    start = time.monotonic()
    stop()
    try:
        silence = speaker.wait_for_silence(0.4, SECONDS_TO_WAIT_FOR_SILENCE) - start
    except TimeoutError:
        silence = float("inf")
    times[f"stop to silence, {name}"].append(silence)


def time_icare(speaker: Loudspeaker, times: Times) -> None:
    finished: SimpleQueue[None] = SimpleQueue()

    def new_voice() -> closing[Voice]:
        return closing(Voice(SETTINGS, lambda: finished.put(None), print))

    for _ in range(SLOW_ROUNDS):
        speaker.forget()
        start = time.monotonic()
        with new_voice() as voice:
            voice.say(["Now."])
            times["new Voice to sound, iCare"].append(speaker.wait_for_sound() - start)
            finished.get()
        speaker.wait_for_silence(0.3)

    with new_voice() as voice:
        speaker.forget()
        for _ in range(10):
            voice.say(["One.", "One."])
            finished.get()
        gaps = [pause for pause in speaker.pauses if pause > 0.1]
        times["pause between sentences, iCare"] = gaps[::2]
        times["pause between utterances, iCare"] = gaps[1::2]

        for size, text in TEXTS.items():
            for _ in range(ROUNDS):
                time_round(speaker, partial(voice.say, [text]), voice.stop, f"{size}, iCare", times)

        for _ in range(3):
            time.sleep(11)  # Long enough for the device to be given a rest.
            say = partial(voice.say, ["Now."])
            times["say to sound after a rest, iCare"].append(time_to_sound(speaker, say))


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:.0f}" if np.isfinite(seconds) else "goes on"


def main() -> None:
    times: Times = defaultdict(list)
    with running_rig() as rig, Loudspeaker(rig) as speaker:
        os.environ.update(rig)
        time_icare(speaker, times)
        for size, text in TEXTS.items():
            for _ in range(SLOW_ROUNDS):
                with plain_pyttsx3(text) as (say, stop):
                    time_round(speaker, say, stop, f"{size}, plain pyttsx3", times)
    print("| Milliseconds | Runs | Median | p95 |\n|---|---|---|---|")
    for name, seconds in sorted(times.items()):
        median, p95 = np.percentile(seconds, [50, 95], method="inverted_cdf")
        print(f"| {name} | {len(seconds)} | {milliseconds(median)} | {milliseconds(p95)} |")


if __name__ == "__main__":
    main()
