"""Brightspace: a topic, which holds threads, is one board. Its forum is only a heading."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from typing import TYPE_CHECKING, Any
from urllib.parse import SplitResult, urlencode, urlsplit

from scrapers import json_api
from scrapers.course_sites import PROMPT, SCHOOL_TOKEN_HELP, CourseSite, Person, detail, marked_root
from scrapers.errors import NotSentError, WithheldError, before_sending, sign_in_needed, thread_gone
from scrapers.fields import Record, count, items, record, text
from scrapers.json_api import NotFoundError
from scrapers.origins import origin_of
from scrapers.plain_posts import as_html
from scrapers.platforms.brightspace_threads import (
    POST_FIRST,
    Topic,
    prompt_thread,
    rich_text,
    threads_of,
)
from scrapers.site import Forum, Found, Head, Sent, Visit, stamp_of

if TYPE_CHECKING:
    from scrapers.model import Post, Thread
    from scrapers.web import Answer, Client

_OLDEST_VERSIONS = {"le": "1.82", "lp": "1.49"}
_COURSE = re.compile(r"(?:^/d2l/(?:home|le(?:/[a-zA-Z]+)*)/|[?&]ou=)(\d+)")
_IN_DISCUSSIONS = re.compile(r"/discussions/(topics|threads)/(\d+)")
_IN_CONTENT = re.compile(r"(?:/viewContent|/lessons/\d+/topics)/(\d+)")
_DISCUSSION_TOPIC = (6, "DiscussionTopic")
# Each school names its own roles.
_STAFF_ROLE = re.compile(
    r"instructor|teach|lecturer|professor|tutor|faculty|facilitator|\bTA\b", re.IGNORECASE
)
_PAGE_SIZE, _LARGEST_PAGE_SIZE = 100, 1000
_LONGEST_SUBJECT = 150


class Brightspace(CourseSite):
    name = "Brightspace"
    terms = (
        "iCare uses Brightspace as your browser does. Brightspace approves only programs that"
        " your school has registered, so ask your school if in doubt."
    )
    token_help = SCHOOL_TOKEN_HELP

    def __init__(self, root: str, client: Client) -> None:
        super().__init__(root, client)
        self._known: Record = {}

    @classmethod
    def root_by_address(cls, address: SplitResult) -> str | None:
        return origin_of(address.geturl()) if address.path.startswith("/d2l/") else None

    @classmethod
    def root_by_asking(cls, visit: Visit) -> str | None:
        return marked_root(visit, _is_from_brightspace)

    def ask(self, path: str, **more: Any) -> Answer:
        answer = super().ask(path, **more)
        # A lapsed sign-in gets the same 403 as a lack of permission.
        if answer.status == HTTPStatus.FORBIDDEN and "/versions/" not in path:
            if path.endswith("/whoami"):
                raise sign_in_needed(self.root)
            detail(self.account, "")
        return answer

    def person(self) -> Person:
        user = self.call(f"{self._api('lp')}/users/whoami", dict)
        name = " ".join(filter(None, (text(user.get(part)) for part in ("FirstName", "LastName"))))
        return Person(text(user.get("Identifier")), name)

    def staff(self, course: str) -> list[str]:
        return [
            text(user.get("Identifier"))
            for user in self._records(f"{self._api('le')}/{course}/classlist/")
            if _STAFF_ROLE.search(role := text(user.get("ClasslistRoleDisplayName")))
            and "student" not in role.lower()
        ]

    def find(self, address: SplitResult) -> Found:
        if not (named := _COURSE.search(f"{address.path}?{address.query}")):
            return Found(self.forums())
        course = named[1]
        topics = list(self._topics(course))
        enrolment = f"{self._api('lp')}/enrollments/myenrollments/{course}"
        unit = record(detail(lambda: self.call(enrolment, dict).get("OrgUnit"), None))
        forums = self._forums(course, text(unit.get("Name")), topics)
        kind, id_ = self._named_in(course, address.path)
        if kind == "threads":
            for topic in topics:
                if detail(partial(self._holds_thread, course, topic, id_), False):
                    return Found([forums[text(topic["TopicId"])]], id_)
        if kind == "topics" and id_ in forums:
            return Found([forums[id_]])
        if kind:
            raise WithheldError(
                "Brightspace does not show you that discussion, so check it in a browser."
            )
        if not forums:
            raise self.no_forums()
        return Found(list(forums.values()))

    def forums(self) -> Sequence[Forum]:
        found: list[Forum] = []
        for enrolment in json_api.paged(self.root, "", self._enrolments):
            unit, access = record(enrolment.get("OrgUnit")), record(enrolment.get("Access"))
            is_open = False not in (access.get("IsActive"), access.get("CanAccess"))
            # Her groups and her department are enrolments too, and have no home page.
            if (course := text(unit.get("Id"))) and is_open and unit.get("HomeUrl", True):
                with suppress(WithheldError):
                    topics = list(self._topics(course))
                    found += self._forums(course, text(unit.get("Name")), topics).values()
        if not found:
            raise self.no_forums()
        return found

    def heads(self, forum: str, memo: dict[str, Any]) -> Iterator[Head]:
        for thread in self._threads(forum, memo):
            posts = [(post.id, post.body, sorted(post.flags)) for post in thread.posts]
            stamp = stamp_of(thread.title, sorted(thread.flags), thread.withheld, posts)
            yield Head(thread.id, stamp, thread)

    def thread(self, forum: str, thread: str, memo: dict[str, Any]) -> Thread:
        found = self._threads(forum, memo, None if thread == PROMPT else thread)
        for each in found:
            if each.id == thread:
                return each
        if any(each.withheld for each in found):
            raise WithheldError("Brightspace withholds that thread, so check it in a browser.")
        raise thread_gone(self.root)

    def can_post(self) -> bool:
        return True

    def reply(
        self, forum: str, thread: Thread, parent: Post, text: str, memo: dict[str, Any]
    ) -> Sent:
        if thread.id == PROMPT:
            raise NotSentError("On Brightspace a prompt takes no replies, so start a thread.")
        subject = f"Re: {thread.title}"[:_LONGEST_SUBJECT]
        return self._send(forum, count(parent.id), subject, text, memo)

    def start_thread(self, forum: str, title: str, text: str, memo: dict[str, Any]) -> Sent:
        return self._send(forum, None, title, text, memo)

    def _send(self, forum: str, parent: int | None, subject: str, body: str, memo: Record) -> Sent:
        with before_sending():
            topic = self._topic(forum, memo)
            if topic.is_locked:
                raise NotSentError("This topic is locked, so ask staff to open it.")
            headers = {} if self.client.secrets.token else {"X-Csrf-Token": self._csrf_token()}
        fields = {
            "ParentPostId": parent,
            "Subject": subject,
            "Message": {"Content": as_html(body), "Type": "Html"},
            "IsAnonymous": False,
        }
        path = topic.posts.removeprefix(self.root)
        post = self.call(path, dict, json=fields, headers=headers, writes=True)
        id_ = text(post.get("ThreadId" if parent is None else "PostId")) or None
        return Sent(id_, "It awaits approval." if post.get("RequiresApproval") else "")

    def _csrf_token(self) -> str:
        if token := text(self.call("/d2l/lp/auth/xsrf-tokens", dict).get("referrerToken")):
            return token
        raise sign_in_needed(self.root)

    def _api(self, product: str) -> str:
        """The latest version is asked for, as old ones tell of no pins or attachments."""

        def latest() -> dict[str, str]:
            offered = self._records("/d2l/api/versions/")
            return {text(v.get("ProductCode")): text(v.get("LatestVersion")) for v in offered}

        versions: dict[str, str] = json_api.remembered(self._known, "versions", latest, {})
        version = versions.get(product, "")
        is_sound = re.fullmatch(r"\d+\.\d+", version)
        return f"/d2l/api/{product}/{version if is_sound else _OLDEST_VERSIONS[product]}"

    def _records(self, path: str) -> list[Record]:
        return [item for item in self.call(path, list) if isinstance(item, dict)]

    def _enrolments(self, bookmark: str) -> tuple[list[Any], str | None]:
        query = urlencode({"canAccess": "true"} | ({"bookmark": bookmark} if bookmark else {}))
        page = self.call(f"{self._api('lp')}/enrollments/myenrollments/?{query}", dict)
        paging = record(page.get("PagingInfo"))
        following = text(paging.get("Bookmark")) if paging.get("HasMoreItems") else None
        return items(page.get("Items")), following

    def _headings(self, course: str) -> str:
        return f"{self._api('le')}/{course}/discussions/forums/"

    def _topics(self, course: str, likely: object = None) -> Iterator[Record]:
        """Each forum costs a request, so the ``likely`` one comes first."""
        path = self._headings(course)
        for heading in sorted(self._records(path), key=lambda h: h.get("ForumId") != likely):
            with suppress(WithheldError):  # One that is not open yet, or another group's.
                for topic in self._records(f"{path}{count(heading.get('ForumId'))}/topics/"):
                    if count(topic.get("TopicId")):
                        yield topic | {"Forum": heading}

    def _forums(self, course: str, name: str, topics: list[Record]) -> dict[str, Forum]:
        uses = Counter(text(topic.get("Name")) for topic in topics)
        found: dict[str, Forum] = {}
        for topic in topics:
            id_, title = text(topic["TopicId"]), text(topic.get("Name"))
            if uses[title] > 1:
                title = f"{text(topic['Forum'].get('Name'))}, {title}"
            key = f"{self.root}/d2l/le/{course}/discussions/topics/{id_}/View"
            found[id_] = Forum(key, title, name)
        return found

    def _named_in(self, course: str, path: str) -> tuple[str, str]:
        if named := _IN_DISCUSSIONS.search(path):
            return named[1], named[2]
        if named := _IN_CONTENT.search(path):
            address = f"{self._api('le')}/{course}/content/topics/{named[1]}"
            item: Record = detail(partial(self.call, address, dict), {})
            if item.get("ActivityType") in _DISCUSSION_TOPIC:
                return "topics", text(item.get("ToolItemId"))
        return "", ""

    def _posts_path(self, course: str, topic: Record) -> str:
        heading = count(topic["Forum"].get("ForumId"))
        return f"{self._headings(course)}{heading}/topics/{count(topic['TopicId'])}/posts/"

    def _holds_thread(self, course: str, topic: Record, thread: str) -> bool:
        posts = self._posts(self._posts_path(course, topic), _PAGE_SIZE, thread)
        return any(text(post.get("ThreadId")) == thread for post in posts)

    def _topic(self, forum: str, memo: Record) -> Topic:
        _, _, _, course, _, _, id_, _ = urlsplit(forum).path.split("/")
        # The versions last from run to run in each board's memo.
        if "versions" in memo:
            self._known.setdefault("versions", memo["versions"])

        topics = self._topics(course, likely=memo.get("forum"))
        if not (topic := next((each for each in topics if text(each["TopicId"]) == id_), None)):
            raise WithheldError(
                "Brightspace no longer shows you this topic, so ask staff about it."
            )
        above = topic["Forum"]
        memo |= {"forum": above.get("ForumId"), **self._known}
        shown = [above, topic] if above.get("ShowDescriptionInTopics") else [topic]
        prompts = filter(None, (rich_text(each.get("Description")).strip() for each in shown))
        return Topic(
            forum,
            self.root + self._posts_path(course, topic),
            text(topic.get("Name")),
            "".join(f"<div>{prompt}</div>" for prompt in prompts),
            bool(above.get("IsLocked") or topic.get("IsLocked")),
            bool(above.get("MustPostToParticipate") or topic.get("MustPostToParticipate")),
        )

    def _posts(self, path: str, size: int, thread: str | None) -> Iterator[Record]:
        """Oldest first, so that a post that arrives meanwhile shifts no page."""

        def page(number: int) -> tuple[list[Any], int | None]:
            query = {"pageSize": size, "sort": "creationdate", "pageNumber": number}
            query |= {"threadId": thread} if thread else {}
            posts = self.call(f"{path}?{urlencode(query)}", list)
            return posts, number + 1 if posts else None

        return json_api.paged(self.root, 1, page)

    def _threads(self, forum: str, memo: Record, only: str | None = None) -> list[Thread]:
        """The prompt is a thread only where there is no other, or a reason has to be given."""
        topic = self._topic(forum, memo)
        people = self.people(urlsplit(forum).path.split("/")[3], memo)
        size = _LARGEST_PAGE_SIZE if memo.get("is_large") else _PAGE_SIZE
        posts: list[Record] = []
        withheld = ""
        try:
            posts += self._posts(topic.posts.removeprefix(self.root), size, only)
        except WithheldError as error:
            is_gone = only and isinstance(error, NotFoundError)
            if posts or not (is_gone or topic.is_post_first or topic.prompt):
                raise
            withheld = "" if is_gone else "Brightspace does not let you see its threads."
        memo["is_large"] = memo.get("is_large") or len(posts) > _PAGE_SIZE
        threads = threads_of(topic, posts, people)
        is_let_in = any("staff" not in post.flags for each in threads for post in each.posts)
        if topic.is_post_first and not is_let_in:
            withheld = POST_FIRST
        stands_alone = bool(withheld or (topic.prompt and not threads))
        return [prompt_thread(topic, withheld)] * stands_alone + threads


def _is_from_brightspace(answer: Answer) -> bool:
    return (
        "d2lSessionVal=" in answer.headers.get("set-cookie", "")
        or (answer.location or "").startswith(f"{origin_of(answer.address)}/d2l/")
        or b"'/d2l/login" in answer.content[:4000].replace(b'"', b"'")
    )


SITE = Brightspace
