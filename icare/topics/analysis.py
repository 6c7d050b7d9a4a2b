"""The whole way from a thread to its topics."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType

from icare.settings import Settings
from icare.topics.cutting.specimens import read_specimen
from icare.topics.language.keywords import keywords
from icare.topics.language.languages import Language, speaking
from icare.topics.meaning.meanings import Embeds
from icare.topics.outline import Extract, Topic, TopicGroup
from icare.topics.replies.flat import likely_answers
from icare.topics.replies.key_posts import rank_replies
from icare.topics.replies.thanks import thanks_only
from icare.topics.telling.disputes import disputes_of
from icare.topics.telling.points import find_points, group_topics
from icare.topics.telling.sentences import Wordings
from icare.topics.telling.speakers import speaker_names
from icare.topics.telling.summaries import Matter, summarise
from icare.topics.telling.titles import title_topics
from icare.topics.tree import Segment, build_segments, corrected
from scrapers.model import Post, Thread

MOST_KEY_POSTS = 5
NO_CORRECTIONS: Mapping[str, bool] = MappingProxyType({})


class Analysis:
    """A thread's topics. What is said of the thread as a whole is worked out when asked for."""

    def __init__(self, segments: Sequence[Segment], wordings: Wordings, language: Language) -> None:
        self._wordings, self._language = wordings, language
        self.thread = wordings.thread
        """With inferred parents, if it is flat."""
        self.blocks = wordings.blocks
        self.speakers = speaker_names(self.thread.posts)
        self.thanks = thanks_only(self.thread, self.blocks)
        members = [[wordings.posts[post] for post in segment.posts] for segment in segments]
        with speaking(language):
            titles = title_topics(self.thread.title, members, wordings, self.speakers)
            self.topics = list(map(self._topic, segments, members, titles))

    @property
    def summary(self) -> str:
        return self._whole[0]

    @property
    def extracts(self) -> tuple[Extract, ...]:
        return self._whole[1]

    @cached_property
    def groups(self) -> list[TopicGroup]:
        with speaking(self._language):
            return group_topics(self.topics, self._wordings)

    @cached_property
    def key_posts(self) -> list[str]:
        by_id = self._wordings.posts
        opening = by_id[self.topics[0].posts[0]]
        replies = [post for post in self.thread.posts if post is not opening]
        with speaking(self._language):
            ranked = rank_replies(opening, replies, self._wordings)
            unsafe = self.thanks | disputes_of(self._wordings).corrected.keys()
        # The key posts start where the summary does, unless an answer was accepted.
        quoted = {extract.post for extract in self.extracts if "staff" in by_id[extract.post].flags}
        ranked.sort(key=lambda post: ("accepted" not in post.flags, post.id not in quoted))
        return [post.id for post in ranked if post.id not in unsafe][:MOST_KEY_POSTS]

    @cached_property
    def answers(self) -> dict[str, str]:
        """What a post plainly answers, where its source hangs it under the opening post."""
        return likely_answers(self.thread, self.blocks)

    @cached_property
    def _whole(self) -> tuple[str, tuple[Extract, ...]]:
        if len(self.topics) == 1:
            return self.topics[0].summary, self.topics[0].extracts
        with speaking(self._language):
            return self._summary(self.thread.top_down(), "")

    def _topic(self, segment: Segment, posts: Sequence[Post], title: str) -> Topic:
        points = find_points(posts, self.thanks, self._wordings, self.speakers)
        return Topic(*segment, title, *self._summary(posts, title), points)

    def _summary(self, posts: Sequence[Post], title: str) -> tuple[str, tuple[Extract, ...]]:
        heading = frozenset(keywords(self.thread.title if posts[0].parent is None else title))
        return summarise(Matter(posts, self._wordings, self.speakers, heading))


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
    wordings = Wordings(specimen.thread, specimen.blocks, specimen.embedder)
    return Analysis(build_segments(specimen.thread, labels), wordings, specimen.language)
