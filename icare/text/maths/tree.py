"""Parses TeX with latex2mathml into a small tree of what a formula shows."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator
from html import unescape
from typing import TYPE_CHECKING, Literal, NamedTuple

from icare.text.controls import one_line
from icare.text.maths.names import FUNCTIONS, LIMITS
from icare.text.symbols import with_symbols_named

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

LONGEST = 4000
_DEEPEST = 40
# A few macros that use each other expand without bound.
_DEFINITION = re.compile(
    r"\\(?:[gex]?def|let|DeclareMathOperator|(?:re)?new(?:command|environment))(?![a-zA-Z])"
)
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
_LINES = re.compile(r"(\\(?:begin|end))\s*+\{(?:align(?:ed)?|split|eqnarray)\*?\}")
_CASES = re.compile(r"(\\(?:begin|end))\s*+\{[dr]cases\}")
_TYPED = re.compile(
    r"\\(?:label|vspace)\{[^{}]*+\}|\\(?:nonumber|notag)\b"
    r"|\\(?:mathrm|mathit|mathsf|mathtt)\s*+\{(?P<upright>[a-zA-Z ]{2,}+)\}"
    r"|(?P<kept>\\(?:text|operatorname|begin|end|[mhf]box|color|hspace|tag)[a-z*]*+\s*+\{[^{}]*+\}"
    r"|\\[a-zA-Z]++|\\.)|(?P<letters>[a-zA-Z]{2,}+)|(?P<sign>%|<=|>=|:=|\{,\})",
    re.DOTALL,
)
_SIGNS = {"%": r"\%", "<=": "≤", ">=": "≥", ":=": "≔", "{,}": ","}
_WORD = re.compile(r"(?!abc|(?:d[a-z])+$)(?=.*[aeiou])[A-Za-z][a-z]{3,}")
_THOUSANDS = re.compile(r"(?<![\d,.(\[{^_])\d{1,3}+(?:,\d{3})++(?![\d,])(?:\.\d++)?")
_FONTS = {"bold": "BOLD", "script": "SCRIPT", "double-struck": "DOUBLE-STRUCK"}
_SCRIPTS = {
    "msub": (1, 0), "msup": (0, 1), "msubsup": (1, 2),
    "munder": (1, 0), "mover": (0, 1), "munderover": (1, 2),
}  # fmt: skip

Shape = Literal[
    "sign", "text", "break", "fraction", "stack", "root", "scripts", "stacked", "struck", "table",
    "row", "fenced",
]  # fmt: skip


class Node(NamedTuple):
    shape: Shape
    text: str = ""
    parts: tuple[tuple[Node, ...], ...] = ()
    """Top and bottom; radicand and index; base, lower and upper; a table's rows; a row's cells."""


Row = tuple[Node, ...]


def parse(tex: str) -> Row:
    """Return nothing for TeX that is broken, or too long or deep to follow by ear."""
    if len(tex) > LONGEST or _DEFINITION.search(tex) or not _is_balanced(tex):
        return ()
    from latex2mathml.converter import convert_to_element

    tex = _CASES.sub(r"\1{cases}", _LINES.sub(r"\1{aligned}", tex))
    tex = _THOUSANDS.sub(r"\\text{\g<0>}", _TYPED.sub(_as_meant, tex))
    try:
        return _row(convert_to_element(tex), 0)
    except Exception:  # Its errors share no base class, and bad TeX also raises built-in ones.
        return ()


def _is_balanced(tex: str) -> bool:
    """The parser silently drops what follows some stray braces."""
    depth = 0
    for brace in _BRACE.findall(tex):
        depth += (brace == "{") - (brace == "}")
        if not 0 <= depth <= _DEEPEST:
            return False
    return not depth


def _as_meant(typed: re.Match[str]) -> str:
    """People type "sin", "rate" and "50%" without the marks that TeX wants."""
    letters = typed["letters"] or typed["upright"] or ""
    if letters in FUNCTIONS or letters in LIMITS:
        return rf"\operatorname{{{letters}}}"
    if typed["upright"] or _WORD.fullmatch(letters):
        return rf"\text{{{letters}}}"
    return letters or typed["kept"] or _SIGNS.get(typed[0], " ")


def _row(elements: Iterable[Element], depth: int) -> Row:
    if depth > _DEEPEST:
        raise ValueError("Too deep to follow.")
    return tuple(node for element in elements for node in _nodes(element, depth + 1))


def _nodes(element: Element, depth: int) -> Iterator[Node]:
    tag = element.tag
    if tag in _SCRIPTS or tag in ("mfrac", "mroot"):
        yield _built_up(element, [_row([child], depth) for child in element])
    elif tag == "msqrt":
        yield Node("root", parts=(_row(element, depth), ()))
    elif tag == "mtable":
        rows = [Node("row", parts=tuple(_row(cell, depth) for cell in row)) for row in element]
        yield Node("table", parts=(tuple(row for row in rows if any(row.parts)),))
    elif "strike" in element.get("notation", ""):
        yield Node("struck", parts=(_row(element, depth),))
    elif element.get("linebreak"):
        yield Node("break")
    elif tag != "mphantom":
        yield from _leaf(element)
        yield from _row(element, depth)


def _built_up(element: Element, parts: list[Row]) -> Node:
    if element.tag in ("mfrac", "mroot"):
        first, second = parts
        is_stack = element.get("linethickness") == "0"
        shape: Shape = "root" if element.tag == "mroot" else "stack" if is_stack else "fraction"
        return Node(shape, parts=(first, second))
    places = _SCRIPTS[element.tag]
    # A binomial or a matrix comes as several elements, all of them the base.
    base = tuple(node for part in parts[: -max(places)] for node in part)
    scripts = [(), *parts[-max(places) :]]
    shape = "scripts" if element.tag.startswith("msu") else "stacked"
    return Node(shape, parts=(base, scripts[places[0]], scripts[places[1]]))


def _leaf(element: Element) -> Iterator[Node]:
    written = element.text or ""
    text = one_line(unescape(written))
    # A bare ampersand only lines up equations.
    if not text or written == "&":
        return
    if text.startswith("\\") and len(text) > 1 and element.tag != "mtext":
        yield Node("text", with_symbols_named(text[1:]))
    elif element.tag == "mtext" and text != "⧸" and not (len(text) == 1 and text.isalpha()):
        yield Node("text", text)
    else:
        yield Node("sign", _styled(text, element.get("mathvariant", "")))


def _styled(text: str, variant: str) -> str:
    """Return the character that is this letter in this font, as the parser does for some."""
    font = _FONTS.get(variant.removesuffix("-italic"))
    if not font or len(text) != 1:
        return text
    name = re.sub("LATIN |GREEK |LETTER ", "", unicodedata.name(text, ""))
    for prefix in ("MATHEMATICAL ", ""):
        try:
            return unicodedata.lookup(f"{prefix}{font} {name}")
        except KeyError:
            continue
    return text
