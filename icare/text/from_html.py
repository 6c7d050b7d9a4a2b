"""HTML as blocks."""

from __future__ import annotations

import re
from html import unescape

from icare.text.attributions import attribution_start, leading_introduction
from icare.text.blocks import Block, Kind, is_own, joined, paragraphs, with_addresses
from icare.text.earlier import Earlier
from icare.text.flow import Flow, Gap, Zone
from icare.text.footers import is_footer
from icare.text.listings import with_pasted_code

_OTHER_THAN_BREAKS = re.compile(r"<(?!/?p>|br ?/?>)")
_BREAK = re.compile(r"(</?p>|<br ?/?>)")
_DASHES = re.compile(r"-- ?\n")
_LONGEST_SIGNATURE = 600


def html_blocks(body: str, earlier: Earlier) -> list[Block]:
    return with_pasted_code(_with_mail_habits(marked_up_blocks(body), earlier))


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


def _with_mail_habits(blocks: list[Block], earlier: Earlier) -> list[Block]:
    """Retype the attributions, earlier messages and footers that no element marks."""
    result: list[Block] = []
    found = list(paragraphs(blocks))
    history = 0
    has_own = is_earlier = False
    for index, paragraph in enumerate(found):
        first = paragraph[0]
        if not is_own(first):
            result += [block._replace(depth=block.depth + history) for block in paragraph]
            continue
        text = joined(paragraph)
        before_quote = index + 1 < len(found) and found[index + 1][0].kind is Kind.QUOTE
        repeats = earlier.repeats(text) if history == 1 else None
        is_earlier = is_earlier or bool(repeats)
        is_answer = is_earlier and repeats is False
        if any(block.kind is Kind.SPOILER for block in paragraph) or (
            first.kind is Kind.CODE and not history
        ):
            result += paragraph
        elif before_quote and attribution_start(text, len(text)) == 0:
            result.append(Block(Kind.ATTRIBUTION, with_addresses(paragraph)))
        elif has_own and (length := leading_introduction(text)):
            history += not before_quote
            result.append(Block(Kind.ATTRIBUTION, text[:length]))
            if rest := with_addresses(paragraph)[length:].strip():
                result.append(Block(Kind.QUOTE, rest, depth=history or 1))
        elif is_footer(text) or (_DASHES.match(text) and len(text) < _LONGEST_SIGNATURE):
            result.append(Block(Kind.SIGNATURE, with_addresses(paragraph)))
        elif history and not is_answer:
            result.append(Block(Kind.QUOTE, with_addresses(paragraph), depth=history))
        else:
            result += paragraph
            has_own = True
    return result
