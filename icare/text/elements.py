"""What each HTML element means to a listener. Importing this loads Beautiful Soup."""

from __future__ import annotations

import re
import warnings
from collections.abc import Callable, Iterable
from functools import partial
from urllib.parse import unquote

from bs4 import BeautifulSoup, Tag, UnusualUsageWarning
from bs4.element import CData, NavigableString, PageElement, PreformattedString

from icare.text.blocks import Kind
from icare.text.flow import FOLDED, Flow, Gap, Zone, inside
from icare.text.inline import description
from icare.text.mathml import as_tex, wiris_formula
from icare.text.tags import attribute, first_text, holds_data, is_empty, is_headed, near

# A post may well look like an address, a file name or XML.
warnings.filterwarnings("ignore", category=UnusualUsageWarning, module=__name__)

_UNSEEN = frozenset({"script", "style", "title", "template", "svg", "annotation", "annotation-xml"})
# Pictures of people and sites, second copies of formulas, and buttons.
_FURNITURE = frozenset({
    "avatar", "site-icon", "katex-html", "MathJax_Preview", "hidden-readable",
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
_EQUATION_IMAGES = frozenset({"equation_image", "texrender", "latex"})
_CODE = frozenset({"code", "tt", "kbd", "samp"})
_PLAYERS = {
    "iframe": "Embedded page",
    "video": "Video",
    "audio": "Audio",
    "embed": "Embedded file",
    "object": "Embedded file",
}
_NAMES_IN_LINKS = frozenset({"mention", "mention-group", "hashtag", "hashtag-cooked", "lightbox"})
_DELIMITERS = re.compile(r"^\s*(?:\\[(\[]|\$\$?)|(?:\\[)\]]|\$\$?)\s*$")
_ORDINAL = re.compile(r"st|nd|rd|th|\W.*")

_Step = PageElement | str | Gap | Callable[[], None]


def read_elements(html: str, flow: Flow) -> None:
    _Walk(flow).run(_Soup(html, "lxml", multi_valued_attributes=None))


class _Soup(BeautifulSoup):
    def _linkage_fixer(self, el: Tag) -> None:
        """It climbs to the root for each text, to mend links that `_Walk` never follows."""


class _Walk:
    """Goes through a tree with a stack of its own, since a post can nest without end."""

    def __init__(self, flow: Flow) -> None:
        self._flow = flow
        self._steps: list[tuple[_Step, Zone]] = []
        self._markers: dict[int, str] = {}
        self._links_in_listing: list[str] = []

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
        classes = attribute(tag, "class").split() if tag.attrs else []
        if name == "script" and attribute(tag, "type").startswith("math/tex"):
            self._formula([str(tag.string or "")], zone)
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
                zone = inside(zone, kind)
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
                self._then(tag.contents, inside(zone, Kind.QUOTE))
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
                listing = inside(zone, Kind.CODE)._replace(verbatim=True)
                self._then([*tag.contents, self._end_listing], listing)
            case name if name in _CODE:
                self._then(tag.contents, inside(zone, Kind.CODE))
            case "ul" | "ol":
                self._list(tag, zone)
            case "li" if not zone.verbatim:
                self._flow.start_item(self._markers.pop(id(tag), "- "))
                self._then([*tag.contents, self._flow.end_item], zone)
            case "table":
                self._table(tag, zone)
            case "td" | "th" if zone.kind is Kind.TABLE and is_empty(tag):
                self._flow.put("blank", zone)
            case "details":
                for child in reversed(tag.contents):
                    shown = isinstance(child, Tag) and child.name == "summary"
                    self._steps.append((child, zone if shown else inside(zone, Kind.SPOILER)))
            case "s" | "del" | "strike" if not is_empty(tag):
                self._then(["(struck out: ", *tag.contents, ")"], zone)
            case "sup" if not classes and not _ORDINAL.fullmatch(first_text(tag) or "th"):
                self._then(["^", *tag.contents], zone)
            case "math":
                self._mathml(tag, zone)
            case name if name.startswith("m") and zone.formula:
                self._then(as_tex(tag), zone)
            case "span" | "div" if (
                "math" in classes
                and len(tag.contents) == 1
                and isinstance(tex := tag.contents[0], NavigableString)
            ):
                self._formula([_DELIMITERS.sub("", tex)], zone)
            case name if name in _PLAYERS:
                self._player(tag, zone)
            case "input" if attribute(tag, "type") == "checkbox":
                self._flow.write("Done: " if "checked" in tag.attrs else "", zone)
            case "div" if "poll" in classes:
                self._then(["Poll:", *tag.contents], zone)
            case _:
                self._then(tag.contents, zone)

    def _image(self, tag: Tag, classes: list[str], zone: Zone) -> None:
        label = attribute(tag, "alt")
        source = attribute(tag, "src")
        # Moodle, among others, fills in a missing description with the file's name.
        is_file_name = "." in label and unquote(source).partition("?")[0].endswith(
            f"/{unquote(label)}"
        )
        label = "" if is_file_name else label
        if "emoji" in classes or "emoticon" in classes:
            name = (
                label
                if label.startswith(":") or not label.isascii()
                else f":{label.replace(' ', '_')}:"
            )
            self._flow.write(f" {name} " if label else "", zone)
        elif not _EQUATION_IMAGES.isdisjoint(classes) and (
            tex := attribute(tag, "data-equation-content") or label.removeprefix("LaTeX:").strip()
        ):
            self._formula([tex], zone)
        elif "Wirisformula" in classes:
            formula = wiris_formula(tag)
            self._then([formula or label or "(formula, no description)"], zone)
        elif attribute(tag, "width") in ("0", "1"):
            return  # A spacer, or a mail's tracking dot.
        elif zone.kind is Kind.PREVIEW:
            self._flow.write(f" {description(label)} ", zone)
        elif zone.kind in FOLDED:
            self._flow.write(f" [image: {label}] " if description(label) else " [image] ", zone)
            self._keep_address(source, zone)
        else:
            address = "" if source.startswith("data:") else source
            label = description(label) or description(attribute(tag, "title"))
            self._flow.put(label, Zone(Kind.IMAGE, target=address))

    def _link(self, tag: Tag, classes: list[str], zone: Zone) -> None:
        address = attribute(tag, "href")
        if (
            not address
            or address.startswith(("#", "javascript:"))
            or not _NAMES_IN_LINKS.isdisjoint(classes)
            or "/filter/tex/" in address  # Moodle links each formula to its source.
        ):
            self._then(tag.contents, zone)
        elif zone.verbatim and zone.kind is Kind.CODE:
            self._links_in_listing += [address] * (address != first_text(tag))
            self._then(tag.contents, zone)
        elif zone.kind not in FOLDED:
            link = Zone(Kind.LINK, target=address)
            labelled = first_text(tag)
            self._then(
                [*tag.contents] if labelled else [*tag.contents, partial(self._flow.put, "", link)],
                link,
            )
        elif zone.kind not in (Kind.PREVIEW, Kind.ATTRIBUTION):
            self._then([*tag.contents, partial(self._keep_address, address, zone)], zone)
        else:
            self._then(tag.contents, zone)

    def _end_listing(self) -> None:
        """Its links go under it, so that the code stays whole."""
        for address in dict.fromkeys(self._links_in_listing):
            self._flow.gap(Gap.PARAGRAPH)
            self._flow.put("", Zone(Kind.LINK, target=address))
        self._links_in_listing.clear()

    def _keep_address(self, address: str, zone: Zone) -> None:
        if address and not address.startswith("data:"):
            self._flow.keep_address(address, zone)

    def _named_quotation(self, tag: Tag, zone: Zone) -> None:
        """Read Discourse's quotation, whose title links elsewhere if it is from another topic."""
        title = near(tag, lambda inner: attribute(inner, "class") == "title")
        elsewhere = title and near(title, lambda inner: inner.name == "a")
        source = "" if elsewhere else attribute(tag, "data-post")
        quoted = inside(zone, Kind.QUOTE)
        if quoted.kind is Kind.QUOTE:
            quoted = quoted._replace(target=source)
        for child in reversed(tag.contents):
            if child is title:
                if elsewhere:
                    link = attribute(elsewhere, "href")
                    self._then(
                        [partial(self._keep_address, link, inside(zone, Kind.ATTRIBUTION))], zone
                    )
                self._then([child], inside(zone, Kind.ATTRIBUTION))
            elif isinstance(child, Tag) and child.name == "blockquote":
                self._then([Gap.PARAGRAPH, *child.contents], quoted)
            else:
                self._then([child], quoted)

    def _preview(self, tag: Tag, zone: Zone) -> None:
        link = near(tag, lambda inner: inner.name == "a" and "href" in inner.attrs)
        address = attribute(tag, "data-onebox-src") or (attribute(link, "href") if link else "")
        if video := attribute(tag, "data-youtube-id"):
            address = f"https://www.youtube.com/watch?v={video}"
        heading = near(tag, lambda inner: inner.name in ("h3", "h4"))
        title = attribute(tag, "data-youtube-title") or attribute(tag, "data-video-title")
        self._gap_around(Gap.PARAGRAPH, zone)
        if zone.kind in FOLDED:
            self._then([title, *tag.contents], zone)
            return
        # The author did write the address, and the page's title is the best label for it.
        preview = Zone(Kind.PREVIEW, target=address)
        self._flow.put(title or (first_text(heading) if heading else ""), preview)
        self._then([Gap.LINE, *tag.contents], preview)

    def _list(self, tag: Tag, zone: Zone) -> None:
        if tag.name == "ol":
            start = attribute(tag, "start")
            first = int(start) if start.isdecimal() and len(start) < 10 else 1
            items = (
                child for child in tag.contents if isinstance(child, Tag) and child.name == "li"
            )
            self._markers.update({id(item): f"{n}. " for n, item in enumerate(items, first)})
        self._then(tag.contents, zone)

    def _table(self, tag: Tag, zone: Zone) -> None:
        if holds_data(tag):
            zone = inside(zone, Kind.TABLE)._replace(headed=is_headed(tag))
        elif zone.kind is Kind.TABLE:
            zone = zone._replace(kind=Kind.PROSE)
        self._then(tag.contents, zone)

    def _formula(self, parts: Iterable[_Step], zone: Zone) -> None:
        """Folded text is one block, in which only delimiters can mark a formula."""
        if zone.kind in FOLDED and not zone.formula:
            parts = ["\\(", *parts, "\\)"]
        self._then(parts, inside(zone, Kind.MATHS)._replace(formula=True))

    def _mathml(self, tag: Tag, zone: Zone) -> None:
        note = near(tag, lambda inner: "tex" in attribute(inner, "encoding").lower())
        tex = first_text(note) if note else attribute(tag, "alttext")
        self._formula([tex] if tex else tag.contents, zone)

    def _player(self, tag: Tag, zone: Zone) -> None:
        source = tag if "src" in tag.attrs else near(tag, lambda inner: "src" in inner.attrs)
        address = attribute(source, "src") if source else attribute(tag, "data")
        label = ": ".join(filter(None, [_PLAYERS[tag.name], attribute(tag, "title")]))
        self._flow.gap(Gap.SPACE)
        if zone.kind in FOLDED:
            self._flow.write(f"{label} {address} ", zone)
        else:
            self._flow.write(f"{label} ", Zone(Kind.LINK, target=address))
