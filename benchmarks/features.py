"""Each feature by key, by typed words and as a sub-command, on a small board and a large one.

python -m benchmarks.features DATA_FOLDER

The baseline for a key or typed words is one screen frame, 16 ms; for a sub-command, it is starting
Python and importing prompt_toolkit. Spoken commands add the wait that benchmarks.voice measures.
"""

import os
import sys
import time
from functools import partial
from pathlib import Path
from statistics import median, quantiles

from benchmarks.measuring import fresh_computer, whole_process
from benchmarks.navigator import seconds
from tests.listener import ENTER, Computer, Listener
from tests.loudspeaker import Loudspeaker, running_rig

_KEYS_AND_WORDS = [
    ("d", "next thread"),
    ("u", "next unread"),
    ("t", "next topic"),
    ("z", "summary"),
    ("W", "what's new"),
    ("s", "next staff answer"),
    ("m", "next reply to me"),
    ("k", "next link"),
    ("#", "add bookmark"),
    ("", "search board for missing values in a plot"),
    ("f", "next result"),
    ("", "how long is left"),
    ("", "my progress"),
    ("", "board deadlines"),
    ("", "export thread"),
    ("", "timeline"),
]
_COMMANDS = [
    ["boards"],
    ["sync"],
    ["find", "missing values in a plot"],
    ["export", "--json"],
    ["export", "--text"],
    ["export", "--html"],
    ["backup"],
]
_REPEATS, _SOUNDS = 5, 30


def _milliseconds(she: Listener, key: str = "", words: str = "") -> float:
    """To the answer's first line. Typed words are timed from their Enter."""
    if words:
        she.press(f":{words}", lines=0)
        time.sleep(0.05)
    taken = seconds(partial(she.press, key or ENTER, 1 + bool(words)))
    she.hear_the_rest()
    return 1000 * taken


def report_navigator(computer: Computer) -> None:
    she = computer.open()
    she.hear_the_rest()
    time.sleep(3)
    print("| Command | First time, ms | Typed again | By key |\n|---|---|---|---|")
    for key, words in _KEYS_AND_WORDS:
        first, *later = (_milliseconds(she, words=words) for _ in range(1 + _REPEATS))
        by_key = f"{median(_milliseconds(she, key) for _ in range(_REPEATS)):.1f}" if key else ""
        print(f"| {words} | {first:,.0f} | {median(later):,.1f} | {by_key} |", flush=True)
    computer.listeners.pop().close()


def report_commands(computer: Computer) -> None:
    baseline, _ = whole_process([sys.executable, "-c", "import prompt_toolkit"])
    print(f"| Sub-command | Seconds; the baseline took {baseline:.2f} | MB |\n|---|---|---|")
    for words in _COMMANDS:
        target = [computer.folder] * (words == ["backup"])
        taken, megabytes = whole_process(computer.command(*words, *target))
        print(f"| {' '.join(words[:2])} | {taken:.2f} | {megabytes:.0f} |", flush=True)


def report_sound() -> None:
    with running_rig() as rig, Loudspeaker(rig) as speaker, fresh_computer() as computer:
        os.environ.update(rig)
        computer.variables, computer.options = {}, ["--set=speech.mode=voice"]
        she = computer.open("demo")
        she.press("d" + ENTER, lines=0)
        she.hear_until("Topic 1")
        times: dict[str, list[float]] = {"first sound": [], "silence": []}
        speaker.wait_for_sound()
        she.press("\t", lines=0)
        speaker.wait_for_silence(0.4)
        for _ in range(_SOUNDS):
            speaker.forget()
            pressed = time.monotonic()
            she.press("z", lines=0)
            times["first sound"].append(speaker.wait_for_sound() - pressed)
            speaker.wait_for_sound(seconds=0.15)
            pressed = time.monotonic()
            she.press("\t", lines=0)
            times["silence"].append(speaker.wait_for_silence(0.4) - pressed)
    for name, taken in times.items():
        p95 = quantiles(taken, n=20)[-1]
        print(f"Key to {name}: median {1000 * median(taken):.0f} ms, p95 {1000 * p95:.0f} ms")


def main(data: Path) -> None:
    for board in "files/r-sig-teaching-2012q2.mbox", "boards/r-help-board.jsonl.gz":
        with fresh_computer() as computer:
            computer.variables["XDG_DOWNLOAD_DIR"] = str(computer.folder)
            taken, megabytes = whole_process(computer.command("add", data / board))
            print(f"{board}: added in {taken:.1f} s and {megabytes:.0f} MB")
            report_navigator(computer)
            report_commands(computer)
    report_sound()


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
