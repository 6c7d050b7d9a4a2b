"""Post F1 of the general scraper on saved forum pages, beside a simple baseline.

Run as `python -m benchmarks.pages DATA_FOLDER`. The labels give each post's opening words only,
so a post counts as found when it starts with them.
"""

from __future__ import annotations

import gzip
import json
import re
import sys
import time
from collections import defaultdict
from difflib import SequenceMatcher
from pathlib import Path

from bs4 import BeautifulSoup

from scrapers.errors import SourceError
from scrapers.files import Files, SourceFile
from scrapers.model import Post
from scrapers.pages.letters import letters_of, text_of
from scrapers.pages.saved import read_files

_LEAST_LIKENESS = 0.7


def found(openings: list[str], texts: list[str]) -> int:
    """Count the labelled openings that each start a different one of the texts."""
    left = [letters_of(text) for text in texts]
    hits = 0
    for opening in openings:
        wanted = letters_of(text_of(re.sub(r"<[^>]*$", "", opening)))
        likeness = [SequenceMatcher(None, wanted, text[: len(wanted)]).ratio() for text in left]
        if likeness and max(likeness) >= _LEAST_LIKENESS:
            del left[likeness.index(max(likeness))]
            hits += 1
    return hits


def scraped(path: Path) -> list[Post]:
    try:
        threads = read_files(Files([SourceFile(path)]), print).threads
        return [post for thread in threads for post in thread.posts]
    except SourceError:
        return []


def baseline(path: Path) -> list[str]:
    """Take the repeated class that holds the most text."""
    by_class: dict[str, list[str]] = defaultdict(list)
    for tag in BeautifulSoup(gzip.decompress(path.read_bytes()), "lxml").select("[class]"):
        by_class[str(tag["class"])].append(tag.get_text(" "))
    repeated = (texts for texts in by_class.values() if len(texts) > 2)
    return max(repeated, key=lambda texts: sum(map(len, texts)), default=[])


def main(data: Path) -> None:
    expected = json.loads((data / "pages/expected.json").read_bytes())
    labelled = hits = simple_hits = simple_given = 0
    posts: list[Post] = []
    seconds = 0.0
    for name, labels in expected.items():
        path, openings = data / f"pages/{name}.html.gz", labels["first_words"]
        started = time.process_time()
        given = scraped(path)
        seconds += time.process_time() - started
        right = found(openings, [text_of(post.body) for post in given])
        print(f"{name}: {right} right of {len(given)} given and {len(openings)} labelled")
        simple = baseline(path)
        simple_hits, simple_given = (
            simple_hits + found(openings, simple),
            simple_given + len(simple),
        )
        labelled, hits = labelled + len(openings), hits + right
        posts += given
    print(f"Post F1: {2 * hits / (labelled + len(posts)):.3f}")
    print(f"Baseline's post F1: {2 * simple_hits / (labelled + simple_given):.3f}")
    print(f"With an author: {sum(bool(post.author) for post in posts)} of {len(posts)}")
    print(f"With a date: {sum(bool(post.created) for post in posts)} of {len(posts)}")
    print(f"CPU time a page: {1000 * seconds / len(expected):.0f} ms")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
