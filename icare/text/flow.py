"""Gathers the text of marked-up posts into blocks, as a browser gathers it into lines."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from icare.text.blocks import NOT_OWN, Block, Kind
from icare.text.controls import without_controls
from icare.text.inline import running_text

RUNNING = frozenset({Kind.PROSE, Kind.TABLE})
FOLDED = NOT_OWN | {Kind.SPOILER}


class Gap(IntEnum):
    """What parts two pieces of text. Where gaps meet, the widest stays."""

    NONE = 0
    SPACE = 1
    CELL = 2
    LINE = 3
    PARAGRAPH = 4


_GAP_TEXT = ("", " ", "\t", "\n", "\n\n")


class Zone(NamedTuple):
    """What the text inside an element is."""

    kind: Kind = Kind.PROSE
    depth: int = 0
    target: str = ""
    verbatim: bool = False
    headed: bool = False
    """It is in a table whose first row is of headers."""
    formula: bool = False
    """It is in a formula, which may itself be in folded text."""


def inside(zone: Zone, kind: Kind) -> Zone:
    """Return the zone of a `kind` of element within another. Folded text stays folded."""
    if zone.kind in (Kind.SPOILER, Kind.PREVIEW):
        return zone
    if kind is Kind.QUOTE:
        return Zone(kind, zone.depth + 1)
    if kind in (Kind.SPOILER, Kind.ATTRIBUTION):
        return Zone(kind, zone.depth)
    if zone.kind in FOLDED or (zone.kind is Kind.LINK and kind is Kind.CODE):
        return zone
    return Zone(kind, verbatim=zone.verbatim)


@dataclass(slots=True)
class _Piece:
    zone: Zone
    inline: bool
    texts: list[str]
    addresses: list[str] = field(default_factory=list)
    spaced: dict[int, str] | None = None
    """By their place in `texts`, those that were written with more spaces."""


def _with_spaces(texts: list[str], spaced: dict[int, str]) -> str:
    return without_controls("".join([spaced.get(at, text) for at, text in enumerate(texts)]))


class Flow:
    def __init__(self) -> None:
        self._pieces: list[_Piece] = []
        self._gap = Gap.PARAGRAPH
        self._marker = ""
        self._indent = ""
        self.written = 0
        """A count that goes up with each piece of text."""

    def gap(self, gap: Gap) -> None:
        self._gap = max(self._gap, gap)
        if gap >= Gap.LINE:
            self._indent = ""

    def line_break(self) -> None:
        """Two in a row leave a blank line, and so end the paragraph."""
        self.gap(Gap.PARAGRAPH if self._gap >= Gap.LINE else Gap.LINE)

    def start_item(self, marker: str) -> None:
        """Begin a line with a list's marker, once the item turns out to have text."""
        self.gap(Gap.LINE)
        self._marker = marker

    def end_item(self) -> None:
        self._marker = ""
        self.gap(Gap.LINE)

    def write(self, text: str, zone: Zone) -> None:
        if zone.verbatim:
            self.put(text, zone)
            return
        if text[:1].isspace():
            self.gap(Gap.SPACE)
            # Editors indent pasted code with no-break spaces.
            if self._gap >= Gap.LINE and "\xa0" in (
                margin := text[: len(text) - len(text.lstrip())]
            ):
                self._indent += margin.rpartition("\n")[2]
        if words := " ".join(text.split()):
            indent, self._indent = self._indent, ""
            self.put(words, zone)
            if indent or (zone.kind is Kind.CODE and words != text.strip()):
                self._keep_spaces(indent + text.strip().replace("\n", " "))
            if text[-1].isspace():
                self._gap = Gap.SPACE

    def put(self, text: str, zone: Zone) -> None:
        """Add text as it is, even none: an image with no description is still there."""
        if marker := self._marker:
            self._marker = ""
            if zone.verbatim or zone.kind in FOLDED:
                text = marker * (not zone.verbatim) + text
                self._gap = max(self._gap, Gap.PARAGRAPH if zone.verbatim else Gap.LINE)
            else:
                self.put(marker, Zone())
        gap, self._gap = self._gap, Gap.NONE
        self.written += 1
        last = self._pieces[-1] if self._pieces else None
        same = last is not None and last.zone[:3] == zone[:3] and zone.kind is not Kind.IMAGE
        if last is None or (gap is Gap.PARAGRAPH and not (same and zone.kind in FOLDED)):
            self._pieces.append(_Piece(zone, False, [text]))
        elif same:
            last.texts += (_GAP_TEXT[gap], text)
        elif (last.zone.kind in NOT_OWN or zone.kind in NOT_OWN) and Kind.SPOILER not in (
            last.zone.kind,
            zone.kind,
        ):
            self._pieces.append(_Piece(zone, False, [text]))
        else:
            self._carry_on(last, _GAP_TEXT[gap], text, zone)

    def keep_address(self, address: str, zone: Zone) -> None:
        """Folded text is one block, so the addresses of its links are listed under it."""
        if not self._pieces or self._pieces[-1].zone[:3] != zone[:3]:
            self.put("", zone)
        self._pieces[-1].addresses.append(address)

    def blocks(self) -> list[Block]:
        blocks: list[Block] = []
        for piece in self._pieces:
            kind, depth, target, verbatim, headed, _ = piece.zone
            # A character reference can spell a control code.
            text = without_controls("".join(piece.texts))
            source = _with_spaces(piece.texts, piece.spaced) if piece.spaced else ""
            if verbatim:
                source = text.strip("\n")
                text = source.rstrip()
            if piece.addresses:
                shown = set(text.split())
                listed = [address for address in piece.addresses if address not in shown]
                text = "\n".join([text, *dict.fromkeys(listed)]).strip()
            if kind in RUNNING:
                found = running_text(text, piece.inline, kind) if text else []
                if source and len(found) == 1:
                    found = [found[0]._replace(source=source)]
                blocks += [block._replace(headed=True) for block in found] if headed else found
            elif text or target or kind is Kind.IMAGE:
                source = source if kind is Kind.CODE and source != text else ""
                blocks.append(Block(kind, text, piece.inline, depth, target=target, source=source))
        return blocks

    def _keep_spaces(self, text: str) -> None:
        piece = self._pieces[-1]
        piece.spaced = piece.spaced or {}
        piece.spaced[len(piece.texts) - 1] = text.replace("\xa0", " ")

    def _carry_on(self, last: _Piece, gap: str, text: str, zone: Zone) -> None:
        """Keep the gap out of labels, code and formulas."""
        if last.zone.kind in RUNNING or last.zone.kind is Kind.QUOTE:
            last.texts.append(gap)
        elif zone.kind in RUNNING or zone.kind is Kind.QUOTE:
            text = gap + text
        elif gap:
            self._pieces.append(_Piece(Zone(), True, [gap]))
        self._pieces.append(_Piece(zone, True, [text]))
