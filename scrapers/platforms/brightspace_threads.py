"""Sorts a Brightspace topic's flat list of posts into threads."""

from __future__ import annotations

import html
import re
from collections.abc import Iterable
from typing import NamedTuple

from scrapers.course_sites import PROMPT, People
from scrapers.fields import Record, flags_that_hold, items, moment, record, text
from scrapers.model import Attachment, Post, Thread, ThreadFlag
from scrapers.trees import one_tree

POST_FIRST = "Start a thread to see the others."
# The editor's own record of a formula, in JSON, which would be taken for TeX.
_EDITOR_NOTE = re.compile(r'<annotation[^<>]*>\s*\{(?:"|&quot;)version[^<]*</annotation>')


class Topic(NamedTuple):
    page: str
    posts: str
    """The API's address for its posts."""
    name: str
    prompt: str
    is_locked: bool
    is_post_first: bool


def rich_text(given: object) -> str:
    rich = record(given)
    plain = html.escape(text(rich.get("Text")), quote=False).replace("\n", "<br>")
    return _EDITOR_NOTE.sub("", text(rich.get("Html"))) or plain


def prompt_thread(topic: Topic, withheld: str) -> Thread:
    """Stands in for the threads while there are none, or while some are withheld."""
    post = Post(PROMPT, None, topic.prompt or html.escape(topic.name), "html", address=topic.page)
    return Thread(PROMPT, topic.name, (post,), flags=_flags(topic, []), withheld=withheld)


def threads_of(topic: Topic, posts: Iterable[Record], people: People) -> list[Thread]:
    """Return the pinned first, and then the latest to be posted in."""
    by_thread: dict[str, dict[str, Record]] = {}
    for post in posts:
        id_, thread = text(post.get("PostId")), text(post.get("ThreadId"))
        if id_ and thread:
            by_thread.setdefault(thread, {})[id_] = post
    threads = [
        _thread(topic, id_, list(members.values()), people)
        for id_, members in by_thread.items()
        if not all(post.get("IsDeleted") for post in members.values())
    ]
    return sorted(threads, key=_prominence, reverse=True)


def _prominence(thread: Thread) -> tuple[bool, str]:
    return "pinned" in thread.flags, max(post.created or "" for post in thread.posts)


def _flags(topic: Topic, posts: list[Record]) -> frozenset[ThreadFlag]:
    is_pinned = any(post.get("ThreadIsPinned") for post in posts)
    holds: dict[ThreadFlag, bool] = {"pinned": is_pinned, "locked": topic.is_locked}
    return flags_that_hold(holds)


def _thread(topic: Topic, id_: str, posts: list[Record], people: People) -> Thread:
    page = f"{topic.page.rpartition('/topics/')[0]}/threads/{id_}/View"
    tree = one_tree(_post(topic, page, post, people) for post in posts)
    subjects = (post.subject for post in sorted(tree, key=lambda post: post.parent is not None))
    return Thread(id_, next(filter(None, subjects), topic.name), tree, flags=_flags(topic, posts))


def _post(topic: Topic, page: str, post: Record, people: People) -> Post:
    id_, parent = text(post["PostId"]), text(post.get("ParentPostId")) or None
    created = moment(post.get("DatePosted"))
    if post.get("IsDeleted"):
        return Post(id_, parent, "", created=created, flags=frozenset({"deleted"}), address=page)
    is_anonymous = bool(post.get("IsAnonymous"))
    # A thread answers the topic's prompt, which as a quotation is skipped but one key away.
    prompt = f"<blockquote>{topic.prompt}</blockquote>" if topic.prompt and not parent else ""
    files = (
        Attachment(
            text(file.get("FileName")) or "file",
            f"{topic.posts}{id_}/attachments/{text(file.get('FileId'))}",
        )
        for file in map(record, items(post.get("Attachments")))
    )
    return Post(
        id_,
        parent,
        prompt + rich_text(post.get("Message")),
        "html",
        None if is_anonymous else text(post.get("PostingUserDisplayName")) or None,
        created,
        text(post.get("Subject")),
        people.flags(post.get("PostingUserId"), is_anonymous),
        tuple(files),
        page,
    )
