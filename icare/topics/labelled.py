"""Reads thread lines in which every reply has a label."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, get_args

from icare.topics.tree import Label
from scrapers import fields, thread_lines
from scrapers.errors import SourceError
from scrapers.files import Files, SourceFile
from scrapers.model import Thread

_REPLY_LABELS: dict[str, Label] = {name: name for name in get_args(Label) if name != "opening"}


class LabelledThread(NamedTuple):
    thread: Thread
    labels: list[Label]
    """The replies', top down."""
    community: str


def read_labelled(path: Path) -> Iterator[LabelledThread]:
    """Yield the threads that have replies. A bad file raises `SourceError`."""
    file = SourceFile(path)
    threads = thread_lines.read_files(Files([file]), lambda _sentence: None).threads
    # A thread keeps no labels, so its line is read a second time for them.
    records = (fields.parse_record(line.decode("utf-8-sig")) for line in file.lines())
    with_posts = (record for record in records if record and record["posts"])
    for thread, record in zip(threads, with_posts, strict=True):
        named = {
            fields.text(post["id"]): fields.text(post.get("label")) for post in record["posts"]
        }
        labels = []
        for post in thread.top_down()[1:]:
            if named.get(post.id) not in _REPLY_LABELS:
                raise SourceError(
                    f"Post {post.id!r} of thread {thread.id!r} in {file.name} needs an id of its"
                    " own and the label same, specific, general or new."
                )
            labels.append(_REPLY_LABELS[named[post.id]])
        if labels:
            yield LabelledThread(thread, labels, fields.text(record.get("community")))
