"""Finds the unmarked signatures and footers that give themselves away by coming again."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from icare.text.blocks import Block, Kind, is_own, joined, with_addresses
from icare.text.signatures import is_motto, is_sign_off, starts_with_rule
from scrapers.model import Post

_MOST_PARAGRAPHS = 8
_AUTHORS_OF_A_FOOTER = 3


def fold_repeated_endings(posts: Sequence[Post], blocks: dict[str, list[Block]]) -> None:
    """Retype what follows a sign-off or a rule, if its author or the list adds it elsewhere too."""
    endings = {post.id: _ending(blocks[post.id], post.author or "") for post in posts}
    # A message that is sent twice repeats itself too, so only different messages count.
    messages = {
        (post.author, text, message)
        for post in posts
        for message in [_message(blocks[post.id], endings[post.id])]
        for _, _, text in endings[post.id]
    }
    uses = Counter((author, text) for author, text, _ in messages)
    authors = Counter(text for _, text in uses)
    for post in posts:
        for start, end, text in endings[post.id]:
            habit = post.author and uses[post.author, text] > 1
            if not (habit or authors[text] >= _AUTHORS_OF_A_FOOTER or is_motto(text)):
                break
            signature = Block(Kind.SIGNATURE, with_addresses(blocks[post.id][start:end]))
            blocks[post.id][start:end] = [signature]


def _ending(blocks: list[Block], author: str) -> list[tuple[int, int, str]]:
    """Return the span and text of each paragraph under the last sign-off or rule, last first."""
    found: list[tuple[int, int, str]] = []
    end = len(blocks)
    first = next((index for index, block in enumerate(blocks) if is_own(block)), end)
    for start in range(end - 1, first, -1):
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


def _message(blocks: list[Block], ending: list[tuple[int, int, str]]) -> str:
    return joined(filter(is_own, blocks[: ending[-1][0]])) if ending else ""
