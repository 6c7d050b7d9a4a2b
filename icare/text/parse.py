"""Turns bodies into typed blocks."""

from __future__ import annotations

import re

from icare.text.blocks import Block, Kind
from icare.text.controls import without_controls
from scrapers.model import BodyFormat, Thread


def parse_thread(thread: Thread) -> dict[str, tuple[Block, ...]]:
    return {post.id: parse_body(post.body, post.format) for post in thread.posts}


def parse_body(body: str, format: BodyFormat) -> tuple[Block, ...]:
    if format == "html":
        from bs4 import BeautifulSoup

        body = BeautifulSoup(body, "lxml").get_text()
    parts = [part for part in re.split(r"\n\s*\n", without_controls(body)) if part.strip()]
    return tuple(
        Block(Kind.QUOTE, part, depth=1, answered=part is not parts[-1])
        if part.startswith((">", "&gt;"))
        else Block(Kind.PROSE, part)
        for part in parts
    )
