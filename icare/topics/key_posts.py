"""Ranks replies by how well they serve someone who came for the post above them."""

from __future__ import annotations

from collections.abc import Sequence
from math import log1p

from icare.text.blocks import Kind
from icare.topics.disputes import corrected_posts
from icare.topics.sentences import Wordings, is_thanks
from scrapers.model import Post


def is_authoritative(post: Post) -> bool:
    return bool(post.flags & {"accepted", "staff"})


def rank_replies(top: Post, replies: Sequence[Post], wordings: Wordings) -> list[Post]:
    """Return the public replies that nobody has corrected, best first."""
    public = [post for post in replies if not post.flags & {"private", "deleted"}]
    answers: dict[str | None, list[Post]] = {}
    for post in public:
        answers.setdefault(post.parent, []).append(post)

    def worth(position: int, post: Post) -> tuple[bool, bool, float]:
        start, own = wordings.start(post.id), wordings.keywords(post.id)
        from_asker = [r for r in answers.get(post.id, ()) if r.author == top.author]
        is_slight = len(own) < 4 and is_thanks(start)
        # Rounded from a softmax fit to the model-labelled key replies.
        score = (
            0.8 * log1p(min(len(own), 60))
            + 0.6 * log1p(len(own & wordings.keywords(top.id)))
            + 0.4 * log1p(start.lower().count("you"))
            + 1.2 * (post.parent == top.id)
            + 0.7 * any(block.kind is Kind.CODE for block in wordings.blocks[post.id])
            + 0.4 * bool(from_asker)
            + 0.9 * any(is_thanks(wordings.start(reply.id)) for reply in from_asker)
            - 0.5 * log1p(position)
            - 0.8 * (post.author == top.author)
            - 1.1 * start.endswith("?")
        )
        return "accepted" in post.flags, "staff" in post.flags and not is_slight, score

    corrected = corrected_posts(public, wordings)
    sound = [post for post in public if "accepted" in post.flags or post.id not in corrected]
    if len(sound) < 2:
        return sound
    return [post for _, post in sorted(enumerate(sound), key=lambda p: worth(*p), reverse=True)]
