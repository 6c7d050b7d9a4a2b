"""Finds the posts that a later reply says are wrong."""

from __future__ import annotations

import re
from collections.abc import Sequence

from icare.topics.sentences import Wordings
from scrapers.model import Post

_CORRECTION = re.compile(
    r"\b(?:(?:that|this|it)(?: is|['’]s) (?:\w+ )?(?:wrong|incorrect|outdated|out of date"
    r"|not (?:right|true|correct|quite))|not quite|correction|i was wrong|please ignore"
    r"|(?:did|does)(?: not|n['’]t) (?:work|help))\b|^(?:no|nope|careful|wrong)[,.:!]",
    re.IGNORECASE,
)


def corrected_posts(posts: Sequence[Post], wordings: Wordings) -> set[str]:
    return {
        post.parent
        for post in posts
        if post.parent and _CORRECTION.search(wordings.start(post.id)[:200])
    }
