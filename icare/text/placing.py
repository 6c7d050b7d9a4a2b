"""Finds the items of a paragraph, and the sentence that each is in."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from icare.text.blocks import Block, Item, Kind, joined
from icare.text.items import code_item, equation_item, image_item, link_item
from icare.text.sentences import pieces
from icare.text.tables import Table, announcement, labelled_rows, lines_aloud
from icare.text.wording import link_label, with_emoji_named

_NOT_LETTERS = re.compile(r"[\W_]++")
# A name is heard and typed with ease. A command, a call or a path is not.
_WORTH_COPYING = re.compile(r"\S\s++\S\S|\w[(\[][^)\]]|[\w)][=/\\]\S{3}|^\S{20}")


def items_in_text(
    paragraph: Sequence[Block], texts: Sequence[str], said: Sequence[str]
) -> Iterator[Item]:
    """`texts` are the words of each block, and `said` the sentences that they were cut into."""
    # Cutting changes spaces and bullets, but never the count of letters.
    ends = list(accumulate(map(_letters, said[:-1])))
    counts = (_letters(with_emoji_named(text)) if ends else 0 for text in texts)
    return _items(paragraph, (bisect_right(ends, n) for n in accumulate(counts, initial=0)))


def items_in_table(paragraph: Sequence[Block], table: Table) -> Iterator[Item]:
    """What a row holds is placed at the row's start."""
    rows = (f"Row {n}. {row}" for n, row in enumerate(labelled_rows(table), 1))
    lines = tuple(piece for row in rows for piece in pieces(row))
    yield Item("table", 0, announcement(table), joined(paragraph), lines)
    starts = [0, *accumulate(len(list(pieces(line))) for line in lines_aloud(table))]
    first = 1 - bool(table.caption) - bool(table.headers)
    numbers = accumulate((block.text.count("\n") for block in paragraph), initial=first)
    yield from _items(paragraph, (starts[min(max(n, 0), len(table.rows))] for n in numbers))


def _items(paragraph: Sequence[Block], sentences: Iterable[int]) -> Iterator[Item]:
    address = ""
    for block, sentence in zip(paragraph, sentences, strict=False):
        if block.kind is Kind.LINK and block.target not in ("", address):
            yield link_item(link_label(block), block.target, sentence)
        elif block.kind is Kind.IMAGE:
            yield image_item(block.text, block.target, sentence)
        elif block.kind is Kind.MATHS:
            yield equation_item(block.text, sentence)
        elif block.kind is Kind.CODE and _WORTH_COPYING.search(block.text):
            yield code_item(block.source or block.text, sentence)
        # A picture or a formula inside a link cuts it in two.
        if block.kind not in (Kind.IMAGE, Kind.MATHS) and not block.text.isspace():
            address = block.target


def _letters(text: str) -> int:
    return len(_NOT_LETTERS.sub("", text))
