"""Ed Discussion, where a course is one forum. The root is the origin of its region's API."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from http import HTTPStatus
from typing import TYPE_CHECKING, Any
from urllib.parse import SplitResult, urlsplit

from scrapers import fields, json_api
from scrapers.errors import (
    SignInError,
    WithheldError,
    before_sending,
    nonsense,
    password_refused,
    post_refused,
    sign_in_needed,
    thread_gone,
)
from scrapers.fields import Record, records
from scrapers.origins import origin_of
from scrapers.platforms.ed_bodies import as_document
from scrapers.platforms.ed_threads import OPENING, thread_of
from scrapers.site import (
    BrowserSignIn,
    BrowserView,
    Forum,
    Found,
    Head,
    Sent,
    Site,
    Visit,
    stamp_of,
)

if TYPE_CHECKING:
    from scrapers.model import Post, Thread
    from scrapers.web import Answer, Client

_WEBSITE = "https://edstem.org"
_API_OF_REGION = {"us": "https://us.edstem.org", "eu": "https://eu.edstem.org", "au": _WEBSITE}
_COURSE = re.compile(
    r"(?P<region>/(?:us|eu|au))?/courses/(?P<id>[0-9]{1,18})"
    r"(?P<board>/discussion\b(?:/(?P<thread>[0-9]{1,18}))?)?"
)
_FROM_THE_WEBSITE = "website:"
"""Marks the website's own kind of token, which goes in another header."""
_PAGE_SIZE = 100
_STAMP_KEYS = (
    *("updated_at", "reply_count", "accepted_id", "deleted_at"),
    *("is_pinned", "is_locked", "is_private", "is_endorsed", "is_answered"),
)


class Ed(Site):
    name = "Ed"
    terms = "Ed's interface for programs is in beta, so it may change without notice."
    token_help = "In Ed, open Settings, then API Tokens, and create a token."
    password_user = "email"

    def __init__(self, root: str, client: Client) -> None:
        super().__init__(root, client)
        regions = {api: region for region, api in _API_OF_REGION.items()}
        self._region = regions.get(root, "us")
        self._website = f"{_WEBSITE if root in regions else root}/{self._region}"

    @classmethod
    def root_by_address(cls, address: SplitResult) -> str | None:
        subdomain, is_ed, rest = (address.hostname or "").rpartition("edstem.org")
        if is_ed and not rest and subdomain in ("", "www.", "us.", "eu.", "au."):
            region = address.path.lstrip("/").partition("/")[0]
            return _API_OF_REGION.get(region) or _API_OF_REGION.get(subdomain[:-1], _WEBSITE)
        course = _COURSE.match(address.path)
        is_eds = course and course["region"] and course["board"]
        return origin_of(address.geturl()) if is_eds else None

    @classmethod
    def root_by_asking(cls, visit: Visit) -> str | None:
        answer, course = visit.answers[0], _COURSE.match(visit.address.path)
        if course and course["board"]:
            answer = json_api.ask(visit.client, f"{visit.client.origin}/api/user")
        is_ed = _is_bad_token(answer) or {"user", "courses"}.issubset(_said(answer))
        return visit.client.origin if is_ed else None

    def find(self, address: SplitResult) -> Found:
        if not (named := _COURSE.match(address.path)):
            return Found(self.forums())
        course: Record = json_api.optional(lambda: self._course(named["id"]), {})
        return Found([self._forum(course or {"id": named["id"]})], named["thread"])

    def forums(self) -> Sequence[Forum]:
        return [
            self._forum(course)
            for course in self._courses()
            if course.get("status") != "archived"
            and fields.record(course.get("features")).get("discussion", True)
        ]

    def heads(self, forum: str, memo: dict[str, Any]) -> Iterable[Head]:
        def page(offset: int) -> tuple[list[Any], int | None]:
            query = f"limit={_PAGE_SIZE}&offset={offset}&sort=new"
            threads = self._get(f"courses/{_course_id(forum)}/threads?{query}", "threads")
            found = fields.items(threads["threads"])
            return found, offset + len(found) if len(found) >= _PAGE_SIZE else None

        return (
            Head(thread_id, stamp_of(*map(item.get, _STAMP_KEYS)))
            for item in json_api.paged(self.root, 0, page)
            if (thread_id := fields.text(item.get("id"))) and not item.get("deleted_at")
        )

    def thread(self, forum: str, thread: str, memo: dict[str, Any]) -> Thread:
        answer = self._ask(f"threads/{fields.count(thread)}")
        if answer.status == HTTPStatus.NOT_FOUND and _said(answer).get("code"):
            raise thread_gone(self.root)
        page = self._checked(answer, "thread")
        top = fields.record(page["thread"])
        if top.get("deleted_at"):
            raise thread_gone(self.root)
        if not fields.text(top.get("id")):
            raise nonsense(self.root)
        her_id = json_api.remembered(memo, "me", lambda: fields.text(self._her().get("id")), "")
        return thread_of(page, forum, her_id)

    def account(self) -> str:
        return fields.text(self._her().get("name"))

    def use_password(self, user: str, password: str) -> None:
        answer = self._ask("token", json={"login": user, "password": password}, writes=True)
        if not (token := fields.text(_said(answer).get("token"))):
            raise password_refused(self.root)
        self.client.secrets.token = _FROM_THE_WEBSITE + token

    def browser_sign_in(self) -> BrowserSignIn:
        def take(view: BrowserView) -> bool:
            if token := view.storage.get(f"authToken:{self._region}"):
                self.client.secrets.token = _FROM_THE_WEBSITE + token
                return True
            if any(view.storage.get(f"authToken:{region}") for region in _API_OF_REGION):
                raise SignInError(
                    "Your Ed account is in another region, so sign in with your course's address."
                )
            if token := view.storage.get("authToken"):
                self.client.secrets.token = _FROM_THE_WEBSITE + token
            return bool(token)

        return BrowserSignIn(f"{self._website}/login", take)

    def can_post(self) -> bool:
        return bool(self.client.secrets.token)

    def reply(
        self, forum: str, thread: Thread, parent: Post, text: str, memo: dict[str, Any]
    ) -> Sent:
        """Always a comment: an answer would mark the question as dealt with."""
        is_opening = parent.id == OPENING
        under = f"threads/{thread.id}" if is_opening else f"comments/{fields.count(parent.id)}"
        comment = {
            "type": "comment",
            "content": as_document(text),
            "is_private": "private" in parent.flags - thread.top_down()[0].flags,
            "is_anonymous": False,
        }
        return self._send(f"{under}/comments", "comment", comment)

    def start_thread(self, forum: str, title: str, text: str, memo: dict[str, Any]) -> Sent:
        with before_sending():
            course = self._course(_course_id(forum))
        settings = fields.record(fields.record(course.get("settings")).get("discussion"))
        names = [fields.text(one.get("name")) for one in records(settings.get("categories"))]
        category = "General" if "General" in names or not names else names[0]
        thread = {
            "type": "question" if "?" in title + text else "post",
            "title": title,
            "category": category,
            "subcategory": "",
            "subsubcategory": "",
            "content": as_document(text),
            "is_private": bool(settings.get("private_threads_only")),
            **dict.fromkeys(
                ("is_pinned", "is_anonymous", "is_megathread", "anonymous_comments"), False
            ),
        }
        sent = self._send(f"courses/{_course_id(forum)}/threads", "thread", thread)
        return Sent(sent.id, sent.note or f"It is under {category}.")

    def _send(self, path: str, kind: str, content: Record) -> Sent:
        answer = self._ask(path, json={kind: content}, writes=True)
        if _is_bad_token(answer):
            raise sign_in_needed(self.root)
        if answer.status >= HTTPStatus.BAD_REQUEST and (reason := _said(answer).get("message")):
            raise post_refused(self.root, fields.text(reason))
        made = fields.record(json_api.value_of(answer, dict, writes=True).get(kind))
        is_held = made.get("approved_status") == "pending"
        return Sent(fields.text(made.get("id")) or None, "It awaits approval." if is_held else "")

    def _her(self) -> Record:
        return fields.record(self._get("user", "user")["user"])

    def _courses(self) -> list[Record]:
        places = records(self._get("user", "courses")["courses"])
        return [fields.record(place.get("course")) for place in places]

    def _course(self, course_id: str) -> Record:
        return next((one for one in self._courses() if fields.text(one.get("id")) == course_id), {})

    def _forum(self, course: Record) -> Forum:
        course_id = fields.count(course.get("id"))
        title = " ".join(fields.text(course.get(key)) for key in ("code", "name")).strip()
        return Forum(
            f"{self._website}/courses/{course_id}/discussion", title or f"Ed course {course_id}"
        )

    def _get(self, path: str, expected: str) -> Record:
        return self._checked(self._ask(path), expected)

    def _checked(self, answer: Answer, expected: str) -> Record:
        if _is_bad_token(answer):
            raise sign_in_needed(self.root)
        if answer.status == HTTPStatus.UNAUTHORIZED and not answer.address.endswith("/api/user"):
            self._her()  # If Ed still knows her, it is only this that she may not see.
            raise WithheldError("Ed does not let you see that, so check that you are enrolled.")
        page = json_api.value_of(answer, dict)
        if not isinstance(page.get(expected), dict | list):
            raise nonsense(self.root)
        return page

    def _ask(self, path: str, **more: Any) -> Answer:
        token = self.client.secrets.token
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        if token.startswith(_FROM_THE_WEBSITE):
            headers = {"X-Token": token.removeprefix(_FROM_THE_WEBSITE)}
        return json_api.ask(self.client, f"{self.root}/api/{path}", headers=headers, **more)


def _course_id(forum: str) -> str:
    return urlsplit(forum).path.split("/")[-2]


def _said(answer: Answer) -> Record:
    return fields.parse_record(answer.content) or {}


def _is_bad_token(answer: Answer) -> bool:
    """It comes with 400 as well as 401."""
    return answer.status >= HTTPStatus.BAD_REQUEST and _said(answer).get("code") == "bad_token"


SITE = Ed
