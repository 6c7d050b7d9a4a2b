"""Markdown, as forums and Reddit write it, as blocks."""

from __future__ import annotations

import re

from icare.text.blocks import Block
from icare.text.earlier import Earlier
from icare.text.from_html import marked_up_blocks
from icare.text.from_plain import plain_blocks
from icare.text.inline import running_text
from icare.text.listings import with_pasted_code

_INLINE_MARKUP = re.compile(r"[*_`\[<>\\|~&]")
_BLOCK_MARKUP = re.compile(r"\n(?: {0,3}+[-+#=\t]| {4}| {0,3}+\d++[.)]\s)")
_BLANK_LINES = re.compile(r"\n\s*\n")
_ENTITY = re.compile(r"&#?\w++;")
_WORD = re.compile(r"[^\W\d_]{2,}")


def markdown_blocks(body: str) -> list[Block]:
    return with_pasted_code(_blocks(_unescaped(body)))


def _blocks(body: str) -> list[Block]:
    if not (_INLINE_MARKUP.search(body.replace(" & ", "")) or _BLOCK_MARKUP.search("\n" + body)):
        found = filter(None, map(str.strip, _BLANK_LINES.split(body)))
        return [block for paragraph in found for block in running_text(paragraph)]
    from icare.text.dialect import to_html

    html = to_html(body)
    # Markdown drops what is nested too deep and the cells beyond a table's heading.
    if not set(_WORD.findall(_ENTITY.sub(" ", body))) <= set(_WORD.findall(html)):
        return plain_blocks(body, "", Earlier(""))
    return marked_up_blocks(html)


def _unescaped(body: str) -> str:
    """Undo the escaping of &, < and > that Reddit applies to a whole body."""
    if "&" not in body:
        return body
    if "<" not in body and ">" not in body:
        body = body.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
    # Its editor writes an empty paragraph as this zero-width space.
    return body.replace("&#x200B;", "")
