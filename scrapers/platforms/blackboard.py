"""Blackboard Ultra: a course is one board, and each discussion is a thread under its prompt."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import TYPE_CHECKING, Any
from urllib.parse import SplitResult, quote, unquote, urlsplit

from scrapers import json_api
from scrapers.course_sites import (
    PROMPT,
    SCHOOL_TOKEN_HELP,
    CourseSite,
    People,
    Person,
    detail,
    marked_root,
)
from scrapers.errors import SourceError, WithheldError, nonsense, thread_gone
from scrapers.fields import Record, moment, record, text
from scrapers.json_api import NotFoundError
from scrapers.model import Post, Thread
from scrapers.origins import origin_of
from scrapers.platforms.blackboard_bodies import body_of
from scrapers.site import Forum, Found, Head, Visit, stamp_of
from scrapers.trees import one_tree, posted_at

if TYPE_CHECKING:
    from scrapers.web import Answer

_PRIVATE, _PUBLIC = "/learn/api/v1", "/learn/api/public/v1"
_ULTRA_PAGE = re.compile(r"/ultra/(?:courses/_\d+_\d+|(?:course|stream|institution-page)/?$)")
_COURSE = re.compile(r"(?:/courses/|course_?[iI]d=)(_\d+_\d+)")
_CONTENT = re.compile(r"/discussion/(_\d+_\d+)")
_ORIGINAL_BOARD = "/webapps/discussionboard/"
_XSRF = re.compile(r"\bxsrf:([\w-]+)", re.ASCII)
_LINK = "resource/x-bb-forumlink"
_STAFF_ROLES = ("Instructor", "TeachingAssistant", "Grader", "CourseBuilder", "BbFacilitator")
_MOST_POSTS = 20_000


class Blackboard(CourseSite):
    name = "Blackboard"
    terms = (
        "iCare reads Blackboard as your browser does. Blackboard approves only programs that"
        " your school has installed, so ask your school if in doubt."
    )
    token_help = SCHOOL_TOKEN_HELP

    @classmethod
    def root_by_address(cls, address: SplitResult) -> str | None:
        return origin_of(address.geturl()) if _ULTRA_PAGE.match(address.path) else None

    @classmethod
    def root_by_asking(cls, visit: Visit) -> str | None:
        if visit.address.path.startswith(_ORIGINAL_BOARD):
            return None  # No API has these, so they are left to the general scraper.
        return marked_root(visit, _is_from_blackboard)

    def cookie_headers(self) -> dict[str, str]:
        token = _XSRF.search(unquote(self.client.secrets.cookies.get("BbRouter", "")))
        return {"X-Blackboard-XSRF": token[1]} if token else {}

    def person(self) -> Person:
        user = self.call(f"{self._apis[0]}/users/me", dict)
        name = record(user.get("name"))
        given = {"givenName": name.get("given"), "familyName": name.get("family")}
        return Person(text(user.get("id")), _name(given | user) or text(user.get("userName")))

    def staff(self, course: str) -> list[str]:
        members = self._listed(f"{_PUBLIC}/courses/{course}/users", "fields=userId,courseRoleId")
        return [text(m.get("userId")) for m in members if m.get("courseRoleId") in _STAFF_ROLES]

    def find(self, address: SplitResult) -> Found:
        if address.path.startswith(_ORIGINAL_BOARD):
            raise _original_view()
        if not (named := _COURSE.search(unquote(f"{address.path}?{address.query}"))):
            return Found(self.forums())
        course: Record = detail(lambda: self.call(f"{self._apis[0]}/courses/{named[1]}", dict), {})
        if _is_original(course):
            raise _original_view()
        content = _CONTENT.search(address.path)
        thread = self._discussion_behind(named[1], content[1]) if content else None
        return Found([self._forum(course | {"id": named[1]})], thread)

    def forums(self) -> Sequence[Forum]:
        path = "memberships" if self._apis[0] == _PRIVATE else "courses"
        memberships = self._listed(f"{self._apis[0]}/users/me/{path}", "expand=course")
        courses = [record(membership.get("course")) for membership in memberships]
        current = [course for course in courses if _is_current(course)]
        if found := [self._forum(course) for course in current if not _is_original(course)]:
            return found
        raise _original_view() if current else self.no_forums()

    def heads(self, forum: str, memo: dict[str, Any]) -> Iterator[Head]:
        course = _course_of(forum)
        for discussion in self._discussions(course):
            id_ = text(discussion.get("id"))
            activity = detail(partial(self._activity, course, id_, memo), None)
            prompt = body_of(self.root, record(discussion.get("topic")).get("body"))[0]
            yield Head(id_, stamp_of(discussion.get("title"), prompt, activity) if activity else "")

    def thread(self, forum: str, thread: str, memo: dict[str, Any]) -> Thread:
        course = _course_of(forum)
        discussion = next((d for d in self._discussions(course) if d.get("id") == thread), None)
        try:
            messages, withheld = self._messages(course, thread)
        except WithheldError as error:
            if discussion is None and isinstance(error, NotFoundError):
                raise thread_gone(self.root) from None
            messages, withheld = [], "Blackboard withholds the replies; you may have to post first."
        if discussion is None:
            raise WithheldError("That discussion is hidden now, so ask staff about it.")
        people, page = self.people(course, memo), self._page(forum, thread, memo)
        topic = record(discussion.get("topic")) | {"id": PROMPT, "parentId": None}
        posts = [self._post(message, page, people) for message in [topic, *messages]]
        has_others = any(not post.flags & {"mine", "staff"} for post in posts[1:])
        has_posted = any("mine" in post.flags for post in posts)
        is_post_first = any(each.get("postFirst") for each in [discussion, topic, *messages])
        if is_post_first and not (has_others or has_posted):
            withheld = "Post your own reply to see the others."
        is_locked = all(message.get("isThreadLocked") for message in messages or [topic])
        return Thread(
            thread,
            text(discussion.get("title")),
            one_tree([posts[0], *sorted(posts[1:], key=posted_at)]),
            flags=frozenset({"locked"} if is_locked else ()),
            withheld=withheld,
        )

    @property
    def _apis(self) -> tuple[str, str]:
        """Best first. The private one, which tells more, is made for cookies."""
        return (_PUBLIC, _PRIVATE) if self.client.secrets.token else (_PRIVATE, _PUBLIC)

    def _listed(self, path: str, query: str = "") -> Iterator[Record]:
        def page(address: str) -> tuple[list[Any], str | None]:
            answer = self.call(address, dict)
            if not isinstance(answer.get("results"), list):
                raise nonsense(self.root)
            following = text(record(answer.get("paging")).get("nextPage")).partition("?")[2]
            return answer["results"], f"{path}?{following}" if following else None

        return json_api.paged(self.root, f"{path}?{query}{'&' * bool(query)}limit=100", page)

    def _forum(self, course: Record) -> Forum:
        id_ = text(course.get("id"))
        name = text(course.get("displayName") or course.get("name"))
        key = f"{self.root}/ultra/courses/{id_}/engagement"
        return Forum(key, name or f"Course {id_.split('_')[1]}")

    def _discussion_behind(self, course: str, content: str) -> str | None:
        """An address names the item in the course's outline, not the discussion itself."""
        for api in self._apis:
            path = f"{api}/courses/{course}/contents/{content}"
            item: Record = detail(partial(self.call, path, dict), {})
            if id_ := _linked(item) or text(record(item.get("contentHandler")).get("discussionId")):
                return id_
        return None

    def _links(self, course: str) -> dict[str, Record]:
        children = self._listed(f"{_PRIVATE}/courses/{course}/contents/INTERACTIVE/children")
        return {id_: item for item in children if (id_ := _linked(item))}

    def _page(self, forum: str, discussion: str, memo: Record) -> str:
        course = _course_of(forum)

        def contents() -> dict[str, str]:
            return {id_: text(item.get("id")) for id_, item in self._links(course).items()}

        known: dict[str, str] = json_api.remembered(memo, "contents", contents, {})
        content = known.get(discussion)
        return f"{self.root}/ultra/courses/{course}/discussion/{content}" if content else forum

    def _discussions(self, course: str) -> list[Record]:
        try:
            listed = list(self._listed(f"{_PUBLIC}/courses/{course}/discussions"))
        except WithheldError:
            # Not every school opens the public list to a browser's cookies.
            links: dict[str, Record] = json_api.optional(partial(self._links, course), {})
            if not links:
                raise
            listed = [_as_discussion(id_, item) for id_, item in links.items()]
        return [each for each in listed if text(each.get("id"))]

    def _bases(self, course: str, discussion: str) -> list[str]:
        kinds = {_PRIVATE: "discussionboards/default/forums", _PUBLIC: "discussions"}
        return [
            f"{api}/courses/{course}/{kinds[api]}/{quote(discussion, '')}" for api in self._apis
        ]

    def _activity(self, course: str, discussion: str, memo: Record) -> object:
        """Return what changes with any new post, for one request, or None if nothing tells."""
        base = self._bases(course, discussion)[0]

        @cache
        def counts() -> Record:
            return self.call(f"{base}/counts", dict)

        if json_api.remembered(memo, "has_counts", lambda: bool(counts()), False):
            return counts()
        tops = list(self._listed(f"{base}/messages"))
        if any(_replies_to(top) is None for top in tops):
            return None
        told = ("id", "editDate", "lifecycle", "messageStatus")
        return {"tops": [[top.get(name) for name in told] for top in tops]}

    def _messages(self, course: str, discussion: str) -> tuple[list[Record], str]:
        best, other = self._bases(course, discussion)
        with suppress(NotFoundError):
            return self._walk(f"{best}/messages")
        return self._walk(f"{other}/messages")

    def _walk(self, base: str) -> tuple[list[Record], str]:
        """Replies cost a request for each post, so one that says it has none is not asked."""
        found: dict[str, Record] = {}
        waiting = deque([PROMPT])
        withheld = ""
        while waiting and len(found) < _MOST_POSTS:
            parent = waiting.popleft()
            path = base if parent == PROMPT else f"{base}/{quote(parent, '')}/replies"
            try:
                listed = list(self._listed(path))
            except WithheldError as error:
                if parent == PROMPT:
                    raise
                if _replies_to(found[parent]) or not isinstance(error, NotFoundError):
                    withheld = "Blackboard withholds some replies."
                continue
            beside = {text(message.get("id")) for message in listed}
            for message in listed:
                id_, named = text(message.get("id")), text(message.get("parentId"))
                if id_ and id_ not in found and _state(message) != "draft":
                    # A top post names the prompt's own message, which is never listed.
                    is_known = named in found or named in beside
                    found[id_] = message | {"parentId": named if is_known else parent}
                    if _replies_to(message) != 0:
                        waiting.append(id_)
        return list(found.values()), "It is too long to fetch whole." if waiting else withheld

    def _post(self, message: Record, page: str, people: People) -> Post:
        id_, parent = text(message["id"]), message["parentId"]
        created = moment(message.get("postDate") or message.get("createdDate"))
        if _state(message) == "deleted":
            return Post(
                id_, parent, "", created=created, flags=frozenset({"deleted"}), address=page
            )
        is_anonymous = bool(message.get("postAsAnonymous"))
        body, files = body_of(self.root, message.get("body"))
        author = None if is_anonymous else _name(message) or None
        flags = people.flags(message.get("userId"), is_anonymous)
        return Post(id_, parent, body, "html", author, created, "", flags, files, page)


def _is_from_blackboard(answer: Answer) -> bool:
    return (
        "x-blackboard-product" in answer.headers
        or "BbRouter=" in answer.headers.get("set-cookie", "")
        or "/webapps/login" in (answer.location or "")
    )


def _original_view() -> SourceError:
    return SourceError(
        "That is Blackboard's Original view, which has no list that iCare can ask for,"
        " so give a thread's own address or save its page and open the file."
    )


def _course_of(forum: str) -> str:
    return urlsplit(forum).path.split("/")[3]


def _is_original(course: Record) -> bool:
    return text(course.get("ultraStatus")).lower() == "classic"


def _is_current(course: Record) -> bool:
    is_closed = record(course.get("availability")).get("available") in ("No", "Disabled")
    is_named = _COURSE.fullmatch(f"/courses/{text(course.get('id'))}")
    return bool(is_named) and not is_closed and course.get("isAvailable") is not False


def _linked(item: Record) -> str:
    return text(record(record(item.get("contentDetail")).get(_LINK)).get("id"))


def _as_discussion(id_: str, item: Record) -> Record:
    prompt = item.get("description") or item.get("body")
    return {"id": id_, "title": item.get("title"), "topic": {"body": prompt}}


def _name(person: Record) -> str:
    parts = (text(person.get(part)) for part in ("givenName", "familyName"))
    return " ".join(filter(None, parts)) or text(person.get("postedName"))


def _state(message: Record) -> str:
    return text(message.get("lifecycle") or message.get("status")).lower()


def _replies_to(message: Record) -> object:
    return record(message.get("messageStatus")).get("numberOfChildren")


SITE = Blackboard
