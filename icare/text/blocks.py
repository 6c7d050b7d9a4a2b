"""The typed parts of a post, and the form in which they are read aloud."""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple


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


class Passage(NamedTuple):
    """One stop when moving by paragraph."""

    sentences: tuple[str, ...]
    """What is said. Never empty: for folded text, the word or two that announce it."""
    folded: tuple[str, ...] = ()
    """The lines that are held back until she asks: quotation, signature, spoiler, address."""
