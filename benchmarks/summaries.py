"""How many titles and summaries are empty, over-long or repeated, and whether quotations are true.

Run as `python -m benchmarks.summaries DATA_FOLDER`. Topics are found without the language model.
"""

from __future__ import annotations

import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from icare.settings import load_settings
from icare.text.own import own_text
from icare.topics.analysis import Analysis, analyse
from icare.topics.language.lengths import word_count
from icare.topics.telling import summaries, titles
from scrapers.sources import Limits, read_board

BOARDS = ("labelled/dev", "boards/long-threads", "boards/r-help-board")
_WORD = re.compile(r"\w+")


def faults(analysis: Analysis) -> Iterator[list[str]]:
    """Yield what is wrong with each topic."""
    heard: set[tuple[str, str]] = set()
    for topic in analysis.topics:
        found = []
        for part, text, most_words in (
            ("title", topic.title, titles.MOST_WORDS),
            ("summary", topic.summary, summaries.MOST_WORDS),
        ):
            is_wide = part == "title" and len(text) > titles.MOST_CHARACTERS
            checks = {
                "empty": not text.strip(),
                "over-long": word_count(text) > most_words or is_wide,
                "repeated": (part, text.casefold()) in heard,
            }
            found += [f"{fault} {part}" for fault, holds in checks.items() if holds]
            heard.add((part, text.casefold()))
        yield found


def quoted_words(analysis: Analysis) -> Iterator[bool]:
    """Yield for each quoted word whether it is in the post that it is credited to."""
    for extracts in (analysis.extracts, *(topic.extracts for topic in analysis.topics)):
        for post, text in extracts:
            written = set(_WORD.findall(own_text(analysis.blocks[post])))
            yield from (word in written for word in _WORD.findall(text))


def main(data: Path) -> None:
    settings = load_settings(None, ["topics.embeddings=false"])
    for name in BOARDS:
        topics: list[list[str]] = []
        words: Counter[bool] = Counter()
        unquoted = 0
        for thread in read_board(f"{data / name}.jsonl.gz", Limits(1, 0, 0, 1), print).threads:
            analysis = analyse(thread, settings)
            topics += faults(analysis)
            words.update(quoted_words(analysis))
            unquoted += sum(not topic.extracts for topic in analysis.topics)
        kinds = Counter(fault for found in topics for fault in found)
        listed = ", ".join(f"{kind} {count}" for kind, count in kinds.most_common()) or "none"
        print(
            f"{name}: {len(topics):,} topics, {sum(map(bool, topics)) / len(topics):.2%} with a"
            f" fault ({listed}); {unquoted / len(topics):.1%} quote no post;"
            f" {words[True]:,} of {words.total():,} quoted words are in the credited post"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
