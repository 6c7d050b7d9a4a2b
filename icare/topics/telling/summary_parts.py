"""One speaker's share of a summary, and the words in it that are iCare's own."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import sqrt
from typing import NamedTuple

from icare.text.blocks import Kind
from icare.topics.language.lengths import word_count
from icare.topics.outline import Extract
from icare.topics.telling.disputes import asks, disputes_of
from icare.topics.telling.quotable import Quote
from icare.topics.telling.sentences import Sentence, Wordings
from scrapers.model import Post

MOST_WORDS = 30
_CONTENTS = {
    Kind.CODE: "code",
    Kind.IMAGE: "an image",
    Kind.TABLE: "a table",
    Kind.MATHS: "a formula",
    Kind.LINK: "a link",
    Kind.SPOILER: "a spoiler",
}


class Matter(NamedTuple):
    posts: Sequence[Post]
    """A topic's posts, from its entry point, each after its parent."""
    wordings: Wordings
    speakers: Mapping[str | None, str]
    title: frozenset[str]
    """The keywords of its title."""


class Part(NamedTuple):
    score: float
    words: int
    text: str
    extracts: tuple[Extract, ...] = ()
    keywords: frozenset[str] = frozenset()
    asks: bool = False
    needs_a_question: bool = False
    """A yes or a no makes sense only after what was asked."""
    needs_an_answer: bool = False
    """She has heard the thread's title, so that alone would tell her nothing."""


def quoting(post: Post, who: str, quote: Quote) -> Part:
    cut, sentence = quote.cut, quote.sentence
    return Part(
        quote.score,
        word_count(who) + quote.words,
        f'{who}: "{cut.spoken}"',
        (Extract(post.id, cut.text),),
        sentence.keywords,
        sentence.is_question or cut.text.endswith("?"),
    )


def saying(score: float, text: str) -> Part:
    return Part(score, word_count(text), text)


def credit(post: Post, matter: Matter, to: str = "") -> str:
    marks: list[str] = [flag for flag in ("staff", "accepted") if flag in post.flags]
    if not marks and post.id in disputes_of(matter.wordings).endorsed:
        marks = ["confirmed by staff"] * (not asks(post, matter.wordings))
    who = ", ".join([matter.speakers[post.author], *marks])
    return f"{who}{',' * bool(marks)} to {to}" if to else who


def share(hits: float, sentence: Sentence) -> float:
    """How much of a sentence is to the point."""
    return min(hits / sqrt(len(sentence.keywords) + 2), 1.6)


def contents(post: Post, wordings: Wordings) -> str:
    """What a post holds besides prose, if anything."""
    blocks = wordings.blocks[post.id]
    kinds = {b.kind for b in blocks if not b.depth and not (b.inline and b.kind is Kind.CODE)}
    held = [name for kind, name in _CONTENTS.items() if kind in kinds]
    return " and ".join([*held, *["an attachment"] * bool(post.attachments)][:2])
