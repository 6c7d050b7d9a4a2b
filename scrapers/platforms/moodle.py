"""Moodle's forums, through the mobile app's web service or else with a browser's cookie."""

from __future__ import annotations

import re
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from http import HTTPStatus
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from scrapers.errors import NotSentError, SourceError, WithheldError, nonsense
from scrapers.fields import Record, count, record
from scrapers.json_api import DAY, optional
from scrapers.model import Post, Thread, ThreadFlag
from scrapers.origins import origin_of
from scrapers.plain_posts import as_html
from scrapers.platforms.moodle_errors import MaintenanceError, not_enrolled
from scrapers.platforms.moodle_posts import AWAITED, answers_withheld, file_address, post_from
from scrapers.platforms.moodle_route import (
    Activity,
    Course,
    Route,
    Row,
    not_sent,
    number_in,
    public_config,
)
from scrapers.platforms.moodle_sign_in import Entrance
from scrapers.platforms.moodle_token import TokenRoute
from scrapers.site import BrowserSignIn, Forum, Found, Head, Sent, Site, Visit
from scrapers.trees import one_tree

if TYPE_CHECKING:
    from urllib.parse import SplitResult

    from scrapers.web import Answer, Client

_OWN_PATH = re.compile(
    r"/(?:mod/\w+/(?:view|index)|mod/forum/\w+|course/(?:view|section)|my/courses"
    r"|admin/tool/mobile/launch|(?:webservice/)?pluginfile)\.php"
)
_ROOT_IN_PAGE = re.compile(rb'M\.cfg = \{"wwwroot":"https?:\\?/\\?/[^/\\"]+([^"]*)"')
_ROOT_IN_COOKIE = re.compile(r"\bMoodleSession\w*=[^;]*; path=([^;,]*)", re.IGNORECASE)
_COURSE_PAGES = ("/course/view.php", "/forum/index.php", "/forum/search.php", "/enrol/index.php")
_READ_AS_MARKUP = re.compile(r"<|&(?=#?\w+;)")
_LONGEST_SUBJECT = 255
_FRONT_PAGE = 1
_SECONDS_BETWEEN_TRIES = 60 * 60


class Moodle(Site):
    """The memo holds the forum's numbers and kind, its last list, her id and the staff's."""

    name = "Moodle"
    token_help = (
        "Paste the key of the Moodle mobile web service, from Preferences, Security keys,"
        " or a link that starts with moodlemobile."
    )
    password_user = "user name"
    always_tells_hers = True

    def __init__(self, root: str, client: Client) -> None:
        super().__init__(root, client)
        client.throttle = self._notice_maintenance
        self._entrance = Entrance(root, client)
        self._routes: dict[bool, Route] = {}
        self._activities: dict[int, Activity] = {}
        self._staff: dict[int, tuple[float, set[int]]] = {}

    @classmethod
    def root_by_address(cls, address: SplitResult) -> str | None:
        origin, found = origin_of(address.geturl()), _OWN_PATH.search(address.path)
        return origin + address.path[: found.start()] if origin and found else None

    @classmethod
    def root_by_asking(cls, visit: Visit) -> str | None:
        for answer in visit.answers:
            if (folder := _folder_shown_by(answer)) is not None:
                return origin_of(answer.address) + folder.rstrip("/")
        # Behind some gateways there is no front page, though the rest is there.
        origin, is_bare = visit.client.origin, visit.address.path in ("", "/")
        if is_bare and visit.answers[-1].status == HTTPStatus.NOT_FOUND:
            return optional(lambda: origin if public_config(origin, visit.client) else None, None)
        return None

    def _notice_maintenance(self, answer: Answer) -> None:
        if answer.status == HTTPStatus.SERVICE_UNAVAILABLE and b"maintenance" in answer.content:
            raise MaintenanceError(self.root)

    @property
    def _route(self) -> Route:
        has_token = bool(self.client.secrets.token)
        if has_token and has_token not in self._routes:
            self._routes[has_token] = TokenRoute(self.root, self.client)
        elif has_token not in self._routes:
            from scrapers.platforms.moodle_cookie import CookieRoute

            self._routes[has_token] = CookieRoute(self.root, self.client)
        return self._routes[has_token]

    def account(self) -> str:
        return self._route.account().name

    def use_token(self, token: str) -> None:
        self._entrance.use_token(token)

    def use_password(self, user: str, password: str) -> None:
        self._entrance.use_password(user, password)

    def browser_sign_in(self) -> BrowserSignIn:
        return self._entrance.through_browser(super().browser_sign_in().take)

    def find(self, address: SplitResult) -> Found:
        """The address itself is never fetched, as that can mark posts read or save a preference."""
        path, url = address.path, address.geturl()
        number = number_in(url, "id")
        if "/mod/forum/" in path and (discussion := number_in(url, "d")):
            answer = self._visible_posts(discussion)
            forums = self._route.activities(count(answer.get("courseid")))
            forum = _first(forums, lambda forum: forum.id == count(answer.get("forumid")))
            return Found(self._boards([forum]), str(discussion))
        if "/mod/forum/" in path and (own := number_in(url, "f") or number_in(url, "forum")):
            return Found(self._boards([self._activity(own)]))
        if path.endswith("/mod/forum/view.php") and number:
            return Found(self._boards([self._module(number)]))
        if course := number if path.endswith(_COURSE_PAGES) else number_in(url, "course"):
            forums = self._route.activities(course)
            if not forums and all(hers.id != course for hers in self._route.courses()):
                raise not_enrolled()
            return Found(self._boards(forums))
        return Found(self.forums())

    def forums(self) -> Sequence[Forum]:
        courses = self._route.courses()
        current = [course for course in courses if not 0 < course.ends < time.time()] or courses
        names = {course.id: course.name for course in current}
        return self._boards([f for f in self._route.all_activities() if f.course in names], names)

    def _boards(self, forums: list[Activity], names: dict[int, str] | None = None) -> list[Forum]:
        self._activities |= {forum.id: forum for forum in forums}
        if names is None:
            courses: list[Course] = optional(self._route.courses, [])
            names = {course.id: course.name for course in courses}
        page = f"{self.root}/mod/forum/view.php"
        return [Forum(f"{page}?f={f.id}", f.name, names.get(f.course, "")) for f in forums]

    def _activity(self, number: int) -> Activity:
        known = self._activities.get(number)
        return known or _first(self._reachable(), lambda forum: forum.id == number)

    def _module(self, number: int) -> Activity:
        knows_all = True
        for forum in self._reachable():
            if forum.module == number:
                return forum
            knows_all = knows_all and bool(forum.module)
        if knows_all:
            raise not_enrolled()
        raise WithheldError(
            "You are not enrolled in that course, or Moodle does not tell which forum that is,"
            " so give the address of the course or of a post."
        )

    def _reachable(self) -> Iterator[Activity]:
        yield from self._route.all_activities()
        # Nobody is enrolled in the front page, which has the site's announcements.
        with suppress(SourceError):
            yield from self._route.activities(_FRONT_PAGE)

    def _described(self, forum: str, memo: Record) -> Activity:
        if "forum" not in memo:
            memo["forum"] = list(self._activity(number_in(forum, "f")))
        activity = Activity(*memo["forum"])
        memo["kind"] = memo.get("kind") or activity.kind
        return activity

    def heads(self, forum: str, memo: dict[str, Any]) -> Iterator[Head]:
        listed = set()
        rows = memo.setdefault("rows", {})
        for row in self._route.rows(self._described(forum, memo), memo):
            listed.add(thread := str(row.id))
            rows[thread] = list(row)
            # Time alone brings the other answers, with no change to the list.
            tells = row.changed and thread not in memo.get("awaited", ())
            yield Head(thread, " ".join(map(str, row[1:])) if tells else "")
        memo["rows"] = {thread: row for thread, row in rows.items() if thread in listed}

    def _visible_posts(self, discussion: int) -> Record:
        answer = self._route.posts(discussion)
        # Some versions put stock text in the place of a post that she may not see.
        posts = [p for p in answer["posts"] if record(p.get("capabilities")).get("view", True)]
        if not posts:
            raise WithheldError(
                "That thread is for another group or not open to you, so ask your teacher."
            )
        return answer | {"posts": posts, "hides_some": len(posts) < len(answer["posts"])}

    def thread(self, forum: str, thread: str, memo: dict[str, Any]) -> Thread:
        answer = self._visible_posts(count(thread))
        if not memo.get("rows"):
            with suppress(SourceError):
                list(self.heads(forum, memo))
        self._learn_people(count(answer.get("courseid")), memo)
        page, staff = f"{self.root}/mod/forum/discuss.php?d={thread}", set(memo["staff"])
        posts = one_tree(post_from(post, page, memo["her"], staff) for post in answer["posts"])
        row = Row(*memo["rows"].get(thread, [0]))
        is_question = memo.get("kind") == "qanda"
        withheld = answers_withheld(posts, row.replies) if is_question else ""
        if answer["hides_some"] and not withheld:
            withheld = "Some posts are not open to you."
        awaited = set(memo.get("awaited", ())) - {thread}
        memo["awaited"] = sorted(awaited | {thread} if withheld == AWAITED else awaited)
        flags: dict[ThreadFlag, bool] = {
            "pinned": row.pinned,
            "locked": row.locked,
            "question": is_question,
        }
        title = next(post.subject for post in posts if post.parent is None)
        held = frozenset(flag for flag, holds in flags.items() if holds)
        return Thread(thread, title or "Untitled", posts, flags=held, withheld=withheld)

    def _learn_people(self, course: int, memo: Record) -> None:
        now = time.time()
        if now < memo.get("people_until", 0):
            return
        try:
            memo["her"] = self._route.account().id
        except SourceError:
            if "her" not in memo:  # Without it, a post of hers could be sent a second time.
                raise
        until, staff = self._staff.get(course, (0.0, set()))
        if now >= until:
            staff = self._route.staff(course)
            until = now + (DAY if staff else _SECONDS_BETWEEN_TRIES)
            self._staff[course] = until, staff
        # A failure can give part of the list, so nobody who was staff is dropped from it.
        memo["staff"] = sorted(staff.union(memo.get("staff", ())))
        memo["people_until"] = until

    def download(self, address: str) -> Answer:
        if not self.client.is_own(address):
            return super().download(address)
        if (file := file_address(address)).startswith(f"{self.root}/pluginfile.php"):
            return self._route.download(file)
        if self.client.secrets.cookies and "/mod/forum/" in urlsplit(address).path:
            raise SourceError("Saving that page would mark its posts as read, so open it instead.")
        return self.client.download(address, follow=lambda target: "/mod/forum/" not in target)

    def can_post(self) -> bool:
        return True

    def reply(
        self, forum: str, thread: Thread, parent: Post, text: str, memo: dict[str, Any]
    ) -> Sent:
        subject = _subject("Re: " + (parent.subject or thread.title).removeprefix("Re: "))
        arguments = {
            "postid": count(parent.id),
            "subject": subject[:_LONGEST_SUBJECT],
            "message": _message(text),
        }
        try:
            answer = self._route.call("mod_forum_add_discussion_post", arguments, writes=True)
        except (WithheldError, MaintenanceError) as error:
            raise not_sent(error) from None
        if not (post := count(record(answer).get("postid"))):
            raise nonsense(self.root)
        return Sent(str(post), AWAITED if thread.withheld and "question" in thread.flags else "")

    def start_thread(self, forum: str, title: str, text: str, memo: dict[str, Any]) -> Sent:
        if not 0 < len(subject := _subject(title)) <= _LONGEST_SUBJECT:
            raise NotSentError(f"A title needs 1 to {_LONGEST_SUBJECT} characters, so change it.")
        try:
            discussion = self._route.add_discussion(number_in(forum, "f"), subject, _message(text))
        except (WithheldError, MaintenanceError) as error:
            raise not_sent(error) from None
        return Sent(str(discussion) if discussion else None)


def _folder_shown_by(answer: Answer) -> str | None:
    """Return the path that Moodle is installed at, if this answer is one of Moodle's."""
    if in_page := _ROOT_IN_PAGE.search(answer.content):
        return in_page[1].decode(errors="replace").replace("\\", "")
    in_cookie = _ROOT_IN_COOKIE.search(answer.headers.get("set-cookie", ""))
    if in_cookie or answer.headers.get("x-redirect-by", "").startswith("Moodle"):
        target = answer.location or ""
        folder, login, _ = urlsplit(target).path.partition("/login/index.php")
        if login and origin_of(target) == origin_of(answer.address):
            return folder
    return in_cookie[1] if in_cookie else None


def _first(forums: Iterable[Activity], is_wanted: Callable[[Activity], bool]) -> Activity:
    if found := next(filter(is_wanted, forums), None):
        return found
    raise not_enrolled()


def _subject(title: str) -> str:
    """Moodle refuses a subject with what looks like a tag, and shows an entity as its character."""
    line = " ".join(title.split())
    return _READ_AS_MARKUP.sub(lambda sign: "&lt;" if sign[0] == "<" else "&amp;", line)


def _message(text: str) -> str:
    if not text.strip():  # The web service would post it.
        raise NotSentError("Your post is empty, so write something first.")
    return as_html(text)


SITE = Moodle
