"""Turns a Canvas topic and its entries into a thread."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from scrapers.course_sites import PROMPT, People
from scrapers.fields import Record, flags_that_hold, items, moment, record, text
from scrapers.model import Attachment, Post, Thread, ThreadFlag
from scrapers.platforms.canvas_files import without_secrets
from scrapers.trees import one_tree, posted_at

_ASIDES = ("hidden-readable", "external_link_icon")
"""Classes that Canvas adds for screen readers: a formula over again, a notice after a link."""


class Place(NamedTuple):
    """Where a topic's entries are. For a group discussion that is her group's copy of it."""

    context: str
    """/courses/ID or /groups/ID."""
    topic: str

    @property
    def path(self) -> str:
        return f"{self.context}/discussion_topics/{self.topic}"


class Replies(NamedTuple):
    entries: list[Record]
    """Flat, each as the REST API gives one, with `user_name`; `is_anonymous` where it is."""
    withheld: str = ""
    starter: str = ""
    """Her id, if she began the topic anonymously."""


def entries_in(view: Record) -> list[Record]:
    """Flatten the cached tree, and add what has been posted since it was built."""
    people = map(record, items(view.get("participants")))
    names = {text(person.get("id")): person.get("display_name") for person in people}
    waiting = [(entry, None) for entry in items(view.get("view")) + items(view.get("new_entries"))]
    waiting.reverse()
    entries: list[Record] = []
    while waiting:
        given, parent = waiting.pop()
        entry = record(given)
        entries.append({"parent_id": parent, "user_name": names.get(text(entry.get("user_id")))})
        entries[-1] |= entry
        waiting += [(reply, entry.get("id")) for reply in reversed(items(entry.get("replies")))]
    return entries


def texts_in(post: Record) -> Iterator[str]:
    """Yield all that can hold a file's address, of a topic or an entry."""
    yield text(post.get("message"))
    yield from (text(file.get("url")) for file in _files(post))


def is_locked(topic: Record) -> bool:
    return any(topic.get(name) for name in ("locked", "locked_for_user", "comments_disabled"))


def thread_of(root: str, topic: Record, place: Place, replies: Replies, people: People) -> Thread:
    page = root + place.path
    author = record(topic.get("author"))
    name = text(author.get("display_name") or topic.get("user_name"))
    is_anonymous = bool(topic.get("is_anonymous_author")) or (
        bool(topic.get("anonymous_state")) and not author.get("display_name")
    )
    flags = people.flags(author.get("id") or replies.starter, is_anonymous)
    if topic.get("is_announcement") and place.context.startswith("/courses/"):
        flags |= {"staff"}
    prompt = Post(
        PROMPT,
        None,
        _body(topic, place),
        "html",
        None if is_anonymous else name or None,
        moment(topic.get("posted_at") or topic.get("created_at")),
        flags=flags,
        attachments=_attachments(root, topic, place),
        address=page,
    )
    latest = {text(entry.get("id")): entry for entry in replies.entries}
    posts = [_post(root, id_, entry, place, people) for id_, entry in latest.items() if id_]
    holds: dict[ThreadFlag, object] = {"pinned": topic.get("pinned"), "locked": is_locked(topic)}
    return Thread(
        text(topic.get("id")),
        text(topic.get("title")),
        one_tree([prompt, *sorted(posts, key=posted_at)]),
        flags=flags_that_hold(holds),
        withheld=replies.withheld,
    )


def _post(root: str, id_: str, entry: Record, place: Place, people: People) -> Post:
    parent, created = text(entry.get("parent_id")) or PROMPT, moment(entry.get("created_at"))
    address = f"{root}{place.path}?entry_id={id_}"
    if entry.get("deleted"):
        return Post(id_, parent, "", created=created, flags=frozenset({"deleted"}), address=address)
    is_anonymous = bool(entry.get("is_anonymous"))
    return Post(
        id_,
        parent,
        _body(entry, place),
        "html",
        None if is_anonymous else text(entry.get("user_name")) or None,
        created,
        flags=people.flags(entry.get("user_id"), is_anonymous),
        attachments=_attachments(root, entry, place),
        address=address,
    )


def _body(post: Record, place: Place) -> str:
    body = without_secrets(text(post.get("message")), *place)
    if not any(aside in body for aside in _ASIDES):
        return body
    from bs4 import BeautifulSoup

    soup = BeautifulSoup(body, "html.parser")
    for aside in soup.find_all("span", class_=list(_ASIDES)):
        aside.extract()
    return str(soup)


def _files(post: Record) -> list[Record]:
    listed = items(post.get("attachments")) or [post.get("attachment")]
    return [file for file in map(record, listed) if file]


def _attachments(root: str, post: Record, place: Place) -> tuple[Attachment, ...]:
    def address(file: Record) -> str | None:
        given = without_secrets(text(file.get("url")), *place)
        return root + given if given.startswith("/") else given or None

    return tuple(
        Attachment(text(file.get("display_name") or file.get("filename")) or "file", address(file))
        for file in _files(post)
    )
