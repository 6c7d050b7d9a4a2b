"""The manual's Markdown pages as one accessible HTML page."""

from __future__ import annotations

import re
from collections.abc import Iterator
from html import escape
from importlib.resources import files

from markdown_it import MarkdownIt

from icare.export.page import head

_LINK_TO_PAGE = re.compile(r"\]\(([\w-]+)\.md\)")


def manual() -> str:
    """The pages come in the order in which the index links to them."""
    folder = files("icare.docs")
    index = folder.joinpath("README.md").read_text(encoding="utf-8")
    parts = [head("iCare manual", "en"), "<main>\n", *_rendered("contents", index, 0)]
    for name in dict.fromkeys(_LINK_TO_PAGE.findall(index)):
        parts += _rendered(name, folder.joinpath(f"{name}.md").read_text(encoding="utf-8"), 1)
    return "".join([*parts, "</main>\n</body>\n</html>\n"])


def _rendered(page: str, text: str, demotion: int) -> Iterator[str]:
    markdown = MarkdownIt("js-default")
    tokens = markdown.parse(text)
    for token, following in zip(tokens, [*tokens[1:], None], strict=True):
        if token.type == "heading_open" and following:
            is_title = token.tag == "h1"
            token.attrs["id"] = page if is_title else f"{page}-{_slug(following.content)}"
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{int(token.tag[1]) + demotion}"
        for link in (child for child in token.children or () if child.type == "link_open"):
            link.attrs["href"] = _within_the_page(str(link.attrs["href"]), page)
    html: str = markdown.renderer.render(tokens, markdown.options, {})
    yield f'<section aria-labelledby="{escape(page)}">\n{html}</section>\n'


def _within_the_page(address: str, page: str) -> str:
    if "://" in address:
        return address
    file, _, heading = address.partition("#")
    return "#" + "-".join(filter(None, [file.removesuffix(".md") or page, heading]))


def _slug(heading: str) -> str:
    """As GitHub names a heading, so that one link serves in both places."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
