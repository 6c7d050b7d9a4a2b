"""HTML as blocks."""

from __future__ import annotations

import re
from html import unescape

from icare.text.attributions import attribution_start, introductions
from icare.text.blocks import Block, Kind, is_own, joined, paragraphs, with_addresses
from icare.text.flow import Flow, Gap, Zone
from icare.text.signatures import is_addition

_OTHER_THAN_BREAKS = re.compile(r"<(?!/?p>|br ?/?>)")
_BREAK = re.compile(r"(</?p>|<br ?/?>)")
_DASHES = re.compile(r"-- ?\n")
_LONGEST_SIGNATURE = 600


def html_blocks(body: str) -> list[Block]:
    return _with_mail_habits(marked_up_blocks(body))


def marked_up_blocks(html: str) -> list[Block]:
    """Return the blocks that the markup itself makes."""
    flow = Flow()
    if _OTHER_THAN_BREAKS.search(html):
        from icare.text.elements import read_elements

        read_elements(html, flow)
        return flow.blocks()
    for piece in _BREAK.split(html):
        if piece.startswith("<b"):
            flow.line_break()
        elif piece.startswith("<"):
            flow.gap(Gap.PARAGRAPH)
        else:
            flow.write(unescape(piece), Zone())
    return flow.blocks()


def _with_mail_habits(blocks: list[Block]) -> list[Block]:
    """Retype the attributions, earlier messages and footers that no element marks."""
    result: list[Block] = []
    found = list(paragraphs(blocks))
    history = 0
    has_own = False
    for index, paragraph in enumerate(found):
        first = paragraph[0]
        if first.kind not in (Kind.PROSE, Kind.LINK) or any(
            block.kind is Kind.SPOILER for block in paragraph
        ):
            result += (
                [block._replace(depth=block.depth + history) for block in paragraph]
                if history
                else paragraph
            )
            continue
        text = joined(paragraph)
        before_quote = index + 1 < len(found) and found[index + 1][0].kind is Kind.QUOTE
        if before_quote and attribution_start(text, len(text)) == 0:
            result.append(Block(Kind.ATTRIBUTION, text))
        elif has_own and (span := next(introductions(f"\n{text}\n"), None)) and span[0] == 1:
            history += not before_quote
            result.append(Block(Kind.ATTRIBUTION, text[: span[1] - 1]))
            if rest := text[span[1] :].strip():
                result.append(Block(Kind.QUOTE, rest, depth=history or 1))
        elif history:
            result.append(Block(Kind.QUOTE, with_addresses(paragraph), depth=history))
        elif is_addition(text) or (_DASHES.match(text) and len(text) < _LONGEST_SIGNATURE):
            result.append(Block(Kind.SIGNATURE, with_addresses(paragraph)))
        else:
            result += paragraph
            has_own = has_own or is_own(first)
    return result
