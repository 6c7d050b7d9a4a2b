"""Announces in a word or two the text that is not the author's, and keeps it to hand."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from icare.text.blocks import Block, Item, Kind, Passage
from icare.text.footers import is_footer
from icare.text.inline import running_text
from icare.text.items import attachment_item, link_item, quoted_sentences
from icare.text.sentences import pieces
from icare.text.stock_words import GREETINGS
from icare.text.wording import (
    first_words,
    lines_of,
    site,
    with_emoji_named,
)
from scrapers.words import counted

_HINT_WORDS = 6
_LONGEST_HINTED = 500
_LONGEST_READ_OUT = 900
_TITLE_WORDS = 12
_GREETING = re.compile(rf"(?:{GREETINGS}|thanks)\b[^.!?,:\n]{{0,30}}+[.!,:\s]*+", re.IGNORECASE)
_SCRUBBED = re.compile(
    r"non-text attachment was scrubbed\.\.\.\nName: (?!signature\.asc|smime\.p7s|not av)(.+)"
    r"(?:(?:\n(?:Type|Size|Desc): .*){0,3}+\nU(?:RL|rl) ?: <?([^\s<>]++))?"
)


def folded_passages(blocks: Sequence[Block]) -> Iterator[Passage]:
    """Make one stop of quotations, attributions and signatures that stand together."""
    for previews, group in groupby(blocks, lambda block: block.kind is Kind.PREVIEW):
        if previews:
            yield from map(_preview, group)
        else:
            yield _set_aside(list(group))


def _set_aside(blocks: list[Block]) -> Passage:
    folded = lines_of(
        "".join([block.text if block.inline else f"\n{block.text}" for block in blocks])
    )
    quotes = [block for block in blocks if block.kind is Kind.QUOTE]
    signatures = [
        block.text for block in blocks if block.kind is Kind.SIGNATURE and not block.depth
    ]
    files = [file for text in signatures for file in _SCRUBBED.findall(text)]
    outside = [quote for quote in quotes if quote.outside]
    said: list[str] = []
    if outside:
        short = sum(len(quote.text) for quote in outside) <= _LONGEST_READ_OUT
        said = _read_out(outside) if short else [_hint(outside[0].text[:_LONGEST_HINTED])]
    elif quotes and quotes[-1].answered:
        said = [_hint(quotes[-1].text)]
    elif not all(map(is_footer, signatures)):
        said = ["Signature and quote." if quotes else "Signature."]
    elif quotes or not signatures:
        said = ["Quote."]
    items = list(_quotation_items(quotes, said[0])) if quotes else []
    if files:
        items += [attachment_item(name, address, len(said)) for name, address in files]
        said += pieces(f"Attachment: {', '.join(name for name, _ in files)}.")
    return Passage(tuple(said) or ("Footer.",), folded, tuple(items))


def _quotation_items(quotes: list[Block], opening: str) -> Iterator[Item]:
    """Of the history under a mail, the item is the last message; the passage folds the rest.

    The links of a quotation count only if no post of the thread has them.
    """
    nearest = min(quote.depth for quote in quotes)
    quotes = [q for q in quotes if q.depth == nearest or q.answered or q.outside]
    text = "\n\n".join([quote.text for quote in quotes])
    if not opening.startswith("Quote:"):
        opening = f"Quote, {counted(len(text.split()), 'word')}."
    elif any(quote.outside for quote in quotes):
        opening = first_words(opening, _TITLE_WORDS)
    yield Item("quotation", 0, opening, text)
    parts = (part for quote in quotes if quote.outside for part in running_text(quote.text))
    for address in dict.fromkeys(part.target for part in parts if part.kind is Kind.LINK):
        yield link_item("", address)


def _read_out(quotes: list[Block]) -> list[str]:
    """She has heard these words nowhere else, and the post may make no sense without them."""
    said = [sentence for quote in quotes for sentence in quoted_sentences(quote.text)]
    return [f"Quote: {said[0]}", *said[1:], "End quote."] if said else ["Quote."]


def _hint(quoted: str) -> str:
    """Give a few words that say which point the reply takes up: a question's, if there is one."""
    whole = len(quoted) <= _LONGEST_HINTED
    greeting = _GREETING.match(quoted)
    said = quoted_sentences(quoted[greeting.end() if greeting else 0 :][-_LONGEST_HINTED:])[
        not whole :
    ]
    telling = [sentence for sentence in said if sentence.count(" ") >= 2] or said
    asked = [sentence for sentence in telling if sentence.endswith("?")]
    chosen = asked[-1:] or (telling[:1] if whole else [])
    return f"Quote: {first_words(chosen[0], _HINT_WORDS)}" if chosen else "Quote."


def _preview(preview: Block) -> Passage:
    """The block's first line is the page's title, and is empty if it has none."""
    title = preview.text.partition("\n")[0]
    said = f"Link to {host}" if (host := site(preview.target)) else "Link"
    named = " " in title.strip() and not site(title)
    said += f": {first_words(with_emoji_named(title), _TITLE_WORDS)}" if named else "."
    folded = tuple(dict.fromkeys(lines_of(f"{preview.target}\n{preview.text}")))
    links = (link_item(title * named, preview.target),) if preview.target else ()
    return Passage((said,), folded, links)
