"""Guesses what each post answers, in a thread whose source has no reply links."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from icare.text.blocks import Block, Kind
from icare.text.own import prose_text
from icare.topics.meanings import Embeds
from scrapers.model import Thread

_RUN = 4
"""A quotation is traced by runs of this many words."""
_WORDS_TRACED = 2000
_WORD = re.compile(r"\w+")
_ADDRESSEE = re.compile(
    r"@(\w[\w.-]*\w)|^(?:(?:hi|hello|hey|dear|thanks|thank you),? (\w+)|(\w+)[,:])", re.IGNORECASE
)


def with_inferred_parents(
    thread: Thread, blocks: Mapping[str, Sequence[Block]], embedder: Embeds | None = None
) -> Thread:
    """A post answers the one it quotes, else the last by whoever it names, else the opening."""
    opening = next(post for post in thread.posts if post.parent is None)
    parents: dict[str, str | None] = {}
    first_to_write: dict[tuple[str, ...], str] = {}
    last_by: dict[str, str] = {}
    for post in (opening, *(post for post in thread.posts if post is not opening)):
        own = prose_text(blocks[post.id])
        quotes = [b for b in blocks[post.id] if b.kind is Kind.QUOTE and b.depth <= 1]
        guesses = [
            *(quote.target for quote in quotes if quote.target in parents),
            *(first_to_write.get(run) for quote in quotes[:3] for run in _runs(quote.text, 40)),
            *(last_by.get("".join(name).casefold()) for name in _ADDRESSEE.findall(own[:200])),
        ]
        parents[post.id] = next(filter(None, guesses), opening.id) if parents else None
        for run in _runs(own, _WORDS_TRACED):
            first_to_write.setdefault(run, post.id)
        for name in (post.author or "").casefold().split()[:1]:
            last_by[name] = post.id
    return replace(thread, posts=tuple(replace(p, parent=parents[p.id]) for p in thread.posts))


def _runs(text: str, most_words: int) -> Iterator[tuple[str, ...]]:
    words = _WORD.findall(text[: most_words * 10].casefold())
    return zip(*(words[start:] for start in range(_RUN)), strict=False)
