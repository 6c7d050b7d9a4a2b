"""Tells what an Open edX address points at, and which host has its API."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import SplitResult, parse_qs, quote, unquote

from scrapers import fields, json_api
from scrapers.origins import origin_of

if TYPE_CHECKING:
    from scrapers.site import Visit

_COURSE = re.compile(
    r"/(?P<key>(?:course|ccx)-v1:[^/]+)|^/courses/(?P<old>[^/]+/[^/]+/[^/]+)(?=/discussion/forum)"
)
_THREAD = re.compile(r"/(?:posts|threads|my-posts)/([\w-]+)")
_TOPIC = re.compile(r"/topics/([^/]+)|^/discussion/forum/([^/]+)/inline")
_EDX_HOSTS = ("courses.edx.org", "discussions.edx.org", "learning.edx.org", "home.edx.org")
_TRACES = re.compile(rb"openedx-language-preference|open\.edx\.org|openedx\.org|open-edx-tag")


class Place(NamedTuple):
    course: str
    topic: str = ""
    thread: str = ""

    def forum(self, root: str) -> str:
        """Sites that have the newer discussions app redirect to it from here."""
        return self._start(root) + (f"?topic={quote(self.topic, safe='')}" if self.topic else "")

    def page(self, root: str) -> str:
        topic, thread = quote(self.topic or "course", safe=""), quote(self.thread, safe="")
        return f"{self._start(root)}{topic}/threads/{thread}"

    def _start(self, root: str) -> str:
        return f"{root}/courses/{quote(self.course, safe=':+/@')}/discussion/forum/"


def place_of(address: SplitResult) -> Place:
    """The course is empty for an address that is in none."""
    path = unquote(address.path)
    if not (course := _COURSE.search(path)):
        return Place("")
    rest = path[course.end() :]
    topic, thread = _TOPIC.search(rest), _THREAD.search(rest)
    return Place(
        course["key"] or course["old"],
        topic[1] or topic[2] if topic else parse_qs(address.query).get("topic", [""])[0],
        thread[1] if thread else "",
    )


def plain_root(address: SplitResult) -> str | None:
    if address.hostname in _EDX_HOSTS:
        return "https://courses.edx.org"
    is_on_the_lms = address.path.startswith("/courses/") and place_of(address).course
    return origin_of(address.geturl()) if is_on_the_lms else None


def asked_root(visit: Visit) -> str | None:
    origin = visit.client.origin
    is_in_a_course = bool(place_of(visit.address).course)
    if is_in_a_course or "://apps." in origin:
        # The apps can be on a host of their own, which tells them where the API is.
        if stated := origin_of(_told(visit, "/api/mfe_config/v1", "LMS_BASE_URL")):
            return stated
        return origin.replace("://apps.", "://") if is_in_a_course else None
    first = visit.answers[0]
    has_traces = _TRACES.search(first.headers.get("set-cookie", "").encode() + first.content)
    return origin if has_traces and _told(visit, "/csrf/api/v1/token", "csrfToken") else None


def _told(visit: Visit, path: str, key: str) -> str:
    client = visit.client
    page: fields.Record = json_api.optional(
        lambda: json_api.call(client, client.origin + path, dict), {}
    )
    return fields.text(page.get(key))
