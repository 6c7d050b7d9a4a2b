"""Finds the addresses, formulas and image marks that stand in running text."""

from __future__ import annotations

import re

from icare.text.blocks import Block, Kind

# No formula may hold its own opener, so an opener that is never closed costs one short scan.
FORMULA = re.compile(
    r"\$\$(?P<display>[^$]++)\$\$"
    r"|\\\((?P<round>(?:[^\\]|\\[^()])++)\\\)"
    r"|\\\[(?P<square>(?:[^\\]|\\[^\[\]])++)\\\]"
    r"|\[(?:mathjax|mathjaxinline|latex|tex)\](?P<tagged>(?:[^\[]|\[(?!/?(?:mathjax|latex|tex)))++)"
    r"\[/(?:mathjax|mathjaxinline|latex|tex)\]"
    r"|(?P<environment>\\begin\{(?P<name>(?:equation|align|gather|eqnarray|[pbv]?matrix|cases)\*?)\}"
    r"(?:[^\\]|\\(?!(?:begin|end)\{(?P=name)\}))++\\end\{(?P=name)\})"
    r"|(?<![\w$\\)\]])\$(?P<dollar>[^\s$][^$\n]{0,200}+)(?<![\s(\[/\\-])\$(?![\w$])"
)
_PART = re.compile(
    r"<(?P<bracketed>(?:https?://|ftp://|mailto:)[^\s<>]++)>"
    r"|(?P<address>(?:(?:https?|ftp)://|(?<![\w.@/])www\.)\w[^\s<>\"]*+)"
    r"|\[(?:image: ?(?P<image>[^\[\]]{0,200}+)|(?P<embedded>cid:[^\s\[\]]++))\]"
    rf"|{FORMULA.pattern}"
)
_MATHS_SIGN = re.compile(
    r"[\\^_=<>+*/{|\u2200-\u22ff]|^\W*+\w{1,2}\W*$|\w\(|\w ?- ?\w\b"
    r"|^\(?\w(?:, ?\w)++\)?$|^(?:[A-Z]{3}|[b-df-hj-np-tv-z]{3})$"
)
_PLAIN_WORD = re.compile(r" (?!(?:sin|cos|tan|log|ln|exp|mod|d[a-z]) )[a-z]{2,}+[ ,.]")
_FILE_NAME = re.compile(
    r"\S+\.(?:png|jpe?g|gif|webp|svg|bmp|heic|tiff?)"
    r"|(?:inline |pasted )?(?:image|img|imgur|photo|picture|screen ?shot|untitled|png|dsc|pxl)"
    r"(?:[\W\d_]|at|from|[ap]m|png|jpe?g)*+"
    r"|screenshot_\S+|[\W\d_]*|(?=\D*\d)[\da-f-]{12,}|https?://\S+",
    re.IGNORECASE,
)


def running_text(text: str, inline: bool = False, kind: Kind = Kind.PROSE) -> list[Block]:
    """Return the blocks of one stretch of a paragraph."""
    if not (
        "://" in text
        or "$" in text
        or "[" in text
        or "\\" in text
        or "www." in text
        or "<mailto:" in text
    ):
        return [Block(kind, text, inline)]
    blocks: list[Block] = []
    done = 0
    for match in _PART.finditer(text):
        part, end = _part(match)
        if part:
            if match.start() > done:
                blocks.append(Block(kind, text[done : match.start()], True))
            blocks.append(part)
            done = end
    if done < len(text):
        blocks.append(Block(kind, text[done:], True))
    blocks[0] = blocks[0]._replace(inline=inline)
    return blocks


def formula(match: re.Match[str]) -> str:
    """Return the TeX in a match of `FORMULA`, or "" if its marks are prices or brackets."""
    name = match.lastgroup or ""
    tex = match[name].strip()
    if name == "tagged" or "\\" in tex:
        return tex
    if name in ("dollar", "display") and _PLAIN_WORD.search(tex) and "^" not in tex:
        return ""
    return tex if _MATHS_SIGN.search(tex) or (name != "square" and tex[:1].isdigit()) else ""


def description(label: str) -> str:
    """Return an image's label, or "" if it is only what a camera or a program called the file."""
    label = " ".join(label.split())
    return "" if _FILE_NAME.fullmatch(label) else label


def _part(match: re.Match[str]) -> tuple[Block | None, int]:
    name = match.lastgroup or ""
    if name == "address":
        address = _without_closing_marks(match[0])
        return Block(Kind.LINK, address, True, target=address), match.start() + len(address)
    if name == "bracketed":
        return Block(Kind.LINK, match[0], True, target=match[name]), match.end()
    if name in ("image", "embedded"):
        label = description(match["image"] or "")
        return Block(Kind.IMAGE, label, True, target="" if label else match[name]), match.end()
    tex = formula(match)
    return (Block(Kind.MATHS, tex, True) if tex else None), match.end()


def _without_closing_marks(address: str) -> str:
    """Leave to the sentence its full stop, and a bracket that the address did not open."""
    marks = ".,;:!?'*’”"
    marks += ")" * (address.count(")") > address.count("("))
    marks += "]" * (address.count("]") > address.count("["))
    trimmed = address.rstrip(marks)
    unclosed = trimmed.count("(") > trimmed.count(")") and address.startswith(")", len(trimmed))
    return trimmed + ")" * unclosed
