"""Turns the result of Piazza's `content.get` into a thread."""

from __future__ import annotations

import html
import re
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from scrapers import fields
from scrapers.fields import Record, flags_that_hold, records
from scrapers.model import BodyFormat, Post, PostFlag, Thread, ThreadFlag
from scrapers.trees import one_tree

_TAG = re.compile(r"</\w+>|<(?:br|hr|img|p)\b")


class People(NamedTuple):
    names: Mapping[str, str]
    staff: Collection[str]
    her_id: str


def placed(top: Record) -> Iterator[tuple[Record, Record | None]]:
    """Yield each item with its parent."""
    waiting: list[tuple[Record, Record | None]] = [(top, None)]
    while waiting:
        item, parent = waiting.pop()
        yield item, parent
        waiting += [(child, item) for child in reversed(records(item.get("children")))]


def named_authors(top: Record) -> set[str]:
    signatures = (_signature(item, parent is None) for item, parent in placed(top))
    return {user_id for user_id, is_anonymous in signatures if user_id and not is_anonymous}


def is_removed(item: Record) -> bool:
    return item.get("status") in ("inactive", "deleted")


def thread_of(top: Record, forum: str, people: People) -> Thread:
    address = f"{forum}/post/{fields.count(top.get('nr'))}"
    flags: dict[ThreadFlag, object] = {
        "pinned": "pin" in fields.items(top.get("tags")),
        "question": top.get("type") == "question",
    }
    return Thread(
        id=fields.text(top.get("id")),
        title=html.unescape(fields.text(_revisions(top)[0].get("subject"))),
        posts=one_tree(_post(item, parent, top, address, people) for item, parent in placed(top)),
        flags=flags_that_hold(flags),
    )


def _post(item: Record, parent: Record | None, top: Record, address: str, people: People) -> Post:
    user_id, is_anonymous = _signature(item, parent is None)
    named = "" if is_anonymous or is_removed(item) else user_id
    endorsers = records(item.get("tag_endorse")) + records(item.get("tag_good"))
    told: dict[PostFlag, object] = {
        "staff": item.get("type") == "i_answer"
        or "instructor-note" in fields.items(item.get("tags"))
        or named in people.staff,
        "mine": user_id and user_id == people.her_id,
        "endorsed": any(endorser.get("admin") for endorser in endorsers),
        "anonymous": is_anonymous,
        "private": top.get("status") == "private"
        or any(fields.record(one.get("config")).get("ionly") for one in (item, parent or {})),
        "deleted": is_removed(item),
    }
    # A follow-up has no revisions, and its text is where a title would be.
    written = _revisions(item)[0].get("content" if item.get("history") else "subject")
    body, form = _body("" if is_removed(item) else fields.text(written))
    return Post(
        id=fields.text(item.get("id")),
        parent=None if parent is None else fields.text(parent.get("id")),
        body=body,
        format=form,
        author=people.names.get(named) or None,
        created=fields.moment(item.get("created")),
        flags=flags_that_hold(told),
        address=address,
    )


def _revisions(item: Record) -> list[Record]:
    """Newest first."""
    return records(item.get("history")) or [item]


def _signature(item: Record, is_opening: bool) -> tuple[str, bool]:
    """A question stays its asker's whoever edits it; a shared answer is its last editor's."""
    revisions = _revisions(item)
    signed = revisions[-1 if is_opening else 0]
    own = (one for one in revisions if one.get("uid") == signed.get("uid"))
    return fields.text(signed.get("uid")), next(own).get("anon") not in ("no", None)


def _body(written: str) -> tuple[str, BodyFormat]:
    if written.lstrip().startswith("<md>"):
        return html.unescape(written.strip().removeprefix("<md>").removesuffix("</md>")), "markdown"
    return (written, "html") if _TAG.search(written) else (html.unescape(written), "text")
