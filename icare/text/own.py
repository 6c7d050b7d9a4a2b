"""What a post's author wrote."""

from __future__ import annotations

from collections.abc import Sequence

from icare.text.blocks import Block, Kind


def own_text(blocks: Sequence[Block]) -> str:
    return "\n\n".join(block.text for block in blocks if block.kind is Kind.PROSE)


def prose_text(blocks: Sequence[Block]) -> str:
    return own_text(blocks)
