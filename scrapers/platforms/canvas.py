"""Canvas: a course's discussions and announcements are one board, and each topic is a thread."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from itertools import islice
from typing import TYPE_CHECKING, Any
from urllib.parse import SplitResult, unquote, urlsplit

from scrapers import json_api
from scrapers.course_sites import PROMPT, CourseSite, People, Person, detail, marked_root
from scrapers.errors import (
    NotSentError,
    ServerFaultError,
    WithheldError,
    before_sending,
    nonsense,
    thread_gone,
)
from scrapers.fields import Record, count, items, record, text
from scrapers.json_api import NotFoundError
from scrapers.origins import origin_of
from scrapers.plain_posts import as_html
from scrapers.platforms import canvas_files
from scrapers.platforms.canvas_anonymous import anonymous_replies, reply_anonymously
from scrapers.platforms.canvas_threads import (
    Place,
    Replies,
    entries_in,
    is_locked,
    texts_in,
    thread_of,
)
from scrapers.site import Forum, Found, Head, Sent, Visit, stamp_of

if TYPE_CHECKING:
    from scrapers.model import Post, Thread
    from scrapers.web import Answer, Client

_API = "/api/v1"
_ANNOUNCEMENTS = "only_announcements=1"
_ADDRESS = re.compile(
    r"(?:/api/v1)?(?P<context>/(?:courses|groups)/[\d~]+)(?![^/])"
    r"(?:/(?P<kind>modules/items|\w+)(?:/(?P<id>[\d~]+))?)?"
)
_SCHOOL_HOST = re.compile(r"(?!(?:www|community|developerdocs|status)\.).+\.instructure\.com")
_SESSION_COOKIE = re.compile(r"\b(?:canvas|_normandy|_legacy_normandy)_session=")
_NEXT_PAGE = re.compile(r'<([^<>]*)>;\s*rel="?next')
_ANTI_HIJACK_PREFIX = b"while(1);"
_THROTTLE_SECONDS = 3.0
_LONGEST_TITLE = 255
_GROUPS_SECONDS = 60 * 60
# The time of the last reply stands still for a minute after each, so the counts are needed too.
_TELLS_OF_CHANGE = """title message pinned locked locked_for_user user_can_see_posts last_reply_at
    discussion_subentry_count unread_count""".split()
_POST_FIRST = "Post your own reply to see the others."


class Canvas(CourseSite):
    name = "Canvas"
    terms = (
        "Sign in through the browser if you can. Canvas's terms keep hand-made tokens for testing,"
        " and forbid a program to ask you for one."
    )
    token_help = (
        "Ask your school for a token. One that you make yourself, under Account, Settings,"
        " Approved Integrations, lasts at most 120 days."
    )

    def __init__(self, root: str, client: Client) -> None:
        super().__init__(root, client)
        client.throttle = _seconds_to_wait

    @classmethod
    def root_by_address(cls, address: SplitResult) -> str | None:
        named = _ADDRESS.match(address.path)
        is_topics = named and named["kind"] == "discussion_topics"
        is_ours = is_topics or _SCHOOL_HOST.fullmatch(address.hostname or "")
        return origin_of(address.geturl()) if is_ours else None

    @classmethod
    def root_by_asking(cls, visit: Visit) -> str | None:
        if root := marked_root(visit, _is_from_canvas):
            return root
        # A proxy or a sign-on may have answered in its place.
        if named := _ADDRESS.match(visit.address.path):
            topics = f"{visit.client.origin}{_API}{named['context']}/discussion_topics"
            answer = json_api.optional(partial(json_api.ask, visit.client, topics), None)
            if answer and (_is_from_canvas(answer) or b"discussion_subentry" in answer.content):
                return visit.client.origin
        return None

    def cookie_headers(self) -> dict[str, str]:
        token = unquote(self.client.secrets.cookies.get("_csrf_token", ""))
        return {"X-CSRF-Token": token} if token else {}

    def ask(self, path: str, **more: Any) -> Answer:
        answer = super().ask(path, **more)
        answer = answer._replace(content=answer.content.removeprefix(_ANTI_HIJACK_PREFIX))
        # Canvas also answers 401 when it knows her but says no, and then makes no challenge.
        is_unknown = "www-authenticate" in answer.headers or b"unauthenticated" in answer.content
        if answer.status == HTTPStatus.UNAUTHORIZED and self.client.secrets and not is_unknown:
            return answer._replace(status=HTTPStatus.FORBIDDEN)
        return answer

    def person(self) -> Person:
        user = self.call(f"{_API}/users/self", dict)
        return Person(text(user.get("id")), text(user.get("name")))

    def staff(self, course: str) -> list[str]:
        if course.startswith("/groups/"):
            if not (id_ := text(self.call(_API + course, dict).get("course_id"))):
                return []
            course = f"/courses/{id_}"
        roles = "&".join(f"enrollment_type[]={role}" for role in ("teacher", "ta", "designer"))
        return [text(user.get("id")) for user in self._listed(f"{course}/users", roles)]

    def find(self, address: SplitResult) -> Found:
        if not (named := _ADDRESS.match(address.path)):
            return Found(self.forums())
        context = named["context"]
        about = self._about(context)
        topic = detail(partial(self._topic_named, named), None)
        course = text(about.get("course_id"))
        # Her group's copy of a course's discussion is heard in the course's board.
        copy = self._about(Place(context, topic).path) if topic and course else {}
        if original := text(copy.get("root_topic_id")):
            context, topic = f"/courses/{course}", original
            about = self._about(context)
        return Found([self._forum(context, about)], topic)

    def forums(self) -> Sequence[Forum]:
        courses = self._listed("/courses", "enrollment_state=active")
        found = [
            self._forum(f"/courses/{text(course.get('id'))}", course)
            for course in courses
            if not course.get("access_restricted_by_date")
        ]
        for group in self._listed_if_given("/users/self/groups"):
            context = f"/groups/{text(group.get('id'))}"
            if detail(partial(self._has_own_topics, context), False):
                found.append(self._forum(context, group))
        if not found:
            raise self.no_forums()
        return found

    def heads(self, forum: str, memo: dict[str, Any]) -> Iterator[Head]:
        context = _context_of(forum)
        in_groups: dict[str, dict[str, Record]] = {}
        for topic in self._topics(context, is_strict=False):
            place = Place(context, text(topic.get("id")))
            if topic.get("group_topic_children"):
                yield Head(place.topic, self._group_stamp(topic, memo, in_groups))
            elif _is_whole(topic):
                whole = thread_of(self.root, topic, place, Replies([]), self.people(context, memo))
                yield Head(place.topic, _stamp(topic), whole)
            else:
                yield Head(place.topic, _stamp(topic))

    def thread(self, forum: str, thread: str, memo: dict[str, Any]) -> Thread:
        context = _context_of(forum)
        topic = self._topic(Place(context, thread))
        people = self.people(context, memo)
        place = self._place(context, topic, memo)
        replies = self._replies(topic, place, people)
        if topic.get("group_topic_children") and place.context == context:
            replies = replies._replace(withheld="You are in none of this discussion's groups.")
        return thread_of(self.root, topic, place, replies, people)

    def download(self, address: str, query: dict[str, str] | None = None) -> Answer:
        if self.client.is_own(address) and (named := canvas_files.topic_of(address)):
            place = Place(*named)
            topic = self._topic(place)
            posts = [topic, *self._replies(topic, place, People("", ())).entries]
            query = canvas_files.secrets_of(address, (t for post in posts for t in texts_in(post)))
        return super().download(address, query)

    def can_post(self) -> bool:
        return True

    def reply(
        self, forum: str, thread: Thread, parent: Post, text: str, memo: dict[str, Any]
    ) -> Sent:
        context = _context_of(forum)
        with before_sending():
            topic = self._topic(Place(context, thread.id))
            place = self._place(context, topic, memo)
        if is_locked(topic) and not record(topic.get("permissions")).get("reply"):
            raise NotSentError("This discussion is closed to replies, so ask staff to open it.")
        entry = None if parent.id == PROMPT else parent.id
        if topic.get("anonymous_state"):
            return reply_anonymously(self, place.topic, entry, as_html(text))
        path = f"{place.path}/entries" + (f"/{entry}/replies" if entry else "")
        return self._send(path, message=as_html(text))

    def start_thread(self, forum: str, title: str, text: str, memo: dict[str, Any]) -> Sent:
        if len(title) > _LONGEST_TITLE:
            raise NotSentError(f"A title can have {_LONGEST_TITLE} characters, so shorten it.")
        return self._send(
            f"{_context_of(forum)}/discussion_topics",
            title=title,
            message=as_html(text),
            discussion_type="threaded",
            published=True,
        )

    def _send(self, path: str, **fields: object) -> Sent:
        return Sent(text(self.call(_API + path, dict, json=fields, writes=True).get("id")) or None)

    def _listed(self, path: str, query: str = "") -> Iterator[Record]:
        def page(address: str) -> tuple[list[Any], str | None]:
            answer = self.ask(address)
            link = _NEXT_PAGE.search(answer.headers.get("link", ""))
            # Only the query is taken, as behind a proxy the link names the wrong host.
            following = link and f"{_API}{path}?{link[1].partition('?')[2]}"
            return json_api.value_of(answer, list), following

        first = f"{_API}{path}?{query}{'&' * bool(query)}per_page=100"
        return (item for item in json_api.paged(self.root, first, page) if text(item.get("id")))

    def _listed_if_given(self, path: str, query: str = "") -> list[Record]:
        return detail(lambda: list(self._listed(path, query)), [])

    def _about(self, path: str) -> Record:
        return detail(lambda: self.call(_API + path, dict), {})

    def _forum(self, context: str, about: Record) -> Forum:
        kind, _, number = context[1:].partition("s/")
        name = text(about.get("name")) or f"{kind.capitalize()} {number}"
        return Forum(f"{self.root}{context}/discussion_topics", name)

    def _topic_named(self, named: re.Match[str]) -> str | None:
        context, id_ = _API + named["context"], named["id"]
        match named["kind"] if id_ else None:
            case "discussion_topics" | "announcements":
                return id_
            case "assignments":
                assignment = self.call(f"{context}/assignments/{id_}", dict)
                return text(record(assignment.get("discussion_topic")).get("id")) or None
            case "modules/items":
                path = f"{context}/module_item_sequence?asset_type=ModuleItem&asset_id={id_}"
                for step in items(self.call(path, dict).get("items")):
                    if (item := record(record(step).get("current"))).get("type") == "Discussion":
                        return text(item.get("content_id")) or None
        return None

    def _has_own_topics(self, group: str) -> bool:
        return any(not topic.get("root_topic_id") for topic in self._topics(group, is_strict=False))

    def _topics(self, context: str, is_strict: bool) -> Iterator[Record]:
        """Unless it is strict, announcements that cannot be fetched just now are left out."""
        path = f"{context}/discussion_topics"

        def announcements() -> list[Record]:
            with suppress(WithheldError):
                return list(self._listed(path, _ANNOUNCEMENTS))
            return []

        discussions = self._listed(path)
        try:
            yield from islice(discussions, 1)
        except NotFoundError:
            # A course can have its discussions switched off.
            if not (found := announcements()):
                raise
            yield from found
        else:
            yield from discussions
            yield from announcements() if is_strict else self._listed_if_given(path, _ANNOUNCEMENTS)

    def _topic(self, place: Place) -> Record:
        with suppress(NotFoundError):
            topic = self.call(_API + place.path, dict)
            if text(topic.get("id")) != place.topic:
                raise nonsense(self.root)
            return topic
        # An anonymous topic may be "not found" too, and yet be listed.
        for topic in self._topics(place.context, is_strict=True):
            if text(topic.get("id")) == place.topic:
                return topic
        raise thread_gone(self.root)

    def _her_copies(self, topic: Record, memo: Record) -> list[Place] | None:
        """Return the groups' copies of the topic that are hers, or None if Canvas will not say."""

        def groups() -> list[str] | None:
            return [f"/groups/{text(g.get('id'))}" for g in self._listed("/users/self/groups")]

        hers = json_api.remembered(memo, "groups", groups, None, _GROUPS_SECONDS)
        return None if hers is None else [p for p in _copies(topic) if p.context in hers]

    def _group_stamp(self, topic: Record, memo: Record, known: dict[str, dict[str, Record]]) -> str:
        """The topic says nothing of her group's replies, but one list tells of all its copies."""
        hers = self._her_copies(topic, memo)
        if not hers:
            return "" if hers is None else _stamp(topic)
        group, id_ = hers[0]
        if group not in known:
            listed = self._listed_if_given(f"{group}/discussion_topics")
            known[group] = {text(copy.get("id")): copy for copy in listed}
        return _stamp(topic) + _stamp(known[group][id_]) if id_ in known[group] else ""

    def _place(self, context: str, topic: Record, memo: Record) -> Place:
        own = Place(context, text(topic.get("id")))
        if not topic.get("group_topic_children"):
            return own
        if self._her_copies(topic, memo) == []:
            memo["groups"]["until"] = 0  # She may have joined one just now.
        if (hers := self._her_copies(topic, memo)) is not None:
            return next(iter(hers), own)
        for copy in _copies(topic):
            with suppress(WithheldError):
                answer = self._view(copy)
                if not _must_post_first(answer):
                    json_api.value_of(answer, dict)
                return copy
        return own

    def _view(self, place: Place) -> Answer:
        return self.ask(f"{_API}{place.path}/view?include_new_entries=1")

    def _replies(self, topic: Record, place: Place, people: People) -> Replies:
        if topic.get("anonymous_state"):
            if topic.get("user_can_see_posts") is False:
                return Replies([], _POST_FIRST)
            closed = Replies([], "Its anonymous replies can be read only in a browser.")
            return detail(partial(anonymous_replies, self, place.topic, people.me), closed)
        try:
            answer = self._view(place)
            if _must_post_first(answer):
                return Replies([], _POST_FIRST)
            view = json_api.value_of(answer, dict)
        except WithheldError:
            if topic.get("locked_for_user"):
                return Replies([], "Its replies are hidden while it is locked.")
            return Replies([], "Canvas does not let you see its replies.")
        except ServerFaultError:
            with suppress(WithheldError):
                return self._uncached_replies(topic, place)
            raise
        if not isinstance(view.get("view"), list):
            raise nonsense(self.root)
        return Replies(entries_in(view))

    def _uncached_replies(self, topic: Record, place: Place) -> Replies:
        """The slow way, for as long as Canvas answers 503 because it is building the view."""
        entries: list[Record] = []
        for entry in self._listed(f"{place.path}/entries"):
            entries.append(entry)
            if entry.get("has_more_replies"):
                entries += self._listed(f"{place.path}/entries/{text(entry['id'])}/replies")
            else:
                entries += map(record, items(entry.get("recent_replies")))
        is_short = len(entries) < count(topic.get("discussion_subentry_count"))
        return Replies(entries, "Some replies may be missing for now." * is_short)


def _context_of(forum: str) -> str:
    return urlsplit(forum).path.removesuffix("/discussion_topics")


def _copies(topic: Record) -> list[Place]:
    children = map(record, items(topic.get("group_topic_children")))
    return [Place(f"/groups/{text(c.get('group_id'))}", text(c.get("id"))) for c in children]


def _stamp(topic: Record) -> str:
    # A file's secret can differ from one answer to the next.
    told = (topic.get(name) for name in _TELLS_OF_CHANGE)
    return stamp_of(*(canvas_files.without_secrets(str(value), "", "") for value in told))


def _is_whole(topic: Record) -> bool:
    """Say whether the list holds all of it, as it does of most announcements."""
    is_plain = not (topic.get("require_initial_post") or topic.get("anonymous_state"))
    return is_plain and topic.get("discussion_subentry_count") == 0


def _must_post_first(answer: Answer) -> bool:
    return answer.status == HTTPStatus.FORBIDDEN and b"require_initial_post" in answer.content


def _seconds_to_wait(answer: Answer) -> float | None:
    is_refused = answer.status in (HTTPStatus.FORBIDDEN, HTTPStatus.TOO_MANY_REQUESTS)
    return _THROTTLE_SECONDS if is_refused and b"Rate Limit Exceeded" in answer.content else None


def _is_from_canvas(answer: Answer) -> object:
    return (
        "x-canvas-meta" in answer.headers
        or "canvas-lms" in answer.headers.get("www-authenticate", "")
        or _SESSION_COOKIE.search(answer.headers.get("set-cookie", ""))
        or (answer.location or "").endswith("/login/canvas")
    )


SITE = Canvas
