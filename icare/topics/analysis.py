"""The whole way from a thread to its topics."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from icare.settings import Settings
from icare.text.blocks import Block
from icare.topics.disputes import disputes_of
from icare.topics.flat import likely_answers
from icare.topics.key_posts import rank_replies
from icare.topics.keywords import keywords
from icare.topics.languages import speaking
from icare.topics.meanings import Embeds
from icare.topics.outline import Extract, Topic, TopicGroup
from icare.topics.points import find_points, group_topics
from icare.topics.sentences import Wordings
from icare.topics.speakers import speaker_names
from icare.topics.specimens import read_specimen
from icare.topics.summaries import Matter, summarise
from icare.topics.thanks import thanks_only
from icare.topics.titles import title_topics
from icare.topics.tree import Segment, build_segments, corrected
from scrapers.model import Post, Thread

MOST_KEY_POSTS = 5
NO_CORRECTIONS: Mapping[str, bool] = MappingProxyType({})


class Analysis(NamedTuple):
    thread: Thread
    """With inferred parents, if it is flat."""
    blocks: Mapping[str, Sequence[Block]]
    speakers: dict[str | None, str]
    topics: list[Topic]
    groups: list[TopicGroup]
    summary: str
    extracts: tuple[Extract, ...]
    key_posts: list[str]
    thanks: frozenset[str]
    answers: dict[str, str]
    """What a post plainly answers, where its source hangs it under the opening post."""


def analyse(
    thread: Thread,
    settings: Settings,
    embedder: Embeds | None = None,
    progress: Callable[[int], None] | None = None,
    corrections: Mapping[str, bool] = NO_CORRECTIONS,
) -> Analysis:
    """``progress`` is told how many posts are done. ``corrections`` are as for `corrected`."""
    specimen = read_specimen(thread, settings, embedder, progress)
    labels = corrected(specimen.labeller(settings, progress)(settings), corrections)
    with speaking(specimen.language):
        wordings = Wordings(specimen.thread, specimen.blocks, specimen.embedder)
        return _put_into_words(build_segments(specimen.thread, labels), wordings)


def _put_into_words(segments: Sequence[Segment], wordings: Wordings) -> Analysis:
    thread, by_id = wordings.thread, wordings.posts
    members = [[by_id[post] for post in segment.posts] for segment in segments]
    speakers, thanks = speaker_names(thread.posts), thanks_only(thread, wordings.blocks)
    titles = title_topics(thread.title, members, wordings, speakers)

    def summary(posts: Sequence[Post], title: str) -> tuple[str, tuple[Extract, ...]]:
        heading = thread.title if posts[0].parent is None else title
        return summarise(Matter(posts, wordings, speakers, frozenset(keywords(heading))))

    topics = [
        Topic(
            *segment, title, *summary(posts, title), find_points(posts, thanks, wordings, speakers)
        )
        for segment, posts, title in zip(segments, members, titles, strict=True)
    ]
    first, opening = topics[0], members[0][0]
    whole = summary(thread.top_down(), "") if topics[1:] else (first.summary, first.extracts)
    ranked = rank_replies(opening, [post for post in thread.posts if post is not opening], wordings)
    # The key posts start where the summary does, unless an answer was accepted.
    quoted = {extract.post for extract in whole[1] if "staff" in by_id[extract.post].flags}
    ranked.sort(key=lambda post: ("accepted" not in post.flags, post.id not in quoted))
    unsafe = thanks | disputes_of(wordings).corrected.keys()
    key_posts = [post.id for post in ranked if post.id not in unsafe][:MOST_KEY_POSTS]
    answers = likely_answers(thread, wordings.blocks)
    groups = group_topics(topics, wordings)
    return Analysis(
        thread, wordings.blocks, speakers, topics, groups, *whole, key_posts, thanks, answers
    )
