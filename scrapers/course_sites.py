"""What Canvas, Blackboard and Brightspace share: a JSON API behind her school's sign-on."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Collection
from http import HTTPStatus
from typing import TYPE_CHECKING, Any, NamedTuple

from scrapers import json_api
from scrapers.errors import SignInError, SourceError, site_name
from scrapers.fields import Record, flags_that_hold, text
from scrapers.json_api import Detail, NotFoundError, Shape
from scrapers.origins import origin_of
from scrapers.site import Site, Visit

if TYPE_CHECKING:
    from scrapers.model import PostFlag
    from scrapers.web import Answer

PROMPT = "root"
"""The id of an opening post that the platform does not count among the posts."""
SCHOOL_TOKEN_HELP = "Only your school can issue a token, and it soon lapses, so prefer the browser."


class Person(NamedTuple):
    id: str
    name: str


class People(NamedTuple):
    """Ids of users, as far as the school tells."""

    me: str
    staff: Collection[str]

    def flags(self, user: object, is_anonymous: bool = False) -> frozenset[PostFlag]:
        id_ = text(user)
        holds: dict[PostFlag, bool] = {
            "mine": bool(id_) and id_ == self.me,
            # In a small course, the role would give the name away.
            "staff": id_ in self.staff and not is_anonymous,
            "anonymous": is_anonymous,
        }
        return flags_that_hold(holds)


class CourseSite(Site):
    @abstractmethod
    def person(self) -> Person:
        """Ask who she is."""

    @abstractmethod
    def staff(self, course: str) -> list[str]:
        """Ask who teaches the course."""

    def cookie_headers(self) -> dict[str, str]:
        """Return what has to go with the browser's cookies."""
        return {}

    def headers(self) -> dict[str, str]:
        token = self.client.secrets.token
        return {"Authorization": f"Bearer {token}"} if token else self.cookie_headers()

    def ask(self, path: str, **more: Any) -> Answer:
        headers = self.headers() | more.pop("headers", {})
        return json_api.ask(self.client, self.root + path, headers=headers, **more)

    def call(self, path: str, shape: type[Shape], **more: Any) -> Shape:
        return json_api.value_of(self.ask(path, **more), shape, more.get("writes", False))

    def account(self) -> str:
        try:
            her = self.person()
        except NotFoundError:
            return ""
        if not any(her):
            raise SignInError(f"{site_name(self.root)} does not say who you are, so sign in again.")
        return her.name

    def people(self, course: str, memo: Record) -> People:
        no_one: list[str] = []
        return People(
            json_api.remembered(memo, "me", lambda: self.person().id, ""),
            frozenset(json_api.remembered(memo, "staff", lambda: self.staff(course), no_one)),
        )

    def download(self, address: str, query: dict[str, str] | None = None) -> Answer:
        answer = self.client.download(address, headers=self.headers(), query=query)
        is_page = "html" in answer.headers.get("content-type", "")
        if self.client.is_own(address) and (is_page or answer.status >= HTTPStatus.BAD_REQUEST):
            detail(self.account, "")  # So that a sign-in page is not saved as her file.
        return answer

    def no_forums(self) -> SourceError:
        return SourceError(
            f"{site_name(self.root)} shows you no discussions there,"
            " so give the address of a course that has some."
        )


def detail(fetch: Callable[[], Detail], otherwise: Detail) -> Detail:
    """As `json_api.optional`, where no later call would report a lapsed sign-in."""
    try:
        return fetch()
    except SignInError:
        raise
    except SourceError:
        return otherwise


def marked_root(visit: Visit, bears_mark: Callable[[Answer], object]) -> str | None:
    """Return the origin that answers for the address, if its answer bears the platform's mark."""
    for answer in visit.answers:
        origin = origin_of(answer.address)
        # Schools forward a short host name; any other origin is just where she signs on.
        is_forwarded = answer.address.partition("?")[0] == origin + (visit.address.path or "/")
        if (visit.client.is_own(origin) or is_forwarded) and bears_mark(answer):
            return origin
    return None
