"""Turns an RSS, Atom or RDF document into posts."""

from __future__ import annotations

import html
import io
import logging
import re
from contextlib import suppress
from datetime import UTC, datetime
from hashlib import sha256
from typing import Any, NamedTuple
from urllib.parse import unquote, urljoin, urlsplit

from scrapers import fields
from scrapers.bounds import check_markup
from scrapers.dates import header_date
from scrapers.model import Attachment, BodyFormat, Post
from scrapers.origins import origin_of

_ROOT = re.compile(
    r"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^[>]*+(?:\[.*?\]\s*+)?>)*+"
    r"<(?P<name>rss|(?:\w{1,20}:)?(?:feed|RDF))[\s>]",
    re.DOTALL,
)
_ENTRY_END = re.compile(r"</(?:\w{1,20}:)?(?:item|entry)\s*>")
_EMAIL_THEN_NAME = re.compile(r"[^\s@]++@\S++ \((.+)\)")
_NUMBERED_CHARACTER = re.compile(r"&#(?:\d{5,}+|[xX][0-9a-fA-F]{4,}+);")
_ENDLESS_NAME = re.compile(
    r"(<(?:\w{1,20}:)?(?:author|creator|publisher|managingEditor|webMaster)>"
    r"\s*+(?:<!\[CDATA\[)?[^<\]]{1000})[^<\]]+"
)
# Blogs' RSS comment feeds tell what is commented on by the link alone.
_COMMENT_LINK = re.compile(r"(?:comment-page-\d{1,9}/)?#comment-\d{1,20}$")


class Feed(NamedTuple):
    title: str
    posts: list[Post]
    """A parent may be absent."""
    is_cut_short: bool


def is_feed(start: bytes) -> bool:
    return _ROOT.match(start.decode("utf-8-sig", "replace")) is not None


def parse(content: bytes, address: str = "") -> Feed | None:
    """Return None if it is no feed. ``address`` is the base of relative links."""
    import feedparser
    from bs4.dammit import UnicodeDammit

    logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # Its warning would be printed.
    text = UnicodeDammit(content, ["utf-8"]).unicode_markup or ""
    if not (root := _ROOT.match(text)):
        return None
    check_markup(text, "That feed")
    # What comes before the root is left out, as its entities can expand without bound.
    text = text[root.start("name") - 1 :]
    whole_until = max((end.end() for end in _ENTRY_END.finditer(text)), default=0)
    if is_cut_short := f"</{root['name']}" not in text[whole_until:]:
        text = text[:whole_until]
    try:
        # Given anything but a stream, feedparser takes it for a path or an address to open.
        parsed = feedparser.parse(
            io.BytesIO(b'<?xml version="1.0" encoding="utf-8"?>\n' + _mended(text).encode()),
            sanitize_html=False,
            resolve_relative_uris="xml:base" in text,
        )
    except (ValueError, LookupError, OverflowError, AssertionError, RecursionError):
        return None
    feed = dict(parsed.feed)
    base = address or _link(feed.get("link"), "") or ""
    entries = [dict(entry) for entry in parsed.entries]
    ids = {entry.get("link"): entry.get("id") for entry in entries}
    ids |= {entry.get("id"): entry.get("id") for entry in entries}
    shared_author = _author(feed) if parsed.get("version", "").startswith("atom") else None
    posts = [_post(entry, base, ids, shared_author) for entry in entries]
    return Feed(_line(feed.get("title_detail")), posts, is_cut_short)


def _mended(text: str) -> str:
    """feedparser fails on a number that is no character's, and is quadratic in an author's name."""

    def character(number: re.Match[str]) -> str:
        is_none = len(number[0]) > 12 or html.unescape(number[0]) == "\ufffd"
        return "\ufffd" if is_none else number[0]

    return _ENDLESS_NAME.sub(r"\1", _NUMBERED_CHARACTER.sub(character, text))


def _post(entry: fields.Record, base: str, ids: dict[Any, Any], author: str | None) -> Post:
    title, link = _line(entry.get("title_detail")), fields.text(entry.get("link"))
    body, body_format = _body(entry)
    created = _date(entry)
    # Some feeds give every entry the same link.
    made_up = sha256(f"{link}\n{title or body}\n{created}".encode()).hexdigest()[:20]
    return Post(
        id=fields.text(entry.get("id")) or made_up,
        parent=_parent(entry, link, ids),
        body=body or title,
        format=body_format if body else "text",
        author=_author(entry) or author,
        created=created,
        subject=title,
        attachments=tuple(
            Attachment(
                fields.text(each.get("title")) or _file_name(address) or "attachment", address
            )
            for each in map(fields.record, fields.items(entry.get("links")))
            if each.get("rel") == "enclosure" and (address := _link(each.get("href"), base))
        ),
        address=_link(link, base),
    )


def _parent(entry: fields.Record, link: str, ids: dict[Any, Any]) -> str | None:
    # The name starts with whatever prefix the feed gave the threading namespace.
    answered = next((value for name, value in entry.items() if name.endswith("in-reply-to")), None)
    names = [fields.record(answered).get(name) for name in ("ref", "href")]
    if comment := _COMMENT_LINK.search(link):
        names.append(link[: comment.start()])
    given = [name.strip() for name in names if name]
    return next((ids[name] for name in given if ids.get(name)), next(iter(given), None))


def _body(entry: fields.Record) -> tuple[str, BodyFormat]:
    """Take the fullest of the content and the summary."""
    details = [*fields.items(entry.get("content")), entry.get("summary_detail")]
    texts = [
        (fields.text(detail.get("value")), kind)
        for detail in map(fields.record, details)
        if (kind := fields.text(detail.get("type"))).startswith("text/") or "html" in kind
    ]
    body, kind = max(texts, key=lambda text: len(text[0]), default=("", ""))
    return body, "html" if "html" in kind else "markdown" if "markdown" in kind else "text"


def _line(detail: object) -> str:
    value = fields.text(fields.record(detail).get("value"))
    if "html" in fields.text(fields.record(detail).get("type")):
        value = html.unescape(re.sub(r"</?[a-zA-Z][^<>]*>", "", value))
    return " ".join(value.split())


def _author(entry: fields.Record) -> str | None:
    written = fields.text(entry.get("author"))
    # feedparser garbles this form when the domain ends in more than four letters.
    after_email = _EMAIL_THEN_NAME.fullmatch(written)
    detail = fields.record(entry.get("author_detail"))
    name = after_email[1] if after_email else detail.get("name") or written
    return " ".join(html.unescape(fields.text(name)).split()) or None


def _date(entry: fields.Record) -> str | None:
    for name in ("published", "created", "updated"):
        written = fields.text(entry.get(name))
        with suppress(ValueError, TypeError):
            # feedparser knows more forms, but loses the zone.
            moment = header_date(written) or datetime(*entry.get(f"{name}_parsed", ())[:6])
            return moment.replace(tzinfo=moment.tzinfo or UTC).isoformat()
    return None


def _link(value: object, base: str) -> str | None:
    with suppress(ValueError):
        if value and origin_of(address := urljoin(base, fields.text(value))):
            return address
    return None


def _file_name(address: str) -> str:
    return unquote(urlsplit(address).path.rpartition("/")[2])
