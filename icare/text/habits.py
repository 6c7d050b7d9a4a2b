"""Finds the unmarked signatures and footers that give themselves away by coming again."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from icare.text.blocks import Block, Kind, is_own, joined, with_addresses
from icare.text.signatures import is_sign_off, starts_with_rule
from scrapers.model import Post

_MOST_PARAGRAPHS = 8
_AUTHORS_OF_A_FOOTER = 3


def fold_repeated_endings(posts: Sequence[Post], blocks: dict[str, list[Block]]) -> None:
    """Retype what follows a sign-off or a rule, if its author or the list adds it elsewhere too."""
    endings = {post.id: _ending(blocks[post.id], post.author or "") for post in posts}
    uses = Counter(
        (post.author, text) for post in posts for text in {text for _, _, text in endings[post.id]}
    )
    authors = Counter(text for _, text in uses)
    for post in posts:
        for start, end, text in endings[post.id]:
            habit = post.author and uses[post.author, text] > 1
            if not habit and authors[text] < _AUTHORS_OF_A_FOOTER:
                break
            signature = Block(Kind.SIGNATURE, with_addresses(blocks[post.id][start:end]))
            blocks[post.id][start:end] = [signature]


def _ending(blocks: list[Block], author: str) -> list[tuple[int, int, str]]:
    """Return the span and text of each paragraph under the last sign-off or rule, last first."""
    found: list[tuple[int, int, str]] = []
    end = len(blocks)
    for start in range(end - 1, 0, -1):
        block = blocks[start]
        if block.inline:
            continue
        if is_own(block):
            text = joined(blocks[start:end])
            if is_sign_off(text, author):
                return found
            found.append((start, end, text))
            if starts_with_rule(text):
                return found
            if block.kind is Kind.CODE or len(found) > _MOST_PARAGRAPHS:
                break
        end = start
    return []
