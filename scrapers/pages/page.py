"""One web page, fetched or saved."""

from __future__ import annotations

import re
import warnings
from contextlib import suppress
from functools import cached_property
from urllib.parse import urljoin, urlsplit

import webencodings
from bs4 import BeautifulSoup, Tag, UnusualUsageWarning
from bs4.dammit import EncodingDetector
from soupsieve import SelectorSyntaxError

from scrapers.bounds import check_markup
from scrapers.errors import SourceError
from scrapers.pages.outline import Node, Outline
from scrapers.pages.selectors import Selectors
from scrapers.pages.vocabulary import Role
from scrapers.words import brief

warnings.filterwarnings("ignore", category=UnusualUsageWarning, module=__name__)

_SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(https?://\S+)")
_TITLE_PARTS = re.compile(r" [-|–—•·:»]{1,2} ")
_PAGE_NUMBER = re.compile(r"\W{1,4}(?:page|seite|página) \d+(?: \w+ \d+)?\W?$", re.IGNORECASE)
_LONGEST_TITLE = 300


class Page:
    def __init__(
        self, content: bytes, address: str, selectors: Selectors, charset: str | None = None
    ) -> None:
        """``address`` is empty for a saved page, which may tell its own."""
        declared = charset or EncodingDetector.find_declared_encoding(content, is_html=True) or ""
        # A declaration that could be read as ASCII is wrong if it says UTF-16.
        encoding = None if "16" in declared else webencodings.lookup(declared)
        markup: str = webencodings.decode(content, encoding or webencodings.UTF8)[0]
        check_markup(markup, "That page")
        self.soup = BeautifulSoup(markup, "lxml", multi_valued_attributes=None)
        self.selectors = selectors
        saved_from = _SAVED_FROM.search(markup, 0, 2000)
        self.address = _joined("", address or (saved_from[1] if saved_from else self.canonical))
        self._base = _joined(self.address, self.attribute("base[href]", "href"))

    @cached_property
    def outline(self) -> Outline:
        return Outline(self.soup)

    @cached_property
    def links(self) -> list[Node]:
        return [node for node in self.outline.nodes if node.name == "a" and node.href]

    @property
    def canonical(self) -> str:
        stated = self.attribute("link[rel=canonical]", "href")
        return stated or self.attribute("meta[property='og:url']", "content")

    @cached_property
    def title(self) -> str:
        """The heading that the window's title repeats, as that leaves out the site's name."""
        window = " ".join(self.soup.title.get_text().split()) if self.soup.title else ""
        stated = " ".join(self.attribute("meta[property='og:title']", "content").split())
        window = (window or stated)[:_LONGEST_TITLE]
        headings = [
            (node.name, self.outline.label(node))
            for node in self.outline.nodes
            if node.roles & Role.TITLE and not node.within & Role.CHROME
        ]
        parts = _TITLE_PARTS.split(window)
        site = self.attribute("meta[property='og:site_name']", "content")
        repeated = [text for _, text in headings if text and text in window and text != site]
        leading = [text for text in repeated if window.startswith(text)]
        first = next((text for name, text in headings if name == "h1" and text), "")
        title = max(leading or repeated, key=len, default="") or stated or parts[0] or first
        return _PAGE_NUMBER.sub("", title[:_LONGEST_TITLE])

    def absolute(self, link: str) -> str:
        return _joined(self._base, link)

    def attribute(self, selector: str, name: str) -> str:
        tag = self.soup.find(selector.partition("[")[0]) and self.soup.select_one(selector)
        return str(tag.get(name) or "").strip() if isinstance(tag, Tag) else ""

    def chosen(self, selector: str) -> list[Node]:
        """Return what one of her selectors picks."""
        if not selector.strip():
            return []
        try:
            return self.outline.of_tags(self.soup.select(selector))
        except (SelectorSyntaxError, NotImplementedError, ValueError):
            raise SourceError(
                f"{brief(selector)} is not a CSS selector, so mend it under pages in the config."
            ) from None


def _joined(base: str, link: str) -> str:
    """Empty if it is no address. With no base, urljoin does not look."""
    with suppress(ValueError):
        urlsplit(address := urljoin(base, link.strip()))
        return address
    return ""
