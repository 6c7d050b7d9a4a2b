"""Turns bodies into typed blocks."""

from __future__ import annotations

from icare.text.blocks import Block
from icare.text.controls import without_controls
from icare.text.earlier import Earlier
from icare.text.from_html import html_blocks
from icare.text.from_markdown import markdown_blocks
from icare.text.from_plain import plain_blocks
from icare.text.habits import fold_repeated_endings
from icare.text.quotations import Sources, mark_answered
from scrapers.model import BodyFormat, Thread


def parse_thread(thread: Thread) -> dict[str, tuple[Block, ...]]:
    """Return each post's blocks by its id, judged with the help of the other posts."""
    bodies: dict[str | None, str] = {post.id: post.body for post in thread.posts}
    blocks = {
        post.id: _blocks(post.body, post.format, post.author or "", bodies.get(post.parent, ""))
        for post in thread.posts
    }
    fold_repeated_endings(thread.posts, blocks)
    sources = Sources(thread, blocks)
    for position, post in enumerate(thread.posts):
        mark_answered(blocks[post.id], post.author or "")
        sources.trace(position)
    return {id: tuple(found) for id, found in blocks.items()}


def parse_body(body: str, format: BodyFormat) -> tuple[Block, ...]:
    """Return the blocks of a body that stands alone."""
    blocks = _blocks(body, format, "", "")
    mark_answered(blocks, "")
    return tuple(blocks)


def _blocks(body: str, format: BodyFormat, author: str, earlier: str) -> list[Block]:
    body = without_controls(body)
    if format == "html":
        return html_blocks(body, Earlier(earlier))
    if format == "markdown":
        return markdown_blocks(body)
    return plain_blocks(body, author, Earlier(earlier))
