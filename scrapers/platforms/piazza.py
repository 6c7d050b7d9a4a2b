"""Piazza, where a class is one forum."""

from __future__ import annotations

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any
from urllib.parse import SplitResult, parse_qs

from scrapers import fields, json_api
from scrapers.errors import before_sending, nonsense, post_refused, thread_gone
from scrapers.fields import Record, records
from scrapers.plain_posts import as_html
from scrapers.platforms.piazza_calls import SESSION_COOKIE, Calls, RefusedError, ask
from scrapers.platforms.piazza_threads import People, is_removed, named_authors, placed, thread_of
from scrapers.site import Forum, Found, Head, Sent, Site, Visit, stamp_of

if TYPE_CHECKING:
    from scrapers.model import Post, Thread
    from scrapers.web import Client

_CLASS = re.compile(r"/class/([A-Za-z0-9]+)(?:/post/([A-Za-z0-9]+)\w*)?/?")
_FEED_SIZE = 500
_SECONDS_TO_TRUST_UNREAD = 60
_STAMP_KEYS = ("modified", "updated", "main_version", "status", "tags", "has_i", "has_s")


class Piazza(Site):
    name = "Piazza"
    terms = (
        "Piazza offers nothing for programs, so iCare reads as its website does, slowly."
        " Its terms may forbid that, and it can block an account for a while."
    )
    token_help = "Piazza has no tokens, but you can paste your browser's session_id cookie."
    password_user = "email"
    marks_read = True

    def __init__(self, root: str, client: Client) -> None:
        super().__init__(root, client)
        self._calls = Calls(root, client)
        self._unread: Record = {}

    @classmethod
    def root_by_address(cls, address: SplitResult) -> str | None:
        is_piazza = address.hostname in ("piazza.com", "www.piazza.com")
        return "https://piazza.com" if is_piazza else None

    @classmethod
    def root_by_asking(cls, visit: Visit) -> str | None:
        if not (named := _CLASS.fullmatch(visit.address.path)):
            return None
        client, params = visit.client, {"nid": named[1], "limit": 1, "offset": 0}
        content = json_api.optional(
            lambda: ask(client, client.origin, "network.get_my_feed", params).content, b""
        )
        is_piazza = {"result", "aid"}.issubset(fields.parse_record(content) or ())
        return client.origin if is_piazza else None

    def find(self, address: SplitResult) -> Found:
        if not (named := _CLASS.fullmatch(address.path)):
            return Found(self.forums())
        network = _network(json_api.optional(self._calls.status, {}), named[1])
        # "12_f1" is a follow-up in thread 12.
        cited = (named[2] or parse_qs(address.query).get("cid", [""])[0]).partition("_")[0]
        if cited.isdecimal():
            # The list tells its id, and unlike the thread itself marks nothing as read.
            cited = next(
                (
                    fields.text(item.get("id"))
                    for item in self._feed(named[1])
                    if fields.text(item.get("nr")) == cited
                ),
                cited,
            )
        return Found([self._forum(network or {"id": named[1]})], cited or None)

    def forums(self) -> Sequence[Forum]:
        networks = records(self._calls.status().get("networks"))
        return [self._forum(one) for one in networks if one.get("status", "active") == "active"]

    def heads(self, forum: str, memo: dict[str, Any]) -> Iterable[Head]:
        self._unread.clear()
        return (
            Head(thread_id, stamp_of(*map(item.get, _STAMP_KEYS)))
            for item in self._feed(_class_id(forum))
            if (thread_id := fields.text(item.get("id"))) and not is_removed(item)
        )

    def thread(self, forum: str, thread: str, memo: dict[str, Any]) -> Thread:
        top = self._content(_class_id(forum), thread)
        return thread_of(top, forum, self._people(_class_id(forum), named_authors(top), memo))

    def account(self) -> str:
        status = self._calls.status()
        return fields.text(status.get("name")) or fields.text(status.get("email"))

    def use_token(self, token: str) -> None:
        self.client.secrets.cookies[SESSION_COOKIE] = token.removeprefix(f"{SESSION_COOKIE}=")

    def use_password(self, user: str, password: str) -> None:
        self._calls.trade_password(user, password)

    def can_post(self) -> bool:
        return SESSION_COOKIE in self.client.secrets.cookies

    def reply(
        self, forum: str, thread: Thread, parent: Post, text: str, memo: dict[str, Any]
    ) -> Sent:
        """Never an answer, which would overwrite the one that the class shares."""
        with before_sending():
            top = self._content(_class_id(forum), thread.id)
        followups = (
            item if item.get("type") == "followup" else above or {}
            for item, above in placed(top)
            if item.get("id") == parent.id and item.get("type") in ("followup", "feedback")
        )
        followup = next(followups, None)
        where = {"cid": (followup or top).get("id"), "type": "feedback" if followup else "followup"}
        post_id = self._create(forum, where | {"subject": as_html(text), "content": ""})
        is_moved = parent.parent is not None and not followup
        return Sent(post_id, "It is a follow-up to the question." if is_moved else "")

    def start_thread(self, forum: str, title: str, text: str, memo: dict[str, Any]) -> Sent:
        with before_sending():
            folder = self._general_folder(_class_id(forum))
        post = {
            "type": "question" if "?" in title + text else "note",
            "subject": title,
            "content": as_html(text),
            "folders": [folder],
        }
        return Sent(self._create(forum, post), f"It is in the folder {folder}.")

    def _create(self, forum: str, post: Record) -> str | None:
        params = {"nid": _class_id(forum), "anonymous": "no", "config": {"editor": "rte"}, **post}
        try:
            made = self._calls.needed("content.create", params, writes=True)
        except RefusedError as error:
            raise post_refused(self.root, error.reason) from None
        return fields.text(made.get("id")) or None

    def _general_folder(self, class_id: str) -> str:
        network = _network(json_api.optional(self._calls.status, {}), class_id)
        folders = fields.items(network.get("folders")) or [
            folder for item in self._feed(class_id) for folder in fields.items(item.get("folders"))
        ]
        usual = (name for name in ("other", "general") if name in folders)
        return next(usual, fields.text(folders[0]) if folders else "other")

    def _feed(self, class_id: str) -> Iterator[Record]:
        def page(offset: int) -> tuple[list[Any], int | None]:
            params = {"nid": class_id, "limit": _FEED_SIZE, "offset": offset, "sort": "updated"}
            result = self._calls.needed("network.get_my_feed", params)
            if not isinstance(feed := result.get("feed"), list):
                raise nonsense(self.root)
            return feed, offset + len(feed) if result.get("more") and feed else None

        return json_api.paged(self.root, 0, page)

    def _content(self, class_id: str, thread: str) -> Record:
        """Fetching marks it read, so one that was unread is marked so again."""
        unread = self._unread_ids(class_id)
        try:
            top = self._calls.needed("content.get", {"nid": class_id, "cid": thread})
        except RefusedError as error:
            if "cannot be found" in error.reason:
                raise thread_gone(self.root) from None
            raise
        if is_removed(top):
            raise thread_gone(self.root)
        if not fields.text(top.get("id")):
            raise nonsense(self.root)
        if top["id"] in unread:
            self._detail("content.mark_unread", {"nid": class_id, "cid": top["id"]})
        return top

    def _unread_ids(self, class_id: str) -> list[str]:
        def fetch() -> list[str]:
            params = {"nid": class_id, "unread": 1, "sort": "updated"}
            result = fields.record(self._calls.plain("network.filter_feed", params))
            return [fields.text(item.get("id")) for item in records(result.get("feed"))]

        return json_api.remembered(self._unread, class_id, fetch, [], _SECONDS_TO_TRUST_UNREAD)

    def _people(self, class_id: str, authors: set[str], memo: Record) -> People:
        def roles() -> Record:
            status = self._calls.status()
            staff = fields.record(_network(status, class_id).get("prof_hash"))
            return {"me": fields.text(status.get("id")), "staff": list(staff)}

        known: Record = json_api.remembered(memo, "roles", roles, {"me": "", "staff": []})
        names, admins = memo.setdefault("names", {}), memo.setdefault("admins", [])
        if new := sorted(authors - names.keys()):
            users = self._detail("network.get_users", {"nid": class_id, "ids": new})
            for user in records(users):
                user_id = fields.text(user.get("id"))
                if user_id in new:
                    names[user_id] = html.unescape(fields.text(user.get("name")))
                    admins += [user_id] if user.get("admin") else []
        return People(names, {*known["staff"], *admins}, known["me"])

    def _detail(self, method: str, params: Record) -> object:
        return json_api.optional(lambda: self._calls.plain(method, params), None)

    def _forum(self, network: Record) -> Forum:
        title = " ".join(fields.text(network.get(key)) for key in ("course_number", "name"))
        key = f"{self.root}/class/{fields.text(network.get('id'))}"
        return Forum(key, html.unescape(title).strip() or "Piazza class")


def _class_id(forum: str) -> str:
    return forum.rpartition("/")[2]


def _network(status: Record, class_id: str) -> Record:
    networks = records(status.get("networks"))
    return next((one for one in networks if one.get("id") == class_id), {})


SITE = Piazza
