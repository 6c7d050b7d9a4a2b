"""Ranks replies by how well they serve someone who came for the post above them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from math import log1p

from icare.topics.sentences import Wordings, is_thanks
from scrapers.model import Post

_CORRECTION = re.compile(
    r"\b(?:(?:that|this|it)(?: is|['’]s) (?:\w+ )?(?:wrong|incorrect|outdated|out of date"
    r"|not (?:right|true|correct|quite))|not quite|correction|i was wrong|please ignore"
    r"|(?:did|does)(?: not|n['’]t) (?:work|help))\b|^(?:no|nope|careful|wrong)[,.:!]",
    re.IGNORECASE,
)


def rank_replies(top: Post, replies: Sequence[Post], wordings: Wordings) -> list[Post]:
    """Return the public replies that have words of their own, best first."""
    public = [post for post in replies if not post.flags & {"private", "deleted"}]
    answers: dict[str | None, list[Post]] = {}
    for post in public:
        answers.setdefault(post.parent, []).append(post)

    def worth(post: Post) -> tuple[bool, bool, float]:
        under = [(reply, wordings.start(reply.id)[:200]) for reply in answers.get(post.id, ())]
        is_corrected = any(_CORRECTION.search(start) for _, start in under)
        is_thanked = any(reply.author == top.author and is_thanks(start) for reply, start in under)
        own = wordings.keywords(post.id)
        is_by_asker = top.author is not None and post.author == top.author
        is_slight = len(own) < 4 and is_thanks(wordings.start(post.id))
        score = (
            0.6 * log1p(min(len(own), 60))
            + 0.5 * log1p(len(own & wordings.keywords(top.id)))
            + 1.0 * (post.parent == top.id)
            + 0.3 * bool(under)
            + 0.5 * is_thanked
            - 1.2 * is_by_asker
            - 0.6 * wordings.start(post.id).endswith("?")
            - 3.0 * is_corrected
            - 3.0 * is_slight
        )
        is_staff_answer = "staff" in post.flags and not is_corrected and not is_slight
        return "accepted" in post.flags, is_staff_answer, score

    worded = [post for post in public if wordings.start(post.id).strip() or post.flags]
    return sorted(worded, key=worth, reverse=True) if len(worded) > 1 else worded
