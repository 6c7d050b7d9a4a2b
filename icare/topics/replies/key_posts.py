"""Ranks replies by how well they serve someone who came for the post above them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from icare.text.blocks import Block, Kind, is_own
from icare.topics.language.foreign_cues import glossed
from icare.topics.language.words import words_of
from icare.topics.replies.manner import manner_of
from icare.topics.replies.ranking import ClueWeights, score, shipped_rankers
from icare.topics.replies.reply_clues import reply_candidates
from icare.topics.telling.disputes import disputes_of
from icare.topics.telling.sentences import Wordings
from scrapers.model import Post
from scrapers.trees import posted_at

_SENTENCE = re.compile(r"(?:[^.!?。！？؟\n]|\.(?=\w)|\n(?!\n))++[.!?。！？؟]*+")
_CLAUSE_END = re.compile(r"[,;:，](?!\d)| [-–—] | (?:but|so) ")
_REQUEST = re.compile(r"\s*(?:please )?(?:let (?:me|us) know|tell (?:me|us))\b", re.IGNORECASE)
_PLEASANTRIES = frozenset(
    """a afternoon again all an and best catch cheers class dear dr evening everybody everyone
    excellent folks good great hello hey hi hmm interesting is kind luck morning mr mrs ms nice oh
    point prof professor question questions regards sincerely sorry ta that that's there this very
    welcome what wishes you're""".split()
)
_LONGEST_COURTESY = 10


def public_replies(replies: Iterable[Post]) -> list[Post]:
    """In the order of writing, as far as the dates tell."""
    public = (post for post in replies if not post.flags & {"private", "deleted"})
    return sorted(public, key=posted_at)


def rank_replies(
    top: Post, replies: Sequence[Post], wordings: Wordings, weights: ClueWeights | None = None
) -> list[Post]:
    """Return the public replies, best first: accepted, then staff answers, then the rest.

    Those that a later reply corrects come last, and if there are no others, not at all.
    ``weights`` stand in for the shipped ones.
    """
    disputes = disputes_of(wordings)
    public = public_replies(post for post in replies if post.id not in disputes.private)
    corrected = disputes.corrected
    if all(post.id in corrected for post in public):
        return []
    if len(public) == 1:
        return public
    if weights is None:
        weights = shipped_rankers(embeddings=wordings.embedder is not None).key_posts
    candidates = reply_candidates(top, public, wordings)
    authors = {post.author or "" for post in (top, *public)}
    has_staff = any("staff" in post.flags for post in public)
    empty_words = _PLEASANTRIES.union(*map(words_of, authors)) if has_staff else frozenset()

    def worth(at: int) -> tuple[bool, bool, int, float]:
        post, standing = public[at], 0
        if "staff" in post.flags:
            standing = 1 if _tells_something(post, wordings, empty_words) else -1
        is_sound = post.id not in corrected
        return is_sound, "accepted" in post.flags, standing, score(candidates[at], weights)

    return [public[at] for at in sorted(candidates, key=worth, reverse=True)]


def _tells_something(post: Post, wordings: Wordings, empty_words: frozenset[str]) -> bool:
    """False if it only thanks, asks, greets and signs off. A bare "No." tells something."""
    own = filter(is_own, wordings.blocks[post.id])
    if post.attachments or any(b.kind is not Kind.PROSE and not _is_a_word(b) for b in own):
        return True
    return any(
        not empty_words.issuperset(words_of(glossed(clause))) and not _is_courtesy(clause)
        for sentence in _SENTENCE.findall(wordings.start(post.id))
        if not manner_of(sentence).ends_asking and not _REQUEST.match(sentence)
        for clause in _CLAUSE_END.split(sentence)
    )


def _is_a_word(block: Block) -> bool:
    """A name in code type, within a sentence."""
    return block.kind is Kind.CODE and not any(map(str.isspace, block.text)) and block.inline


def _is_courtesy(clause: str) -> bool:
    manner = manner_of(clause)
    is_short = manner.words <= _LONGEST_COURTESY and not any(map(str.isdigit, clause))
    return is_short and ("thanks" in manner.early or "wishes" in manner.early)
