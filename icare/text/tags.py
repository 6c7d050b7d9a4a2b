"""Questions about an HTML element, each answered after a short look inside it."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from bs4 import Tag
from bs4.element import NavigableString, PageElement

from icare.text.controls import one_line

_LOOK_AHEAD = 120
_LAYOUT = frozenset({"table", "blockquote", "pre", "ul", "ol", "h1", "h2", "h3", "hr"})


def attribute(tag: Tag, name: str) -> str:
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


def near(tag: Tag, test: Callable[[Tag], bool]) -> Tag | None:
    return next((inner for inner in _ahead(tag) if isinstance(inner, Tag) and test(inner)), None)


def first_text(tag: Tag) -> str:
    texts = (inner.strip() for inner in _ahead(tag) if isinstance(inner, NavigableString))
    return next(filter(None, texts), "")


def is_empty(tag: Tag) -> bool:
    return all(isinstance(child, NavigableString) and child.isspace() for child in tag.contents)


def holds_data(table: Tag) -> bool:
    """Mail programs also use tables to lay out a page."""
    if attribute(table, "role") == "presentation":
        return False
    names = [inner.name for inner in _ahead(table) if isinstance(inner, Tag)]
    return _LAYOUT.isdisjoint(names) and names.count("td") + names.count("th") > names.count("tr")


def is_headed(table: Tag) -> bool:
    """Say whether the first row is of headers, which most editors only make bold."""
    row = near(table, lambda inner: inner.name == "tr")
    cells = [cell for cell in row.contents if isinstance(cell, Tag)] if row else []
    filled = [cell for cell in cells[:_LOOK_AHEAD] if not is_empty(cell)]
    is_head = bool(row and row.parent and row.parent.name == "thead")
    return is_head or all(
        cell.name == "th" or near(cell, lambda inner: inner.name in ("b", "strong"))
        for cell in filled
    )
