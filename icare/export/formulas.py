"""A formula as MathML, from the same parse by which it is spoken."""

from __future__ import annotations

from html import escape

from icare.text.maths.spoken import spoken_formula
from icare.text.maths.tree import Node, Row, parse

_SCRIPT_TAGS = {
    "scripts": ("mrow", "msub", "msup", "msubsup"),
    "stacked": ("mrow", "munder", "mover", "munderover"),
}
_BRACKETS = frozenset("()[]{}|‖")


def formula_html(tex: str, *, is_alone: bool) -> str:
    """What cannot be parsed is shown as its source."""
    if not (row := parse(tex)):
        return f"<code>{escape(tex)}</code>"
    return (
        f'<math display="{"block" if is_alone else "inline"}" '
        f'alttext="{escape(spoken_formula(tex).words)}"><semantics>{_row(row)}'
        f'<annotation encoding="application/x-tex">{escape(tex)}</annotation></semantics></math>'
    )


def _row(row: Row) -> str:
    """This recurses no deeper than the parser allows."""
    # A bracket would otherwise grow to the height of any fraction on its line.
    is_tall = any(node.shape in ("table", "stack") for node in row)
    parts = [_node(node, is_tall) for node in row]
    return parts[0] if len(parts) == 1 else f"<mrow>{''.join(parts)}</mrow>"


def _node(node: Node, is_tall: bool) -> str:
    if node.shape == "sign":
        return _sign(node.text, is_tall)
    if node.shape == "text":
        return f"<mtext>&nbsp;{escape(node.text)}&nbsp;</mtext>"
    if node.shape == "break":
        return '<mspace width="2em" linebreak="newline"></mspace>'
    if node.shape == "table":
        lines = ("".join(f"<mtd>{_row(c)}</mtd>" for c in line.parts) for line in node.parts[0])
        return f"<mtable>{''.join(f'<mtr>{line}</mtr>' for line in lines)}</mtable>"
    parts, tag, attribute = list(node.parts), "mrow", ""
    if node.shape in _SCRIPT_TAGS:
        tag = _SCRIPT_TAGS[node.shape][bool(parts[1]) + 2 * bool(parts[2])]
        parts = [parts[0], *filter(None, parts[1:])]
    elif node.shape == "root":
        tag, parts = ("mroot", parts) if parts[1] else ("msqrt", parts[:1])
    elif node.shape in ("fraction", "stack"):
        tag, attribute = "mfrac", ' linethickness="0"' * (node.shape == "stack")
    elif node.shape == "struck":
        tag, attribute = "menclose", ' notation="updiagonalstrike"'
    return f"<{tag}{attribute}>{''.join(map(_row, parts))}</{tag}>"


def _sign(text: str, is_tall: bool) -> str:
    if text in _BRACKETS and not is_tall:
        return f'<mo stretchy="false">{text}</mo>'
    tag = "mn" if text[-1].isdecimal() else "mi" if text[0].isalpha() or text == "∞" else "mo"
    return f"<{tag}>{escape(text)}</{tag}>"
