"""Pairs a formula's brackets and bars, which TeX leaves as loose signs."""

from __future__ import annotations

from icare.text.maths.names import BARS, CLOSERS, OPENERS, OPERATORS
from icare.text.maths.tree import Node, Row

_DEEPEST = 8


def with_fences(row: Row) -> Row:
    """Make each pair a "fenced" node whose text is its two signs. Any bracket closes any."""
    levels: list[list[Node]] = [[]]
    for node in row:
        if sign_of(node) in OPENERS and len(levels) <= _DEEPEST:
            levels.append([node])
        elif _base_sign(node) in CLOSERS and len(levels) > 1:
            opener, *inside = levels.pop()
            levels[-1].append(_fenced(opener, _with_bars(inside), node))
        else:
            levels[-1].append(node)
    return _with_bars([node for level in levels for node in level])


def sign_of(node: Node) -> str:
    return node.text if node.shape == "sign" else ""


def only_sign(row: Row) -> str:
    return sign_of(row[0]) if len(row) == 1 else ""


def _with_bars(nodes: list[Node]) -> Row:
    """A bar closes after a value and opens elsewhere. One that is left over stays a sign."""
    levels: list[list[Node]] = [[]]
    for node in nodes:
        bar, level = _base_sign(node), levels[-1]
        if (
            len(levels) > 1
            and bar == level[0].text
            and len(level) > 1
            and sign_of(level[-1]) not in OPERATORS
        ):
            levels.pop()
            levels[-1].append(_fenced(level[0], tuple(level[1:]), node))
        elif sign_of(node) in BARS and bar != "∣" and len(levels) <= _DEEPEST:
            levels.append([node])
        else:
            level.append(node)
    return tuple(node for level in levels for node in level)


def _base_sign(node: Node) -> str:
    return only_sign(node.parts[0]) if node.shape == "scripts" else sign_of(node)


def _fenced(opener: Node, inside: Row, closer: Node) -> Node:
    """A power that TeX puts on the closing bracket belongs to the whole."""
    fenced = Node("fenced", opener.text + _base_sign(closer), (inside,))
    if closer.shape == "scripts":
        return closer._replace(parts=((fenced,), *closer.parts[1:]))
    return fenced
