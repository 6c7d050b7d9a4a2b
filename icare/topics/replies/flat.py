"""Guesses what a post answers, where its source does not say."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from math import isfinite

from icare.text.blocks import Block, Kind, is_own
from icare.text.own import prose_text
from icare.topics.meaning.meanings import Embeds, text_to_embed
from icare.topics.replies.addressees import Names
from icare.topics.replies.parent_clues import parent_candidates
from icare.topics.replies.ranking import likeliest, shipped_rankers
from icare.topics.replies.turns import turn_candidates
from scrapers.model import Post, Thread
from scrapers.trees import posted_at

_SHORTEST_QUOTE = 20
_OPENING_BLOCKS = 6


def with_inferred_parents(
    thread: Thread,
    blocks: Mapping[str, Sequence[Block]],
    embedder: Embeds | None = None,
    progress: Callable[[int], None] | None = None,
) -> Thread:
    """Hang each reply under a post written before it, which makes a tree whatever the dates.

    ``progress`` is told how many posts are embedded.
    """
    posts = in_writing_order(thread)
    if len(posts) < 3:
        return thread
    vectors = None
    if embedder:
        texts = [text_to_embed(thread, post, blocks[post.id]) for post in posts]
        vectors = embedder.embed(texts, progress)
    rankers = shipped_rankers(embeddings=embedder is not None)
    pairs = parent_candidates(thread.title, posts, blocks, vectors)
    turns = turn_candidates(posts, pairs, rankers.parents)
    parents = {
        post.id: posts[likeliest(candidates, rankers.turns)].id
        for post, candidates in zip(posts[1:], turns, strict=True)
    }
    return replace(thread, posts=tuple(replace(p, parent=parents.get(p.id)) for p in thread.posts))


def in_writing_order(thread: Thread) -> list[Post]:
    """The opening post comes first. A few wrong clocks do not overrule the source's order."""
    replies = [post for post in thread.posts if post.parent is not None]
    times = list(map(posted_at, replies))
    steps_back = sum(later < earlier for earlier, later in pairwise(times))
    if steps_back > max(1, len(times) / 5) and all(map(isfinite, times)):
        replies.sort(key=posted_at)
    return [next(post for post in thread.posts if post.parent is None), *replies]


def likely_answers(thread: Thread, blocks: Mapping[str, Sequence[Block]]) -> dict[str, str]:
    """Map each post that hangs under the opening post, but plainly answers a reply, to that reply.

    Either its first quotation is from that reply, or it opens by naming the reply's author.
    """
    opening = next(post for post in thread.posts if post.parent is None)
    if thread.flat or sum(post.parent == opening.id for post in thread.posts) < 2:
        return {}
    names = Names(post.author for post in thread.posts)
    posts = in_writing_order(thread)
    places = {opening.id: 0}
    latest_by: dict[str | None, int] = {}
    answers = {}
    for at, post in enumerate(posts[1:], 1):
        if at > 1 and post.parent == opening.id:
            if quotes := _first_quotes(blocks[post.id]):
                # A quotation of mail holds what that mail quoted in its turn.
                place = max(places.get(quote.target, 0) for quote in quotes)
            else:
                author = names.addressed_by(prose_text(blocks[post.id][:_OPENING_BLOCKS]))
                place = latest_by.get(author, 0) if author not in (None, opening.author) else 0
            if place and (posts[place].author != post.author or not post.author):
                answers[post.id] = posts[place].id
        if "private" not in post.flags:
            places[post.id] = latest_by[post.author] = at
    return answers


def _first_quotes(blocks: Sequence[Block]) -> list[Block]:
    """The first quotations, as far as the author's next words. A few words could be anyone's."""
    quotes: list[Block] = []
    for block in blocks:
        if block.kind is Kind.QUOTE and not block.outside and len(block.text) >= _SHORTEST_QUOTE:
            quotes.append(block)
        elif quotes and is_own(block):
            break
    return quotes
