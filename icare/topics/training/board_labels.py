"""Joins the labels in board_labels.txt to their boards, whose text is not in this repository."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from icare.topics.training.labelled import LabelledThread, threads_in
from icare.topics.training.scoring import REPLY_LABELS
from icare.topics.tree import Label
from scrapers.errors import SourceError
from scrapers.files import SourceFile
from scrapers.model import Thread

LABELS_FILE = Path(__file__).with_name("board_labels.txt")


def label_board(path: Path) -> list[LabelledThread]:
    """Return the parts of the board that have labels. A bad file raises `SourceError`."""
    file, parts = SourceFile(path), _read_labels()
    found = []
    for thread in threads_in(file):
        for top, entries in parts.get(thread.id, {}).items():
            if not {top, *entries} <= {post.id for post in thread.posts}:
                raise SourceError(
                    f"Thread {thread.id!r} in {file.name} lacks a post that {LABELS_FILE.name}"
                    " names, so it is not the thread that was labelled."
                )
            part = _branch(thread, top)
            labels = [entries.get(post.id, "same") for post in part.posts[1:]]
            found.append(LabelledThread(part, labels, file.name))
    if not found:
        raise SourceError(f"{LABELS_FILE.name} names no thread of {file.name}, so leave it out.")
    return found


def _read_labels() -> dict[str, dict[str, dict[str, Label]]]:
    parts: dict[str, dict[str, dict[str, Label]]] = defaultdict(dict)
    for line in LABELS_FILE.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            thread, top, *entries = line.split()
            parts[thread][top] = dict(_entries(entries))
    return parts


def _entries(written: list[str]) -> Iterator[tuple[str, Label]]:
    for entry in written:
        post, _, label = entry.rpartition(":")
        yield post, REPLY_LABELS[REPLY_LABELS.index(label)]


def _branch(thread: Thread, top: str) -> Thread:
    """In a megathread, each answer to the opening post starts a conversation of its own."""
    posts = thread.top_down()
    branch = {post.id: replace(post, parent=None) for post in posts if post.id == top}
    for post in posts:
        if post.parent in branch:
            branch[post.id] = post
    title = thread.title if top == posts[0].id else ""
    return replace(thread, title=title, posts=tuple(branch.values()))
