"""What ``evaluate`` and ``tune`` share: reading threads with progress, and wording figures."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from icare.app.analysing.language_model import LanguageModel
from icare.app.percentage import Percentage
from icare.cli.output import tell
from icare.settings import Settings
from icare.topics.cutting.specimens import Specimen, read_specimen
from scrapers.model import Thread

METHOD_NAMES = {"learned": "the learned method", "paper": "the paper's method"}


def specimens(
    threads: Sequence[Thread], settings: Settings
) -> Iterator[tuple[Specimen, Callable[[int], None]]]:
    """Yield each thread with a function to tell how many of its posts are done."""
    embedder = LanguageModel(settings, tell).embedder(may_fetch=True)
    percentage, total = Percentage(tell), sum(len(thread.posts) for thread in threads)
    before = 0

    def progress(done: int) -> None:
        percentage(before + done, total)

    for thread in threads:
        progress(0)
        yield read_specimen(thread, settings, embedder), progress
        before += len(thread.posts)


def percent(share: float) -> str:
    """Rounding never turns some into none, or nearly all into all."""
    whole = int(share * 100 + 0.5)
    if whole == 0 and share > 0:
        return "under 1 percent"
    return "over 99 percent" if whole == 100 and share < 1 else f"{whole} percent"


def replies(count: int) -> str:
    return "1 reply" if count == 1 else f"{count:,} replies"
