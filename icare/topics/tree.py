"""The segment tree: what is left of a reply tree once it is cut above each entry point."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal, NamedTuple

from scrapers.model import Thread

Label = Literal["opening", "same", "specific", "general", "new"]


class Segment(NamedTuple):
    id: str
    parent: str | None
    label: Label
    posts: tuple[str, ...]
    """Depth first, from the entry point."""

    @property
    def entry(self) -> str:
        return self.posts[0]


def corrected(labels: dict[str, Label], corrections: Mapping[str, bool]) -> dict[str, Label]:
    """Make each reply that she has ruled on start a topic, or not. Her word outlasts thresholds."""
    hers: dict[str, Label] = {
        post: "new" if starts_topic else "same"
        for post, starts_topic in corrections.items()
        if labels.get(post, "opening") != "opening" and starts_topic == (labels[post] == "same")
    }
    return labels | hers


def build_segments(thread: Thread, labels: Mapping[str, Label]) -> list[Segment]:
    """Return the connected components, depth first, numbered from "1"."""
    segment_of: dict[str | None, str] = {}
    members: dict[str, list[str]] = {}
    heads: list[tuple[str, str | None, Label]] = []
    for post in thread.top_down():
        if post.parent is not None and labels[post.id] == "same":
            segment = segment_of[post.parent]
        else:
            segment = str(len(heads) + 1)
            heads.append((segment, segment_of.get(post.parent), labels[post.id]))
        segment_of[post.id] = segment
        members.setdefault(segment, []).append(post.id)
    return [Segment(id_, parent, label, tuple(members[id_])) for id_, parent, label in heads]
