"""Discourse, where a board is one topic, a category, a tag or the whole site."""

from __future__ import annotations

import re
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any
from urllib.parse import SplitResult, quote, unquote, urlencode, urlsplit

from scrapers import fields, json_api, limits
from scrapers.conditional import is_fresh
from scrapers.discourse_topics import Topic, is_topic
from scrapers.errors import NotSentError, ServerFaultError, WithheldError, site_name
from scrapers.fields import Record, records
from scrapers.model import Post, Thread
from scrapers.platforms.discourse_addresses import Place, place_of
from scrapers.platforms.discourse_calls import Calls
from scrapers.platforms.discourse_detection import json_path, root_of
from scrapers.platforms.discourse_posting import send_reply, send_topic
from scrapers.site import BrowserSignIn, Forum, Found, Head, Sent, Site, Visit, stamp_of

if TYPE_CHECKING:
    from scrapers.web import Answer, Client

_POSTS_A_REQUEST = 20
_SECONDS_A_REPORT = 6
_STAMP_KEYS = (
    *("posts_count", "highest_post_number", "last_posted_at", "bumped_at", "title"),
    *("pinned", "closed", "archived", "has_accepted_answer"),
)


class Discourse(Site):
    name = "Discourse"
    token_help = "Paste a User API key if you have one; signing in through the browser makes one."
    password_user = "user name"
    is_open_ended = True

    def __init__(self, root: str, client: Client) -> None:
        super().__init__(root, client)
        self._calls = Calls(root, client)
        self._just_found: dict[str, tuple[float, Record]] = {}

    @classmethod
    def root_by_asking(cls, visit: Visit) -> str | None:
        return root_of(visit)

    def find(self, address: SplitResult) -> Found:
        place = place_of(address)._replace(root=self.root)
        if place.kind not in ("topic", "post"):
            return Found([self._list_at(place)])
        named = place.parts[-1]
        if place.kind == "post":
            named = str(fields.count(self._calls.get(json_path(place), "topic_id")["topic_id"]))
        page = self._first_page(unquote(named))
        topic_id = str(fields.count(page["id"]))
        self._just_found = {topic_id: (time.monotonic(), page)}
        title = fields.text(page.get("title")) or site_name(self.root)
        return Found([Forum(f"{self.root}/t/{topic_id}", title)], topic_id)

    def forums(self) -> Sequence[Forum]:
        page = self._calls.get("/categories.json?include_subcategories=true", "category_list")
        forums = []
        for top in records(fields.record(page["category_list"]).get("categories")):
            inner = records(top.get("subcategory_list"))
            forums += [self._category(top), *(self._category(top, one) for one in inner)]
        return forums

    def heads(self, forum: str, memo: dict[str, Any]) -> Iterable[Head]:
        place = place_of(urlsplit(forum))
        if place.kind == "topic":
            return [self._only_head(place.parts[-1])]
        topics = json_api.paged(self.root, json_path(place), self._listing)
        return (
            Head(str(topic_id), _stamp(topic))
            for topic in topics
            if (topic_id := fields.count(topic.get("id")))
        )

    def thread(self, forum: str, thread: str, memo: dict[str, Any]) -> Thread:
        return self._whole(Topic(self._first_page(thread)))

    def is_one_thread(self, forum: str) -> bool:
        return place_of(urlsplit(forum)).kind == "topic"

    def download(self, address: str) -> Answer:
        return self.client.download(address, headers=self._calls.key_header)

    def account(self) -> str:
        return self._calls.account()

    def use_password(self, user: str, password: str) -> None:
        from scrapers.platforms.discourse_sign_in import trade_password

        trade_password(self._calls, user, password)

    def browser_sign_in(self) -> BrowserSignIn:
        from scrapers.platforms.discourse_sign_in import KeyRequest

        request = KeyRequest(self._calls)
        return BrowserSignIn(request.address, request.take)

    def can_post(self) -> bool:
        return self._calls.is_signed_in

    def reply(
        self, forum: str, thread: Thread, parent: Post, text: str, memo: dict[str, Any]
    ) -> Sent:
        return send_reply(self._calls, thread.id, parent.id, text)

    def start_thread(self, forum: str, title: str, text: str, memo: dict[str, Any]) -> Sent:
        place = place_of(urlsplit(forum))
        where: Record = {}
        if place.kind == "category" and place.number:
            where["category"] = int(place.number)
        elif place.kind == "tag" and place.parts[0] == "tag":
            where["tags"] = [place.slug]
        elif place.kind != "site":
            raise NotSentError("This board is not a category, so add one and start it there.")
        return send_topic(self._calls, where, title, text)

    def _list_at(self, place: Place) -> Forum:
        title = ""
        if place.kind == "site":
            title = fields.text(self._detail("/site/basic-info.json", "title"))
        elif place.kind == "category" and place.number:
            about = self._detail(f"/c/{place.number}/show.json", "category")
            title = fields.text(fields.record(about).get("name"))
        elif place.kind == "category":
            categories: Sequence[Forum] = json_api.optional(self.forums, ())
            for forum in categories:
                if forum.key.rpartition("/")[0] == place.address:
                    return forum
        return Forum(place.address, title or place.slug.replace("-", " ") or site_name(self.root))

    def _detail(self, path: str, key: str) -> object:
        return json_api.optional(lambda: self._calls.get(path, key)[key], None)

    def _category(self, *lineage: Record) -> Forum:
        slugs = [
            quote(unquote(fields.text(one.get("slug"))), safe="")
            or f"{fields.count(one.get('id'))}-category"
            for one in lineage
        ]
        key = "/".join([self.root, "c", *slugs, str(fields.count(lineage[-1].get("id")))])
        names = [fields.text(one.get("name")) for one in lineage]
        return Forum(key, names[-1], "".join(names[:-1]))

    def _listing(self, path: str) -> tuple[list[Any], str | None]:
        listing = fields.record(self._calls.get(path, "topic_list")["topic_list"])
        if listing.get("for_period") and "/l/" not in path:
            # This category opens on its top topics, which leaves the others out.
            return [], f"{path.removesuffix('.json')}/l/latest.json"
        topics = fields.items(listing.get("topics"))
        return topics, self._next_page(listing) if topics else None

    def _next_page(self, listing: Record) -> str | None:
        """Return a path on this site, whatever host the link names. It can lack ".json"."""
        link = re.sub(r"^(https?:)?//[^/]*", "", fields.text(listing.get("more_topics_url")))
        path, _, query = link.partition("?")
        path = path.removeprefix(f"{urlsplit(self._calls.root).path}/").removesuffix(".json")
        return f"/{path.lstrip('/')}.json?{query}" if link else None

    def _only_head(self, topic_id: str) -> Head:
        fetched_at, page = self._just_found.pop(topic_id, (0.0, {}))
        if not (page and is_fresh(fetched_at)):
            page = self._first_page(topic_id)
        topic = Topic(page)
        return Head(
            topic.id, _stamp(page), self._whole(topic) if topic.held >= topic.size else None
        )

    def _first_page(self, topic_id: str) -> Record:
        page = self._calls.get(f"/t/{quote(topic_id, safe='')}.json", "post_stream")
        if not is_topic(page):
            raise ServerFaultError(
                f"{site_name(self.root)} sent a broken topic, so try again later."
            )
        return page

    def _whole(self, topic: Topic) -> Thread:
        if topic.size > limits.MOST_TOPIC_POSTS:
            raise WithheldError(
                f"That thread has more than {limits.MOST_TOPIC_POSTS:,} posts, so choose another."
            )
        last_report = time.monotonic()
        for _ in self._completing(topic):
            if time.monotonic() - last_report >= _SECONDS_A_REPORT:
                last_report = time.monotonic()
                self.client.waiting(f"Long thread: {topic.held:,} of {topic.size:,} posts.")
        if not (thread := topic.thread(self._calls.root)):
            raise WithheldError("That thread has no posts that you can read, so choose another.")
        if topic.held < topic.size:
            withheld = f"The site sent only {topic.held:,} of {topic.size:,} posts."
            return replace(thread, withheld=withheld)
        return thread

    def _completing(self, topic: Topic) -> Iterator[None]:
        """Fetch the posts beyond the first page, yielding after each request."""
        start, missing = f"/t/{quote(topic.id, safe='')}", topic.missing_ids()
        for at in range(0, len(missing), _POSTS_A_REQUEST):
            query = urlencode({"post_ids[]": missing[at : at + _POSTS_A_REQUEST]}, doseq=True)
            topic.add(self._calls.get(f"{start}/posts.json?{query}", "post_stream"))
            yield
        if topic.is_paged:
            # The stated size leaves out some kinds of post, so go on until a page is not found.
            with suppress(WithheldError):
                for page in range(2, limits.MOST_TOPIC_POSTS // _POSTS_A_REQUEST + 1):
                    if not topic.add(self._calls.get(f"{start}.json?page={page}", "post_stream")):
                        return
                    yield


def _stamp(topic: Record) -> str:
    return stamp_of(*map(topic.get, _STAMP_KEYS)) if topic.get("posts_count") else ""


SITE = Discourse
