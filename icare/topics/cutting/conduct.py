"""Who answers whom, and when. A newcomer who asks late seldom asks what the opener did."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from math import inf, log, log1p, nan
from statistics import median

from icare.topics.cutting.cues import Wording
from icare.topics.cutting.likeness import Features
from icare.topics.cutting.neighbours import Neighbours
from scrapers.model import Post
from scrapers.trees import posted_at

_PROMPT_SECONDS = 600


def authorship(
    posts: Sequence[Post], wordings: Sequence[Wording], neighbours: Sequence[Neighbours]
) -> Iterator[Features]:
    # Nameless posts are not all by one person.
    authors = [post.author or at for at, post in enumerate(posts)]
    posts_by = Counter(authors)
    thanks = [bool(wording.cues["cue_thanks"]) for wording in wordings]
    for author, wording, near in zip(authors, wordings, neighbours, strict=True):
        above = [authors[post] for post in near.ancestors]
        answering = {authors[post] for post in near.children}
        below = {authors[post] for post in near.descendants}
        grandchildren = (post for child in near.children for post in neighbours[child].children)
        returns = [post for post in grandchildren if authors[post] == author]
        newcomer = all(authors[post] != author for post in near.earlier)
        by_opener, asks = author == authors[0], bool(wording.questions)
        yield {
            "by_opener": by_opener,
            "answers_self": author == above[0],
            "answers_back": author in above[1:2],
            "wrote_above": author in above,
            "writes_below": author in below,
            "parent_answers": above[0] in answering,
            "opener_answers": authors[0] in answering,
            "voices_below": log1p(len(below)),
            "posts_by_author": log(posts_by[author]),
            "newcomer": newcomer,
            "newcomer_asks": newcomer and asks,
            "newcomer_joins": newcomer and near.depth > 1,
            "opener_asks": by_opener and asks,
            "asks_opener": asks and above[0] == authors[0],
            "asks_and_is_answered": asks and bool(answering),
            "returns": bool(returns),
            "returns_to_thank": any(thanks[post] for post in returns),
            "opener_thanks": any(thanks[p] and authors[p] == authors[0] for p in near.children),
            "outsider_answers": bool(answering - {author, *above}),
            "voices_answering": len(answering),
            "opener_is_answered_back": by_opener and above[0] in answering,
        }


def timing(posts: Sequence[Post], neighbours: Sequence[Neighbours]) -> Iterator[Features]:
    """What hangs on a missing date is NaN, which the weights take as usual."""
    times = [posted_at(post) for post in posts]

    def wait(post: int, since: int) -> float:
        if inf in (times[post], times[since]):
            return nan
        return log1p(max(times[post] - times[since], 0) / _PROMPT_SECONDS)

    delays = [wait(at, near.parent) for at, near in enumerate(neighbours)]
    usual = median([delay for delay in delays if delay >= 0] or [nan])
    for at, near in enumerate(neighbours):
        yield {
            "delay": delays[at],
            "unusual_delay": delays[at] - usual,
            "since_opening": wait(at, 0),
            "lull": wait(at, near.earlier[-1]),
            "lateness": len(near.earlier) / (len(near.earlier) + len(near.later) + 1),
        }
