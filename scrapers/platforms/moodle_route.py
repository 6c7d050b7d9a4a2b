"""What Moodle's two routes, by token and by cookie, have in common."""

from __future__ import annotations

import html
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import parse_qs

from scrapers.errors import NotSentError, SignInError, SourceError, WithheldError, nonsense
from scrapers.fields import Record, count, items, record, text
from scrapers.json_api import parsed

if TYPE_CHECKING:
    from scrapers.web import Answer, Client

_STANDARD_STAFF_ROLES = range(1, 5)
_STAFF_ROLE_NAME = re.compile(r"teach|tutor|instruct|lectur|professor|\bta\b", re.IGNORECASE)


class Account(NamedTuple):
    id: int
    name: str


class Course(NamedTuple):
    id: int
    name: str
    ends: int = 0


class Activity(NamedTuple):
    """A forum. Moodle numbers it twice: among forums, and among all course modules."""

    id: int
    module: int
    """0 if the site did not tell."""
    course: int
    name: str
    kind: str = ""
    """Such as "qanda" or "single". Empty if the site did not tell."""


class Row(NamedTuple):
    """A discussion as its forum lists it."""

    id: int
    changed: str = ""
    replies: int | None = None
    pinned: bool = False
    locked: bool = False


class Route(ABC):
    def __init__(self, root: str, client: Client) -> None:
        self.root, self.client = root, client

    @abstractmethod
    def call(self, function: str, arguments: Record, *, writes: bool = False) -> Any:
        """Call one of Moodle's web service functions."""

    @abstractmethod
    def account(self) -> Account: ...

    @abstractmethod
    def courses(self) -> list[Course]: ...

    @abstractmethod
    def activities(self, course: int) -> list[Activity]: ...

    def all_activities(self) -> Iterator[Activity]:
        """Go through the forums of all her courses, past ones too."""
        for course in self.courses():
            try:
                yield from self.activities(course.id)
            except WithheldError:
                continue

    @abstractmethod
    def rows(self, forum: Activity, memo: Record) -> Iterator[Row]:
        """List the discussions, and put the forum's kind in the memo once it is known."""

    @abstractmethod
    def staff(self, course: int) -> set[int]: ...

    @abstractmethod
    def add_discussion(self, forum: int, subject: str, message: str) -> int:
        """Return its id, or 0 if the site does not tell."""

    @abstractmethod
    def download(self, address: str) -> Answer:
        """Fetch a file of the site's own."""

    def posts(self, discussion: int) -> Record:
        """Unlike the discussion's page, this marks nothing as read."""
        arguments = {"discussionid": discussion, "sortby": "created", "sortdirection": "ASC"}
        answer = record(self.call("mod_forum_get_discussion_posts", arguments))
        return answer | {"posts": self.listed(answer.get("posts"))}

    def listed(self, value: object) -> list[Record]:
        """Return the records of a list, so that a broken answer never passes for an empty one."""
        if not isinstance(value, list) or not all(count(record(v).get("id")) for v in value):
            raise nonsense(self.root)
        return value

    def courses_in(self, value: object) -> list[Course]:
        return [
            Course(count(course["id"]), plain(course.get("fullname")), count(course.get("enddate")))
            for course in self.listed(value)
        ]


def ajax(client: Client, script: str, function: str, arguments: Record, **more: Any) -> Record:
    """Return the outcome of a call as Moodle's own pages make it: its data or its exception."""
    answer = client.fetch(
        script,
        query={**more.pop("query", {}), "info": function},
        json=[{"index": 0, "methodname": function, "args": arguments}],
        follow=False,
        **more,
    )
    if answer.location:  # A gateway wants her to sign in, and the call never reached Moodle.
        return {"exception": {"errorcode": "servicerequireslogin"}}
    outcome = parsed(answer.content)
    # A failure before the call is reached comes bare, with no list around it.
    return {"exception": outcome} if record(outcome) else record(next(iter(items(outcome)), None))


def public_config(root: str, client: Client) -> Record:
    """Return what the site tells anybody of itself, which on an old one is nothing."""
    script = f"{root}/lib/ajax/service-nologin.php"
    return record(ajax(client, script, "tool_mobile_get_public_config", {}).get("data"))


def plain(name: object) -> str:
    """Moodle sends names and subjects escaped for HTML."""
    return " ".join(html.unescape(text(name)).split())


def number_in(address: str, name: str) -> int:
    query = address.partition("#")[0].partition("?")[2]
    return count(parse_qs(query).get(name, [""])[0])


def is_staff_role(number: int, name: str) -> bool:
    return number in _STANDARD_STAFF_ROLES or bool(_STAFF_ROLE_NAME.search(name))


def not_sent(error: SourceError) -> SourceError:
    """Restate a failure that is known to have come before anything was stored."""
    return error if isinstance(error, SignInError) else NotSentError(str(error))
