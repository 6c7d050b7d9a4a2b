"""Own-text line F1 on labelled mail, and the time to parse and read a large board.

Run as `python -m benchmarks.own_text DATA_FOLDER`.
"""

from __future__ import annotations

import json
import sys
import time
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path
from statistics import mean

from icare.text.controls import without_controls
from icare.text.own import own_text
from icare.text.parse import parse_thread
from icare.text.reading import passages
from scrapers.model import Post, Thread
from scrapers.sources import Limits, read_board


def kept_lines(body: str) -> set[int]:
    """Return the numbers of the lines in a message's own text, parsed as a thread by itself."""
    blocks = parse_thread(Thread("mail", "", (Post("1", None, body),)))["1"]
    own = [line.strip() for line in own_text(blocks).split("\n") if line.strip()]
    source = [line.strip() for line in without_controls(body.replace("\r", "")).split("\n")]
    matches = SequenceMatcher(None, source, own, autojunk=False).get_matching_blocks()
    return {start + offset for start, _, size in matches for offset in range(size)}


def line_counts(path: Path) -> Iterator[tuple[int, int, int]]:
    """Yield for each message the lines rightly kept, those labelled own and those kept."""
    with path.open(encoding="utf-8") as rows:
        for row in map(json.loads, rows):
            kept, labelled = kept_lines(row["body"]), set(row["own"])
            yield len(kept & labelled), len(labelled), len(kept)


def mean_f1(counts: list[tuple[int, int, int]]) -> float:
    return mean(2 * hits / (own + kept) if own + kept else 1.0 for hits, own, kept in counts)


def time_board(path: Path) -> None:
    posts, parsing, reading = 0, 0.0, 0.0
    for thread in read_board(str(path), Limits(1, 0, 0, 1), lambda _message: None).threads:
        started = time.process_time()
        blocks = parse_thread(thread)
        parsed = time.process_time()
        for post in thread.posts:
            passages(post, blocks[post.id], code_lines=4)
        reading += time.process_time() - parsed
        parsing += parsed - started
        posts += len(thread.posts)
    print(f"{path.name}: {posts} posts, CPU {parsing:.2f} s to parse, {reading:.2f} s for passages")


def main(data: Path) -> None:
    for path in sorted((data / "zones").glob("*.dev.jsonl")):
        counts = list(line_counts(path))
        hits, own, kept = map(sum, zip(*counts, strict=True))
        print(
            f"{path.name}: line F1 {mean_f1(counts):.3f} over {len(counts)} messages; "
            f"of all lines, precision {hits / kept:.3f} and recall {hits / own:.3f}"
        )
    for name in ("r-help-board", "long-threads"):
        time_board(data / "boards" / f"{name}.jsonl.gz")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
