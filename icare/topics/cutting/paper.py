"""The two steps of Kim, Candan and Dönderler (2005), as printed. See docs/methods.md."""

from collections.abc import Callable
from functools import cache
from math import sqrt
from typing import NamedTuple

from icare.settings import PaperSettings
from icare.topics.cutting.messages import Message, ThreadBlocks, read_messages
from icare.topics.cutting.vectors import Vector, cosine, hellinger, kullback_leibler, shared_weights
from icare.topics.tree import Label
from scrapers.model import Thread


class Degrees(NamedTuple):
    generalisation: float
    specialisation: float


class _Ancestor(NamedTuple):
    id: str
    segment: Vector
    leave: Callable[[], None]
    """Takes this post's keywords out of the segment again."""


def label_by_paper(
    thread: Thread, blocks: ThreadBlocks, settings: PaperSettings
) -> dict[str, Label]:
    return paper_labeller(thread, blocks, settings)(settings)


def paper_labeller(
    thread: Thread, blocks: ThreadBlocks, settings: PaperSettings
) -> Callable[[PaperSettings], dict[str, Label]]:
    """The result takes other thresholds, and measures nothing twice that does not hang on them."""
    messages, posts = read_messages(thread, blocks, settings), thread.top_down()

    @cache
    def like_parent(post: str, parent: str) -> float:
        return similarity(messages[post].weighted, messages[parent].weighted, settings)

    @cache
    def shift(post: str, parent: str) -> Degrees:
        return degrees(messages[post], messages[parent].weighted, settings.common_base)

    def two_steps(post: str, parent: str, segment: Vector | None, chosen: PaperSettings) -> Label:
        reply = messages[post]
        if not reply.own.weights:
            return "same"
        if segment is None:
            likeness = like_parent(post, parent)
        else:
            likeness = similarity(reply.weighted, segment, settings)
        if likeness < chosen.new_threshold:
            return "new"
        generalisation, specialisation = shift(post, parent)
        if generalisation > chosen.general_threshold:
            return "general"
        return "specific" if specialisation > chosen.specific_threshold else "same"

    def label(chosen: PaperSettings) -> dict[str, Label]:
        labels: dict[str, Label] = {}
        chain: list[_Ancestor] = []
        for post in posts:
            # Each chain is followed on its own, so a finished branch leaves the segment so far.
            while chain and chain[-1].id != post.parent:
                chain.pop().leave()
            if post.parent is None:
                labels[post.id] = "opening"
            else:
                so_far = chain[-1].segment if chain else None
                labels[post.id] = two_steps(post.id, post.parent, so_far, chosen)
            if settings.compare_with == "segment":
                segment = chain[-1].segment if labels[post.id] == "same" else Vector({})
                chain.append(_Ancestor(post.id, segment, segment.add(messages[post.id].weighted)))
        return labels

    return label


def similarity(reply: Vector, context: Vector, settings: PaperSettings) -> float:
    """Step I: from 0 to 1, whichever the measure."""
    if settings.measure == "kullback-leibler":
        return kullback_leibler(reply, context, settings.smoothing)
    return cosine(reply, context) if settings.measure == "cosine" else hellinger(reply, context)


def degrees(reply: Message, parent: Vector, common_base: str) -> Degrees:
    """Step II: the mean over the free and anchored parts, weighted by their keyword counts."""
    parts = [(reply.free.total, parent, reply.free)]
    parts += [(asked.total + answer.total, asked, answer) for asked, answer in reply.anchors]
    count = sum(size for size, _, _ in parts) or 1
    generalisation = specialisation = 0.0
    for size, earlier, later in parts:
        generalisation += size * _distance_from_base(later, earlier, common_base)
        specialisation += size * _distance_from_base(earlier, later, common_base)
    return Degrees(generalisation / count, specialisation / count)


def _distance_from_base(text: Vector, other: Vector, common_base: str) -> float:
    """1 - cosine(text, the common base as it stands in the other text)."""
    pairs = shared_weights(text, other)
    if not pairs:
        return 1.0
    if common_base == "minimum":
        pairs = [(mine, min(mine, theirs)) for mine, theirs in pairs]
    dot = sum(mine * base for mine, base in pairs)
    return 1 - dot / sqrt(text.squares * sum(base * base for _, base in pairs))
