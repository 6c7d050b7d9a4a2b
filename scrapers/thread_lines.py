"""Reads and writes thread lines: one thread a line, as JSON."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import get_args

from scrapers import fields, limits
from scrapers.bounds import check_count, check_post
from scrapers.contract import Progress, Reading
from scrapers.errors import SourceError
from scrapers.files import Files, SourceFile
from scrapers.model import Attachment, BodyFormat, Post, PostFlag, Thread, ThreadFlag
from scrapers.trees import one_tree

_FORMATS: dict[str, BodyFormat] = {name: name for name in get_args(BodyFormat)}
_POST_FLAGS: tuple[PostFlag, ...] = get_args(PostFlag)
_THREAD_FLAGS: tuple[ThreadFlag, ...] = get_args(ThreadFlag)
_NO_FLAGS: frozenset[PostFlag] = frozenset()
_POSTS = re.compile(rb'"posts"\s*:\s*\[')
_COMMUNITY = re.compile(rb'"community"\s*:\s*"(?:[^"\\]|\\.){1,200}"')


class _BadLineError(Exception):
    """The message finishes a sentence that starts with the line's number."""


def recognises(head: bytes) -> bool:
    """Claim near misses too, such as a JSON list, so that the error can name the line."""
    return head.startswith(b"{") or _POSTS.search(head) is not None


def read_files(files: Files, progress: Progress) -> Reading:
    return Reading(_shared_community(files), files.each(lambda file: _threads(file, progress)))


def to_line(thread: Thread) -> str:
    """Return the thread as one line, with no line ending, that reads back as an equal thread."""
    line: fields.Record = {"id": thread.id, "title": thread.title}
    if thread.flags:
        line["flags"] = sorted(thread.flags)
    if thread.withheld:
        line["withheld"] = thread.withheld
    line["posts"] = [_post_record(post, thread.flat) for post in thread.posts]
    # Escaped to ASCII, a line is safe in any terminal and under any code page.
    return json.dumps(line)


def _post_record(post: Post, flat: bool) -> fields.Record:
    record: fields.Record = {"id": post.id} if flat else {"id": post.id, "parent": post.parent}
    record.update(author=post.author, created=post.created, subject=post.subject)
    record.update(format=post.format, body=post.body)
    if "staff" in post.flags:
        record["role"] = "staff"
    if others := post.flags - {"staff"}:
        record["flags"] = sorted(others)
    if post.attachments:
        record["attachments"] = [{"name": a.name, "address": a.address} for a in post.attachments]
    if post.address:
        record["address"] = post.address
    return record


def _shared_community(files: Files) -> str | None:
    """Look ahead without parsing, because a board's title is needed before its threads."""
    shared = None
    for line in files.each(SourceFile.lines):
        if line.isspace():
            continue
        found = _COMMUNITY.search(line)
        if found is None or shared not in (None, found[0]):
            return None
        shared = found[0]
    named = fields.parse_record(b"{%s}" % (shared or b"")) or {}
    return fields.text(named.get("community")) or None


def _threads(file: SourceFile, progress: Progress) -> Iterator[Thread]:
    read = empty = 0
    has_odd_date = False
    for number, line in enumerate(file.lines(), start=1):
        if line.isspace():
            continue
        try:
            record = _record(line)
            if len(line) > limits.MOST_THREAD_POSTS:
                _check_size(record, f"Line {number} of {file.name}")
            thread = _thread(record)
        except _BadLineError as error:
            raise SourceError(f"Line {number} of {file.name} {error}") from None
        if thread is None:
            empty += 1
        else:
            read += 1
            has_odd_date = has_odd_date or any(map(_has_odd_date, record["posts"]))
            yield thread
    if empty and not read:
        raise SourceError(f"No thread in {file.name} has a post, so choose another file.")
    if empty:
        progress(f"Threads with no posts were left out of {file.name}: {empty:,}.")
    if has_odd_date:
        progress(f"Some dates in {file.name} were left out, as they are not year-month-day.")


def _check_size(record: fields.Record, place: str) -> None:
    posts = fields.items(record.get("posts"))
    check_count(len(posts), limits.MOST_THREAD_POSTS, place, "posts")
    for post in fields.records(posts):
        check_post(fields.text(post.get("body")), place)


def _has_odd_date(post: fields.Record) -> bool:
    created = post.get("created")
    return bool(fields.text(created)) and fields.moment(created) is None


def _record(line: bytes) -> fields.Record:
    try:
        # Joining two files can leave a byte-order mark on any line.
        record = fields.parse_record(line.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise _BadLineError("is not UTF-8 text, so save the file again as UTF-8.") from None
    if record is None:
        cause = "starts a list" if line.startswith(b"[") else "is cut short or is not JSON"
        raise _BadLineError(f"{cause}, so save the file again with one whole thread a line.")
    return record


def _thread(record: fields.Record) -> Thread | None:
    thread_id, listed = fields.text(record.get("id")), record.get("posts")
    if not thread_id or not isinstance(listed, list):
        raise _BadLineError("is not a thread, so give it an id and a list of posts.")
    if not listed:
        return None
    posts = one_tree(_post(fields.record(post), place) for place, post in enumerate(listed, 1))
    opening = next(post for post in posts if post.parent is None)
    flags = fields.items(record.get("flags"))
    return Thread(
        id=thread_id,
        title=opening.subject if record.get("title") is None else fields.text(record["title"]),
        posts=posts,
        flat=not any("parent" in post for post in listed),
        flags=frozenset(flag for flag in _THREAD_FLAGS if flag in flags),
        withheld=fields.text(record.get("withheld")),
    )


def _post(record: fields.Record, place: int) -> Post:
    post_id = fields.text(record.get("id"))
    if not post_id:
        raise _BadLineError(f"has no id for post {place}, so give every post one.")
    if "body" not in record or isinstance(record["body"], dict | list | bool):
        raise _BadLineError(f"has no text as the body of post {place}, so give every post one.")
    body_format = _FORMATS.get(fields.text(record.get("format")).strip().lower() or "text")
    if body_format is None:
        raise _BadLineError(
            f"has an unknown format for post {place}, so change it to text, html or markdown."
        )
    return Post(
        id=post_id,
        parent=fields.text(record.get("parent")) or None,
        body=fields.text(record["body"]),
        format=body_format,
        author=fields.text(record.get("author")) or None,
        created=fields.moment(record.get("created")),
        subject=fields.text(record.get("subject")),
        flags=_flags(record) if "role" in record or "flags" in record else _NO_FLAGS,
        attachments=_attachments(record) if "attachments" in record else (),
        address=fields.text(record.get("address")) or None,
    )


def _flags(record: fields.Record) -> frozenset[PostFlag]:
    named = [*fields.items(record.get("flags")), fields.text(record.get("role")).strip().lower()]
    return frozenset(flag for flag in _POST_FLAGS if flag in named)


def _attachments(record: fields.Record) -> tuple[Attachment, ...]:
    return tuple(
        Attachment(fields.text(item.get("name")), fields.text(item.get("address")) or None)
        if isinstance(item, dict)
        else Attachment(fields.text(item))
        for item in fields.items(record["attachments"])
    )
