"""Threads as plain text for speech and braille: words for structure, and no padding or rules."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping

from icare.export import shapes
from icare.export.chapters import Chapter, Entry, ended
from icare.export.shapes import Paragraph
from icare.text.blocks import Block, Kind
from icare.text.controls import one_line
from icare.text.footers import is_footer
from icare.text.maths.spoken import spoken_formula
from icare.text.reading import is_listing
from icare.text.tables import Table, announcement, labelled_rows
from icare.text.wording import link_label, site, with_emoji_named, without_noise
from scrapers.words import counted

_LABELS = {Kind.SIGNATURE: "Signature", Kind.SPOILER: "Spoiler"}


def plain_text(
    title: str, chapters: Iterable[Chapter], levels: int, about: Callable[[], str]
) -> Iterator[str]:
    """The arguments are as for `page.page`."""
    yield f"{ended(title)}\n"
    board = None
    for number, chapter in enumerate(chapters, 1):
        if levels > 1 and chapter.board != board:
            yield f"\nBoard: {ended(board := chapter.board)}\n"
        yield f"\nThread {number}: {ended(chapter.title)} " if levels else ""
        yield f"{chapter.details}\n"
        has_topics = not levels or any(section.number for section in chapter.sections[1:])
        for section in chapter.sections:
            if has_topics or not section.number:
                name = f"Topic {section.number}" if section.number else "Point"
                yield f"\n{name}: {ended(section.title)} {ended(section.details)}\n"
                yield f"Summary: {section.summary}\n" * bool(section.summary)
            for entry in section.entries:
                yield "\n" + "".join(f"{line}\n" for line in _Post(entry, chapter.speakers).lines())
    yield f"\nEnd. {about()}\n"


class _Post:
    """Addresses are numbered and given after the post, where they break no sentence."""

    def __init__(self, entry: Entry, speakers: Mapping[str, str]) -> None:
        self._entry, self._speakers = entry, speakers
        self._links: dict[str, int] = {}

    def lines(self) -> Iterator[str]:
        entry = self._entry
        yield ", ".join(filter(None, [entry.author, *entry.marks, entry.answers, entry.date])) + ":"
        if notice := shapes.absence(entry.post, entry.blocks):
            yield notice
        for is_own, stretch in shapes.stretches(entry.blocks):
            if is_own:
                yield from (line for paragraph in stretch for line in self._paragraph(paragraph))
            else:
                yield from self._set_aside(stretch)
        for file in entry.post.attachments:
            name = one_line(file.name) or "unnamed"
            yield f"Attachment: {self._linked(name, file.address or '')}"
        yield from (f"Link {number}: {address}" for address, number in self._links.items())

    def _set_aside(self, stretch: list[Paragraph]) -> Iterator[str]:
        blocks = [block for paragraph in stretch for block in paragraph]
        sources = (block.target for block in blocks if block.kind is Kind.QUOTE)
        source = self._speakers.get(next(sources, "")) if shapes.is_leftover(stretch) else None
        is_quoting = False
        for block in blocks:
            # A message that only trails the reply stands above in full.
            if source and (block.depth or block.kind is Kind.ATTRIBUTION):
                continue
            lines = self._unfolded(block)
            if is_quoting and not block.depth:
                yield "End quote."
            if block.kind is Kind.PREVIEW:
                lines = [self._linked(" ".join(["Preview:", *lines]), block.target)]
            elif block.kind is Kind.SIGNATURE and is_footer(block.text):
                lines = ["Footer."]
            elif lines and block.depth and not is_quoting:
                lines[0] = f"Quote: {lines[0]}"
            elif lines and block.kind in _LABELS:
                lines[0] = f"{_LABELS[block.kind]}: {lines[0]}"
            is_quoting = bool(block.depth)
            yield from lines
        if is_quoting:
            yield "End quote."
        if source:
            yield f"Quotes {ended(source)}"

    def _unfolded(self, block: Block) -> list[str]:
        lines = (line for each in shapes.unfolded(block) for line in self._paragraph(each))
        return [line for line in lines if line.strip("- ")]

    def _paragraph(self, paragraph: Paragraph) -> list[str]:
        if is_listing(paragraph):
            code = paragraph[0].source or paragraph[0].text
            return [f"Code, {counted(len(code.splitlines()), 'line')}:", code, "End code."]
        text, blocks = shapes.slotted(paragraph)
        table = shapes.table_in(paragraph, text)
        parts = [self._inline(block) for block in blocks]
        if table is None:
            lines = (with_emoji_named(without_noise(line)) for line in shapes.unwrapped(text))
            frame = "\n".join(" ".join(line.split()) for line in lines if line.strip())
            return shapes.filled(frame, parts).splitlines()
        waiting = iter(parts)
        caption, *headers = (shapes.filled(c, waiting) for c in (table.caption, *table.headers))
        rows = [[shapes.filled(cell, waiting) for cell in row] for row in table.rows]
        table = Table(caption, headers, rows)
        return [announcement(table), *labelled_rows(table), "End table."]

    def _inline(self, block: Block) -> str:
        match block.kind:
            case Kind.LINK:
                return self._linked(link_label(block), block.target) or block.text
            case Kind.IMAGE:
                said = f"image: {block.text.rstrip('.')}" if block.text else "image, no description"
                number = self._number(block.target)
                return f"({said}, {number})" if number else f"({said})"
            case Kind.MATHS:
                return spoken_formula(block.text).words
            case Kind.SPOILER:
                return f"(spoiler: {' '.join(self._unfolded(block))})"
            case _:
                return block.source or block.text

    def _linked(self, label: str, address: str) -> str:
        if not (number := self._number(address)):
            return label
        if label:
            return f"{label} ({number})"
        return f"{number} to {host}" if (host := site(address)) else number

    def _number(self, address: str) -> str:
        if not (address := shapes.openable(address, self._entry.post.address)):
            return ""
        return f"link {self._links.setdefault(address, len(self._links) + 1)}"
