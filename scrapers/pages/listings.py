"""Reads a list of threads, or of forums."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple
from urllib.parse import urlsplit

from scrapers.model import ThreadFlag
from scrapers.origins import origin_of
from scrapers.pages import addresses
from scrapers.pages.letters import digest
from scrapers.pages.outline import DATE_ATTRIBUTES, Node
from scrapers.pages.page import Page
from scrapers.pages.vocabulary import PROFILE_ADDRESS, Role
from scrapers.pages.written_dates import has_clock, is_date, iso_date

_LATEST = re.compile(r"last-?(?:post|repl|message|topic)|latest-?(?:post|repl)|node-extra|widget")
_NO_THREAD = re.compile(
    r"[/=](?:new|create|publish|add|edit|search|reply|post|posting|feed|rss|atom|tags?|register|help"
    r"|active|private|notifications?|unread|newthread|unanswered)(?:\.\w+|(?:/\d+)?/?)(?:$|[?&])",
    re.IGNORECASE,
)
_NO_TITLE = re.compile(
    r"[\W\d]*|(?:go to |view )?(?:the )?(?:last|first|next|latest|new)(?: \w+){0,2}\W*", re.I
)
_REPLY_COUNT = re.compile(
    r"repl(?:y|ie)|posts\b|post-?count|comment|answer|antwort|beiträge|réponse|respuesta|rispost",
    re.I,
)
_OTHER_COUNT = re.compile(r"view|eye|hits|aufruf|unread|new|vote|like|vues|visit", re.IGNORECASE)
_COUNT = re.compile(r"(?:([^\W\d]+):? )?(\d[\d,.]*)(?: ([^\W\d]+))?")
_POST_LINK = re.compile(r"(?:[?&;](?:p|pid|post|parent)=|post-?|msg|comment[-=/]?|#[a-z]?)(\d+)")
_ROW_FLAGS: dict[ThreadFlag, re.Pattern[str]] = {
    "pinned": re.compile(r"(?<!un)(?:sticky|pinned)|announce|thumb-?tack"),
    "locked": re.compile(r"(?<![a-z])(?:locked|closed|fa-lock)(?![a-z])"),
}
_MOST_LEVELS = 8
_LARGEST_ROW = 400


class Row(NamedTuple):
    address: str
    title: str
    stamp: str
    flags: frozenset[ThreadFlag]


def thread_rows(page: Page) -> list[Row]:
    links = _chosen_links(page) or _thread_links(page)
    return [
        Row(address, page.outline.label(link), _stamp(page, row), _flags(page, row))
        for (address, link), row in zip(links.items(), _rows(page, links), strict=True)
    ]


def forum_links(page: Page) -> dict[str, str]:
    """Return the title of each forum on an index, by its address."""
    links = _titled(page, page.links, lambda address, _: addresses.looks_like_forum(address))
    return {address: page.outline.label(link) for address, link in links.items()}


def _chosen_links(page: Page) -> dict[str, Node]:
    chosen = (page.outline.under(node) for node in page.chosen(page.selectors.thread_link))
    links = [next((n for n in nodes if n.name == "a"), nodes[0]) for nodes in chosen]
    return dict(_own(page, links))


def _thread_links(page: Page) -> dict[str, Node]:
    def is_thread(address: str, link: Node) -> bool:
        return addresses.looks_like_thread(address)

    def is_headline(address: str, link: Node) -> bool:
        roles = link.roles | (link.parent.roles if link.parent else 0)
        is_titled = roles & (Role.TITLE | Role.POST) or (link.parent and link.parent.name == "td")
        return bool(is_titled and link.within & Role.TALK) and not addresses.looks_like_forum(
            address
        )

    if links := _titled(page, page.links, is_thread):
        return links
    # Addresses of no usual shape: take the commonest shape among the headlines of dated rows.
    links = _titled(page, page.links, is_headline)
    by_shape: dict[str, dict[str, Node]] = {}
    for (address, link), row in zip(links.items(), _rows(page, links), strict=True):
        if page.outline.dates.inside(row):
            by_shape.setdefault(_shape(address), {})[address] = link
    return max(by_shape.values(), key=len, default={})


def _shape(address: str) -> str:
    parts = urlsplit(address)
    return f"{parts.path.count('/')} {re.sub('=[^&]*', '', parts.query)}"


def _own(page: Page, links: list[Node]) -> Iterator[tuple[str, Node]]:
    here = addresses.first_page(page.address)
    for link in links:
        whole = page.absolute(link.href)
        is_own = link.href and origin_of(whole) == origin_of(here) != ""
        if is_own and not addresses.acts(whole) and addresses.first_page(whole) != here:
            yield addresses.first_page(whole), link


def _titled(
    page: Page, links: list[Node], is_wanted: Callable[[str, Node], bool]
) -> dict[str, Node]:
    """Return, for each address, the first link that gives it a title."""
    found: dict[str, Node] = {}
    for address, link in _own(page, links):
        if address in found or link.within & Role.CHROME or not is_wanted(address, link):
            continue
        label = page.outline.label(link)
        is_moment = is_date(label) and not link.roles & Role.TITLE and _is_only_date(label)
        if _NO_TITLE.fullmatch(label) or is_moment or _NO_THREAD.search(address):
            continue
        around = (link, *link.ancestors(4))
        if not PROFILE_ADDRESS.search(addresses.local_part(address)) and not any(
            _LATEST.search(name) for node in around for name in node.names
        ):
            found[address] = link
    return found


def _is_only_date(label: str) -> bool:
    return len(re.findall(r"[^\W\d]{4,}", label)) <= 2 and not re.search(r"[?!]", label)


def _rows(page: Page, links: dict[str, Node]) -> list[Node]:
    ordered = list(links.values())
    rows = []
    for index, link in enumerate(ordered):
        neighbours = ordered[max(0, index - 1) : index] + ordered[index + 1 : index + 2]
        row = link
        for above in link.ancestors(_MOST_LEVELS):
            is_whole = page.outline.dates.inside(row) and any(
                _COUNT.fullmatch(node.words) and not node.href
                for node in page.outline.under(row, _LARGEST_ROW)
            )
            is_whole = is_whole and row.name in ("tr", "li")
            if (
                is_whole
                or above.end - above.start > _LARGEST_ROW
                or any(map(above.holds, neighbours))
            ):
                break
            row = above
        rows.append(row)
    return rows


def _stamp(page: Page, row: Node) -> str:
    """Take only what a reply changes: view counts and "2 hours ago" move by themselves."""
    nodes = page.outline.under(row, _LARGEST_ROW)
    counts = [node.words for node in nodes if node.words and _counts_replies(page, node, row)]
    latest = [
        number for node in nodes if node.name == "a" for number in _POST_LINK.findall(node.href)
    ]
    moments = [node.get(name) for node in nodes for name in DATE_ATTRIBUTES]
    exact = [
        iso
        for text in moments
        if "T" in (iso := iso_date(text[:80], True) or iso_date(text[:80], False) or "")
    ]
    if not (counts or latest or exact):
        exact = [
            n.words
            for n in nodes
            if has_clock(n.words) and (iso_date(n.words, True) or iso_date(n.words, False))
        ]
    # One time alone may be the opening post's, which no reply changes.
    # A row may also link to where she stopped reading, so its links are the second choice.
    return digest(counts or latest, exact) if counts or latest or len(set(exact)) > 1 else ""


def _counts_replies(page: Page, node: Node, row: Node) -> bool:
    if not (count := _COUNT.fullmatch(node.words)):
        return False
    outline = page.outline
    clues = [f"{count[1] or ''} {count[3] or ''}"]
    for above in node.ancestors(3):
        inner = outline.under(above, 12)
        if not row.holds(above) or sum(bool(_COUNT.fullmatch(n.words)) for n in inner) > 1:
            break
        clues.append(" ".join(map(_clue, inner)))
    before = outline.nodes[max(row.start, node.start - 3) : node.start]
    clues += map(_clue, reversed(before))
    clues.append(_column_heading(page, node))
    for clue in clues:
        if _OTHER_COUNT.search(clue):
            return False
        if _REPLY_COUNT.search(clue):
            return True
    return False


def _clue(node: Node) -> str:
    """A class such as "is-new" comes and goes as she reads."""
    lasting = (name for name in node.names if "-is-" not in f"-{name}")
    return " ".join([node.words, node.get("title"), *lasting])


def _column_heading(page: Page, node: Node) -> str:
    cell = next((above for above in node.ancestors(4) if above.name == "td"), None)
    table = cell and next((above for above in cell.ancestors(3) if above.name == "table"), None)
    if not (cell and cell.parent and table):
        return ""
    outline = page.outline
    first_row = next(
        n for n in [*outline.under(table, _LARGEST_ROW), cell.parent] if n.name == "tr"
    )
    # From the right, as the title's heading often spans the column of icons too.
    cells, headings = (list(outline.children(row))[::-1] for row in (cell.parent, first_row))
    return next((outline.label(h) for c, h in zip(cells, headings, strict=False) if c is cell), "")


def _flags(page: Page, row: Node) -> frozenset[ThreadFlag]:
    shown = (n for n in page.outline.under(row, _LARGEST_ROW) if "hidden" not in n.tag.attrs)
    names = " ".join(name for node in shown for name in node.names)
    return frozenset(flag for flag, pattern in _ROW_FLAGS.items() if pattern.search(names))
