"""Refuses what is small enough to read, but has so many pieces that parsing would not end."""

from __future__ import annotations

from scrapers import limits
from scrapers.errors import SourceError


def check_count(count: int, most: int, holder: str, things: str) -> None:
    if count > most:
        raise SourceError(
            f"{holder} has more than {most:,} {things}, so give a smaller part of it."
        )


def check_markup(markup: str, holder: str) -> None:
    check_count(markup.count("<"), limits.MOST_TAGS, holder, "tags")


def check_mime(source: bytes, holder: str) -> None:
    if len(source) > limits.MOST_MIME_PARTS:
        check_count(source.count(b"\n--"), limits.MOST_MIME_PARTS, holder, "parts")
        check_count(source.count(b"\n"), limits.MOST_MIME_LINES, holder, "lines")


def check_post(body: str, holder: str) -> None:
    check_count(len(body), limits.LONGEST_POST, holder, "characters in one post")
