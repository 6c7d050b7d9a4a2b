"""Turns Open edX's thread and comment JSON into a thread."""

from __future__ import annotations

import re
from collections.abc import Iterable

from scrapers import fields
from scrapers.fields import Record, flags_that_hold
from scrapers.model import Post, PostFlag, Thread, ThreadFlag
from scrapers.trees import one_tree

_HTML_START = re.compile(r"\s*<(?:p|div|h[1-6]|ul|ol|pre|table|blockquote|figure)[\s>]")
_MATHS_TAGS = {
    "[mathjaxinline]": "\\(",
    "[/mathjaxinline]": "\\)",
    "[mathjax]": "\\[",
    "[/mathjax]": "\\]",
}


def thread_of(top: Record, comments: Iterable[Record], address: str, her_name: str) -> Thread:
    thread_id, is_question = fields.text(top.get("id")), top.get("type") == "question"

    def post(item: Record, parent: str | None) -> Post:
        author = fields.text(item.get("author"))
        is_deleted = item.get("is_deleted")
        is_anonymous = not author or item.get("anonymous") or item.get("anonymous_to_peers")
        told: dict[PostFlag, object] = {
            "staff": item.get("author_label") and not is_anonymous,
            # Only its author may change whether a post is anonymous.
            "mine": (author and author == her_name)
            or "anonymous" in fields.items(item.get("editable_fields")),
            "accepted": item.get("endorsed") and is_question,
            # The asker can mark an answer too.
            "endorsed": item.get("endorsed") and (item.get("endorsed_by_label") or not is_question),
            "anonymous": is_anonymous and not is_deleted,
            "deleted": is_deleted,
        }
        body = "" if is_deleted else _source(item)
        return Post(
            id=fields.text(item.get("id")),
            parent=parent,
            body=body,
            format="html" if _HTML_START.match(body) else "markdown",
            author=None if is_anonymous or is_deleted else author,
            created=fields.moment(item.get("created_at")),
            flags=flags_that_hold(told),
            address=address,
        )

    replies = (post(one, fields.text(one.get("parent_id")) or thread_id) for one in comments)
    flags: dict[ThreadFlag, object] = {
        "pinned": top.get("pinned"),
        "locked": top.get("closed"),
        "question": is_question,
    }
    return Thread(
        id=thread_id,
        title=fields.text(top.get("title")),
        posts=one_tree([post(top, None), *replies]),
        flags=flags_that_hold(flags),
    )


def _source(item: Record) -> str:
    """The rendered body is a last resort: the stars in its formulas have become italics."""
    body = fields.text(item.get("raw_body")) or fields.text(item.get("rendered_body"))
    for tag, delimiter in _MATHS_TAGS.items():
        body = body.replace(tag, delimiter)
    return body
