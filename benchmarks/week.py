"""The ten weekly tasks beside Moodle's own page, the length of a header, and the time of each key.

python -m benchmarks.week DATA_FOLDER

CPU times are read from Linux's /proc. The page's words are counted from its top, in order, to the
end of the last post that the task reaches. A listener who jumps by heading hears fewer.
"""

import gzip
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import mean, quantiles
from typing import Any, NamedTuple

from bs4 import BeautifulSoup
from bs4.element import NavigableString

from benchmarks.measuring import fresh_computer, threads_of, whole_process
from benchmarks.navigator import answer_time
from icare.app.home import Home
from icare.library.view import View
from icare.navigator.wording import post_header
from scrapers.words import counted
from tests.listener import BACKSPACE, CONTROL_D, ENTER, Computer, Listener

# These fixtures import their neighbours by bare name, as pytest lets them.
sys.path.append(str(Path(__file__).parents[1] / "tests"))
import moodle_replay  # type: ignore[import-not-found]
import moodle_stand_in  # type: ignore[import-not-found]

FORUM, THREAD = 72, "go to thread 2"
_UNSEEN = (
    "head, script, style, noscript, template, select, [hidden], [aria-hidden=true], .hidden, "
    ".dropdown-menu, .drawer, .modal, .collapse:not(.show), .d-md-none, .d-lg-none, .tooltip, "
    ".popover-region-container, .d-none:not(.d-md-flex, .d-md-block, .d-sm-block, .d-lg-block)"
)


class Task(NamedTuple):
    name: str
    before: list[str]
    """Commands that bring her to where the task starts, and are not counted."""
    keys: list[str]
    pages: str = "thread"
    """With "both", the list of threads is read first; with "whole", all of the thread."""


TASKS = [
    Task("1 Catch up: launch, first new post", [], ["u"], "both"),
    Task("2 Carry on: launch, next post", [THREAD, "go to topic 4", "read"], [" "]),
    Task("3 Hear the topics, go to one", [THREAD], ["l", "6" + ENTER], "whole"),
    Task("4 The instructor's answer", [THREAD], ["s"]),
    Task("5 Was it asked?", [], ["/extension" + ENTER, ENTER], "both"),
    Task("6 What this answers, and back", [THREAD, "go to topic 5", "read"], ["o", BACKSPACE]),
    Task("8 All three replies to her", [], ["m", "m", "m"]),
    Task("9 Copy the code", [THREAD], ["c", "y"]),
    Task("10 A formula and its symbols", [THREAD], ["e", "i"]),
]


def words_in(text: str) -> int:
    return sum(any(map(str.isalnum, word)) for word in text.split())


def page_words(file: Path) -> dict[str, int]:
    """Map each post to the words up to the end of its text, and "" to those of the whole page."""
    page = BeautifulSoup(gzip.decompress(file.read_bytes()), "lxml")
    for unseen in page.select(_UNSEEN):
        unseen.extract()
    counts = {"": 0}
    for text in page.descendants:
        if type(text) is NavigableString:
            counts[""] += words_in(text)
            if body := text.find_parent(class_="post-content-container"):
                counts[str(body["id"]).removeprefix("post-content-")] = counts[""]
    return counts


def signed_in(computer: Computer, address: str, user: str, password: str) -> None:
    computer.install("xclip", "open(0).read()")
    computer.variables |= {"DISPLAY": ":stand-in"}
    computer.options.append("--set=sync.minutes=0")
    computer.sign_in(address, user, password)
    computer.lines("add", address)


def report_task(name: str, keys: int, heard: list[str], on_page: int) -> None:
    print(
        f"{name}: {counted(keys, 'key')}, {words_in(' '.join(heard))} words; the page, {on_page:,}"
    )


def perform(computer: Computer, task: Task) -> tuple[list[str], set[str]]:
    """Return what she hears, and the posts that she reaches."""
    for file in (computer.folder / "her data").glob("state.sqlite*"):
        file.unlink()
    computer.lines(typed="".join(f"{words}\n" for words in task.before))
    she, home = computer.open(), Home(computer.data, None, [])
    greeting = she.ask("")
    heard, posts = greeting if "launch" in task.name else [], set()
    for key in task.keys:
        if len(key) > 1:
            heard.append(she.press(key).partition(":")[0])
        heard += she.ask("" if len(key) > 1 else key)
        posts |= {place.post for place in [home.marks.last_place()] if place and place.post}
    home.close()
    computer.listeners.pop().close()
    return heard, posts


def report_tasks(shared: Path) -> dict[str, int]:
    recorded = shared / "platforms/samples/moodle/web"
    thread = page_words(recorded / "discuss_big.html.gz")
    listing = page_words(recorded / "view_general.html.gz")[""]
    print(f"Moodle's pages: {thread['']:,} words for the thread, {listing} for the list")
    with moodle_replay.replaying(shared) as moodle, fresh_computer() as computer:
        signed_in(computer, moodle.address(FORUM), moodle_replay.USER, moodle_replay.PASSWORD)
        for task in TASKS:
            heard, posts = perform(computer, task)
            reached = thread[""] if task.pages == "whole" else max(map(thread.__getitem__, posts))
            keys = sum(min(len(key), 2) for key in task.keys)
            report_task(task.name, keys, heard, reached + listing * (task.pages == "both"))
    return thread


def report_replies(page: dict[str, int]) -> None:
    """The recordings cannot take a new post, so this task is done on the stand-in."""
    with moodle_stand_in.moodle_site() as moodle, fresh_computer() as computer:
        address = moodle.address(moodle_stand_in.QUESTIONS)
        signed_in(computer, address, moodle_stand_in.USER, moodle_stand_in.PASSWORD)
        she, heard = computer.open(moodle.thread_address(moodle_stand_in.OSMOSIS)), []
        she.hear_until("question mark")
        for _ in range(2):
            heard += [*she.ask("h"), she.press("r")]
            she.press("That is how I see it too." + CONTROL_D)
            heard += [*she.hear_until("Send?"), she.press("y")]
        assert len(moodle.her_posts()) == 2
    report_task("7 Reply twice, on the stand-in", 6, heard, sorted(page.values())[1])


def header_lengths(computer: Computer) -> Iterator[int]:
    home = Home(computer.data, None, [option[6:] for option in computer.options])
    view = View(home.boards, home.marks, home.settings)
    for board in view.boards():
        for outline in (view.glance(board.key, thread) for thread in view.order(board.key)):
            for post in outline.posts.values():
                yield words_in(post_header(post, outline, "normal", is_edited=False))
    home.close()


def with_roles(threads: list[Any]) -> list[Any]:
    """These boards name no staff and none of her posts, so the busiest authors stand in."""
    posts = [post for thread in threads for post in thread["posts"]]
    her, *staff = (name for name, _ in Counter(p.get("author") for p in posts).most_common(6)[::-1])
    for post in posts:
        post["flags"] = ["mine"] * (post.get("author") == her)
        post["role"] = "staff" if post.get("author") in staff else None
    return threads


def timed(she: Listener, key: str) -> tuple[float, float]:
    """Seconds on the clock, and of the key loop's CPU, which other work does not stretch."""
    counters = Path(f"/proc/{she.process.pid}/schedstat")
    before = int(counters.read_text().split()[0])
    waited = answer_time(she, key)
    return waited, (int(counters.read_text().split()[0]) - before) / 1e9


def report_keys(she: Listener, name: str, cycles: list[str]) -> None:
    """Each cycle is pressed 40 times over, and its last key is timed."""
    times = {keys: [[timed(she, key) for key in keys][-1] for _ in range(40)] for keys in cycles}
    for at, measure in enumerate(["clock", "CPU"]):
        p95 = {keys: quantiles([t[at] for t in pairs], n=20)[-1] for keys, pairs in times.items()}
        figures = ", ".join(f"{keys} {1000 * seconds:.0f}" for keys, seconds in p95.items())
        print(f"{name}, p95 in ms by the {measure}: {figures}")


def report_board(name: str, threads: list[Any]) -> None:
    with fresh_computer() as computer:
        computer.options = ["--set=topics.method=paper"]
        whole_process(computer.command("add", computer.write(*with_roles(threads))))
        lengths = list(header_lengths(computer))
        print(f"{name}: a header has {mean(lengths):.1f} words, and {max(lengths)} at most")
        she = computer.open()
        she.hear_until("question mark")
        time.sleep(3)  # The worker's start would be timed too.
        report_keys(she, name, [*"Wsumhkceqg,w?#)", "uW", "us", "uo", "ul"])


def main(data: Path) -> None:
    report_replies(report_tasks(data.parent))
    long_threads = threads_of(data / "boards/long-threads.jsonl.gz")
    report_board("Student threads", threads_of(data / "labelled/dev.jsonl.gz"))
    report_board("Longest thread", [max(long_threads, key=lambda thread: len(thread["posts"]))])
    report_board("Large board", threads_of(data / "boards/r-help-board.jsonl.gz"))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
