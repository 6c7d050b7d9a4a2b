"""What the library hands to the navigator."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from icare.text.blocks import Item, Passage
from icare.topics.outline import Extract, Point, Topic, TopicGroup
from icare.topics.tree import Label

Focus = Literal["board", "thread", "topic", "point", "result", "post", "paragraph", "sentence"]
PostKey = tuple[str, str, str]
"""Board, thread and post."""

DEMO = "demo"
"""The demo's key, which stays the same wherever iCare is installed."""


class Place(NamedTuple):
    """Where she is. It names a post, never a topic, since topics change with the settings."""

    board: str = ""
    thread: str | None = None
    post: str | None = None
    """None until the thread is opened."""
    focus: Focus = "board"
    """The kind of thing that she last moved to."""
    paragraph: int = 0
    sentence: int = 0
    """The sentence that was said last, or was cut off."""
    said: bool = False
    """That sentence was said to its end, so reading carries on after it."""


class BoardCard(NamedTuple):
    key: str
    title: str
    threads: int
    posts: int
    stamp: str
    """The state of its file or folder when it was read."""
    platform: str
    """Empty for a file or folder."""
    root: str
    synced: float
    """When its site was last fetched in full, in Unix seconds; 0 if never."""
    problem: str
    """Why the last sync failed, if it did."""

    @property
    def is_incomplete(self) -> bool:
        """Its site has never been fetched in full, so what is missing may yet come."""
        return bool(self.platform) and not self.synced


class ThreadCard(NamedTuple):
    id: str
    title: str
    posts: int
    flags: Sequence[str]
    withheld: str


class Brief(NamedTuple):
    """Enough of a post to count it."""

    thread: str
    id: str
    parent: str | None
    version: str
    """Changes when its words do."""
    flags: str
    is_to_her: bool
    words: int


class PostCard(NamedTuple):
    id: str
    parent: str | None
    guessed: bool
    """The source does not say what it answers, so the parent is inferred."""
    author: str
    speaker: str
    """The author's name, as short as it can be in this thread."""
    created: str | None
    flags: Sequence[str]
    """The post's own, and "thanks" if it says nothing else."""


class Overview(NamedTuple):
    """What is said of a thread as a whole."""

    summary: str
    key_posts: Sequence[str]
    groups: Sequence[TopicGroup]


class Outline:
    """An analysed thread, ready to be walked topic by topic."""

    def __init__(self, stored: str) -> None:
        (summary, key_posts, groups), topics, posts, self._passages, facts = json.loads(stored)
        self.holders: Mapping[str, Sequence[str]] = facts[0]
        """The posts that hold each kind of item, or a "question"."""
        self.words: Mapping[str, int] = facts[1]
        """How many words each post is read in."""
        self.overview = Overview(summary, key_posts, [TopicGroup(*group) for group in groups])
        self.topics = [_topic(*fields) for fields in topics]
        self.posts = {post[0]: PostCard(*post) for post in posts}
        self.topic_of = {post: topic for topic in self.topics for post in topic.reading_order}
        self.point_of = {
            post: point for topic in self.topics for point in topic.points for post in point.posts
        }
        self.order = list(self.topic_of)

    @staticmethod
    def to_store(
        overview: Overview,
        topics: Sequence[Topic],
        posts: Iterable[PostCard],
        passages: Mapping[str, Sequence[Passage]],
    ) -> str:
        # Each post's text is packed apart, so that opening a thread does not unpack them all.
        packed = {post: json.dumps(said, ensure_ascii=False) for post, said in passages.items()}
        holders: dict[str, list[str]] = {}
        words = {}
        for post, said in passages.items():
            sentences = [sentence for passage in said for sentence in passage.sentences]
            words[post] = sum(sentence.count(" ") + 1 for sentence in sentences)
            kinds: set[str] = {item.kind for passage in said for item in passage.items}
            for kind in kinds | {"question" for sentence in sentences if sentence.endswith("?")}:
                holders.setdefault(kind, []).append(post)
        stored = [overview, topics, list(posts), packed, [holders, words]]
        return json.dumps(stored, ensure_ascii=False)

    def passages(self, post: str) -> list[Passage]:
        if isinstance(packed := self._passages[post], str):
            self._passages[post] = [_passage(*fields) for fields in json.loads(packed)]
        unpacked: list[Passage] = self._passages[post]
        return unpacked


def _passage(sentences: list[str], folded: list[str], items: list[Any]) -> Passage:
    return Passage(tuple(sentences), tuple(folded), tuple(Item(*item) for item in items))


def _topic(id_: str, parent: str | None, label: Label, *fields: Any) -> Topic:
    ids, title, summary, extracts, points = fields
    return Topic(
        id_,
        parent,
        label,
        tuple(ids),
        title,
        summary,
        _extracts(extracts),
        tuple(Point(name, tuple(posts), said, _extracts(e)) for name, posts, said, e in points),
    )


def _extracts(pairs: Iterable[Sequence[str]]) -> tuple[Extract, ...]:
    return tuple(Extract(*pair) for pair in pairs)
