"""A post's blocks as words to say."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from icare.text.blocks import Block, Item, Kind, Passage, is_own, paragraphs
from icare.text.controls import one_line
from icare.text.folding import folded_passages
from icare.text.items import attachment_item, code_item
from icare.text.maths.spoken import spoken_formula
from icare.text.own import is_prose
from icare.text.placing import items_in_table, items_in_text
from icare.text.sentences import pieces, sentences
from icare.text.tables import Table, labelled_rows, lines_aloud, read_table
from icare.text.wording import (
    lines_of,
    link_label,
    site,
    with_emoji_named,
    without_emoji,
    without_noise,
)
from scrapers.model import Post
from scrapers.words import counted

_REMOVED = ("[deleted]", "[removed]")
_GAP_AFTER_ASIDE = re.compile(r"\) ++(?=[.,;:!?](?:\s|\Z))")
_AFTER_LABEL = " (link)"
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
        paragraph[0].text
        if is_listing(paragraph)
        else " ".join(_said(paragraph, _texts(paragraph)))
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


def table_rows(paragraph: Sequence[Block]) -> Sequence[str]:
    """Return a table's rows, each with its headers. Any other paragraph has none."""
    return labelled_rows(_table(paragraph, _texts(paragraph))) if _is_table(paragraph) else ()


def is_listing(paragraph: Sequence[Block]) -> bool:
    return len(paragraph) == 1 and paragraph[0].kind is Kind.CODE


def _own_passages(paragraph: list[Block], code_lines: int) -> Iterator[Passage]:
    if is_listing(paragraph):
        yield _listing(paragraph[0], code_lines)
        return
    if len(paragraph) == 1 and paragraph[0].kind is Kind.PROSE:
        said = tuple(sentences(_tidied([without_noise(paragraph[0].text)])))
        yield from (Passage(said[start : start + _MOST_SENTENCES]) for start in _starts(said))
        return
    texts = _texts(paragraph, _AFTER_LABEL)
    folded = tuple(line for block in paragraph for line in _held_back(block))
    said = tuple(_said(paragraph, texts)) or ("Link.",) * bool(folded)
    items: dict[int, list[Item]] = {}
    for item in (
        items_in_table(paragraph, _table(paragraph, texts))
        if _is_table(paragraph)
        else items_in_text(paragraph, texts, said)
    ):
        stop, sentence = divmod(item.sentence, _MOST_SENTENCES)
        items.setdefault(stop, []).append(item._replace(sentence=sentence))
    for stop, start in enumerate(_starts(said)):
        held = tuple(items.get(stop, ()))
        yield Passage(said[start : start + _MOST_SENTENCES], () if start else folded, held)


def _starts(said: Sequence[str]) -> range:
    return range(0, len(said), _MOST_SENTENCES)


def _is_bare_link(block: Block) -> bool:
    return block.kind is Kind.LINK and not link_label(block)


def _is_table(paragraph: Sequence[Block]) -> bool:
    return any(block.kind is Kind.TABLE for block in paragraph)


def _listing(block: Block, code_lines: int) -> Passage:
    code = block.text
    lines, items = lines_of(code), (code_item(block.source or code),)
    if len(lines) > code_lines or len(code) > code_lines * _LONGEST_CODE_LINE:
        return Passage((f"Code, {counted(len(lines), 'line')}.",), lines, items)
    said = tuple(piece for line in lines for piece in pieces(" ".join(line.split())))
    return Passage(said, (), items)


def _said(paragraph: list[Block], texts: list[str]) -> Iterator[str]:
    if _is_table(paragraph):
        return (piece for line in lines_aloud(_table(paragraph, texts)) for piece in pieces(line))
    alone = [block for block, text in zip(paragraph, texts, strict=True) if text]
    if len(alone) == 1 and alone[0].kind in (Kind.IMAGE, Kind.SPOILER):
        words = "".join(texts).strip()[1:-1]
        return pieces(f"{words[0].upper()}{words[1:].rstrip('.')}.")
    if len(alone) == 1 and alone[0].kind is Kind.MATHS:
        return pieces(one_line("".join(texts)))
    return sentences(_tidied(texts))


def _texts(paragraph: Sequence[Block], after_label: str = "") -> list[str]:
    """That a picture also links somewhere is not worth saying; the address is kept."""
    has_image = any(block.kind is Kind.IMAGE for block in paragraph)
    return [
        ""
        if has_image and block.kind is Kind.LINK and not block.text
        else _words(block, after_label)
        for block in paragraph
    ]


def _tidied(texts: list[str]) -> str:
    return _GAP_AFTER_ASIDE.sub(")", with_emoji_named("".join(texts)))


def _table(paragraph: Sequence[Block], texts: list[str]) -> Table:
    headed = any(block.headed for block in paragraph)
    return read_table(_tidied(texts), headed)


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
        case Kind.MATHS:
            return spoken_formula(block.text).words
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
    items = tuple(attachment_item(file.name, file.address or "") for file in post.attachments)
    return Passage(tuple(pieces(f"{lead}: {names}.")), tuple(addresses), items)
