"""Small threads in other languages. They are model-written and model-labelled.

A file has a title after each "#", then a line for each post: its label's letter, its author and
its text, indented one space further than its parent.
"""

from __future__ import annotations

from pathlib import Path

from icare.topics.training.labelled import LabelledThread
from icare.topics.tree import Label
from scrapers.model import Post, Thread

FOLDER = Path(__file__).with_name("foreign_threads")
_LABELS: dict[str, Label] = {"S": "same", "F": "specific", "G": "general", "N": "new"}


def foreign_threads(name: str) -> list[LabelledThread]:
    """``name`` is es, de, fr or scripts."""
    texts = (FOLDER / f"{name}.txt").read_text(encoding="utf-8").split("\n\n")
    return [_thread(f"{name}-{number}", text) for number, text in enumerate(texts)]


def _thread(name: str, text: str) -> LabelledThread:
    title, *lines = text.strip().split("\n")
    posts, labels = [], []
    last_at_depth: dict[int, str] = {}
    for number, line in enumerate(lines):
        depth = len(line) - len(line.lstrip())
        letter, author, body = line.split(maxsplit=2)
        last_at_depth[depth] = str(number)
        parent = last_at_depth.get(depth - 1)
        posts.append(Post(str(number), parent, body, author=f"Member {author.rstrip(':')}"))
        if depth:
            labels.append(_LABELS[letter])
    return LabelledThread(Thread(name, title.removeprefix("# "), tuple(posts)), labels, "")
