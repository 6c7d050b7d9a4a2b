"""Launch and key-to-answer times of the real program in a pseudo-terminal.

python -m benchmarks.navigator DATA_FOLDER
"""

import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles

from benchmarks.measuring import PeakMemory, fresh_computer, threads_of, whole_process
from tests.listener import BACKSPACE, DOWN, ENTER, RIGHT, UP, Computer, Listener

LAUNCHES, KEYS = 15, 600
IN_A_THREAD = ["t", "h", "h", "j", "w", "z", "o", BACKSPACE, "p", DOWN, "h", RIGHT, "t"]
ON_A_BOARD = ["d", "d", "D", "w", "d"]


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def answer_time(she: Listener, key: str) -> float:
    """Time the first line of the answer, then read past the rest."""
    taken = seconds(partial(she.press, key))
    she.hear_the_rest()
    return taken


def report_keys(name: str, she: Listener, keys: list[str], pause: float = 0) -> None:
    times = []
    for key in islice(cycle(keys), KEYS):
        times.append(1000 * answer_time(she, key))
        time.sleep(pause)
    p95 = quantiles(times, n=20)[-1]
    print(f"{name}: median {median(times):.1f} ms, p95 {p95:.1f} ms, worst {max(times):.0f} ms")


def report_launch(name: str, computer: Computer) -> None:
    def launch() -> None:
        she = computer.open()
        she.hear()
        she.press("x", lines=0)
        she.hear_until("Exit?")

    bare = partial(subprocess.run, [sys.executable, "-c", "import prompt_toolkit"], check=True)
    ours, baseline = [], []
    for _ in range(LAUNCHES):
        ours.append(seconds(launch))
        computer.listeners.pop().close()
        time.sleep(0.3)
        baseline.append(seconds(bare))
    print(
        f"{name}: {1000 * median(ours):.0f} ms, against {1000 * median(baseline):.0f} ms "
        f"to import prompt_toolkit; {median(ours) / median(baseline):.2f} times"
    )


def first_opening(name: str, computer: Computer, source: object) -> tuple[Listener, PeakMemory]:
    started = time.perf_counter()
    she = computer.open(source)
    memory = PeakMemory(she.process.pid)
    she.hear_until("question mark")
    print(f"{name}, first opening: {time.perf_counter() - started:.2f} s")
    return she, memory


def main(data: Path) -> None:
    with fresh_computer() as computer:
        she, _ = first_opening("Demo", computer, "demo")
        print(f"Demo, first thread at once: {answer_time(she, 't'):.2f} s")
        print(f"Demo, fewer topics: {1000 * answer_time(she, '<'):.0f} ms")
        report_keys("Demo, keys", she, [*IN_A_THREAD, UP, UP, UP, "D", ENTER])

    longest = max(threads_of(data / "boards/long-threads.jsonl.gz"), key=lambda t: len(t["posts"]))
    with fresh_computer() as computer:
        name = f"Thread of {len(longest['posts']):,} posts"
        she, memory = first_opening(name, computer, computer.write(longest))
        report_keys(f"{name}, keys", she, IN_A_THREAD)
        fewer = answer_time(she, "<")
        print(f"{name}, fewer topics: {fewer:.2f} s")
        print(f"{name}, peak memory: {memory.megabytes:.0f} MB")
        computer.listeners.pop().close()
        report_launch(f"{name}, launch to the first key answered", computer)

    for thread in threads_of(data / "boards/long-threads.jsonl.gz"):
        with fresh_computer() as computer:
            computer.lines(computer.write(thread))
            outline = computer.lines(typed="list topics\n")[2:]
            print(
                f"Outline of {len(thread['posts']):,} posts: {len(' '.join(outline).split())} words"
            )

    board = data / "boards/r-help-board.jsonl.gz"
    with fresh_computer() as computer:
        she, memory = first_opening("Large board", computer, board)
        time.sleep(2)
        report_keys("Large board while it is analysed, thread keys", she, ON_A_BOARD)
        waits = [answer_time(she, "d") + answer_time(she, ENTER) for _ in range(100)]
        print(
            f"Large board while it is analysed, d then Enter: median {1000 * median(waits):.0f} ms"
        )
        report_keys("Large board while it is analysed, keys in a thread", she, IN_A_THREAD)
        print(f"Large board, peak memory: {memory.megabytes:.0f} MB")
        computer.listeners.pop().close()
        whole_process(computer.command("add", board))
        report_launch("Large board, launch to the first key answered", computer)
        computer.variables = {}
        report_launch("The same with iCare's own voice starting", computer)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
