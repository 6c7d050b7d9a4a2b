"""A post's body as HTML.

It is written afresh from the post's blocks, so a poster's headings, ids and styles never reach the
page. nh3 then has the last word on what may stand there.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import groupby

import nh3

from icare.export import shapes
from icare.export.formulas import formula_html
from icare.export.shapes import LIST_MARKER, Paragraph
from icare.text.blocks import Block, Kind
from icare.text.controls import one_line
from icare.text.reading import is_listing
from icare.text.tables import Table
from icare.text.wording import link_label, site
from scrapers.model import Post

_DEEPEST_QUOTATION = 4
_TAGS = """a blockquote br caption code details li ol p pre span summary table tbody td th thead tr
    ul math semantics annotation mrow mi mn mo mtext mspace mfrac msqrt mroot msub msup msubsup
    munder mover munderover menclose mtable mtr mtd"""
_ATTRIBUTES = {
    "a": "href", "p": "dir", "li": "dir value", "th": "scope", "span": "lang", "summary": "lang",
    "math": "display alttext", "annotation": "encoding", "mo": "stretchy",
    "mfrac": "linethickness", "menclose": "notation", "mspace": "width linebreak",
}  # fmt: skip
_SANITISER = nh3.Cleaner(
    tags=set(_TAGS.split()),
    attributes={tag: set(names.split()) for tag, names in _ATTRIBUTES.items()},
    url_schemes={"http", "https", "ftp", "mailto"},
    url_relative="deny",
)


def body_html(post: Post, blocks: Sequence[Block], own_language: str) -> str:
    """``own_language`` is the attribute that marks iCare's words among the posters'."""
    return _SANITISER.clean("".join(_Body(post, own_language).parts(blocks)))


class _Body:
    def __init__(self, post: Post, own_language: str) -> None:
        self._post, self._own_language = post, own_language

    def parts(self, blocks: Sequence[Block]) -> Iterator[str]:
        if notice := shapes.absence(self._post, blocks):
            yield f"<p>{self._ours(notice)}</p>"
        for is_own, stretch in shapes.stretches(blocks):
            if is_own:
                yield from map(self._paragraph, stretch)
            elif shapes.is_leftover(stretch):
                is_signature = all(each[0].kind is Kind.SIGNATURE for each in stretch)
                label = "Signature" if is_signature else "Quoted text"
                yield self._folded(label, self._set_aside(stretch))
            else:
                yield from self._set_aside(stretch)
        for file in self._post.attachments:
            link = self._link(escape(one_line(file.name) or "unnamed"), file.address or "")
            yield f"<p>{self._ours('Attachment:')} {link}</p>"

    def _set_aside(self, stretch: list[Paragraph]) -> Iterator[str]:
        blocks = [block for paragraph in stretch for block in paragraph]
        # A depth counts replies, so a quotation of a grandparent is still one quotation.
        least, level = min((block.depth for block in blocks if block.depth), default=1), 0
        for block in blocks:
            depth = min(block.depth and block.depth - least + 1, _DEEPEST_QUOTATION)
            yield "<blockquote>" * (depth - level) + "</blockquote>" * (level - depth)
            level = depth
            if block.kind is Kind.PREVIEW:
                title, _, rest = block.text.partition("\n")
                yield f"<p>{self._link(escape(title), block.target)}</p>"
                if rest.strip():
                    yield self._folded("Preview", self._unfolded(block._replace(text=rest)))
            elif block.kind is Kind.SPOILER:
                yield self._folded("Spoiler", self._unfolded(block))
            else:
                yield from self._unfolded(block)
        yield "</blockquote>" * level

    def _unfolded(self, block: Block) -> Iterator[str]:
        return map(self._paragraph, shapes.unfolded(block))

    def _folded(self, label: str, parts: Iterable[str]) -> str:
        return f"<details><summary{self._own_language}>{label}</summary>{''.join(parts)}</details>"

    def _paragraph(self, paragraph: Paragraph) -> str:
        first = paragraph[0]
        if is_listing(paragraph):
            return f"<pre><code>{escape(first.source or first.text)}</code></pre>"
        if len(paragraph) == 1 and first.kind is Kind.MATHS:
            return f"<p>{formula_html(first.text, is_alone=True)}</p>"
        text, blocks = shapes.slotted(paragraph)
        table = shapes.table_in(paragraph, text)
        frame = _table(table) if table else "".join(_lines(text))
        if len(paragraph) == 1 and first.kind is Kind.SPOILER:
            frame = ""
        spoilers = (
            self._folded("Spoiler", self._unfolded(block))
            for block in blocks
            if block.kind is Kind.SPOILER
        )
        return shapes.filled(frame, map(self._inline, blocks)) + "".join(spoilers)

    def _inline(self, block: Block) -> str:
        match block.kind:
            case Kind.LINK:
                label = link_label(block) or block.text.strip("<> ")
                return self._link(escape(label), block.target)
            case Kind.IMAGE:
                said = self._ours("Image:" if block.text else "Image, no description")
                return f"[{self._link(f'{said} {escape(block.text)}'.strip(), block.target)}]"
            case Kind.MATHS:
                return formula_html(block.text, is_alone=False)
            case Kind.CODE:
                return f"<code>{escape(block.source or block.text)}</code>"
            case Kind.SPOILER:
                return self._ours("(spoiler, below)")
            case _:
                return escape(block.text)

    def _link(self, label: str, address: str) -> str:
        if not (address := shapes.openable(address, self._post.address)):
            return label
        label = label if label.strip() else self._ours(f"Link to {escape(site(address) or 'mail')}")
        return f'<a href="{escape(address)}">{label}</a>'

    def _ours(self, words: str) -> str:
        return f"<span{self._own_language}>{words}</span>" if self._own_language else words


def _lines(text: str) -> Iterator[str]:
    def list_tag(line: str) -> str:
        marker = LIST_MARKER.match(line)
        return "" if marker is None else "ol" if marker["number"] else "ul"

    for tag, lines in groupby(shapes.unwrapped(text), list_tag):
        if tag:
            yield f"<{tag}>{''.join(map(_item, lines))}</{tag}>"
        else:
            yield f'<p dir="auto">{"<br>".join(map(escape, lines))}</p>'


def _item(line: str) -> str:
    _, number, rest = LIST_MARKER.split(line, maxsplit=1)
    value = f' value="{number}"' if number else ""
    return f'<li dir="auto"{value}>{escape(rest)}</li>'


def _table(table: Table) -> str:
    def row(cells: Sequence[str]) -> str:
        named = cells[:1] if table.headers and cells[1:] and cells[0] else []
        header = "".join(f'<th scope="row">{escape(cell)}</th>' for cell in named)
        return f"<tr>{header}{''.join(f'<td>{escape(c)}</td>' for c in cells[len(named) :])}</tr>"

    caption = f"<caption>{escape(table.caption)}</caption>" if table.caption else ""
    headers = "".join(
        f'<th scope="col">{escape(name)}</th>' if name else "<td></td>" for name in table.headers
    )
    head = f"<thead><tr>{headers}</tr></thead>" if headers else ""
    return f"<table>{caption}{head}<tbody>{''.join(map(row, table.rows))}</tbody></table>"
