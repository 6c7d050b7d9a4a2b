"""Reads thread lines in which every reply has a label."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from icare.topics.training.scoring import REPLY_LABELS
from icare.topics.tree import Label
from scrapers import fields, thread_lines
from scrapers.errors import SourceError
from scrapers.files import Files, SourceFile
from scrapers.model import Thread
from scrapers.words import brief

# She hears two of the labels under other names, and may well write those.
_SPELLINGS: dict[str, Label] = {label: label for label in REPLY_LABELS}
_SPELLINGS |= {"narrower": "specific", "broader": "general"}
_CHOICES = "same, specific, general or new"


class LabelledThread(NamedTuple):
    thread: Thread
    labels: list[Label]
    """The replies', top down."""
    community: str


def threads_in(file: SourceFile) -> Iterable[Thread]:
    return thread_lines.read_files(Files([file]), lambda _sentence: None).threads


def read_labelled(path: Path) -> Iterator[LabelledThread]:
    """Yield the threads that have replies. A bad file raises `SourceError`."""
    file = SourceFile(path)
    threads = threads_in(file)
    # A thread keeps no labels, so its line is read a second time for them.
    records = (fields.parse_record(line.decode("utf-8-sig")) for line in file.lines())
    with_posts = (record for record in records if record and record["posts"])
    for thread, record in zip(threads, with_posts, strict=True):
        named = {
            fields.text(post["id"]): fields.text(post.get("label")) for post in record["posts"]
        }
        labels = [_label(named, post.id, thread, file) for post in thread.top_down()[1:]]
        if labels:
            yield LabelledThread(thread, labels, fields.text(record.get("community")))


def read_all_labelled(path: Path) -> list[LabelledThread]:
    """Check the whole file before any slow work starts. There is at least one thread."""
    path = path.expanduser()
    name = brief(path.name or str(path))
    # A pipe would not do either, as the file is read more than once.
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file can raise.)
        cause = f"{name} is not a file" if os.path.lexists(path) else f"There is no file {name}"
        raise SourceError(f"{cause}, so give the path of a file of labelled thread lines.")
    if threads := list(read_labelled(path)):
        return threads
    raise SourceError(f"{name} has no replies, so choose a file of threads with labelled replies.")


def _label(named: dict[str, str], post: str, thread: Thread, file: SourceFile) -> Label:
    written = named.get(post, "").strip()
    if label := _SPELLINGS.get(written.casefold()):
        return label
    place = f"of thread {brief(thread.id)!r} in {file.name}"
    if post not in named:
        shared = brief(post.rpartition("~")[0])
        raise SourceError(f"Two posts {place} have the id {shared!r}, so give each its own.")
    if written:
        raise SourceError(
            f"Post {brief(post)!r} {place} has the label {brief(written)!r},"
            f" so change it to {_CHOICES}."
        )
    raise SourceError(
        f"Post {brief(post)!r} {place} has no label, so give every reply one of {_CHOICES}."
    )


def true_labels(labelled: LabelledThread) -> dict[str, Label]:
    """By id, because inferring a flat thread's parents changes the order of its replies."""
    replies = (post.id for post in labelled.thread.top_down()[1:])
    return dict(zip(replies, labelled.labels, strict=True))
