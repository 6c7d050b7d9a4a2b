"""What a page and plain text both need to know about the shape of a post."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from urllib.parse import urljoin, urlsplit

from icare.text.blocks import Block, Kind, is_own, paragraphs
from icare.text.controls import one_line
from icare.text.inline import running_text
from icare.text.tables import Table, read_table
from scrapers.model import Post

SLOT = "\x01"
"""Stands for a link, a formula or the like while text is cut up. No post can hold it."""
LIST_MARKER = re.compile(r" *+(?:[-*•]|(?P<number>\d{1,9})[.)]) ++")
_WRAPPED_LINE = range(50, 82)
_OPENABLE = re.compile(r"(?:https?|ftp)://[^/]|mailto:.", re.IGNORECASE)

Paragraph = list[Block]


def absence(post: Post, blocks: Sequence[Block]) -> str:
    if "deleted" in post.flags:
        return "Deleted."
    return "" if blocks or post.attachments else "No text."


def stretches(blocks: Iterable[Block]) -> Iterator[tuple[bool, list[Paragraph]]]:
    """Group the paragraphs by whether they are the author's own words."""
    for own, group in groupby(paragraphs(blocks), lambda paragraph: is_own(paragraph[0])):
        yield own, list(group)


def is_leftover(stretch: Sequence[Paragraph]) -> bool:
    """Say whether it is only what trails a post: a signature, or the message that it answers."""
    blocks = [block for paragraph in stretch for block in paragraph]
    return not any(b.answered or b.outside or b.kind is Kind.PREVIEW for b in blocks)


def unfolded(block: Block) -> list[Paragraph]:
    """Return the paragraphs of folded text, in which links and formulas are still as typed."""
    return [running_text(text) for text in block.text.split("\n\n") if text.strip()]


def slotted(paragraph: Paragraph) -> tuple[str, list[Block]]:
    """Return the words with a slot for each other block, and those blocks."""
    texts = (block.text if _is_words(block) else SLOT for block in paragraph)
    return "".join(texts), [block for block in paragraph if not _is_words(block)]


def filled(text: str, parts: Iterable[str]) -> str:
    waiting = iter(parts)
    return re.sub(SLOT, lambda slot: next(waiting), text)


def table_in(paragraph: Paragraph, text: str) -> Table | None:
    if any(block.kind is Kind.TABLE for block in paragraph):
        return read_table(text, any(block.headed for block in paragraph))
    return None


def unwrapped(text: str) -> list[str]:
    """Join the lines that a mail program broke, so that a sentence is read without a stop."""
    lines: list[list[str]] = []
    above = 0
    for line in filter(str.strip, text.split("\n")):
        if not (above in _WRAPPED_LINE and not LIST_MARKER.match(line) and "  " not in line[2:]):
            lines.append([])
        lines[-1].append(line.strip())
        above = len(line)
    return [" ".join(line) for line in lines]


def openable(address: str, base: str | None) -> str:
    """Return the whole address, or "" if it is not one for a browser or a mail program."""
    address = one_line(address)
    try:
        if address.lower().startswith("www."):
            address = f"https://{address}"
        elif address and not _OPENABLE.match(address):
            address = urljoin(base or "https:", address)
        return address if _OPENABLE.match(address) and urlsplit(address).scheme else ""
    except ValueError:
        return ""


def _is_words(block: Block) -> bool:
    return block.kind in (Kind.PROSE, Kind.TABLE)
