"""A thread in the order and words in which it is written out, whatever the form."""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from icare.text.blocks import Block
from icare.text.controls import one_line
from icare.topics.outline import Topic
from icare.topics.telling.speakers import speaker_names
from scrapers.model import Post, Thread
from scrapers.words import counted

_MARKS = {
    "staff": "staff",
    "private": "privately",
    "accepted": "accepted answer",
    "endorsed": "endorsed",
}
_RELATIONS = {"specific": "narrower", "general": "broader", "new": "new subject"}


class Layout(NamedTuple):
    topics: Sequence[Topic]
    parents: Mapping[str, str | None]
    guessed: Container[str]
    """The posts whose parent is inferred."""


class Entry(NamedTuple):
    post: Post
    blocks: Sequence[Block]
    author: str
    marks: Sequence[str]
    answers: str
    """Such as "to Ana". Empty for the opening post."""
    parent: str | None
    """The post that it answers, if that is written out too."""
    date: str


class Section(NamedTuple):
    """A topic, or a point within one."""

    depth: int
    number: str
    """Empty for a point."""
    title: str
    details: str
    summary: str
    entries: Sequence[Entry]


class Chapter(NamedTuple):
    board: str
    title: str
    language: str
    details: str
    sections: Sequence[Section]
    speakers: Mapping[str, str]
    """The short name of the author of each post that is written out."""


def sections_of(
    thread: Thread,
    blocks: Mapping[str, Sequence[Block]],
    layout: Layout,
    speakers: Mapping[str, str],
    rehung: Container[str],
) -> Iterator[Section]:
    """Only the posts that ``speakers`` has are written out."""
    posts, names = {post.id: post for post in thread.posts}, speaker_names(thread.posts)

    def entry(id_: str) -> Entry:
        post, parent = posts[id_], posts.get(layout.parents[id_] or "")
        is_guess = id_ in layout.guessed
        if id_ in rehung:
            answers, parent = "to a private post", None
        elif parent is None or (is_guess and layout.parents[parent.id] is None):
            answers = ""
        else:
            answers = f"{'probably ' * is_guess}to {names[parent.author]}"
        marks = [word for flag, word in _MARKS.items() if flag in post.flags]
        link = parent.id if parent and parent.id in speakers else None
        author = one_line(post.author or "") or names[post.author]
        return Entry(post, blocks[id_], author, marks, answers, link, _date(post.created))

    def entries(ids: Sequence[str]) -> list[Entry]:
        return [entry(id_) for id_ in ids if id_ in speakers]

    topics = [topic for topic in layout.topics if any(id_ in speakers for id_ in topic.posts)]
    for depth, topic in _nested(topics):
        size = counted(sum(id_ in speakers for id_ in topic.posts), "post")
        under = f"under topic {topic.parent}" if depth > 1 else ""
        relation = _RELATIONS.get(topic.label, "") if depth else ""
        details = ", ".join(filter(None, [size, relation, under]))
        # The summary of a lone post would only say it twice.
        summary = one_line(topic.summary) if topic.posts[1:] else ""
        first = entries(topic.posts[:1] if topic.points else topic.posts)
        yield Section(depth, topic.id, one_line(topic.title) or "Untitled", details, summary, first)
        for point in topic.points:
            if found := entries(point.posts):
                title = one_line(point.title) or "Untitled"
                yield Section(depth + 1, "", title, counted(len(found), "post"), "", found)


def ended(text: str) -> str:
    return text if text.endswith((".", "?", "!", "…", ":")) else f"{text}."


def _nested(topics: Sequence[Topic]) -> Iterator[tuple[int, Topic]]:
    """Yield each topic with its depth, straight after the topic that it comes from."""
    present = {topic.id for topic in topics}
    children: dict[str | None, list[Topic]] = {None: []}
    for topic in reversed(topics):
        children.setdefault(topic.parent if topic.parent in present else None, []).append(topic)
    waiting = [(0, topic) for topic in children[None]]
    while waiting:
        depth, topic = waiting.pop()
        yield depth, topic
        waiting += [(depth + 1, child) for child in children.get(topic.id, ())]


def _date(created: str | None) -> str:
    """The year is always given, since a file outlasts it."""
    try:
        moment = datetime.fromisoformat(created or "")
        moment = moment.astimezone() if moment.tzinfo else moment
    except (ValueError, OverflowError, OSError):
        return ""
    return f"{moment.day} {moment:%B} {moment.year}"
