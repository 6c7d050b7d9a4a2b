"""Writes MathML as TeX, which is what she can copy, and what every other formula comes as."""

from __future__ import annotations

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString, PageElement

from icare.text.tags import attribute

_TOKENS = frozenset({"mi", "mn", "mo", "mtext", "ms"})
# What goes before, between and after the children.
_AROUND = {
    "mfrac": ("\\frac{", "}{", "}"),
    "msup": ("{", "}^{", "}"),
    "mover": ("{", "}^{", "}"),
    "msub": ("{", "}_{", "}"),
    "munder": ("{", "}_{", "}"),
    "msubsup": ("{", "}_{", "}^{", "}"),
    "munderover": ("{", "}_{", "}^{", "}"),
    "msqrt": ("\\sqrt{", "}"),
    "mphantom": ("\\phantom{", "}"),
}
_LISTS = {"mtable": ("\\begin{matrix}", " \\\\ ", "\\end{matrix}"), "mtr": ("", " & ", "")}
_ACCENTS = {
    **dict.fromkeys("^ˆ\u0302", "hat"),
    **dict.fromkeys("¯―‾_\u0304", "overline"),
    **dict.fromkeys("~˜\u0303", "tilde"),
    **dict.fromkeys("→⇀\u20d7", "vec"),
    **dict.fromkeys("˙.", "dot"),
    "¨": "ddot",
}
_FONTS = {"bold": "mathbf", "double-struck": "mathbb", "script": "mathcal"}
_ESCAPED = str.maketrans({sign: f"\\{sign}" for sign in "{}%&#$_"} | {"\\": "\\backslash "})
_WIRIS_SIGNS = str.maketrans("«»¨§`", "<>\"&'")
_NO_BRACES = str.maketrans("{}", "()")

Part = PageElement | str


def as_tex(tag: Tag) -> list[Part]:
    """Return an element's children with the TeX that stands around them."""
    children: list[Part] = [
        child for child in tag.contents if isinstance(child, Tag) or str(child).strip()
    ]
    if tag.name in _TOKENS and (text := _text(tag)):
        return [_token(tag, text)]
    if tag.name == "mfenced":
        opener, closer = (str(tag.get(end, sign)) for end, sign in (("open", "("), ("close", ")")))
        between = str(tag.get("separators", ",")).strip()[:1]
        return _listed(children, opener.translate(_ESCAPED), between, closer.translate(_ESCAPED))
    if tag.name in _LISTS:
        return _listed(children, *_LISTS[tag.name])
    if tag.name == "mroot":
        return _interleaved(children[::-1], ("\\sqrt[", "]{", "}"))
    if tag.name == "mover" and len(children) == 2 and _text(children[1]) in _ACCENTS:
        return [f"\\{_ACCENTS[_text(children[1])]}{{", children[0], "}"]
    if tag.name == "mfrac" and attribute(tag, "linethickness") in ("0", "0pt", "0px"):
        return _interleaved(children, ("{", " \\atop ", "}"))
    if tag.name == "mmultiscripts":
        return _multiscripts(children)
    if "strike" in attribute(tag, "notation"):
        return ["\\cancel{", *children, "}"]
    if attribute(tag, "linebreak") == "newline":
        return [" \\\\ ", *children]
    texts = _AROUND.get(tag.name)
    if texts and texts[0] == "{" and children and _text(children[0]):
        texts = ("", texts[1][1:], *texts[2:])
    return _interleaved(children, texts) if texts else [*tag.contents]


def wiris_formula(image: Tag) -> Tag | None:
    """Return the MathML that the MathType editor keeps on its picture, in its own signs."""
    source = attribute(image, "data-mathml").translate(_WIRIS_SIGNS)
    formula = BeautifulSoup(source, "lxml").math if "<math" in source else None
    return formula if formula and formula.get_text(strip=True) else None


def _text(part: Part) -> str:
    """Return the text of an element that holds nothing else."""
    if isinstance(part, Tag) and len(part.contents) == 1:
        return str(part.contents[0]).strip() if type(part.contents[0]) is NavigableString else ""
    return ""


def _token(tag: Tag, text: str) -> str:
    if tag.name in ("mtext", "ms"):
        return f"\\text{{{text.translate(_NO_BRACES)}}}"
    if len(text) > 1 and text.isalpha() and text.isascii():
        return f"\\operatorname{{{text}}}"
    font = _FONTS.get(attribute(tag, "mathvariant"))
    text = text.translate(_ESCAPED)
    return f"\\{font}{{{text}}}" if font else text


def _multiscripts(children: list[Part]) -> list[Part]:
    """Scripts come in pairs, those before the base after a mark."""
    before: list[Part] = []
    after = side = children[:1]
    is_lower = True
    for child in children[1:]:
        name = child.name if isinstance(child, Tag) else ""
        if name == "mprescripts":
            side, is_lower = before, True
            side += (child, "{}")
        else:
            side += [child] if name == "none" else ["_{" if is_lower else "^{", child, "}"]
            is_lower = not is_lower
    return before + after


def _listed(children: list[Part], opener: str, between: str, closer: str) -> list[Part]:
    return [opener, *[part for child in children for part in (between, child)][1:], closer]


def _interleaved(children: list[Part], texts: tuple[str, ...]) -> list[Part]:
    parts: list[Part] = [texts[0]]
    for index, text in enumerate(texts[1:-1]):
        parts += [*children[index : index + 1], text]
    return [*parts, *children[len(texts) - 2 :], texts[-1]]
