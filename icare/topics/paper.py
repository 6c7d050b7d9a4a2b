"""The two steps of Kim, Candan and Dönderler (2005), as printed. See docs/methods.md."""

from collections.abc import Callable
from math import sqrt
from typing import NamedTuple

from icare.settings import PaperSettings
from icare.topics.messages import Message, ThreadBlocks, read_messages
from icare.topics.tree import Label
from icare.topics.vectors import Vector, cosine, hellinger, kullback_leibler, shared_weights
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
    messages = read_messages(thread, blocks, settings)
    labels: dict[str, Label] = {}
    chain: list[_Ancestor] = []
    for post in thread.top_down():
        # Each chain is followed on its own, so a finished branch leaves the segment so far.
        while chain and chain[-1].id != post.parent:
            chain.pop().leave()
        message = messages[post.id]
        if post.parent is None:
            labels[post.id] = "opening"
        else:
            parent = messages[post.parent].weighted
            labels[post.id] = _label(
                message, parent, chain[-1].segment if chain else parent, settings
            )
        if settings.compare_with == "segment":
            segment = chain[-1].segment if labels[post.id] == "same" else Vector({})
            chain.append(_Ancestor(post.id, segment, segment.add(message.weighted)))
    return labels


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


def _label(reply: Message, parent: Vector, context: Vector, settings: PaperSettings) -> Label:
    if not reply.own.weights:
        return "same"
    if similarity(reply.weighted, context, settings) < settings.new_threshold:
        return "new"
    generalisation, specialisation = degrees(reply, parent, settings.common_base)
    if generalisation > settings.general_threshold:
        return "general"
    return "specific" if specialisation > settings.specific_threshold else "same"


def _distance_from_base(text: Vector, other: Vector, common_base: str) -> float:
    """1 - cosine(text, the common base as it stands in the other text)."""
    pairs = shared_weights(text, other)
    if not pairs:
        return 1.0
    if common_base == "minimum":
        pairs = [(mine, min(mine, theirs)) for mine, theirs in pairs]
    dot = sum(mine * base for mine, base in pairs)
    return 1 - dot / sqrt(text.squares * sum(base * base for _, base in pairs))
