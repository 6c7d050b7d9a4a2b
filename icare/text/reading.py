"""A post's blocks as words to say."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from icare.text.blocks import Block, Kind, Passage, is_own, paragraphs
from icare.text.controls import one_line
from icare.text.folding import folded_passages, lines_of
from icare.text.own import is_prose
from icare.text.sentences import pieces, sentences
from icare.text.wording import link_label, site, with_emoji_named, without_emoji, without_noise
from scrapers.model import Post
from scrapers.words import counted

_REMOVED = ("[deleted]", "[removed]")
_GAP_AFTER_ASIDE = re.compile(r"\) ++(?=[.,;:!?](?:\s|\Z))")
_MOST_SENTENCES = 12
_LONGEST_CODE_LINE = 160


def passages(post: Post, blocks: Sequence[Block], code_lines: int) -> tuple[Passage, ...]:
    """Return the stops of a post. Code of more than `code_lines` lines is folded."""
    if post.body.strip() in _REMOVED:
        return (Passage(("Deleted.",), (post.body.strip(),)),)
    found: list[Passage] = []
    for own, group in groupby(paragraphs(blocks), lambda paragraph: is_own(paragraph[0])):
        if own:
            for paragraph in group:
                found += _own_passages(paragraph, code_lines)
        else:
            found += folded_passages([block for paragraph in group for block in paragraph])
    if "deleted" in post.flags:
        found.insert(0, Passage(("Deleted.",)))
    if post.attachments:
        found.append(_attachments(post))
    return tuple(found) or (Passage(("No text.",)),)


def spoken_text(blocks: Sequence[Block]) -> str:
    """Return the author's own text as it is read aloud, with its code as written."""
    texts = (
        paragraph[0].text if _is_listing(paragraph) else " ".join(_said(paragraph))
        for paragraph in paragraphs(filter(is_own, blocks))
    )
    return "\n".join(filter(None, texts))


def prose_sentences(blocks: Sequence[Block]) -> Iterator[str]:
    """Yield the author's own sentences, without listings, images, emoji or folded text."""
    for paragraph in paragraphs(filter(is_own, blocks)):
        if is_prose(paragraph) and not all(map(_is_bare_link, paragraph)):
            text = "".join([_words(block) for block in paragraph if block.kind is not Kind.IMAGE])
            if text not in _REMOVED:
                yield from filter(_has_words, sentences(without_emoji(text)))


def _own_passages(paragraph: list[Block], code_lines: int) -> Iterator[Passage]:
    if _is_listing(paragraph):
        yield _listing(paragraph[0].text, code_lines)
        return
    said = tuple(_said(paragraph, " (link)"))
    folded = tuple(
        line for block in paragraph if block.kind is not Kind.PROSE for line in _held_back(block)
    )
    for start in range(0, len(said), _MOST_SENTENCES):
        yield Passage(said[start : start + _MOST_SENTENCES], () if start else folded)
    if folded and not said:
        yield Passage(("Link.",), folded)


def _is_bare_link(block: Block) -> bool:
    return block.kind is Kind.LINK and not link_label(block)


def _is_listing(paragraph: list[Block]) -> bool:
    return len(paragraph) == 1 and paragraph[0].kind is Kind.CODE


def _listing(code: str, code_lines: int) -> Passage:
    lines = [line for line in code.split("\n") if line.strip()]
    if len(lines) > code_lines or len(code) > code_lines * _LONGEST_CODE_LINE:
        return Passage((f"Code, {counted(len(lines), 'line')}.",), lines_of(code))
    return Passage(tuple(piece for line in lines for piece in pieces(" ".join(line.split()))))


def _said(paragraph: list[Block], after_label: str = "") -> Iterator[str]:
    if any(block.kind is Kind.IMAGE for block in paragraph):
        # That a picture also links somewhere is not worth saying; the address is kept.
        paragraph = [block for block in paragraph if block.text or block.kind is not Kind.LINK]
    if len(paragraph) == 1 and paragraph[0].kind in (Kind.IMAGE, Kind.SPOILER):
        words = _words(paragraph[0]).strip()[1:-1]
        yield from pieces(f"{words[0].upper()}{words[1:].rstrip('.')}.")
        return
    if len(paragraph) == 1 and paragraph[0].kind is Kind.MATHS:
        yield from pieces(one_line(paragraph[0].text))
        return
    text = with_emoji_named("".join([_words(block, after_label) for block in paragraph]))
    text = _GAP_AFTER_ASIDE.sub(")", text)
    if any(block.kind is Kind.TABLE for block in paragraph):
        yield from _table(text)
    else:
        yield from sentences(text)


def _table(text: str) -> Iterator[str]:
    rows = [row for row in text.split("\n") if row.strip()]
    yield f"Table, {counted(len(rows), 'row')}."
    for row in rows:
        cells = ", ".join(" ".join(cell.split()) for cell in row.split("\t"))
        yield from pieces(cells if cells.endswith((".", "?", "!")) else f"{cells}.")


def _words(block: Block, after_label: str = "") -> str:
    match block.kind:
        case Kind.PROSE:
            return without_noise(block.text)
        case Kind.LINK:
            if label := link_label(block):
                return without_noise(label) + after_label * ("link" not in label.lower())
            if block.target.startswith("mailto:"):
                return ""
            host = site(block.target)
            lead = " " * (block.text[:1] in "<")
            return f"{lead}link to {host}" if host else f"{lead}link"
        case Kind.IMAGE:
            return f" (image: {block.text}) " if block.text else " (image, no description) "
        case Kind.SPOILER:
            return " (spoiler) "
        case _:
            return block.text


def _held_back(block: Block) -> tuple[str, ...]:
    if block.kind is Kind.SPOILER:
        return lines_of(block.text)
    if not block.target:
        return ()
    label = link_label(block) if block.kind is Kind.LINK else ""
    shown = block.text.strip("<> ")
    if block.kind is Kind.LINK and not label and shown not in block.target:
        label = shown
    return (f"{one_line(label)}: {block.target}" if label else block.target,)


def _has_words(text: str) -> bool:
    return any(map(str.isalnum, text))


def _attachments(post: Post) -> Passage:
    names = ", ".join(one_line(file.name) or "unnamed" for file in post.attachments)
    count = len(post.attachments)
    lead = "Attachment" if count == 1 else f"{count} attachments"
    addresses = (
        one_line(f"{file.name}: {file.address}") for file in post.attachments if file.address
    )
    return Passage(tuple(pieces(f"{lead}: {names}.")), tuple(addresses))
