"""Turns Ed's thread JSON into a thread."""

from __future__ import annotations

from collections.abc import Iterator

from scrapers import fields
from scrapers.fields import Record, flags_that_hold, records
from scrapers.model import Post, PostFlag, Thread, ThreadFlag
from scrapers.platforms.ed_bodies import Body, body_of
from scrapers.trees import one_tree

OPENING = "root"
# A mentor is a student who helps.
_STAFF_ROLES = ("tutor", "staff", "admin")


def thread_of(page: Record, forum: str, her_id: str) -> Thread:
    top = fields.record(page.get("thread"))
    users = {fields.text(user.get("id")): user for user in records(page.get("users"))}
    address = f"{forum}/{fields.count(top.get('id'))}"

    def post(item: Record, post_id: str, parent: str | None) -> Post:
        user_id = fields.text(item.get("user_id"))
        is_nameless = item.get("is_anonymous") or item.get("deleted_at")
        user = {} if is_nameless else users.get(user_id) or fields.record(item.get("user"))
        told: dict[PostFlag, object] = {
            "staff": user.get("course_role") in _STAFF_ROLES,
            "mine": her_id and user_id == her_id,
            "accepted": post_id == fields.text(top.get("accepted_id")),
            "endorsed": item.get("is_endorsed"),
            "anonymous": item.get("is_anonymous"),
            "private": item.get("is_private") or top.get("is_private"),
            "deleted": item.get("deleted_at"),
        }
        written = fields.text(item.get("content")), fields.text(item.get("document"))
        body = Body("") if told["deleted"] else body_of(*written)
        kind = "answer" if item.get("type") == "answer" else "comment"
        return Post(
            id=post_id,
            parent=parent,
            body=body.text,
            format=body.format,
            author=fields.text(user.get("name")) or None,
            created=fields.moment(item.get("created_at")),
            flags=flags_that_hold(told),
            attachments=body.attachments,
            address=f"{address}?{kind}={fields.count(post_id)}" if parent else address,
        )

    flags: dict[ThreadFlag, object] = {
        "pinned": top.get("is_pinned"),
        "locked": top.get("is_locked"),
        "question": top.get("type") == "question",
    }
    return Thread(
        id=fields.text(top.get("id")),
        title=fields.text(top.get("title")),
        posts=one_tree(post(*placed) for placed in _placed(top)),
        flags=flags_that_hold(flags),
    )


def _placed(top: Record) -> Iterator[tuple[Record, str, str | None]]:
    """Yield each item with its id and its parent's, answers before comments."""
    waiting: list[tuple[Record, str, str | None]] = [(top, OPENING, None)]
    while waiting:
        item, item_id, _ = placed = waiting.pop()
        yield placed
        replies = records(item.get("answers")) + records(item.get("comments"))
        waiting += [
            (reply, fields.text(reply.get("id")), fields.text(reply.get("parent_id")) or item_id)
            for reply in reversed(replies)
        ]
