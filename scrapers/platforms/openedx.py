"""Open edX, where a course, or one of its topics, is a forum. The root is the LMS."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from http import HTTPStatus
from typing import TYPE_CHECKING, Any
from urllib.parse import SplitResult, quote, urlencode, urlsplit

from scrapers import fields, json_api
from scrapers.errors import (
    NotSentError,
    before_sending,
    nonsense,
    password_refused,
    post_refused,
    sign_in_needed,
    site_name,
    thread_gone,
)
from scrapers.fields import Record, records
from scrapers.json_api import Shape
from scrapers.plain_posts import as_html
from scrapers.platforms.openedx_addresses import Place, asked_root, place_of, plain_root
from scrapers.platforms.openedx_threads import thread_of
from scrapers.site import BrowserSignIn, Forum, Found, Head, Sent, Site, Visit, stamp_of

if TYPE_CHECKING:
    from scrapers.model import Post, Thread
    from scrapers.web import Answer

_API = "/api/discussion/v1"
_ME = "/api/user/v1/me"
_PAGE_SIZE = 100
_STAMP_KEYS = ("updated_at", "comment_count", "has_endorsed", "pinned", "closed")


class OpenEdx(Site):
    name = "Open edX"
    terms = "Each Open edX site has its own terms, and some forbid reading by program."
    token_help = "Only the site's operator can issue you an access token."
    password_user = "email"
    marks_read = True
    is_open_ended = True

    @classmethod
    def root_by_address(cls, address: SplitResult) -> str | None:
        return plain_root(address)

    @classmethod
    def root_by_asking(cls, visit: Visit) -> str | None:
        return asked_root(visit)

    def find(self, address: SplitResult) -> Found:
        place = place_of(address)
        if not place.course:
            return Found(self.forums())
        courses: list[Record] = json_api.optional(self._courses, [])
        named = (one for one in courses if one.get("course_id") == place.course)
        course = _name(next(named, {"course_id": place.course}))
        forum = Forum(place.forum(self.root), course)
        if place.topic:
            topics: dict[str, str] = json_api.optional(lambda: self._topics(place.course), {})
            forum = Forum(forum.key, topics.get(place.topic) or f"{course}, one topic", course)
        return Found([forum], place.thread or None)

    def forums(self) -> Sequence[Forum]:
        today = datetime.now(UTC).date().isoformat()
        return [
            Forum(Place(fields.text(course.get("course_id"))).forum(self.root), _name(course))
            for course in self._courses()
            if (fields.moment(course.get("course_end")) or today) >= today
        ]

    def heads(self, forum: str, memo: dict[str, Any]) -> Iterable[Head]:
        place = place_of(urlsplit(forum))
        for top in self._threads(place):
            # The count includes the opening post. Taken from the list, it is not marked read.
            whole = self._thread(place, top, [], memo) if top.get("comment_count") == 1 else None
            yield Head(fields.text(top["id"]), stamp_of(*map(top.get, _STAMP_KEYS)), whole)

    def thread(self, forum: str, thread: str, memo: dict[str, Any]) -> Thread:
        place = place_of(urlsplit(forum))
        try:
            top = self._get(f"{_API}/threads/{quote(thread, safe='')}/", dict)
        except json_api.NotFoundError:
            # A course that she has left is "not found" too, and then its list fails.
            top = next((one for one in self._threads(place) if one["id"] == thread), {})
            if not top:
                raise thread_gone(self.root) from None
        if not fields.text(top.get("id")):
            raise nonsense(self.root)
        return self._thread(place, top, self._comments(top), memo)

    def download(self, address: str) -> Answer:
        return self.client.download(address, headers=self._token_header)

    def account(self) -> str:
        if name := fields.text(self._get(_ME, dict).get("username")):
            return name
        raise sign_in_needed(self.root)

    def use_password(self, user: str, password: str) -> None:
        form = {"email": user, "password": password}
        path = "/api/user/v1/account/login_session/"
        answer = self._ask(path, headers=self._write_headers(), form=form, writes=True)
        said = fields.parse_record(answer.content) or {}
        if answer.status != HTTPStatus.OK or said.get("success") is False:
            raise password_refused(self.root)

    def browser_sign_in(self) -> BrowserSignIn:
        take = super().browser_sign_in().take
        # She can land on the apps' host, whose pages are not shown to us.
        return BrowserSignIn(
            f"{self.root}/login", lambda view: take(view._replace(text=view.text or self.name))
        )

    def can_post(self) -> bool:
        return bool(self.client.secrets)

    def reply(
        self, forum: str, thread: Thread, parent: Post, text: str, memo: dict[str, Any]
    ) -> Sent:
        comment = {"thread_id": thread.id, "raw_body": as_html(text)}
        if parent.parent is not None:
            # There are only responses and their comments, so a comment is answered beside it.
            comment["parent_id"] = parent.id if parent.parent == thread.id else parent.parent
        return Sent(self._send("comments", comment))

    def start_thread(self, forum: str, title: str, text: str, memo: dict[str, Any]) -> Sent:
        place = place_of(urlsplit(forum))
        topic, note = place.topic, ""
        if not topic:
            with before_sending():
                topics = self._topics(place.course)
            if not topics:
                raise NotSentError("This course has no topic to post in, so ask its staff.")
            topic, name = next(iter(topics.items()))
            note = f"It is under {name}."
        thread = {
            "course_id": place.course,
            "topic_id": topic,
            "type": "question" if "?" in title else "discussion",
            "title": title,
            "raw_body": as_html(text),
        }
        return Sent(self._send("threads", thread), note)

    def _send(self, kind: str, post: Record) -> str | None:
        with before_sending():
            headers = self._write_headers()
        answer = self._ask(f"{_API}/{kind}/", headers=headers, json=post, writes=True)
        if answer.status in (HTTPStatus.BAD_REQUEST, HTTPStatus.FORBIDDEN):
            with before_sending():
                self._check_sign_in(answer)
            if b"captcha" in answer.content.lower():
                raise NotSentError(
                    f"{site_name(self.root)} asks for a CAPTCHA, so post it in a browser."
                )
            raise post_refused(self.root, _reason(answer))
        return fields.text(json_api.value_of(answer, dict, writes=True).get("id")) or None

    def _thread(self, place: Place, top: Record, comments: list[Record], memo: Record) -> Thread:
        at = Place(place.course, fields.text(top.get("topic_id")), fields.text(top["id"]))
        her_name = json_api.remembered(memo, "me", self.account, "")
        return thread_of(top, comments, at.page(self.root), her_name)

    def _threads(self, place: Place) -> Iterator[Record]:
        topic = {"topic_id": place.topic} if place.topic else {}
        return self._listed("threads/", course_id=place.course, **topic)

    def _comments(self, top: Record) -> list[Record]:
        is_split = top.get("type") == "question"
        halves = [{"endorsed": "True"}, {"endorsed": "False"}] if is_split else [{}]
        thread_id = fields.text(top["id"])
        responses = {
            fields.text(one["id"]): one
            for half in halves
            for one in self._listed("comments/", thread_id=thread_id, **half)
        }
        comments = []
        for response_id, response in responses.items():
            children = records(response.get("children"))
            if len(children) < fields.count(response.get("child_count")):
                children = list(self._listed(f"comments/{quote(response_id, safe='')}/"))
            comments += [response, *children]
        return comments

    def _listed(self, path: str, **query: str) -> Iterator[Record]:
        """Pages go by number, as the links to them can name another host."""

        def page(number: int) -> tuple[list[Any], int | None]:
            asked = urlencode({**query, "page_size": _PAGE_SIZE, "page": number})
            listing = self._get(f"{_API}/{path}?{asked}", dict)
            if not isinstance(results := listing.get("results"), list):
                raise nonsense(self.root)
            has_next = fields.record(listing.get("pagination")).get("next") or listing.get("next")
            return results, number + 1 if has_next and results else None

        return (item for item in json_api.paged(self.root, 1, page) if fields.text(item.get("id")))

    def _courses(self) -> list[Record]:
        places = records(self._get("/api/enrollment/v1/enrollment", list))
        return [fields.record(one.get("course_details")) for one in places if one.get("is_active")]

    def _topics(self, course: str) -> dict[str, str]:
        """Return their names by id, with those of the whole course first."""
        path = f"course_topics/{quote(course, safe=':+/@')}"
        topics = records(
            json_api.optional(lambda: self._get(f"/api/discussion/v2/{path}", list), [])
        )
        topics.sort(key=lambda topic: bool(topic.get("usage_key")))
        if not topics:
            older = self._get(f"{_API}/{path}", dict)
            topics = records(older.get("non_courseware_topics"))
            for group in records(older.get("courseware_topics")):
                topics += records(group.get("children"))
        return {
            topic_id: fields.text(topic.get("name"))
            for topic in topics
            if (topic_id := fields.text(topic.get("id"))) and topic.get("enabled_in_context", True)
        }

    @property
    def _token_header(self) -> dict[str, str]:
        token = self.client.secrets.token
        scheme = "JWT" if token.count(".") == 2 else "Bearer"
        return {"Authorization": f"{scheme} {token}"} if token else {}

    def _write_headers(self) -> dict[str, str]:
        if self._token_header:
            return self._token_header
        guard = fields.text(self._get("/csrf/api/v1/token", dict).get("csrfToken"))
        return {"X-CSRFToken": guard, "Referer": f"{self.root}/"}

    def _get(self, path: str, shape: type[Shape]) -> Shape:
        answer = self._ask(path)
        self._check_sign_in(answer)
        return json_api.value_of(answer, shape)

    def _check_sign_in(self, answer: Answer) -> None:
        """Some versions answer 403 to one who is signed out, as to one who is not enrolled."""
        if answer.status == HTTPStatus.FORBIDDEN:
            me = answer if answer.address.endswith(_ME) else self._ask(_ME)
            if me.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
                raise sign_in_needed(self.root)

    def _ask(self, path: str, **more: Any) -> Answer:
        return json_api.ask(
            self.client, self.root + path, **{"headers": self._token_header, **more}
        )


def _name(course: Record) -> str:
    key = fields.text(course.get("course_id")).rpartition(":")[2]
    return fields.text(course.get("course_name")) or key.replace("+", " ").replace("/", " ")


def _reason(answer: Answer) -> str:
    error = fields.parse_record(answer.content) or {}
    by_field = records(list(fields.record(error.get("field_errors")).values()))
    return fields.text([*by_field, error][0].get("developer_message"))


SITE = OpenEdx
