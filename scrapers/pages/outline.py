"""A page as one numbered list of elements and texts, so that any stretch is measured at once."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate, islice

from bs4 import Tag
from bs4.element import NavigableString, PageElement, PreformattedString

from scrapers import limits
from scrapers.bounds import check_count
from scrapers.pages.vocabulary import (
    LONGEST_SIGNATURE,
    PROFILE_ADDRESS,
    SIGNATURE_RULE,
    Role,
    plain_name,
    roles_of,
)
from scrapers.pages.written_dates import before_date, has_clock, is_date

UNSEEN = frozenset({"head", "script", "style", "template", "svg", "select", "textarea"})
DATE_ATTRIBUTES = ("datetime", "data-time", "data-timestamp", "data-date", "content", "title")
LONGEST_LABEL = 90

_ROLE_OF_TAG = {
    "blockquote": Role.QUOTE,
    "time": Role.DATE,
    "nav": Role.CHROME,
    **dict.fromkeys(["button", "label", "header", "footer"], Role.FURNITURE),
    **dict.fromkeys(["h1", "h2", "h3", "h4", "h5", "h6"], Role.TITLE),
}
_ROLE_OF_PROPERTY = {
    **dict.fromkeys(["text", "articleBody", "commentText"], Role.BODY),
    **dict.fromkeys(["author", "creator"], Role.AUTHOR | Role.NAME),
    **dict.fromkeys(["datePublished", "dateCreated", "commentTime"], Role.DATE),
    "dateModified": Role.AFTERTHOUGHT,
}
_POST_TYPE = re.compile(r"/(?:DiscussionForumPosting|Comment|Question|Answer|UserComments)\b")
_AROUND = Role.FURNITURE | Role.AFTERTHOUGHT
_MISLEADING = _AROUND | Role.CHROME | Role.QUOTE
_INHERITED = _MISLEADING | Role.TALK
_BY = re.compile(
    r"^(?:(?:(?:posted|written|submitted|sent) )?by|von|par|por)(?: \S|:?$)|^(?:author|from) ?:",
    re.IGNORECASE,
)
_OTHER_TIME = re.compile(
    r"\b(?:join|regist|since|seit\b|anmeld|inscri|edited|modifi|updated|bearbeitet|geändert"
    r"|last (?:seen|act|vis|edit|online|login))",
    re.IGNORECASE,
)
_PANEL_LINE = re.compile(r"(?:location|join date|joined|wohnort|ort|registriert seit):", re.I)
_DIGITS = re.compile(r"\d+")
_MOST_NAMES = 12
_NEARBY = 80
_MOST_IN_A_PANEL = 250
_LONGEST_CLOCK = 16
_SENTENCE = 40
# What a letter counts for where it is probably not a poster's own.
_IN_LINK, _IN_TEMPLATE, _IN_FURNITURE = 0.15, 0.15, 0.02


class Node:
    """An element or, with no ``name``, a text. Those inside it are numbered up to ``end``."""

    __slots__ = (
        "depth", "element", "end", "href", "name", "names", "parent", "place", "roles", "start",
        "tag", "within", "words",
    )  # fmt: skip

    def __init__(self, tag: Tag, parent: Node | None, start: int, words: str = "") -> None:
        self.tag = tag
        """For a text, the element that holds it."""
        self.element: PageElement = tag
        """The text or the element itself."""
        self.name = "" if words else tag.name
        self.parent, self.words = parent, words
        self.start, self.end = start, start + 1
        self.depth: int = parent.depth + 1 if parent else 0
        self.place = 0
        """The number of elements before it in its parent."""
        self.href: str = self.get("href") if self.name == "a" else parent.href if parent else ""
        """Of the link that it is, or is in."""
        self.names = () if words else _names(tag)
        self.roles = _ROLE_OF_TAG.get(self.name, 0)
        self.within = 0
        """Its own roles, and those that it takes from the elements around it."""
        if self.name in ("html", "body"):
            return
        for name in self.names:
            self.roles |= roles_of(name)
        if self.name and ("itemprop" in tag.attrs or "itemtype" in tag.attrs):
            for name in self.get("itemprop").split():
                self.roles |= _ROLE_OF_PROPERTY.get(name, 0)
            if _POST_TYPE.search(self.get("itemtype")):
                self.roles |= Role.TALK | Role.POST

    def get(self, attribute: str) -> str:
        return str(self.tag.attrs.get(attribute) or "").strip() if self.name else ""

    def holds(self, other: Node) -> bool:
        return self.start <= other.start < self.end

    def ancestors(self, most: int) -> Iterator[Node]:
        node = self.parent
        for _ in range(most):
            if node is None:
                return
            yield node
            node = node.parent


class Tally:
    """Sums a value of the nodes over any stretch of them."""

    def __init__(self, values: Iterable[float]) -> None:
        self._sums = [0.0, *accumulate(values)]

    def between(self, start: int, end: int) -> float:
        return self._sums[end] - self._sums[start]

    def inside(self, node: Node) -> float:
        return self._sums[node.end] - self._sums[node.start]


class Outline:
    def __init__(self, root: Tag) -> None:
        self.nodes = _numbered(root)
        self.letters = self.tally(lambda node: len(node.words))
        self._settle_roles()
        self.dates = self.tally(self._tells_date)
        self.authors = self.tally(self._tells_author)
        self._repeats = Counter(
            _DIGITS.sub("0", node.words)
            for node in self.nodes
            if node.words and not node.within & Role.QUOTE
        )
        self.prose = self.tally(self._prose)
        """Letters that a poster probably wrote."""

    def tally(self, value: Callable[[Node], float]) -> Tally:
        return Tally(map(value, self.nodes))

    def under(self, node: Node, most: int = _NEARBY) -> list[Node]:
        return self.nodes[node.start : min(node.end, node.start + most)]

    def label(self, node: Node) -> str:
        """Return the text of a small element."""
        return " ".join(inner.words for inner in self.under(node) if inner.words)

    def text(self, node: Node) -> str:
        return " ".join(inner.words for inner in self.nodes[node.start : node.end] if inner.words)

    def children(self, node: Node) -> Iterator[Node]:
        at = node.start + 1
        while at < node.end:
            yield self.nodes[at]
            at = self.nodes[at].end

    def of_tags(self, tags: Iterable[Tag]) -> list[Node]:
        wanted = set(map(id, tags))
        return [node for node in self.nodes if node.name and id(node.tag) in wanted]

    def is_repeated(self, node: Node) -> bool:
        return self._repeats[_DIGITS.sub("0", node.words)] > 1

    def is_labelled(self, node: Node, pattern: re.Pattern[str]) -> bool:
        """Say whether its own first words, or a label just before it, match."""
        if pattern.search(before_date(self.label(node)[:LONGEST_LABEL])):
            return True
        earlier = reversed(self.nodes[max(0, node.start - 5) : node.start])
        label = next((other for other in earlier if other.words), None)
        if label is None or label.href or len(label.words) > 30 or _DIGITS.search(label.words):
            return False
        return bool(pattern.search(label.words))

    def _settle_roles(self) -> None:
        """Names mislead: "topic-author" stands on whole posts, and "sidebar" on whole layouts."""
        bodies = self.tally(lambda node: node.roles & (Role.BODY | _AROUND) == Role.BODY)
        headings = self.tally(lambda node: node.name in ("h1", "main"))
        sentences = self.tally(
            lambda node: len(node.words) * (len(node.words) > _SENTENCE and not node.href)
        )
        held: dict[tuple[str, ...], float] = defaultdict(float)
        for node in self.nodes:
            if node.roles & Role.FURNITURE:
                held[node.names[:1]] += sentences.inside(node)
        root = self.nodes[0]
        uses = Counter(node.names[:1] for node in self.nodes)
        for node in self.nodes:
            if node.roles:
                if self._is_signed_by_site(node):
                    node.roles &= ~Role.AFTERTHOUGHT
                is_lone = uses[node.names[:1]] == 1 and node.roles & Role.TALK
                if is_lone and sentences.inside(node) > _SENTENCE:
                    node.roles &= ~Role.FURNITURE  # A "topic-header" may hold the opening post.
                if self._is_marked_post(node) and uses[node.names[:1]] > 1:
                    node.roles &= ~_MISLEADING
                is_most = 2 * self.letters.inside(node) > self.letters.inside(root)
                if node.roles & Role.BODY:
                    node.roles &= ~Role.QUOTE
                if is_most or bodies.inside(node):
                    node.roles &= ~_AROUND
                if node.names and 4 * held[node.names[:1]] > sentences.inside(root):
                    node.roles &= ~Role.FURNITURE
                is_main = headings.inside(node) or 2 * sentences.inside(node) > sentences.inside(
                    root
                )
                if is_most or (is_main and any("side" in name for name in node.names)):
                    node.roles &= ~Role.CHROME
            if self._opens_with_rule(node):
                node.roles |= Role.AFTERTHOUGHT
            node.within = node.roles | (node.parent.within & _INHERITED if node.parent else 0)

    def _opens_with_rule(self, node: Node) -> bool:
        """Old programs mark a signature only by the line that they draw above it."""
        if node.name != "div" or node.end == node.start + 1:
            return False
        is_ruled = SIGNATURE_RULE.fullmatch(self.nodes[node.start + 1].words)
        return bool(is_ruled) and self.letters.inside(node) < LONGEST_SIGNATURE

    def _is_signed_by_site(self, node: Node) -> bool:
        """Some sites call the byline a signature. No poster can write such marks into hers."""
        if not node.roles & Role.AFTERTHOUGHT or not any("signature" in n for n in node.names):
            return False
        return self._holds_marks(node)

    def _is_marked_post(self, node: Node) -> bool:
        """Say whether a name such as "popular" or "edited" only adds to that of a whole post."""
        if not node.names or not node.roles & _MISLEADING or node.name == "blockquote":
            return False
        is_post = roles_of(node.names[0]) & (Role.POST | _MISLEADING) == Role.POST
        return is_post and self._holds_marks(node)

    def _holds_marks(self, node: Node) -> bool:
        """Say whether elements that are marked as a date, and as an author, stand in it."""
        inner = self.under(node, _MOST_IN_A_PANEL)[1:]
        return any(n.roles & Role.DATE for n in inner) and any(
            n.roles & (Role.AUTHOR | Role.NAME) or PROFILE_ADDRESS.search(n.href) for n in inner
        )

    def _tells_date(self, node: Node) -> bool:
        if node.within & (Role.QUOTE | Role.AFTERTHOUGHT):
            return False
        if node.words:
            is_told = len(node.words) <= LONGEST_LABEL and is_date(node.words)
            is_told = is_told or (len(node.words) <= _LONGEST_CLOCK and has_clock(node.words))
            return is_told and not self.is_labelled(node, _OTHER_TIME)
        if not (node.roles & Role.DATE or node.get("title")):
            return False
        if self.is_labelled(node, _OTHER_TIME):
            return False
        if node.name == "time" or (node.roles & Role.DATE and node.name == "meta"):
            return True
        if node.roles & Role.DATE and self.letters.inside(node) <= LONGEST_LABEL:
            return bool(_DIGITS.search(self.label(node) + node.get("title")))
        return node.name in ("span", "abbr", "li", "div", "a") and is_date(
            node.get("title")[:LONGEST_LABEL]
        )

    def _tells_author(self, node: Node) -> bool:
        if node.within & (Role.QUOTE | Role.AFTERTHOUGHT):
            return False
        if node.words:
            return len(node.words) <= LONGEST_LABEL and bool(_BY.match(node.words))
        if node.name == "a" and PROFILE_ADDRESS.search(node.href):
            return True
        is_named = node.roles & (Role.AUTHOR | Role.NAME)
        return bool(is_named) and 0 < self.letters.inside(node) <= 3 * LONGEST_LABEL

    def _prose(self, node: Node) -> float:
        size = len(node.words)
        if not size:
            return 3 * (node.name in ("img", "iframe", "video") and not node.within & _AROUND)
        if node.within & Role.QUOTE and not node.within & Role.CHROME:
            return size
        if node.within & (_AROUND | Role.CHROME):
            return size * _IN_FURNITURE
        if self.is_repeated(node) or self.dates.inside(node) or _PANEL_LINE.match(node.words):
            return size * _IN_TEMPLATE
        is_heading = size <= LONGEST_LABEL and node.parent and node.parent.roles & Role.TITLE
        return size * _IN_LINK if node.href or is_heading else size


def _names(tag: Tag) -> tuple[str, ...]:
    attributes = tag.attrs
    if not attributes:
        return ()
    written = " ".join(
        str(attributes.get(a, "")) for a in ("class", "id", "data-role", "component")
    )
    return tuple(dict.fromkeys(map(plain_name, islice(written.split(), _MOST_NAMES))))


def _numbered(root: Tag) -> list[Node]:
    nodes = [Node(root, None, 0)]
    waiting: list[tuple[Node, Iterator[PageElement]]] = [(nodes[0], iter(root.contents))]
    children: Counter[int] = Counter()
    while waiting:
        parent, rest = waiting[-1]
        child = next(rest, None)
        if child is None:
            parent.end = len(nodes)
            waiting.pop()
        elif isinstance(child, Tag):
            if child.name not in UNSEEN:
                nodes.append(Node(child, parent, len(nodes)))
                nodes[-1].place = children[parent.start]
                children[parent.start] += 1
                waiting.append((nodes[-1], iter(child.contents)))
                check_count(len(waiting), limits.DEEPEST_PAGE, "That page", "levels of nesting")
        elif is_text(child) and (words := " ".join(str(child).split())):
            nodes.append(Node(parent.tag, parent, len(nodes), words))
            nodes[-1].element = child
    return nodes


def is_text(element: PageElement) -> bool:
    return isinstance(element, NavigableString) and not isinstance(element, PreformattedString)
