"""Says a formula symbol by symbol, as it is laid out and with no reading of what it means."""

from __future__ import annotations

from collections.abc import Iterator

from icare.text.maths import names
from icare.text.maths.fences import only_sign
from icare.text.maths.tree import Row

_SYMBOLS_A_LINE = 14
_AS_DRAWN = {"/": "slash", "→": "right arrow", "∘": "ring", "⊤": "top", "∼": "tilde", "ln": "l n"}
_SCRIPTS = ("subscript", "superscript")
_NEW_LINE = "new line"


def symbol_lines(row: Row) -> tuple[str, ...]:
    """Each side of an equation and each row of a matrix starts a line."""
    starts = {_NEW_LINE, *names.RELATIONS.values()}
    lines: list[list[str]] = [[]]
    open_scripts = 0
    for symbol in _symbols(row):
        open_scripts += symbol in _SCRIPTS
        is_start = symbol in starts or symbol.startswith("row ")
        # A script stays with its base, unless it is too long for one breath.
        longest = 2 * _SYMBOLS_A_LINE if open_scripts else 5 if is_start else _SYMBOLS_A_LINE
        if len(lines[-1]) >= longest:
            lines.append([])
        lines[-1].append(symbol)
        open_scripts -= symbol.startswith("end ") and symbol[4:] in _SCRIPTS
    return tuple(", ".join(line) for line in lines if line)


def _symbols(row: Row) -> Iterator[str]:
    for node in row:
        match node.shape:
            case "sign":
                yield _AS_DRAWN.get(node.text) or names.sign_name(node.text, with_style=True)
            case "text":
                yield node.text
            case "break":
                yield _NEW_LINE
            case "fraction" | "stack":
                top, bottom = node.parts
                between = "over" if node.shape == "fraction" else "above"
                yield from (node.shape, *_symbols(top), between, *_symbols(bottom))
                yield f"end {node.shape}"
            case "root":
                yield from _enclosed("index", node.parts[1])
                yield from _enclosed("root", node.parts[0])
            case "scripts":
                base, lower, upper = node.parts
                yield from _enclosed("group", base) if len(base) > 1 else _symbols(base)
                yield from _enclosed("subscript", lower)
                yield from _enclosed("superscript", upper)
            case "stacked":
                base, lower, upper = node.parts
                yield from _enclosed("group", base) if len(base) > 1 else _symbols(base)
                for place, label in ("below", lower), ("above", upper):
                    accent = names.ACCENTS.get(only_sign(label), "").replace("vector", "arrow")
                    yield from [f"{accent} {place}"] if accent else _enclosed(place, label)
            case "struck":
                yield from _enclosed("crossed out", node.parts[0])
            case _:
                for number, line in enumerate(node.parts[0], 1):
                    yield f"row {number}"
                    for column, cell in enumerate(line.parts, 1):
                        yield from (f"column {column}", *_symbols(cell))
                yield "end rows"


def _enclosed(name: str, row: Row) -> Iterator[str]:
    if row:
        yield from (name, *_symbols(row), f"end {name}")
