"""Threads as rows, and rows as threads."""

from __future__ import annotations

import hashlib
import json
import re
import sqlite3
from collections.abc import Sequence
from typing import Any, NamedTuple

from icare.text.controls import one_line
from scrapers.model import Attachment, Post, Thread

# What a site wraps round the words, or adds to an address, can differ at each fetch.
_TAG = re.compile(r"""<(?:a\s[^<>]*?href="([^"?<>]*))?[^<>]*>""")


class Packed(NamedTuple):
    head: Sequence[Any]
    """The values of a thread's row, from its id to its digest."""
    posts: Sequence[Sequence[Any]]

    @property
    def id(self) -> str:
        return str(self.head[0])

    @property
    def digest(self) -> str:
        return str(self.head[-1])


def packed(thread: Thread) -> Packed:
    hers = {post.id for post in thread.posts if "mine" in post.flags}
    posts = [_post_row(post, post.parent in hers and post.id not in hers) for post in thread.posts]
    latest = max(post.created or "" for post in thread.posts)
    flags = " ".join(sorted(thread.flags))
    withheld = one_line(thread.withheld)  # It is said as it stands, like iCare's own sentences.
    head = thread.id, thread.title, thread.flat, flags, withheld, len(posts), latest
    return Packed((*head, _is_unanswered(thread), digest_of(thread)), posts)


def digest_of(thread: Thread) -> str:
    digest = hashlib.sha256(repr((thread.title, thread.flat, sorted(thread.flags))).encode())
    for post in thread.posts:
        brief = post.id, post.parent, sorted(post.flags), post.format, post.author, post.created
        digest.update(repr((brief, post.subject, post.address, post.attachments)).encode())
        digest.update(post.body.encode())
    return digest.hexdigest()


def words_of(post: Post) -> list[str]:
    return (_TAG.sub(r" \1 ", post.body) if post.format == "html" else post.body).split()


def unpacked_post(row: sqlite3.Row) -> Post:
    plain = ("id", "parent", "format", "author", "created", "subject", "body", "address")
    return Post(
        **{name: row[name] for name in plain},
        flags=frozenset(row["flags"].split()),
        attachments=tuple(Attachment(*pair) for pair in json.loads(row["attachments"])),
    )


def _post_row(post: Post, is_to_her: bool) -> tuple[object, ...]:
    words = words_of(post)
    content = " ".join(words + [attachment.name for attachment in post.attachments])
    return (
        post.id,
        post.parent,
        hashlib.sha256(content.encode()).hexdigest()[:12],
        " ".join(sorted(post.flags)),
        is_to_her,
        len(words),
        post.format,
        post.author,
        post.created,
        post.subject,
        post.address,
        json.dumps([[attachment.name, attachment.address] for attachment in post.attachments]),
        post.body,
    )


def _is_unanswered(thread: Thread) -> bool:
    opening = next(post for post in thread.posts if post.parent is None)
    others = (post for post in thread.posts if post is not opening and "deleted" not in post.flags)
    if thread.withheld or any(post.author != opening.author or not post.author for post in others):
        return False
    asks = any(word.endswith("?") for word in [*thread.title.split(), *words_of(opening)])
    return "question" in thread.flags or (asks and "staff" not in opening.flags)
