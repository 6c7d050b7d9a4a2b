"""A level below a big topic, its points, and a level above a long thread's topics, their groups."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from icare.topics.language.keywords import keywords
from icare.topics.outline import Point, Topic, TopicGroup
from icare.topics.replies.key_posts import rank_replies
from icare.topics.telling.common_words import name_groups
from icare.topics.telling.disputes import disputes_of, is_official
from icare.topics.telling.sentences import Wordings
from icare.topics.telling.summaries import Matter, quote_alone
from scrapers.model import Post

FEWEST_BRANCHES = 8
MOST_POINTS = 7
_LEAST_SHARE = 0.4
"""Points that cover less of a topic would not spare her much of it."""
MOST_GROUPS = 10
_TOPICS_WORTH_GROUPING = 14
_POSTS_WORTH_GROUPING = 100
_TYPICAL_ENOUGH = 3
"""A point's best post is one of this many that are most typical of it."""


def find_points(
    posts: Sequence[Post],
    thanks: frozenset[str],
    wordings: Wordings,
    speakers: Mapping[str | None, str],
) -> tuple[Point, ...]:
    """``posts`` are a topic's, depth first. Any points hold all but the first, once."""
    entry = posts[0]
    branches: dict[str, list[Post]] = {}
    for post in posts[1:]:
        if post.parent == entry.id:
            branch = branches[post.id] = []
        branch.append(post)
    just_thanks = {top for top, branch in branches.items() if all(p.id in thanks for p in branch)}
    tops = [branch[0] for top, branch in branches.items() if top not in just_thanks]
    if len(tops) < FEWEST_BRANCHES:
        return ()
    # A private reply must not lend its words to a title that reads as the class's view.
    public = [top for top in tops if top.id not in disputes_of(wordings).private]
    named = _named_groups(public, wordings, MOST_POINTS, (0.17, 0.13))
    if len(named) < 2 or sum(len(members) for _, members in named) < _LEAST_SHARE * len(tops):
        return ()

    def point(title: str, members: Sequence[Post], best: Post | None) -> Point:
        first = [best] if best else []
        ordered = [*first, *(top for top in members if top is not best)]
        ids = tuple(post.id for top in ordered for post in branches[top.id])
        matter = Matter(first, wordings, speakers, frozenset(keywords(title)))
        return Point(title, ids, *(quote_alone(matter) if best else ("", ())))

    def is_mere_question(post: Post) -> bool:
        return all(sentence.is_question for sentence in wordings.sentences(post.id))

    def best_of(members: Sequence[Post], choice: int) -> Post | None:
        eligible = [*members[:choice], *filter(is_official, members[choice:])]
        everything = [post for top in eligible for post in branches[top.id]]
        ranked = rank_replies(entry, everything, wordings)
        sound = [p for p in ranked if p.id not in disputes_of(wordings).corrected]
        # A question back to the asker is no answer to stand for the others.
        direct = sorted((p for p in sound if p.parent == entry.id), key=is_mere_question)
        return direct[0] if direct else None

    points = []
    for title, members in named:
        # The best post should bear out the title.
        words = frozenset(keywords(title))
        fitting = sorted(members, key=lambda top: -len(words & wordings.keywords(top.id)))
        points.append(
            point(title, members, best_of(fitting, min(len(members) // 2, _TYPICAL_ENOUGH)))
        )
    grouped = {post.id for _, members in named for post in members}
    if others := [top for top in tops if top.id not in grouped]:
        points.append(point("Other replies", others, best_of(others, len(others))))
    if just_thanks:
        points.append(
            point("Thanks", [b[0] for t, b in branches.items() if t in just_thanks], None)
        )
    return tuple(points)


def group_topics(topics: Sequence[Topic], wordings: Wordings) -> list[TopicGroup]:
    """Each topic but the first is in one group, the largest topics first, if there are any."""
    if len(topics) < _TOPICS_WORTH_GROUPING or len(wordings.posts) < _POSTS_WORTH_GROUPING:
        return []
    by_entry = {topic.posts[0]: topic for topic in topics[1:]}
    entries = [wordings.posts[entry] for entry in by_entry]

    def group(title: str, members: Sequence[Post]) -> TopicGroup:
        largest = sorted((by_entry[post.id] for post in members), key=lambda t: -len(t.posts))
        return TopicGroup(title, tuple(topic.id for topic in largest))

    public = [entry for entry in entries if entry.id not in disputes_of(wordings).private]
    named = _named_groups(public, wordings, MOST_GROUPS, (0.12, 0.08), by_nouns=True)
    grouped = {post.id for _, members in named for post in members}
    others = [entry for entry in entries if entry.id not in grouped]
    return [group(title, members) for title, members in [*named, ("The rest", others)] if members]


def _named_groups(
    posts: Sequence[Post],
    wordings: Wordings,
    most: int,
    least_likeness: tuple[float, float],
    *,
    by_nouns: bool = False,
) -> list[tuple[str, list[Post]]]:
    """``least_likeness`` is with embeddings, then without."""
    # Imported late, since most threads never need numpy for this.
    from icare.topics.telling.grouping import cluster

    if not posts:
        return []
    found = cluster(posts, wordings, most, least_likeness[wordings.embedder is None])
    groups = [[posts[at] for at in members] for members in found]
    names = name_groups(groups, posts, wordings, by_nouns)
    return [(name, group) for name, group in zip(names, groups, strict=True) if name]
