"""Announces in a word or two the text that is not the author's, and keeps it to hand."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from icare.text.blocks import Block, Kind, Passage, joined
from icare.text.footers import is_footer
from icare.text.inline import running_text
from icare.text.sentences import pieces, sentences
from icare.text.wording import link_label, site, with_emoji_named, without_noise

_HINT_WORDS = 6
_LONGEST_HINTED = 500
_LONGEST_READ_OUT = 900
_TITLE_WORDS = 12
_LONGEST_WORD = 30
_GREETING = re.compile(r"(?:hi|hello|hey|dear|thanks)\b[^.!?,:\n]{0,30}+[.!,:\s]*+", re.IGNORECASE)
_SCRUBBED = re.compile(
    r"non-text attachment was scrubbed\.\.\.\nName: (?!signature\.asc|smime\.p7s|not av)(.+)"
)


def folded_passages(blocks: Sequence[Block]) -> Iterator[Passage]:
    """Make one stop of quotations, attributions and signatures that stand together."""
    for previews, group in groupby(blocks, lambda block: block.kind is Kind.PREVIEW):
        if previews:
            yield from map(_preview, group)
        else:
            yield _set_aside(list(group))


def lines_of(text: str) -> tuple[str, ...]:
    """Return the lines that are not blank, exactly as they are indented."""
    return tuple(filter(None, map(str.rstrip, text.split("\n"))))


def _set_aside(blocks: list[Block]) -> Passage:
    folded = lines_of(
        "".join([block.text if block.inline else f"\n{block.text}" for block in blocks])
    )
    quotes = [block for block in blocks if block.kind is Kind.QUOTE]
    signatures = [
        block.text for block in blocks if block.kind is Kind.SIGNATURE and not block.depth
    ]
    files = [name for text in signatures for name in _SCRUBBED.findall(text)]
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
    if files:
        said += pieces(f"Attachment: {', '.join(files)}.")
    return Passage(tuple(said) or ("Footer.",), folded)


def _read_out(quotes: list[Block]) -> list[str]:
    """She has heard these words nowhere else, and the post may make no sense without them."""
    said = [sentence for quote in quotes for sentence in _sentences(quote.text)]
    return [f"Quote: {said[0]}", *said[1:], "End quote."] if said else ["Quote."]


def _hint(quoted: str) -> str:
    """Give a few words that say which point the reply takes up: a question's, if there is one."""
    whole = len(quoted) <= _LONGEST_HINTED
    greeting = _GREETING.match(quoted)
    said = _sentences(quoted[greeting.end() if greeting else 0 :][-_LONGEST_HINTED:])[not whole :]
    telling = [sentence for sentence in said if sentence.count(" ") >= 2] or said
    asked = [sentence for sentence in telling if sentence.endswith("?")]
    chosen = asked[-1:] or (telling[:1] if whole else [])
    return f"Quote: {_first_words(chosen[0], _HINT_WORDS)}" if chosen else "Quote."


def _sentences(text: str) -> list[str]:
    if not text:
        return []
    parts = [
        part._replace(text=f"link to {site(part.target)}")
        if part.kind is Kind.LINK and not link_label(part)
        else part
        for part in running_text(text)
    ]
    return list(sentences(with_emoji_named(without_noise(joined(parts)))))


def _first_words(text: str, count: int) -> str:
    words = [word[:_LONGEST_WORD] for word in text[:400].split()]
    # One word more costs less than leaving her to wonder.
    if len(words) > count + 1:
        return " ".join(words[:count]).rstrip(",;:") + "…"
    return " ".join(words) + "." * words[-1][-1].isalnum()


def _preview(preview: Block) -> Passage:
    """The block's first line is the page's title, and is empty if it has none."""
    title = preview.text.partition("\n")[0]
    said = f"Link to {host}" if (host := site(preview.target)) else "Link"
    named = " " in title.strip() and not site(title)
    said += f": {_first_words(with_emoji_named(title), _TITLE_WORDS)}" if named else "."
    return Passage((said,), tuple(dict.fromkeys(lines_of(f"{preview.target}\n{preview.text}"))))
