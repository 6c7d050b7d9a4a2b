"""What stands beside a post's text: who wrote it, when, its number and its marks."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import chain

from scrapers.model import Attachment, PostFlag
from scrapers.pages.addresses import acts, names_deed, without_secrets
from scrapers.pages.outline import DATE_ATTRIBUTES, LONGEST_LABEL, Node
from scrapers.pages.page import Page
from scrapers.pages.spots import Spot
from scrapers.pages.vocabulary import PROFILE_ADDRESS, STAFF, Role
from scrapers.pages.written_dates import before_date, has_clock, is_date, iso_date

_OTHER_PERSON = re.compile(
    r"(?:reply|replying|response) to\W*$|(?:edited|liked|updated) by\W*$", re.I
)
_LEAD_IN = re.compile(r"^(?:(?:\w+ )?by|author ?:|from ?:|von|par|por)(?: |$)", re.IGNORECASE)
_TRAILER = re.compile(r"(?: (?:on|am|le|at|said|says|wrote|schrieb)|[\s:,»·•|–-]){1,8}$")
_NO_NAME = re.compile(
    r"#?\d+|\W*|(?:view |user |public )?profile?|(?:posts?|joined|location|author|date)\b:?.{0,12}"
    r"|re:.*|quote|reply|pm|send .*|find .*|view .*|online|offline|permalink|top",
    re.IGNORECASE,
)
_ID_ATTRIBUTE = re.compile(r"data-(?:(?:post|comment|message|msg|reply|answer)-?id|pid|pk|id)")
_POST_ID = re.compile(
    r"(?:(?:js|el|lia)[-_]?)?(?:p|c|m|r|pid|entry|(?:post|comment|message|msg|reply|answer|discussion"
    r"|question|beitrag)[a-z_-]{0,16})?[-_:]{0,2}(\d{1,18})(?:_1|_wrap)?",
    re.IGNORECASE,
)
_STAFF_NAME = re.compile(
    r"(?:^|-)(?:is|by|role|rank|group|banner|badge|user|author|post)-{1,2}"
    r"(?:mod|moderator|admin|administrator|staff|instructor|teacher|keymaster)$|^(?:staff|moderator)$"
)
_ACCEPTED_NAME = re.compile(r"(?:accepted|best)-(?:answer|solution)$|(?:is|post|message)-solution$")
_ATTACHMENT = re.compile(r"attach(?:ment|box|ed)?s?\b|/download/file|forcedownload", re.IGNORECASE)
_PARENT_LINK = re.compile(r"\bparent\b|(?:reply|replying|response) to\b", re.IGNORECASE)
_LONGEST_NAME = 50
_MOST_AROUND = 1500


class Byline:
    def __init__(self, page: Page, spot: Spot) -> None:
        self._page, self._outline, self._spot = page, page.outline, spot
        nodes, body = page.outline.nodes, spot.body
        beside = nodes[max(spot.start, body.start - _MOST_AROUND) : body.start + 1]
        beside += nodes[body.end : min(spot.end, body.end + _MOST_AROUND)]
        self._beside = [node for node in beside if not node.within & Role.QUOTE]
        self.within_body: list[Node] = []
        """The parts of the byline that had to be taken from among the text."""

    def author(self, chosen: Collection[int]) -> str | None:
        """``chosen`` has the numbers of the nodes that her selector picks."""
        if node := self._among(chosen):
            return self._outline.label(node) or None
        if stated := next(filter(None, (n.get("data-author") for n in self._wrappers)), ""):
            return stated
        for nodes in (self._beside, self._opening):
            if best := max(self._names(nodes), key=lambda found: found[0], default=None):
                self._note(best[2])
                return best[1]
        return None

    def date(self, chosen: Collection[int]) -> str:
        """Return it as it is written."""
        if node := self._among(chosen):
            return max(self._spellings(node), key=_exactness, default="")
        for nodes in (self._beside, self._opening):
            found = [
                (written, node)
                for node in nodes
                if self._outline.dates.between(node.start, node.start + 1)
                for written in self._spellings(node)
            ]
            if found:
                written, node = max(found, key=lambda pair: _exactness(pair[0]))
                self._note(node)
                return written
        return ""

    def number(self) -> str | None:
        """Return the site's own id for the post."""
        stated = (
            node.get(name)
            for node in self._wrappers
            for name in node.tag.attrs
            if _ID_ATTRIBUTE.fullmatch(name)
        )
        anchors = (node.get("name") or node.get("id") for node in self._beside if node.name == "a")
        links = (node.href.rpartition("#")[2] for node in self._beside if "#" in node.href)
        others = (node.get("id") for node in self._beside if node.roles & Role.POST)
        boxes = (node.get("value") for node in self._beside if node.get("type") == "checkbox")
        ids = (node.get("id") for node in self._wrappers)
        places = (
            self._outline.label(node).lstrip("#") or node.get("content")
            for node in self._beside
            if node.get("itemprop") == "position"
        )
        written = chain(stated, ids, anchors, links, others, boxes, places)
        numbers = list(filter(None, map(_number_in, written)))
        # A short one may only count the posts of this page.
        return max(numbers, key=lambda number: len(number) > 3, default=None)

    def anchor(self, number: str) -> str:
        """Return the fragment that leads a browser to the post."""
        nodes = chain(reversed(self._wrappers), self._beside)
        names = (node.get("id") or (node.name == "a" and node.get("name")) or "" for node in nodes)
        return next((f"#{name}" for name in names if name and _number_in(name) == number), "")

    def stated_parent(self) -> str | None:
        for node in self._wrappers:
            if stated := node.get("data-parent-id") or node.get("data-parent"):
                return _number_in(stated)
        for node in self._beside:
            if node.name == "a" and "#" in node.href:
                label = f"{self._outline.label(node)} {node.get('title')} {' '.join(node.names)}"
                if _PARENT_LINK.search(label) and not label.lower().startswith("reply "):
                    return _number_in(node.href.rpartition("#")[2])
        return None

    def flags(self, author: str | None) -> frozenset[PostFlag]:
        flags: set[PostFlag] = set()
        for node in self._beside:
            if node.within & Role.AFTERTHOUGHT:
                continue
            words = node.words or (node.name in ("img", "i", "span") and node.get("title")) or ""
            is_rank = words != author and not node.href and STAFF.fullmatch(words.strip("() "))
            if is_rank or any(map(_STAFF_NAME.search, node.names)):
                flags.add("staff")
        for node in self._wrappers:
            if "acceptedAnswer" in node.get("itemprop") or any(
                map(_ACCEPTED_NAME.search, node.names)
            ):
                flags.add("accepted")
        return frozenset(flags)

    def attachments(self) -> tuple[Attachment, ...]:
        found: dict[str, str] = {}
        for node in self._beside:
            if node.name == "a" and node.href and not node.within & Role.AFTERTHOUGHT:
                names = " ".join(n for above in node.ancestors(4) for n in above.names)
                address = without_secrets(self._page.absolute(node.href))
                is_file = _ATTACHMENT.search(node.href) or re.search(r"(?<!has-)attach", names)
                if is_file and not acts(address) and not PROFILE_ADDRESS.search(node.href):
                    alt = (inner.get("alt") for inner in self._outline.under(node))
                    name = self._outline.label(node) or found.get(address) or "".join(alt)
                    found[address] = name
        return tuple(Attachment(name or "Attachment", address) for address, name in found.items())

    @cached_property
    def _wrappers(self) -> list[Node]:
        """The body, and the elements around it in which it is the first post."""
        body, record = self._spot.body, self._spot.record
        wrappers = [body, *body.ancestors(body.depth - record.depth)]
        # A post that has replies shares its outermost element with them.
        return wrappers + [
            above
            for above in record.ancestors(1)
            if above.start + 1 == record.start and above.name in ("li", "article")
        ]

    @property
    def _opening(self) -> list[Node]:
        body = self._spot.body
        if body.roles & Role.BODY:
            return []
        return [node for node in self._outline.under(body, 30) if not node.within & Role.QUOTE]

    def _among(self, chosen: Collection[int]) -> Node | None:
        nodes = chain(self._beside, self._outline.under(self._spot.body, _MOST_AROUND))
        if node := next((node for node in nodes if node.start in chosen), None):
            self._note(node)
        return node

    def _note(self, node: Node) -> None:
        element = node if node.name else node.parent
        body, letters = self._spot.body, self._outline.letters
        if element and body.holds(element) and letters.inside(element) <= LONGEST_LABEL:
            self.within_body.append(element)

    def _spellings(self, node: Node) -> list[str]:
        # The time of day often has an element of its own.
        parent = node.parent if node.words else None
        whole = [self._outline.label(parent)] if parent and parent.end - parent.start < 8 else []
        stated = (node.get(name) for name in DATE_ATTRIBUTES)
        return [t for t in (*stated, self._outline.label(node), *whole) if 0 < len(t) < 200]

    def _names(self, nodes: list[Node]) -> Iterator[tuple[int, str, Node]]:
        """Yield what may be the author's name, each with how likely that is."""
        is_announced = False
        for node in nodes:
            if node.within & Role.AFTERTHOUGHT:
                continue
            text = node.get("content") if node.get("itemprop") == "name" else node.words
            if not text or len(text) > 2 * LONGEST_LABEL:
                continue
            name = _TRAILER.sub("", before_date(_LEAD_IN.sub("", text)))
            has_lead_in, was_announced = bool(_LEAD_IN.match(text)), is_announced
            is_announced = has_lead_in and not name
            if len(name) > _LONGEST_NAME or _NO_NAME.fullmatch(name) or names_deed(name):
                continue
            around = [node, *node.ancestors(3)]
            around = [n for n in around if self._outline.letters.inside(n) <= len(text) + 30]
            score = 4 * bool(PROFILE_ADDRESS.search(node.href)) + 3 * (was_announced or has_lead_in)
            score += 4 * any(n.roles & Role.NAME for n in around)
            score += 2 * any(n.roles & Role.AUTHOR for n in node.ancestors(4))
            score += any(n.name in ("b", "strong", "cite") for n in around)
            if len(name) == 1 or any("avatar" in each for n in around for each in n.names):
                score -= 6
            if score > 0 and not self._outline.is_labelled(node, _OTHER_PERSON):
                yield score - 3 * bool(STAFF.fullmatch(name) and not node.href), name, node


def _exactness(written: str) -> tuple[bool, bool, bool]:
    exact = iso_date(written, True) or iso_date(written, False) or ""
    has_zone = "+" in exact or exact.count("-") > 2
    return has_zone, has_clock(written) and is_date(written), bool(exact)


def _number_in(name: str) -> str | None:
    found = _POST_ID.fullmatch(name)
    return found[1] if found else None
