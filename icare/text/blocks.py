"""The typed parts of a post, and the form in which they are read aloud."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from typing import Literal, NamedTuple


class Kind(StrEnum):
    PROSE = "prose"
    QUOTE = "quote"
    ATTRIBUTION = "attribution"
    SIGNATURE = "signature"
    """A signature or a list's footer."""
    PREVIEW = "preview"
    """Text that the site copied from a linked page."""
    CODE = "code"
    MATHS = "maths"
    LINK = "link"
    IMAGE = "image"
    TABLE = "table"
    SPOILER = "spoiler"


class Block(NamedTuple):
    kind: Kind
    text: str
    """Plain text with no control codes: a link's label, an image's description, TeX as written."""
    inline: bool = False
    """It carries on the paragraph of the block before it."""
    depth: int = 0
    """For a quotation: 1 is from the parent, 2 is what the parent quoted, and so on."""
    answered: bool = False
    """For a quotation: the author replies under it, rather than leaving it at the bottom."""
    target: str = ""
    """A link's or image's address, or the id of the post that a quotation names."""
    outside: bool = False
    """For a quotation: no post of the thread has these words, so she has not heard it."""
    headed: bool = False
    """For a table: its markup makes the first row a row of headers."""
    source: str = ""
    """For code: the text with all its spaces, where `text` lacks some."""


ItemKind = Literal["link", "attachment", "quotation", "image", "code", "equation", "table"]


class Item(NamedTuple):
    """Something in a passage that she can jump to."""

    kind: ItemKind
    sentence: int
    """The passage's sentence that holds or announces it."""
    said: str
    """What is said on arriving."""
    exact: str
    """What is copied: an address, or code, TeX or a quotation as written."""
    in_full: tuple[str, ...] = ()
    """The detail that `exact` cannot give at once. Read it through `items.in_full`."""


class Passage(NamedTuple):
    """One stop when moving by paragraph."""

    sentences: tuple[str, ...]
    """What is said. Never empty: for folded text, the word or two that announce it."""
    folded: tuple[str, ...] = ()
    """The lines that are held back until she asks: quotation, signature, spoiler, address."""
    items: tuple[Item, ...] = ()


NOT_OWN = frozenset({Kind.QUOTE, Kind.ATTRIBUTION, Kind.SIGNATURE, Kind.PREVIEW})


def is_own(block: Block) -> bool:
    """Whatever has a depth lies inside a quotation, be it a spoiler or a list's footer."""
    return not block.depth and block.kind not in NOT_OWN


def paragraphs(blocks: Iterable[Block]) -> Iterator[list[Block]]:
    """Yield each block that starts a paragraph together with those that carry it on."""
    paragraph: list[Block] = []
    for block in blocks:
        if paragraph and not block.inline:
            yield paragraph
            paragraph = []
        paragraph.append(block)
    if paragraph:
        yield paragraph


def joined(paragraph: Iterable[Block]) -> str:
    """Inline blocks hold their own spaces, so nothing goes between them."""
    return "".join([block.text for block in paragraph])


def with_addresses(paragraph: Sequence[Block]) -> str:
    """Return a paragraph's text, and under it the addresses that it does not show."""
    hidden = [block.target for block in paragraph if block.target not in block.text]
    return "\n".join([joined(paragraph), *hidden])
