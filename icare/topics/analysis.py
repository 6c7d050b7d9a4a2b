"""The whole way from a thread to its topics."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from icare.settings import Settings
from icare.text.blocks import Block
from icare.text.parse import parse_thread
from icare.topics.flat import with_inferred_parents
from icare.topics.key_posts import rank_replies
from icare.topics.keywords import keywords
from icare.topics.labels import labeller
from icare.topics.languages import language_of, speaking
from icare.topics.meanings import Embeds, Remembering
from icare.topics.outline import Topic
from icare.topics.sentences import Wordings
from icare.topics.speakers import speaker_names
from icare.topics.summaries import Matter, summarise
from icare.topics.titles import title_topics
from icare.topics.tree import build_segments
from scrapers.model import Thread

MOST_KEY_POSTS = 5


class Analysis(NamedTuple):
    thread: Thread
    """With inferred parents, if it is flat."""
    blocks: dict[str, tuple[Block, ...]]
    topics: list[Topic]
    speakers: dict[str | None, str]
    key_posts: list[str]


def analyse(
    thread: Thread,
    settings: Settings,
    embedder: Embeds | None = None,
    progress: Callable[[int], None] | None = None,
) -> Analysis:
    """``progress`` is told how many posts are done."""
    blocks = parse_thread(thread)
    with speaking(language_of(thread, blocks, settings.topics.language)):
        return _analyse(thread, blocks, settings, embedder, progress)


def _analyse(
    thread: Thread,
    blocks: dict[str, tuple[Block, ...]],
    settings: Settings,
    embedder: Embeds | None,
    progress: Callable[[int], None] | None,
) -> Analysis:
    embedder = Remembering(embedder) if embedder else None
    if thread.flat:
        thread = with_inferred_parents(thread, blocks, embedder)
    segments = build_segments(
        thread, labeller(thread, blocks, settings, embedder, progress)(settings)
    )
    by_id = {post.id: post for post in thread.posts}
    members = [[by_id[post] for post in segment.posts] for segment in segments]
    wordings, speakers = Wordings(thread, blocks, embedder), speaker_names(thread.posts)
    titles = title_topics(thread.title, members, wordings, speakers)
    abouts = [frozenset(keywords(title)) for title in (thread.title, *titles[1:])]
    topics = [
        Topic(*segment, title, *summarise(Matter(posts, wordings, speakers, about)))
        for segment, posts, title, about in zip(segments, members, titles, abouts, strict=True)
    ]
    opening = members[0][0]
    ranked = rank_replies(opening, [post for post in thread.posts if post is not opening], wordings)
    return Analysis(thread, blocks, topics, speakers, [post.id for post in ranked[:MOST_KEY_POSTS]])
