"""What each HTML element means to a listener. Importing this loads Beautiful Soup."""

from __future__ import annotations

import re
import warnings
from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice

from bs4 import BeautifulSoup, Tag, UnusualUsageWarning
from bs4.element import CData, NavigableString, PageElement, PreformattedString

from icare.text.blocks import Kind
from icare.text.controls import one_line
from icare.text.flow import FOLDED, RUNNING, Flow, Gap, Zone
from icare.text.inline import description

# A post may well look like an address, a file name or XML.
warnings.filterwarnings("ignore", category=UnusualUsageWarning, module=__name__)

_UNSEEN = frozenset({"script", "style", "title", "template", "svg", "annotation", "annotation-xml"})
# Pictures of people and sites, second copies of formulas, and buttons.
_FURNITURE = frozenset({
    "avatar", "site-icon", "katex-html", "MathJax_Preview",
    "poll-buttons", "footnote-backref", "badge-wrapper",
})  # fmt: skip
_PARAGRAPHS = (
    "p", "h1", "h2", "h3", "h4", "h5", "h6", "hr", "pre", "blockquote", "aside", "details",
    "summary", "table", "figure", "figcaption", "section", "article", "header", "footer",
    "address", "dl", "center",
)  # fmt: skip
_GAPS = {
    **dict.fromkeys(_PARAGRAPHS, Gap.PARAGRAPH),
    **dict.fromkeys(["div", "ul", "ol", "tr", "dt", "dd", "caption", "option"], Gap.LINE),
    **dict.fromkeys(["td", "th"], Gap.CELL),
}
_KIND_OF_CLASS = {
    **dict.fromkeys(["spoiler", "spoiled", "spoiler-text", "md-spoiler-text"], Kind.SPOILER),
    **dict.fromkeys(["attribution", "gmail_attr", "moz-cite-prefix"], Kind.ATTRIBUTION),
    **dict.fromkeys(
        ["gmail_signature", "gmail_signature_prefix", "moz-signature", "signature"], Kind.SIGNATURE
    ),
    "yahoo_quoted": Kind.QUOTE,
}
_CODE = frozenset({"code", "tt", "kbd", "samp"})
_PLAYERS = {
    "iframe": "Embedded page",
    "video": "Video",
    "audio": "Audio",
    "embed": "Embedded file",
    "object": "Embedded file",
}
_NAMES_IN_LINKS = frozenset({"mention", "mention-group", "hashtag", "hashtag-cooked", "lightbox"})
_LAYOUT = frozenset({"table", "blockquote", "pre", "ul", "ol", "h1", "h2", "h3", "hr"})
# The TeX that goes before, between and after the children of a MathML element.
_TEX = {
    "mfrac": ("\\frac{", "}{", "}"),
    "msup": ("", "^{", "}"),
    "mover": ("", "^{", "}"),
    "msub": ("", "_{", "}"),
    "munder": ("", "_{", "}"),
    "msubsup": ("", "_{", "}^{", "}"),
    "munderover": ("", "_{", "}^{", "}"),
    "msqrt": ("\\sqrt{", "}"),
    "mroot": ("{", "}^{1/", "}"),
    "mfenced": ("(", ")"),
    "mtd": ("", " & "),
    "mtr": ("", " \\\\ "),
}
_DELIMITERS = re.compile(r"^\s*(?:\\[(\[]|\$\$?)|(?:\\[)\]]|\$\$?)\s*$")
_ORDINAL = re.compile(r"st|nd|rd|th|\W.*")
_LOOK_AHEAD = 120

_Step = PageElement | str | Gap | Callable[[], None]


def read_elements(html: str, flow: Flow) -> None:
    soup = BeautifulSoup(html, "lxml", multi_valued_attributes=None)
    _Walk(flow).run(soup)


class _Walk:
    """Goes through a tree with a stack of its own, since a post can nest without end."""

    def __init__(self, flow: Flow) -> None:
        self._flow = flow
        self._steps: list[tuple[_Step, Zone]] = []
        self._markers: dict[int, str] = {}

    def run(self, root: Tag) -> None:
        self._then(root.contents, Zone())
        while self._steps:
            step, zone = self._steps.pop()
            if isinstance(step, Tag):
                self._enter(step, zone)
            elif isinstance(step, str):
                if isinstance(step, CData) or not isinstance(step, PreformattedString):
                    self._flow.write(str(step), zone)
            elif isinstance(step, Gap):
                self._flow.gap(step)
            elif callable(step):
                step()

    def _then(self, steps: Iterable[_Step], zone: Zone) -> None:
        """Do these next, in order, ahead of whatever was waiting."""
        self._steps += [(step, zone) for step in steps][::-1]

    def _enter(self, tag: Tag, zone: Zone) -> None:
        name = tag.name
        classes = _attribute(tag, "class").split() if tag.attrs else []
        if name == "script" and _attribute(tag, "type").startswith("math/tex"):
            self._flow.write(tag.string or "", _inside(zone, Kind.MATHS))
        if name in _UNSEEN or not _FURNITURE.isdisjoint(classes):
            return
        if gap := _GAPS.get(name):
            if zone.kind is Kind.TABLE and name not in ("tr", "td", "th", "caption"):
                gap = Gap.SPACE
            self._gap_around(gap, zone)
        for marked in classes:
            if kind := _KIND_OF_CLASS.get(marked):
                if gap:
                    self._gap_around(Gap.PARAGRAPH, zone)
                zone = _inside(zone, kind)
                break
        self._read(tag, classes, zone)

    def _gap_around(self, gap: Gap, zone: Zone) -> None:
        if zone.verbatim and zone.kind is Kind.CODE:
            gap = min(gap, Gap.LINE)
        self._flow.gap(gap)
        self._steps.append((gap, zone))

    def _read(self, tag: Tag, classes: list[str], zone: Zone) -> None:
        match tag.name:
            case "br" if zone.verbatim:
                self._flow.put("\n", zone)
            case "br" if zone.kind is Kind.TABLE:
                self._flow.gap(Gap.SPACE)
            case "br":
                self._flow.line_break()
            case "img":
                self._image(tag, classes, zone)
            case "a":
                self._link(tag, classes, zone)
            case "blockquote":
                self._then(tag.contents, _inside(zone, Kind.QUOTE))
            case "aside" if "quote" in classes:
                self._named_quotation(tag, zone)
            case "aside" | "div" if (
                "onebox" in classes
                or "data-youtube-id" in tag.attrs
                or "data-video-id" in tag.attrs
            ):
                self._preview(tag, zone)
            case "div" if "meta" in classes and tag.parent and tag.parent.name == "a":
                pass  # A lightbox's file name and size.
            case "pre":
                self._then(tag.contents, _inside(zone, Kind.CODE)._replace(verbatim=True))
            case name if name in _CODE:
                self._then(tag.contents, _inside(zone, Kind.CODE))
            case "ul" | "ol":
                self._list(tag, zone)
            case "li" if not zone.verbatim:
                self._flow.start_item(self._markers.pop(id(tag), "- "))
                self._then([*tag.contents, self._flow.end_item], zone)
            case "table":
                plain = zone._replace(kind=Kind.PROSE) if zone.kind is Kind.TABLE else zone
                self._then(tag.contents, _inside(zone, Kind.TABLE) if _holds_data(tag) else plain)
            case "td" | "th" if zone.kind is Kind.TABLE and _is_empty(tag):
                self._flow.put("blank", zone)
            case "details":
                for child in reversed(tag.contents):
                    shown = isinstance(child, Tag) and child.name == "summary"
                    self._steps.append((child, zone if shown else _inside(zone, Kind.SPOILER)))
            case "s" | "del" | "strike" if not _is_empty(tag):
                self._then(["(struck out: ", *tag.contents, ")"], zone)
            case "sup" if not classes and not _ORDINAL.fullmatch(_first_text(tag) or "th"):
                self._then(["^", *tag.contents], zone)
            case "math":
                self._mathml(tag, zone)
            case name if name in _TEX and zone.kind is Kind.MATHS:
                self._then(_interleaved(tag, _TEX[name]), zone)
            case "span" | "div" if (
                "math" in classes
                and len(tag.contents) == 1
                and isinstance(tex := tag.contents[0], NavigableString)
            ):
                self._flow.write(_DELIMITERS.sub("", tex), _inside(zone, Kind.MATHS))
            case name if name in _PLAYERS:
                self._player(tag, zone)
            case "input" if _attribute(tag, "type") == "checkbox":
                self._flow.write("Done: " if "checked" in tag.attrs else "", zone)
            case "div" if "poll" in classes:
                self._then(["Poll:", *tag.contents], zone)
            case _:
                self._then(tag.contents, zone)

    def _image(self, tag: Tag, classes: list[str], zone: Zone) -> None:
        label = _attribute(tag, "alt")
        source = _attribute(tag, "src")
        if "emoji" in classes or "emoticon" in classes:
            name = (
                label
                if label.startswith(":") or not label.isascii()
                else f":{label.replace(' ', '_')}:"
            )
            self._flow.write(f" {name} " if label else "", zone)
        elif "equation_image" in classes or "texrender" in classes:
            tex = _attribute(tag, "data-equation-content") or label.removeprefix("LaTeX:")
            self._flow.write(tex.strip(), _inside(zone, Kind.MATHS))
        elif _attribute(tag, "width") in ("0", "1"):
            return  # A spacer, or a mail's tracking dot.
        elif zone.kind is Kind.PREVIEW:
            self._flow.write(f" {description(label)} ", zone)
        elif zone.kind in FOLDED:
            self._flow.write(f" [image: {label}] " if description(label) else " [image] ", zone)
            self._keep_address(source, zone)
        else:
            address = "" if source.startswith("data:") else source
            label = description(label) or description(_attribute(tag, "title"))
            self._flow.put(label, Zone(Kind.IMAGE, target=address))

    def _link(self, tag: Tag, classes: list[str], zone: Zone) -> None:
        address = _attribute(tag, "href")
        if (
            not address
            or address.startswith(("#", "javascript:"))
            or not _NAMES_IN_LINKS.isdisjoint(classes)
        ):
            self._then(tag.contents, zone)
        elif zone.kind in RUNNING:
            link = Zone(Kind.LINK, target=address)
            labelled = _first_text(tag)
            self._then(
                [*tag.contents] if labelled else [*tag.contents, partial(self._flow.put, "", link)],
                link,
            )
        elif zone.kind in FOLDED and zone.kind not in (Kind.PREVIEW, Kind.ATTRIBUTION):
            self._then([*tag.contents, partial(self._keep_address, address, zone)], zone)
        else:
            self._then(tag.contents, zone)

    def _keep_address(self, address: str, zone: Zone) -> None:
        if address and not address.startswith("data:"):
            self._flow.keep_address(address, zone)

    def _named_quotation(self, tag: Tag, zone: Zone) -> None:
        """Read Discourse's quotation, whose title links elsewhere if it is from another topic."""
        title = _near(tag, lambda inner: _attribute(inner, "class") == "title")
        elsewhere = title and _near(title, lambda inner: inner.name == "a")
        source = "" if elsewhere else _attribute(tag, "data-post")
        quoted = _inside(zone, Kind.QUOTE)
        if quoted.kind is Kind.QUOTE:
            quoted = quoted._replace(target=source)
        for child in reversed(tag.contents):
            if child is title:
                if elsewhere:
                    link = _attribute(elsewhere, "href")
                    self._then(
                        [partial(self._keep_address, link, _inside(zone, Kind.ATTRIBUTION))], zone
                    )
                self._then([child], _inside(zone, Kind.ATTRIBUTION))
            elif isinstance(child, Tag) and child.name == "blockquote":
                self._then([Gap.PARAGRAPH, *child.contents], quoted)
            else:
                self._then([child], quoted)

    def _preview(self, tag: Tag, zone: Zone) -> None:
        link = _near(tag, lambda inner: inner.name == "a" and "href" in inner.attrs)
        address = _attribute(tag, "data-onebox-src") or (_attribute(link, "href") if link else "")
        if video := _attribute(tag, "data-youtube-id"):
            address = f"https://www.youtube.com/watch?v={video}"
        heading = _near(tag, lambda inner: inner.name in ("h3", "h4"))
        title = _attribute(tag, "data-youtube-title") or _attribute(tag, "data-video-title")
        self._gap_around(Gap.PARAGRAPH, zone)
        if zone.kind in FOLDED:
            self._then([title, *tag.contents], zone)
            return
        # The author did write the address, and the page's title is the best label for it.
        preview = Zone(Kind.PREVIEW, target=address)
        self._flow.put(title or (_first_text(heading) if heading else ""), preview)
        self._then([Gap.LINE, *tag.contents], preview)

    def _list(self, tag: Tag, zone: Zone) -> None:
        if tag.name == "ol":
            start = _attribute(tag, "start")
            first = int(start) if start.isdecimal() and len(start) < 10 else 1
            items = (
                child for child in tag.contents if isinstance(child, Tag) and child.name == "li"
            )
            self._markers.update({id(item): f"{n}. " for n, item in enumerate(items, first)})
        self._then(tag.contents, zone)

    def _mathml(self, tag: Tag, zone: Zone) -> None:
        note = _near(tag, lambda inner: "tex" in _attribute(inner, "encoding").lower())
        tex = _first_text(note) if note else _attribute(tag, "alttext")
        self._then([tex] if tex else tag.contents, _inside(zone, Kind.MATHS))

    def _player(self, tag: Tag, zone: Zone) -> None:
        source = tag if "src" in tag.attrs else _near(tag, lambda inner: "src" in inner.attrs)
        address = _attribute(source, "src") if source else _attribute(tag, "data")
        label = ": ".join(filter(None, [_PLAYERS[tag.name], _attribute(tag, "title")]))
        self._flow.gap(Gap.SPACE)
        if zone.kind in FOLDED:
            self._flow.write(f"{label} {address} ", zone)
        else:
            self._flow.write(f"{label} ", Zone(Kind.LINK, target=address))


def _inside(zone: Zone, kind: Kind) -> Zone:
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


def _attribute(tag: Tag, name: str) -> str:
    value = tag.attrs.get(name)
    return one_line(str(value)) if value else ""


def _ahead(tag: Tag) -> Iterable[PageElement]:
    """Yield the first few things inside a tag, so that looking ahead stays linear."""
    waiting = tag.contents[:_LOOK_AHEAD][::-1]
    for _ in range(_LOOK_AHEAD):
        if not waiting:
            return
        yield (element := waiting.pop())
        if isinstance(element, Tag):
            waiting += element.contents[:_LOOK_AHEAD][::-1]


def _near(tag: Tag, test: Callable[[Tag], bool]) -> Tag | None:
    return next((inner for inner in _ahead(tag) if isinstance(inner, Tag) and test(inner)), None)


def _first_text(tag: Tag) -> str:
    texts = (inner.strip() for inner in _ahead(tag) if isinstance(inner, NavigableString))
    return next(filter(None, texts), "")


def _is_empty(tag: Tag) -> bool:
    return all(isinstance(child, NavigableString) and child.isspace() for child in tag.contents)


def _holds_data(table: Tag) -> bool:
    """Mail programs also use tables to lay out a page."""
    if _attribute(table, "role") == "presentation":
        return False
    names = [inner.name for inner in _ahead(table) if isinstance(inner, Tag)]
    return _LAYOUT.isdisjoint(names) and names.count("td") + names.count("th") > names.count("tr")


def _interleaved(tag: Tag, texts: tuple[str, ...]) -> list[_Step]:
    children = iter(
        [child for child in tag.contents if isinstance(child, Tag) or str(child).strip()]
    )
    steps: list[_Step] = [texts[0]]
    for text in texts[1:-1]:
        steps += [*islice(children, 1), text]
    return [*steps, *children, texts[-1]]
