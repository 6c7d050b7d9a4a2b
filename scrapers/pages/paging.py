"""Finds the links between the pages of one thread or one list."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Sequence

from scrapers.origins import origin_of
from scrapers.pages.addresses import (
    acts,
    first_page,
    local_part,
    looks_like_thread,
    page_number,
    plain,
)
from scrapers.pages.outline import Node
from scrapers.pages.page import Page
from scrapers.pages.spots import Spot


def _way(words: str, signs: str) -> re.Pattern[str]:
    return re.compile(
        rf"\W*(?:go to )?(?:the )?(?:page |página )?(?:{words})"
        rf"(?: (?:page|seite|página|\d+|posts|replies|comments))?\W*|[{signs}]",
        re.IGNORECASE,
    )


_NEXT = _way(
    "next|older|more|weiter|nächste|suivante?|siguiente|successiva|próxima|volgende", ">›»→"
)
_PREVIOUS = _way("prev|previous|zurück|vorherige|précédente?|anterior|precedente|vorige", "<‹«←")
_FIRST = _way("first|1|erste|première|primera|prima|eerste", "⇤")
_PAGER = re.compile(r"pagin|pager|paging|page-?(?:nav|link|list|num)|pages")
_ELSEWHERE = re.compile(
    r"(?:next|prev\w*)\W?(?:thread|topic|discussion|newest|oldest)|(?:view|goto)=(?:next|prev)|prev_next",
    re.I,
)
_NUMBER = re.compile(r"\d+")


class Pager:
    def __init__(self, page: Page, contents: Sequence[Spot]) -> None:
        """No link is taken from ``contents``, where anyone can write one."""
        self._page, self._outline = page, page.outline
        self._here = plain(page.address)
        self._contents = [spot.body for spot in contents]
        self._starts = [body.start for body in self._contents]

    def next(self, pages_so_far: int = 0) -> str | None:
        for node in self._page.chosen(self._page.selectors.next_page):
            link = next((inner.href for inner in self._outline.under(node) if inner.href), "")
            if address := self._safe(link):
                return address
        number = str(pages_so_far + 1)
        return (
            self._related("next")
            or (self._first(lambda label: label == number) if pages_so_far else None)
            or self._first(_NEXT.fullmatch, "next")
            or self._numbered_next()
        )

    def earlier(self) -> str | None:
        """Return the first page, or else the one before; None if this is the first."""
        before = self._related("prev") or self._first(_PREVIOUS.fullmatch, "prev")
        first = self._first(_FIRST.fullmatch)
        if not before and first and first_page(first) == self._here:
            return None
        is_later = page_number(self._here) > 1
        return first or before or (first_page(self._here) if is_later else None)

    def _numbered_next(self) -> str | None:
        """A link that is only an icon still names its page."""
        here, number = first_page(self._here), max(page_number(self._here), 1)
        linked = (self._safe(n.href) for n in self._page.links if not self._is_content(n))
        later = (a for a in linked if a and page_number(a) > number and first_page(a) == here)
        return min(later, key=page_number, default=None)

    def _related(self, relation: str) -> str | None:
        stated = self._safe(self._page.attribute(f"link[rel={relation}]", "href"))
        if stated and self._keeps_numbers(stated):
            return stated
        return self._first(lambda label: False, relation, "rel")

    def _first(
        self, is_wanted: Callable[[str], object], name: str = "", by: str = "class"
    ) -> str | None:
        for node in self._page.links:
            labels = [self._outline.label(node), node.get("title"), node.get("aria-label")]
            labels += [inner.get("alt") for inner in self._outline.under(node, 3)]
            marks = f"{node.get(by)} {node.parent.get(by) if node.parent else ''}"
            is_marked = name and re.search(rf"(?<![a-z]){name}(?:ious)?(?![a-z])", marks.lower())
            if not is_marked and not any(
                is_wanted(label) for label in labels if 0 < len(label) < 40
            ):
                continue
            address = self._safe(node.href)
            if not address or _ELSEWHERE.search(" ".join([*labels, node.href, marks])):
                continue
            if not self._is_content(node) and self._is_same_list(node, address):
                return address
        return None

    def _safe(self, link: str) -> str | None:
        whole = self._page.absolute(link)
        if not link or link.startswith(("#", "javascript:")) or acts(whole):
            return None
        is_own = origin_of(whole) == origin_of(self._here)
        return plain(whole) if is_own and plain(whole) != self._here else None

    def _is_content(self, node: Node) -> bool:
        index = bisect_right(self._starts, node.start)
        return bool(index) and self._contents[index - 1].holds(node)

    def _is_same_list(self, node: Node, address: str) -> bool:
        if first_page(address) == first_page(self._here):
            return True
        if "#" in node.href and not self._is_in_pager(node):
            return False
        if looks_like_thread(self._here) and not looks_like_thread(address):
            return False
        return self._is_in_pager(node) or self._keeps_numbers(address)

    def _is_in_pager(self, node: Node) -> bool:
        return any(_PAGER.search(name) for n in (node, *node.ancestors(4)) for name in n.names)

    def _keeps_numbers(self, address: str) -> bool:
        """Another page keeps the thread's number, where another thread does not."""
        if first_page(address) == first_page(self._here):
            return True
        here, there = (_NUMBER.findall(local_part(a)) for a in (first_page(self._here), address))
        lost = Counter(here) - Counter(there)
        is_page_number = len(here) > 1 and list(lost) == here[-1:] and len(here[-1]) < 4
        same_form = _NUMBER.sub("", address)[:-8] in _NUMBER.sub("", self._here) or not lost
        return bool(here) and (not lost or is_page_number) and same_form
