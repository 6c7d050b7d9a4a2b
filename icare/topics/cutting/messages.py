"""A post as the paper sees it: a keyword vector, a free part and anchored parts."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from icare.settings import PaperSettings
from icare.text.blocks import Block, Kind
from icare.text.own import own_text
from icare.topics.cutting.vectors import Vector
from icare.topics.language.keywords import keywords
from scrapers.model import Thread

ThreadBlocks = Mapping[str, Sequence[Block]]


class Anchor(NamedTuple):
    quotation: Vector
    answer: Vector


class Message(NamedTuple):
    own: Vector
    """freq(0): the author's own keywords."""
    weighted: Vector
    """freq(0) + the sum of imp(d) × freq(d)."""
    free: Vector
    anchors: list[Anchor]


def read_messages(
    thread: Thread, blocks: ThreadBlocks, settings: PaperSettings
) -> dict[str, Message]:
    title = Block(Kind.PROSE, thread.title if settings.count_title else "")
    return {
        post.id: read_message(
            [title, *blocks[post.id]] if post.parent is None else blocks[post.id], settings
        )
        for post in thread.posts
    }


def read_message(blocks: Sequence[Block], settings: PaperSettings) -> Message:
    words_of = partial(keywords, stop_words=settings.stop_words, stems=settings.stems)
    impacts = dict(enumerate(settings.quote_impact, 1))
    own: list[str] = []
    free: list[str] = []
    quoted: dict[str, float] = {}
    anchors: list[Anchor] = []
    anchor: list[str] = []
    # Attributions stand between the levels of one quotation, and must not cut it in two.
    spoken = (block for block in blocks if block.kind is not Kind.ATTRIBUTION)
    for is_quotation, run in groupby(spoken, lambda block: block.kind is Kind.QUOTE):
        if not is_quotation:
            words = words_of(own_text(tuple(run)))
            own += words
            if anchor and words:
                anchors.append(Anchor(Vector(Counter(anchor)), Vector(Counter(words))))
            else:
                free += words
            anchor = []
            continue
        for block in run:
            impact = impacts.get(block.depth, 0.0)
            impact *= 1.0 if block.answered else settings.leftover_impact
            anchors_answer = block.answered and settings.anchors
            words = words_of(block.text) if impact or anchors_answer else []
            if anchors_answer:
                anchor += words
            if impact:
                for word in words:
                    quoted[word] = quoted.get(word, 0.0) + impact
    vector = weighted = Vector(Counter(own))
    if quoted:
        for word, count in vector.weights.items():
            quoted[word] = quoted.get(word, 0.0) + count
        weighted = Vector(quoted)
    return Message(vector, weighted, Vector(Counter(free)) if anchors else vector, anchors)
