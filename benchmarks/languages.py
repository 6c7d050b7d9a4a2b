"""Entry points in a small model-written, model-labelled set in other languages; and detection.

Run as `python -m benchmarks.languages DATA_FOLDER`. It fetches both language models.
"""

from __future__ import annotations

import sys
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from string import ascii_letters

from icare.settings import load_settings
from icare.text.own import own_text
from icare.text.parse import parse_thread
from icare.topics.cutting.labels import labeller
from icare.topics.language.languages import language_of, speaking
from icare.topics.meaning.embeddings import Embedder, fetch_model, load_embedder
from icare.topics.training.labelled import LabelledThread, read_labelled
from icare.topics.training.scoring import Agreement, agreement
from icare.topics.tree import Label
from scrapers.model import Post, Thread
from scrapers.sources import Limits, read_board
from tests.foreign import foreign_threads

_CIPHER = str.maketrans(ascii_letters, "αβψδεφγηιξκλμνοπϙρστθωϝχυζ" * 2)
_WAYS = {
    "keywords": ("learned", None),
    "English model": ("learned", "english"),
    "multilingual model": ("learned", "multilingual"),
    "paper": ("paper", None),
}


def score(
    threads: Sequence[LabelledThread], method: str, embedder: Embedder | None, language: str
) -> Agreement:
    settings = load_settings(None, [f"topics.method={method}"])
    given: list[Label] = []
    for thread in (labelled.thread for labelled in threads):
        blocks = parse_thread(thread)
        with speaking(language_of(thread, blocks, language)):
            labels = labeller(thread, blocks, settings, embedder)(settings)
        given += [labels[post.id] for post in thread.top_down()[1:]]
    return agreement([label for labelled in threads for label in labelled.labels], given)


def compare_ways() -> None:
    sets = {name: foreign_threads(name) for name in ("es", "de", "fr", "scripts")}
    sets["es, de, fr"] = [*sets["es"], *sets["de"], *sets["fr"]]
    for name, threads in sets.items():
        labels = [label for thread in threads for label in thread.labels]
        print(f"{name}: {len(labels)} replies, {len(labels) - labels.count('same')} entry points")
    print(f"\n{'F1 (share marked)':34}", *(f"{name:>12}" for name in sets))
    for way, (method, model) in _WAYS.items():
        if model:
            fetch_model(model)
        embedder = load_embedder(model) if model else None
        for words, language in (("English words", "en"), ("own words", "auto")):
            scores = (score(threads, method, embedder, language) for threads in sets.values())
            print(f"{f'{way}, {words}':34}", *(f" {s.f1:.2f} ({s.marked:.2f})" for s in scores))


def respelled(labelled: LabelledThread, letters: dict[int, int]) -> LabelledThread:
    """Only the authors' own words are kept, since markup would not survive."""
    thread, blocks = labelled.thread, parse_thread(labelled.thread)
    posts = tuple(
        Post(
            post.id,
            post.parent,
            own_text(blocks[post.id]).translate(letters),
            author=post.author,
            created=post.created,
        )
        for post in thread.posts
    )
    return labelled._replace(thread=Thread(thread.id, thread.title.translate(letters), posts))


def unknown_language(data: Path) -> None:
    """In Greek letters, real threads stand in for a language of which iCare knows no word.

    The weights were trained on these threads, so both scores are too high.
    """
    files = (data / "labelled" / f"{name}.jsonl.gz" for name in ("train", "dev"))
    threads = [thread for file in files for thread in read_labelled(file)]
    for name, letters in (("English", {}), ("cipher", _CIPHER)):
        found = score([respelled(thread, letters) for thread in threads], "learned", None, "auto")
        print(f"Labelled threads in {name}, by keywords: F1 {found.f1:.2f} ({found.marked:.2f})")


def detect(board: Path) -> None:
    found: Counter[str] = Counter()
    seconds = 0.0
    for thread in read_board(str(board), Limits(1, 0, 0, 1), lambda _message: None).threads:
        blocks = parse_thread(thread)
        started = time.process_time()
        found[language_of(thread, blocks, "auto").name] += 1
        seconds += time.process_time() - started
    print(f"{board.name}: {dict(found)}, CPU {seconds:.2f} s")


def main(data: Path) -> None:
    compare_ways()
    print()
    unknown_language(data)
    for name in ("boards/r-help-board", "labelled/train", "labelled/dev"):
        detect(data / f"{name}.jsonl.gz")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
