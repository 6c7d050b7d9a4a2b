"""Tells what a Discourse address, as a browser shows it, points at."""

from __future__ import annotations

from itertools import takewhile
from typing import Literal, NamedTuple
from urllib.parse import SplitResult, quote, unquote

# Pages of the site as a whole. Whatever stands before the first known part is a subfolder.
_SITE_PAGES = (
    *("latest", "top", "hot", "new", "unread", "unseen", "read", "posted", "bookmarks"),
    *("categories", "search", "login", "signup", "about", "faq", "u", "g", "my"),
)
_MARKERS = ("t", "p", "c", "tag", "tags", *_SITE_PAGES)

Kind = Literal["topic", "post", "category", "tag", "site"]


class Place(NamedTuple):
    root: str
    """The site's address, with its subfolder and no final slash."""
    kind: Kind
    parts: tuple[str, ...]

    @property
    def path(self) -> str:
        return "".join(f"/{part}" for part in self.parts)

    @property
    def address(self) -> str:
        return self.root + self.path

    @property
    def number(self) -> str:
        """The id that ends the address, if one does."""
        return self.parts[-1] if self.parts and self.parts[-1].isdecimal() else ""

    @property
    def slug(self) -> str:
        slugs = [part for part in self.parts[1:] if not part.isdecimal()] or self.parts[1:]
        return unquote(slugs[-1]) if slugs else ""


def place_of(address: SplitResult) -> Place:
    path = address.path.rstrip("/").removesuffix(".json").removesuffix(".rss")
    parts = [quote(unquote(part), safe="~+@,") for part in path.split("/") if part]
    start = next((at for at in range(len(parts)) if _starts_route(parts[at:])), len(parts))
    root = "/".join([f"{address.scheme}://{address.netloc}", *parts[:start]])
    kind, kept = _route(*parts[start:])
    return Place(root, kind, tuple(kept))


def _starts_route(parts: list[str]) -> bool:
    # A subfolder can itself be called "new" or "top".
    is_subfolder = parts[0] in _SITE_PAGES and len(parts) > 2 and parts[1] in ("t", "c", "tag")
    return parts[0] in _MARKERS and not is_subfolder


def _route(marker: str = "", *rest: str) -> tuple[Kind, list[str]]:
    if not rest or marker in _SITE_PAGES:
        return "site", []
    if marker == "t":
        # A slug is never a number, and what follows the topic's id is a place within it.
        return "topic", ["t", next((part for part in rest[:2] if part.isdigit()), rest[0])]
    if marker == "p":
        return "post", ["p", rest[0]]
    # "/l/top" and the like are views of the same list.
    named = [rest[0], *takewhile(lambda part: part != "l", rest[1:])]
    if marker != "c":
        return "tag", ["tags" if marker == "tags" and len(named) > 1 else "tag", *named]
    while len(named) > 1 and named[-1] in ("all", "none", "subcategories"):
        named.pop()
    return "category", ["c", *named]
