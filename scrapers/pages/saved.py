"""Reads pages as browsers save them: HTML, or the single file that they call MHTML."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from scrapers import limits
from scrapers.bounds import check_count, check_mime
from scrapers.contract import Progress, Reading
from scrapers.errors import SourceError
from scrapers.pages.selectors import Selectors

if TYPE_CHECKING:
    from scrapers.files import Files, SourceFile
    from scrapers.model import Post, Thread
    from scrapers.pages.page import Page

_HTML = re.compile(rb"<(?:!doctype html|html|head|body|div|table|meta|article|title)\b", re.I)
_FEED = re.compile(rb"<(?:rss|feed|rdf:rdf)\b", re.IGNORECASE)
_ARCHIVE = re.compile(rb"^content-type: ?multipart/related", re.IGNORECASE | re.MULTILINE)
_BROWSER = re.compile(rb'^(?:From: "?<?Saved by|Snapshot-Content-Location:)', re.I | re.MULTILINE)
_MAIL = re.compile(rb"^(?:message-id|to|received):", re.IGNORECASE | re.MULTILINE)
_DIGITS = re.compile(r"(\d+)")


def recognises(head: bytes) -> bool:
    if head.startswith(b"<"):
        start = _HTML.search(head)
        return bool(start and not _FEED.search(head, 0, start.start()))
    headers = head.partition(b"\n\n")[0]
    return bool(
        _ARCHIVE.search(headers) and (_BROWSER.search(headers) or not _MAIL.search(headers))
    )


def read_files(files: Files, progress: Progress) -> Reading:
    return Reading(None, _threads(files))


def _threads(files: Files) -> Iterator[Thread]:
    """The saved pages of one thread are joined, in the order of their addresses."""
    from scrapers.pages.addresses import first_page, local_part, page_number
    from scrapers.pages.finding import find_spots
    from scrapers.pages.paging import Pager
    from scrapers.pages.posts import posts_of, thread_of

    def read(file: SourceFile) -> Iterator[tuple[str, str, str, list[Post], bool]]:
        shown = []
        for page in _pages(file, files.selectors):
            spots = find_spots(page)
            shown.append((posts_of(page, spots), page, spots))
        if not any(found[0] for found in shown):
            raise SourceError(
                f"{file.name} shows no discussion, so open a thread with its posts showing"
                " and save that page."
            )
        posts, page, spots = max(shown, key=lambda found: len(found[0]))
        id_ = local_part(first_page(page.address)) if page.address else file.path.name
        has_more = bool(Pager(page, spots).next())
        yield id_, page.title or file.path.stem, page.address, posts, has_more

    threads: dict[tuple[str, str], list[tuple[str, list[Post], bool]]] = {}
    for id_, title, address, posts, has_more in files.each(read):
        threads.setdefault((id_, title), []).append((address, posts, has_more))
    for (id_, title), pages in threads.items():
        pages.sort(key=lambda page: [(len(part), part) for part in _DIGITS.findall(page[0])])
        is_partial = pages[-1][2] or page_number(pages[0][0]) > 1
        withheld = "Some of its pages were not saved." if is_partial else ""
        yield thread_of(id_, title, (post for page in pages for post in page[1]), withheld)


def _pages(file: SourceFile, selectors: Selectors) -> Iterator[Page]:
    """An archive has a page for each frame, and the discussion may be in any."""
    from email import message_from_bytes

    from scrapers.pages.page import Page

    content = file.whole("page")
    if content.lstrip().startswith(b"<"):
        yield Page(content, "", selectors, file.charset)
        return
    check_mime(content, file.name)
    try:
        parts = list(message_from_bytes(content.lstrip()).walk())
    except RecursionError:
        raise file.cut_short() from None
    frames = [part for part in parts if part.get_content_type() == "text/html"]
    check_count(len(frames), limits.MOST_FRAMES, file.name, "frames")
    for part in frames:
        if isinstance(markup := part.get_payload(decode=True), bytes):
            address = "".join(str(part.get("Content-Location", "")).split())
            address = address if address.startswith("http") else ""
            yield Page(markup, address, selectors, part.get_content_charset())
