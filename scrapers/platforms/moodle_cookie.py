"""Moodle as a signed-in browser meets it: lists come from pages, and posts from a call."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import suppress
from http import HTTPStatus
from itertools import count as counting
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from scrapers.errors import NotSentError, SourceError, WithheldError, nonsense, sign_in_needed
from scrapers.fields import Record, count, items, parse_record, record, text
from scrapers.json_api import optional
from scrapers.platforms.moodle_errors import MaintenanceError, error_for, not_enrolled, unfinished
from scrapers.platforms.moodle_pages import IndexEntry, Page
from scrapers.platforms.moodle_route import (
    Account,
    Activity,
    Course,
    Route,
    Row,
    ajax,
    not_sent,
    plain,
    public_config,
)
from scrapers.words import brief

if TYPE_CHECKING:
    from scrapers.web import Answer, Client

_ALL_COURSES = {"classification": "all", "limit": 0, "offset": 0, "sort": "fullname"}
_BEFORE_SIGNING_IN = ("/policy", "/user/edit.php", "/login/change_password.php")
_INSIDE_THE_SITE = ("/course/", "/mod/")


class CookieRoute(Route):
    def __init__(self, root: str, client: Client) -> None:
        super().__init__(root, client)
        self._sesskey = ""
        self._named: dict[int, int] = {}
        """A discussion that was fetched, for each forum."""

    def call(self, function: str, arguments: Record, *, writes: bool = False) -> Any:
        outcome = self._outcome(function, arguments, writes)
        if record(outcome.get("exception")).get("errorcode") == "invalidsesskey":
            self._sesskey = ""  # The cookie is newer than the key, and the call was not run.
            outcome = self._outcome(function, arguments, writes)
        if problem := record(outcome.get("exception")):
            # Maintenance gives the same code as another course does.
            is_shut_out = problem.get("errorcode") == "requireloginerror"
            if is_shut_out and public_config(self.root, self.client).get("maintenanceenabled"):
                raise MaintenanceError(self.root)
            raise error_for(self.root, problem)
        if "data" not in outcome:
            raise nonsense(self.root)
        return outcome["data"]

    def _outcome(self, function: str, arguments: Record, writes: bool) -> Record:
        try:
            if not self._sesskey:
                self.account()
        except SourceError as error:
            raise not_sent(error) if writes else error from None
        script, query = f"{self.root}/lib/ajax/service.php", {"sesskey": self._sesskey}
        return ajax(self.client, script, function, arguments, query=query, writes=writes)

    def _page(self, path: str) -> Page:
        """No redirect is followed, as one can lead to a page that marks posts read."""
        if not self.client.secrets.cookies:
            raise sign_in_needed(self.root)
        answer = self.client.fetch(self.root + path, "text/html", follow=False)
        if answer.location:
            raise self._turned_away(answer.location)
        page = Page(answer.content)
        if answer.status != HTTPStatus.OK and page.complaint:
            raise WithheldError(_quoted(page))
        if answer.status != HTTPStatus.OK or not page.sesskey:
            raise nonsense(self.root)
        if not page.user:
            raise sign_in_needed(self.root)
        self._sesskey = page.sesskey
        return page

    def _turned_away(self, location: str) -> SourceError:
        path = urlsplit(location).path
        if "/enrol/" in path:
            return not_enrolled()
        if any(part in path for part in _BEFORE_SIGNING_IN):
            return unfinished(self.root)
        if any(part in path for part in _INSIDE_THE_SITE):
            return WithheldError("Moodle does not let you do that here, so ask your teacher.")
        return sign_in_needed(self.root)

    def account(self) -> Account:
        page = self._page("/user/profile.php?showallcourses=1")
        return Account(page.user, page.heading)

    def courses(self) -> list[Course]:
        answer = self.call(
            "core_course_get_enrolled_courses_by_timeline_classification", _ALL_COURSES
        )
        return self.courses_in(record(answer).get("courses"))

    def activities(self, course: int) -> list[Activity]:
        """The index has each forum's own number, and the course's outline its module's."""
        entries = self._index(course)
        modules: defaultdict[str, deque[int]] = defaultdict(deque)
        for module in self._modules(course) if entries else ():
            if module.get("module") == "forum" and module.get("uservisible"):
                modules[plain(module.get("name"))].append(count(module.get("id")))
        return [
            Activity(e.id, modules[e.name].popleft() if modules[e.name] else 0, course, e.name)
            for e in entries
        ]

    def _index(self, course: int) -> list[IndexEntry]:
        return list(self._page(f"/mod/forum/index.php?id={course}").index_entries())

    def _modules(self, course: int) -> list[Record]:
        with suppress(SourceError):
            outline = text(self.call("core_courseformat_get_state", {"courseid": course}))
            return [record(module) for module in items(record(parse_record(outline)).get("cm"))]
        return []

    def posts(self, discussion: int) -> Record:
        answer = super().posts(discussion)
        if answer["posts"]:
            self._named[count(answer.get("forumid"))] = discussion
        return answer

    def rows(self, forum: Activity, memo: Record) -> Iterator[Row]:
        """The page of a single-discussion forum marks its posts read, so it is kept clear of."""
        only, is_single = count(memo.get("only")), memo["kind"] == "single"
        if not memo["kind"] or (is_single and not only):
            only, is_single = self._only_discussion(forum, only)
            memo["only"] = only
        if only and is_single:
            yield Row(only)
            return
        which = f"id={forum.module}" if forum.module else f"f={forum.id}"
        path = f"/mod/forum/view.php?{which}"
        # Where the one discussion is known, the page only adds its flags.
        has_list = only and not memo["kind"]
        first = optional(lambda: self._page(path), None) if has_list else self._page(path)
        if first is None:
            yield Row(only)
            return
        if not first.forum_kind:
            raise nonsense(self.root)
        memo["kind"] = first.forum_kind
        if first.forum_kind == "single":
            memo["only"] = next(iter(first.shown_discussions()), 0)
        if len(groups := first.groups) < 2:
            yield from self._paged(path, first)
            return
        for group in [0] if 0 in groups else groups:
            yield from self._paged(f"{path}&group={group}", self._page(f"{path}&group={group}"))

    def _paged(self, path: str, page: Page) -> Iterator[Row]:
        """The page's own links are not used, as they would save an order as her preference."""
        seen: set[int] = set()
        for number in counting(1):
            rows = page.rows()
            if rows and seen.issuperset(row.id for row in rows):
                raise nonsense(self.root)
            seen.update(row.id for row in rows)
            yield from rows
            if not (rows and page.links_to_page(number)):
                return
            page = self._page(f"{path}&p={number}")

    def _only_discussion(self, forum: Activity, known: int) -> tuple[int, bool]:
        """Return the discussion of a forum that has just one, and whether it may be single."""
        entry = next((entry for entry in self._index(forum.course) if entry.id == forum.id), None)
        if entry is None:
            raise not_enrolled()
        if entry.discussions != 1:
            return 0, False
        if known := known or self._named.get(forum.id, 0):
            with suppress(WithheldError):
                return known, entry.may_be_single(self.posts(known)["posts"])
        search = f"/mod/forum/search.php?id={forum.course}&forumid={forum.id}"
        results = optional(lambda: self._page(search), None)
        if results is None and entry.unread:
            raise SourceError(
                "Moodle's search failed, and without it listing this forum could mark its posts"
                " as read, so add it by the address of one of its posts."
            )
        for found in results.shown_discussions() if results else ():
            return found, entry.may_be_single(self.posts(found)["posts"])
        return 0, False

    def staff(self, course: int) -> set[int]:
        participants = f"/user/index.php?id={course}&perpage=5000"
        return optional(lambda: self._page(participants).staff(), set())

    def add_discussion(self, forum: int, subject: str, message: str) -> int:
        script = "/mod/forum/post.php"
        try:
            form = self._page(f"{script}?forum={forum}").form_with("message[text]")
            if not form:
                raise error_for(self.root, {"errorcode": "cannotcreatediscussion"})
        except SourceError as error:
            raise not_sent(error) from None
        form |= {"subject": subject, "message[text]": message, "message[format]": "1"}
        answer = self.client.fetch(
            self.root + script, "text/html", form=form, writes=True, follow=False
        )
        if answer.location and "/mod/forum/" in answer.location:
            return 0
        if answer.location:
            raise self._turned_away(answer.location)
        page = Page(answer.content)
        if page.form_with("message[text]"):
            raise NotSentError(_quoted(page))
        raise SourceError(_quoted(page))

    def download(self, address: str) -> Answer:
        answer = self.client.download(address, follow=lambda to: not self.client.is_own(to))
        if answer.location:
            raise self._turned_away(answer.location)
        return answer


def _quoted(page: Page) -> str:
    said = f'says "{brief(page.complaint).rstrip(".")}"' if page.complaint else "refused that"
    return f"Moodle {said}, so look at it in your browser."
