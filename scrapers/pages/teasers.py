"""Tells a post from an entry in a list of threads or forums, which also has a name and a date."""

from __future__ import annotations

import re
from urllib.parse import urlsplit

from scrapers.pages.addresses import looks_like_forum, looks_like_thread
from scrapers.pages.outline import Node
from scrapers.pages.page import Page
from scrapers.pages.spots import Spot
from scrapers.pages.vocabulary import PROFILE_ADDRESS, Role
from scrapers.pages.written_dates import is_date

_REPLY_TITLE = re.compile(r"(?:re|aw|r|sv|antw)\b|#|(?:post|reply|comment) #?\d", re.IGNORECASE)
_SHORTEST_HEADLINE = 12


class Teasers:
    def __init__(self, page: Page) -> None:
        self._page, self._outline = page, page.outline
        self._headlines = page.outline.tally(self._leads_elsewhere)
        self._threads = page.outline.tally(self._names_a_thread)

    def _leads_elsewhere(self, node: Node) -> bool:
        """Say whether it is a headline, as a list of threads has and a post has not."""
        if node.name != "a" or not node.href or "#" in node.href or node.parent is None:
            return False
        if node.within & (Role.AFTERTHOUGHT | Role.QUOTE | Role.AUTHOR | Role.NAME):
            return False
        roles = node.roles | node.parent.roles
        letters = self._outline.letters
        is_alone = letters.inside(node.parent) == letters.inside(node) > _SHORTEST_HEADLINE
        is_cell = node.parent.name == "td" or any(a.name == "th" for a in node.ancestors(4))
        is_listed = is_alone and is_cell and looks_like_thread(node.href)
        if not (roles & Role.TITLE or is_listed) or roles & (Role.AUTHOR | Role.NAME):
            return False
        # A word or two in a heading is as often a poster's name.
        is_address = looks_like_thread(node.href) or looks_like_forum(node.href)
        return (is_address or self._outline.label(node).count(" ") > 1) and self._is_foreign(node)

    def _names_a_thread(self, node: Node) -> bool:
        """Say whether it links to another thread by its title, however it is marked up."""
        if node.name != "a" or "#" in node.href or node.within & (Role.AFTERTHOUGHT | Role.QUOTE):
            return False
        is_listed = looks_like_thread(node.href) and self._outline.label(node).count(" ") > 1
        return is_listed and not node.roles & (Role.AUTHOR | Role.NAME) and self._is_foreign(node)

    def _is_foreign(self, node: Node) -> bool:
        label = self._outline.label(node)
        path = urlsplit(self._page.address).path.rstrip("/")
        if looks_like_thread(path) and f"{path}/" in node.href:
            return False  # A post's own title may link to its place in this thread.
        is_own = label[:20] in self._page.title or (self._page.title[:20] or "\0") in label
        is_person = PROFILE_ADDRESS.search(node.href)
        is_label = self._outline.is_repeated(self._outline.nodes[node.end - 1]) or is_date(label)
        return not (is_own or is_person or is_label or _REPLY_TITLE.match(label))

    def is_teaser(self, spot: Spot) -> bool:
        if self._describes_a_forum(spot.body):
            return True
        own = self._headlines.inside(spot.body) if spot.body.roles & Role.BODY else 0
        is_headed = not spot.body.roles & Role.BODY and self._threads.between(
            spot.start, spot.body.start
        )
        return bool(is_headed) or self._headlines.between(spot.start, spot.end) > own

    def _describes_a_forum(self, body: Node) -> bool:
        """An index has, in one cell of each row, a forum's linked name and its description."""
        cell = body if body.name == "td" else body.parent
        if cell is None or cell.name != "td" or body.roles & Role.BODY:
            return False
        first = next((node for node in self._outline.under(cell, 8) if node.words), None)
        if first is None or "#" in first.href or not looks_like_forum(first.href):
            return False
        return first.parent is not None and self._is_foreign(first.parent)
