"""Reads Moodle's posts, which have one shape on both routes."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from urllib.parse import parse_qsl, urlencode, urlsplit

from scrapers.fields import Record, count, items, moment, record, text
from scrapers.model import Attachment, Post, PostFlag
from scrapers.platforms.moodle_route import plain
from scrapers.words import counted

_WHOLE_WRAPPER = re.compile(r'\A<span class="filter_mathjaxloader_equation">(.*)</span>\Z', re.S)
_FORMULA_WRAPPER = re.compile(r'<span class="nolink">([^<]*)</span>')
_NO_PART_OF_A_FILE = ("token", "sesskey", "forcedownload")
AWAITED = "Other answers appear about 30 minutes after yours."


def post_from(post: Record, page: str, her: int, staff: Collection[int]) -> Post:
    number, parent = count(post["id"]), count(post.get("parentid"))
    place = str(number), str(parent) if parent else None
    address = f"{page}#p{number}"
    if post.get("isdeleted"):
        return Post(*place, "", flags=frozenset({"deleted"}), address=address)
    author = record(post.get("author"))
    flags: dict[PostFlag, object] = {
        "staff": count(author.get("id")) in staff,
        "mine": count(author.get("id")) == her,
        "private": post.get("isprivatereply"),
    }
    files = map(record, items(post.get("attachments")))
    return Post(
        *place,
        _body(text(post.get("message"))),
        "html",
        author=plain(author.get("fullname")) or None,
        created=moment(post.get("timecreated")),
        subject=plain(post.get("subject")),
        flags=frozenset(flag for flag, holds in flags.items() if holds),
        attachments=tuple(
            Attachment(text(file.get("filename")), file_address(text(file.get("url"))) or None)
            for file in files
        ),
        address=address,
    )


def _body(message: str) -> str:
    """Undo what differs between the routes, so that a change of route is not taken for an edit."""
    return _for_browsers(_FORMULA_WRAPPER.sub(r"\1", _WHOLE_WRAPPER.sub(r"\1", message)))


def _for_browsers(source: str) -> str:
    return source.replace("/webservice/pluginfile.php", "/pluginfile.php")


def file_address(address: str) -> str:
    try:
        parts = urlsplit(_for_browsers(address))
    except ValueError:
        return ""
    kept = [pair for pair in parse_qsl(parts.query) if pair[0] not in _NO_PART_OF_A_FILE]
    return parts._replace(query=urlencode(kept)).geturl()


def answers_withheld(posts: Sequence[Post], listed_replies: int | None) -> str:
    """Say why a question and answer forum shows fewer replies than it lists. It gives no sign."""
    replies = [post for post in posts if post.parent]
    if any(not post.flags & {"mine", "private", "deleted"} for post in replies):
        return ""
    has_posted = any("mine" in post.flags for post in posts)
    if listed_replies is None:
        return "" if has_posted else "Post your answer first to see any others."
    if (hidden := listed_replies - len(replies)) <= 0:
        return ""
    return AWAITED if has_posted else f"Post your answer first to see {counted(hidden, 'other')}."
