"""Moodle through the web service of its mobile app."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from http import HTTPStatus
from typing import TYPE_CHECKING, Any

from scrapers.errors import SourceError, nonsense, sign_in_needed
from scrapers.fields import Record, count, items, record, text
from scrapers.json_api import parsed
from scrapers.platforms.moodle_errors import error_for
from scrapers.platforms.moodle_route import (
    Account,
    Activity,
    Course,
    Route,
    Row,
    is_staff_role,
    plain,
)

if TYPE_CHECKING:
    from scrapers.web import Answer

_WITHOUT_EMAILS = {"options[0][name]": "userfields", "options[0][value]": "id,fullname,roles"}


class TokenRoute(Route):
    def call(self, function: str, arguments: Record, *, writes: bool = False) -> Any:
        form = {
            "wstoken": self.client.secrets.token,
            "wsfunction": function,
            "moodlewsrestformat": "json",
        }
        script = f"{self.root}/webservice/rest/server.php"
        answer = self.client.fetch(script, form=form | arguments, writes=writes, follow=False)
        if answer.status == HTTPStatus.FORBIDDEN and not answer.content:
            raise sign_in_needed(
                self.root
            )  # Web services were turned off, and a cookie will still do.
        if (result := parsed(answer.content)) is None:
            raise nonsense(self.root)
        if "exception" in record(result):
            raise error_for(self.root, record(result))
        return result

    def account(self) -> Account:
        about = record(self.call("core_webservice_get_site_info", {}))
        if not count(about.get("userid")):
            raise nonsense(self.root)
        return Account(count(about["userid"]), plain(about.get("fullname")))

    def courses(self) -> list[Course]:
        hers = {"userid": self.account().id}
        return self.courses_in(self.call("core_enrol_get_users_courses", hers))

    def activities(self, course: int) -> list[Activity]:
        return list(self._activities({"courseids[0]": course}))

    def all_activities(self) -> Iterator[Activity]:
        return self._activities({})

    def _activities(self, arguments: Record) -> Iterator[Activity]:
        for forum in self.listed(self.call("mod_forum_get_forums_by_courses", arguments)):
            yield Activity(
                count(forum["id"]),
                count(forum.get("cmid")),
                count(forum.get("course")),
                plain(forum.get("name")),
                text(forum.get("type")),
            )

    def rows(self, forum: Activity, memo: Record) -> Iterator[Row]:
        answer = self.call("mod_forum_get_forum_discussions", {"forumid": forum.id})
        for row in self.listed(record(answer).get("discussions")):
            # Its "id" and "modified" are those of the opening post.
            if not (discussion := count(row.get("discussion"))):
                raise nonsense(self.root)
            changed = f"{count(row.get('timemodified'))} {count(row.get('modified'))}"
            replies = count(row.get("numreplies"))
            yield Row(
                discussion, changed, replies, bool(row.get("pinned")), bool(row.get("locked"))
            )

    def staff(self, course: int) -> set[int]:
        """Participants can be hidden, in whole or by group, and contacts leave out assistants."""
        contacts: set[int] = set()
        with suppress(SourceError):
            answer = self.call("core_course_get_courses_by_field", {"field": "id", "value": course})
            for found in self.listed(record(answer).get("courses")):
                contacts = {count(user["id"]) for user in self.listed(found.get("contacts"))}
        for options in _WITHOUT_EMAILS, {}:
            with suppress(SourceError):
                users = self.call("core_enrol_get_enrolled_users", {"courseid": course} | options)
                return contacts | {count(u["id"]) for u in self.listed(users) if _is_staff(u)}
        return contacts

    def add_discussion(self, forum: int, subject: str, message: str) -> int:
        arguments = {"forumid": forum, "subject": subject, "message": message}
        answer = self.call("mod_forum_add_discussion", arguments, writes=True)
        if not (discussion := count(record(answer).get("discussionid"))):
            raise nonsense(self.root)
        return discussion

    def download(self, address: str) -> Answer:
        address = address.replace("/pluginfile.php", "/webservice/pluginfile.php", 1)
        answer = self.client.download(address, query={"token": self.client.secrets.token})
        # A refusal is a 200 too, and the file itself may be JSON.
        problem = {} if "content-disposition" in answer.headers else record(parsed(answer.content))
        if "errorcode" in problem:
            raise error_for(self.root, problem)
        return answer


def _is_staff(user: Record) -> bool:
    roles = map(record, items(user.get("roles")))
    return any(is_staff_role(count(r.get("roleid")), text(r.get("shortname"))) for r in roles)
