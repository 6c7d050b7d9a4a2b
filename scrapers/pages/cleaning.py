"""A post's text as ordinary HTML: no furniture, and quotations, code and spoilers as such."""

from __future__ import annotations

import re
from collections.abc import Collection
from html import escape

from bs4 import Tag
from bs4.element import PageElement

from scrapers.pages.addresses import without_secrets
from scrapers.pages.outline import UNSEEN, Node, is_text
from scrapers.pages.page import Page
from scrapers.pages.vocabulary import LONGEST_SIGNATURE, SIGNATURE_RULE, Role

_DROPPED = UNSEEN | {"button", "input", "meta", "link", "nav"}
_BOXES = frozenset({"div", "table", "td", "dl", "fieldset", "section", "aside", "blockquote"})
_EMPTY = frozenset({"br", "hr", "img", "source", "embed", "wbr", "col"})
_KEPT = (
    "class", "alt", "title", "width", "start", "colspan", "rowspan", "type", "encoding", "alttext",
    "data-post", "data-equation-content", "data-onebox-src", "data-youtube-id", "data-video-id",
)  # fmt: skip
_QUOTE_HEAD = re.compile(
    r"title|head|citation|author|attribution|postedby|meta|cite|(?:^|-)by$|top$"
)
_QUOTE_TOOL = re.compile(r"expand|button|btn|link|controls?|icon|toggle|multi")
_NOT_WRITTEN = re.compile(
    r"(?:^|-)(?:buttons|actions?|action-bar|controls|toolbar|tools|share|sharing|ads?|advert\w*"
    r"|sr-only|tooltip|linenos"
    r"|(?:post|message|comment|entry)-?(?:meta|footer|header|info|links|stats))$"
)
_CODE_BOX = re.compile(r"(?:^|-)(?:code|bbcode-code|code-?(?:content|main))$")
_CODE_HEAD = re.compile(r"code-?(?:head|header|title)$")
_SMILEY = re.compile(r"smil(?:ie|ey|y)|emoticon|emoji")
_HIDDEN = re.compile(r"display: ?none")


class Cleaner:
    def __init__(self, page: Page) -> None:
        self._page, self._outline = page, page.outline
        self._node_of = {id(node.tag): node for node in self._outline.nodes if node.name}

    def html(self, body: Node, left_out: Collection[Node] = ()) -> str:
        dropped = {id(node.element) for node in left_out if node is not body}
        written: list[str] = []
        # Each step is something to write, and whether it is within code or a spoiler.
        steps: list[tuple[PageElement | str, bool]] = [(c, False) for c in body.tag.contents[::-1]]
        while steps:
            step, is_verbatim = steps.pop()
            if isinstance(step, Tag):
                node = self._node_of.get(id(step))
                if node is None:
                    if str(step.get("type", "")).startswith("math/tex"):
                        written.append(
                            rf'<span class="math">\({escape(step.string or "")}\)</span>'
                        )
                elif id(step) not in dropped and not self._is_dropped(node, body, is_verbatim):
                    name, attributes = self._element(node, is_verbatim)
                    listed = "".join(f' {k}="{escape(v)}"' for k, v in attributes.items() if v)
                    written.append(f"<{name}{listed}>")
                    if name not in _EMPTY:
                        is_verbatim |= name in ("pre", "code") or attributes["class"] == "spoiler"
                        steps.append((f"</{name}>", False))
                        steps += [(child, is_verbatim) for child in step.contents[::-1]]
            elif not isinstance(step, PageElement):
                written.append(step)
            elif is_text(step) and id(step) not in dropped:
                if not is_verbatim and self._starts_signature(step, body):
                    steps = [each for each in steps if not isinstance(each[0], PageElement)]
                    continue
                written.append(escape(str(step), quote=False))
        whole = "".join(written).strip()
        return f"<pre>{whole}</pre>" if body.name == "pre" else whole

    def _starts_signature(self, text: PageElement, body: Node) -> bool:
        if not SIGNATURE_RULE.fullmatch(str(text).strip()):
            return False
        near = self._outline.nodes[max(body.start, body.end - 40) : body.end]
        rule = next((n for n in near if SIGNATURE_RULE.fullmatch(n.words)), None)
        letters = self._outline.letters
        return bool(
            rule
            and rule.tag is text.parent
            and not rule.within & Role.QUOTE
            and letters.between(rule.start, body.end) < LONGEST_SIGNATURE
        )

    def _is_dropped(self, node: Node, body: Node, is_verbatim: bool) -> bool:
        if node.name in _DROPPED:
            return True
        size = self._outline.letters.inside(node)
        if is_verbatim or size == self._outline.letters.inside(body) > 0:
            return False
        names = node.names
        if node.roles & Role.AFTERTHOUGHT and node.name in _BOXES | {"p", "span", "ul"}:
            return True
        if node.roles & Role.QUOTE and size < 30 and any(map(_QUOTE_TOOL.search, names)):
            return True
        if _HIDDEN.search(node.get("style")) and size < 30:
            return not any("spoil" in name for name in names)
        if node.name in ("img", "a", "pre", "code") or node.within & Role.QUOTE:
            return False
        return any(_NOT_WRITTEN.search(name) or _CODE_HEAD.search(name) for name in names)

    def _element(self, node: Node, is_verbatim: bool) -> tuple[str, dict[str, str]]:
        name = node.name if node.name.isalnum() else "span"
        attributes = {key: node.get(key) for key in _KEPT}
        source = node.get("data-src") or node.get("src")
        for key, link in (("href", node.get("href")), ("src", source)):
            if link and not link.startswith(("data:", "javascript:")):
                attributes[key] = without_secrets(self._page.absolute(link))
        if name == "img" and _SMILEY.search(f"{' '.join(node.names)} {source[:200]}"):
            attributes["class"] = "emoji"
        elif is_verbatim:
            pass
        elif self._is_attribution(node):
            return "div", {"class": "attribution"}
        elif any("spoiler" in each for each in node.names) and name != "details":
            attributes["class"] = "spoiler"
        elif name in _BOXES and any(map(_CODE_BOX.search, node.names)) and self._is_bare(node):
            return "pre", {"class": ""}
        elif name in _BOXES and node.roles & Role.QUOTE and name != "aside":
            name = "blockquote" if self._is_quotation(node) else "div"
        elif name == "blockquote":
            name = "div"  # Some forums hold each post's own text in one.
        elif name == "td" and "inset" in node.get("style") and "alt0" in node.names:
            name = "blockquote"
        return name, attributes

    def _is_bare(self, box: Node) -> bool:
        return not any(n.name in ("pre", "code", "table") for n in self._outline.under(box))

    def _is_attribution(self, node: Node) -> bool:
        """Say whether it is the "Ann wrote:" of a quotation."""
        if not node.within & Role.QUOTE or not 0 < self._outline.letters.inside(node) < 150:
            return False
        if node.name == "cite":
            return True
        is_titled = any(_QUOTE_HEAD.search(name) and name != "title" for name in node.names)
        return is_titled and node.name != "blockquote" and not self._holds_quotation(node)

    def _holds_quotation(self, node: Node) -> bool:
        return any(inner.name == "blockquote" for inner in self._outline.under(node))

    def _is_quotation(self, node: Node) -> bool:
        """Of the boxes that are named for one quotation, only one may count, or it would nest."""
        if node.name == "blockquote":
            return True
        if self._holds_quotation(node):
            return False
        boxes = [above for above in node.ancestors(12) if above.roles & Role.QUOTE]
        return not boxes or boxes[-1].names[:1] == node.names[:1]
