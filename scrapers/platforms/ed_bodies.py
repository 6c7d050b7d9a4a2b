"""Turns Ed's XML into ordinary HTML, and her text into that XML."""

from __future__ import annotations

import re
from html import escape
from typing import NamedTuple
from xml.parsers import expat

from scrapers.model import Attachment, BodyFormat
from scrapers.origins import origin_of

_SAME_AS = {
    "paragraph": "p",
    "heading": "h3",
    "bold": "b",
    "italic": "i",
    "underline": "u",
    "strike": "s",
    "list-item": "li",
    "callout": "section",
    "snippet": "pre",
    "web-snippet": "pre",
    "table-row": "tr",
    "table-cell": "td",
    **{name: name for name in ("blockquote", "code", "pre", "figure", "table", "sub", "sup")},
}
_BETWEEN = {
    "document": ("", ""),
    "break": ("<br>", ""),
    "spoiler": ('<div class="spoiler">', "</div>"),
    "snippet-file": ("", "\n"),
    "web-snippet-file": ("", "\n"),
    "mention": ("", ""),
}
_HOLDS_RUNNING_TEXT = ("paragraph", "heading", "bold", "italic", "underline", "link", "strike")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Body(NamedTuple):
    text: str
    format: BodyFormat = "html"
    attachments: tuple[Attachment, ...] = ()


def body_of(content: str, flattened: str) -> Body:
    """``flattened`` is Ed's plain copy, which serves if the XML cannot be read."""
    page = _Page()
    parser = expat.ParserCreate()
    parser.StartDoctypeDeclHandler = _refuse_entities
    parser.StartElementHandler, parser.EndElementHandler = page.open, page.close
    parser.CharacterDataHandler = lambda text: page.parts.append(escape(text, quote=False))
    try:
        parser.Parse(_NOT_IN_XML.sub("", content), True)
    except expat.ExpatError:
        return Body(flattened or content, "text")
    return Body("".join(page.parts), "html", tuple(page.files))


def as_document(text: str) -> str:
    lines = escape(_NOT_IN_XML.sub("", text), quote=False).split("\n")
    paragraphs = "".join(f"<paragraph>{line}</paragraph>" for line in lines)
    return f'<document version="2.0">{paragraphs}</document>'


def _refuse_entities(*declaration: object) -> None:
    raise expat.ExpatError("only a document type can declare entities")


class _Page:
    def __init__(self) -> None:
        self.parts: list[str] = []
        self.files: list[Attachment] = []
        self._open = [("", "")]
        """Each element's name, and the HTML that closes it."""

    def open(self, name: str, attributes: dict[str, str]) -> None:
        if name == "file":
            address = attributes.get("url", "")
            label = attributes.get("filename") or "file"
            self.files.append(Attachment(label, address if origin_of(address) else None))
        start, end = self._html(name, {key: escape(value) for key, value in attributes.items()})
        self.parts.append(start)
        self._open.append((name, end))

    def close(self, name: str) -> None:
        self.parts.append(self._open.pop()[1])

    def _html(self, name: str, attributes: dict[str, str]) -> tuple[str, str]:
        is_inline = self._open[-1][0] in _HOLDS_RUNNING_TEXT
        source = attributes.get("src", "")
        match name:
            case "link":
                return f'<a href="{attributes.get("href", "")}">', "</a>"
            case "image":
                return f'<img src="{source}" alt="{attributes.get("alt", "")}">', ""
            case "video":
                return f'<video src="{source}"></video>', ""
            case "math" if is_inline:
                return '<span class="math">\\(', "\\)</span>"
            case "math":
                return '<p><span class="math">\\[', "\\]</span></p>"
            case "list":
                tag = "ol" if attributes.get("style") == "number" else "ul"
            case _ if name in _BETWEEN:
                return _BETWEEN[name]
            case _:
                # The words of an element that is new to us are still read.
                tag = _SAME_AS.get(name, "span" if is_inline else "div")
        return f"<{tag}>", f"</{tag}>"
