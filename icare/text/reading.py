"""A post's blocks as words to say."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from icare.text.blocks import Block, Kind, Passage
from icare.text.controls import one_line
from scrapers.model import Post


def passages(post: Post, blocks: Sequence[Block], code_lines: int) -> tuple[Passage, ...]:
    return tuple(
        Passage(tuple(prose_sentences([block])))
        if block.kind is Kind.PROSE
        else Passage(("Quote.",), (one_line(block.text),))
        for block in blocks
    ) or (Passage(("No text.",)),)


def spoken_text(blocks: Sequence[Block]) -> str:
    return " ".join(prose_sentences(blocks))


def prose_sentences(blocks: Sequence[Block]) -> Iterator[str]:
    for block in blocks:
        if block.kind is Kind.PROSE:
            yield from re.split(r"(?<=[.!?]) ", one_line(block.text))
