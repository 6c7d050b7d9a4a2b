"""What the library hands to the navigator."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from icare.text.blocks import Passage
from icare.topics.outline import Extract, Topic

Focus = Literal["board", "thread", "topic", "post", "paragraph", "sentence"]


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


class ThreadCard(NamedTuple):
    id: str
    position: int
    title: str
    posts: int
    flags: Sequence[str]


class PostCard(NamedTuple):
    id: str
    parent: str | None
    guessed: bool
    """The source has no reply links, so the parent is inferred."""
    author: str
    speaker: str
    """The author's name, as short as it can be in this thread."""
    created: str | None
    flags: Sequence[str]


class Outline:
    """An analysed thread, ready to be walked topic by topic."""

    def __init__(self, stored: str) -> None:
        topics, posts, self._passages = json.loads(stored)
        self.topics = [
            Topic(
                id_, parent, label, tuple(ids), title, summary, tuple(Extract(*e) for e in quotes)
            )
            for id_, parent, label, ids, title, summary, quotes in topics
        ]
        self.posts = {post[0]: PostCard(*post) for post in posts}
        self.topic_of = {post: topic for topic in self.topics for post in topic.posts}
        self.order = list(self.topic_of)

    @staticmethod
    def to_store(
        topics: Sequence[Topic],
        posts: Iterable[PostCard],
        passages: Mapping[str, Sequence[Passage]],
    ) -> str:
        # Each post's text is packed apart, so that opening a thread does not unpack them all.
        packed = {post: json.dumps(said, ensure_ascii=False) for post, said in passages.items()}
        return json.dumps([topics, list(posts), packed], ensure_ascii=False)

    def passages(self, post: str) -> list[Passage]:
        if isinstance(packed := self._passages[post], str):
            self._passages[post] = [Passage(tuple(s), tuple(f)) for s, f in json.loads(packed)]
        unpacked: list[Passage] = self._passages[post]
        return unpacked
