"""What a post's author wrote."""

from __future__ import annotations

from collections.abc import Sequence

from icare.text.blocks import Block, Kind, is_own, joined, paragraphs
from icare.text.wording import link_label, without_shortcodes


def own_text(blocks: Sequence[Block]) -> str:
    """Return the author's own words, code included. Plain text keeps its lines."""
    texts = (joined(paragraph) for paragraph in paragraphs(filter(is_own, blocks)))
    return "\n\n".join(filter(str.strip, texts))


def prose_text(blocks: Sequence[Block]) -> str:
    """Return the author's sentences, without listings, addresses, formulas or spoilers."""
    texts = (
        "".join(map(_words, paragraph)).strip()
        for paragraph in paragraphs(filter(is_own, blocks))
        if is_prose(paragraph)
    )
    return without_shortcodes("\n\n".join(filter(None, texts)))


def is_prose(paragraph: Sequence[Block]) -> bool:
    """A name in code type is a word of its sentence, but a paragraph of code is not prose."""
    if len(paragraph) == 1:
        return paragraph[0].kind in (Kind.PROSE, Kind.LINK)
    return all(block.kind is not Kind.TABLE for block in paragraph)


def _words(block: Block) -> str:
    if block.kind is Kind.LINK:
        return link_label(block) or " "
    return block.text if block.kind in (Kind.PROSE, Kind.CODE) else " "
