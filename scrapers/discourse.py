"""Fetches a topic, category, tag or whole site from Discourse."""

from __future__ import annotations

import re
import time
from collections.abc import Iterator
from contextlib import suppress
from http import HTTPStatus
from typing import TYPE_CHECKING
from urllib.parse import SplitResult, quote, unquote, urlencode, urlsplit

from scrapers import fields, limits
from scrapers.contract import Progress, Reading
from scrapers.discourse_addresses import Place, place_of
from scrapers.discourse_topics import Topic, is_topic
from scrapers.errors import ServerFaultError, SourceError, site_name
from scrapers.fields import Record
from scrapers.model import Thread
from scrapers.words import counted

if TYPE_CHECKING:
    from scrapers.web import Answer, Client

_POSTS_A_REQUEST = 20
_MOST_FAULTS = 3
_SECONDS_A_REPORT = 6
_QUICK_REQUESTS = 10
_SIGN_IN_PAGE = re.compile(r"\b(log[_-]?[io]n|sign[_-]?in|sso|saml|o?auth|cas|idp)\d?\b", re.I)


class _WithheldError(SourceError):
    """The site answers, but not with what was asked for."""


def canonical(address: SplitResult) -> str:
    """Discourse runs on any host and under any folder, so any address may be one."""
    place = place_of(address)
    return place.root + place.path


def read_site(key: str, client: Client, progress: Progress) -> Reading:
    place = place_of(urlsplit(key))
    site = _Site(place.root, client, progress)
    if place.kind in ("topic", "post"):
        topic_id = place.parts[-1]
        if place.kind == "post":
            post = site.fetch(f"/posts/{place.parts[-1]}.json", "topic_id")
            topic_id = str(fields.count(post["topic_id"]))
        thread = site.thread(topic_id)
        return Reading(thread.title, [thread]) if thread else Reading(None, [])
    topic_ids = site.topic_ids(place.path or "/latest")
    return Reading(site.title(place), site.threads(topic_ids))


class _Site:
    def __init__(self, root: str, client: Client, progress: Progress) -> None:
        self._root = root
        self._client = client
        self._progress = progress
        self._last_report = time.monotonic()

    def fetch(self, path: str, expected: str) -> Record:
        """Return the JSON at a path, which has the expected key."""
        answer = self._client.get(self._root + path, "application/json", _stated_wait)
        page = fields.parse_record(answer.content) or {}
        if answer.status != HTTPStatus.OK or expected not in page:
            raise _withheld(self._root + path, answer, page)
        if answer.address.endswith(path):
            # A site that has moved, or wants https, need not redirect every request.
            self._root = answer.address.removesuffix(path)
        return page

    def title(self, place: Place) -> str | None:
        with suppress(_WithheldError, ServerFaultError):
            if place.kind == "site":
                return fields.text(self.fetch("/site/basic-info.json", "title")["title"])
            if place.kind == "category" and place.parts[-1].isdigit():
                about = self.fetch(f"/c/{place.parts[-1]}/show.json", "category")
                return fields.text(fields.record(about["category"]).get("name"))
        slugs = [part for part in place.parts[1:] if not part.isdigit()] or place.parts[1:]
        return unquote(slugs[-1]).replace("-", " ") if slugs else None

    def topic_ids(self, path: str) -> list[str]:
        """List every page before any topic is fetched, as new replies reorder the list."""
        most = self._client.limits.max_threads
        listing = self._listing(f"{path}.json")
        if listing.get("for_period"):
            # This category opens on its top topics, which leaves the others out.
            listing = self._listing(f"{path}/l/latest.json")
        found: dict[int, None] = {}
        while True:
            before = len(found)
            for topic in fields.items(listing.get("topics")):
                if topic_id := fields.count(fields.record(topic).get("id")):
                    found[topic_id] = None
            following = self._next_page(listing)
            if len(found) > most or len(found) == before or not following:
                break
            self._report(f"{counted(len(found), 'thread')} found so far.")
            listing = self._listing(following)
        if len(found) > most:
            self._progress(
                f"Fetching only the latest {counted(most, 'thread')}; raise max_threads for more."
            )
        elif len(found) > _QUICK_REQUESTS:
            self._progress(f"Fetching {counted(len(found), 'thread')}.")
        return [str(topic_id) for topic_id in found][:most]

    def threads(self, topic_ids: list[str]) -> Iterator[Thread]:
        """Go on past a topic that is private, deleted or broken, and say so at the end."""
        failures: list[SourceError] = []
        faults = 0
        for done, topic_id in enumerate(topic_ids):
            self._report(f"{done:,} of {len(topic_ids):,} threads.")
            try:
                if thread := self.thread(topic_id):
                    yield thread
            except (_WithheldError, ServerFaultError) as error:
                failures.append(error)
                faults += isinstance(error, ServerFaultError)
                if faults > _MOST_FAULTS or len(failures) == len(topic_ids):
                    raise
        if failures:
            self._progress(f"{counted(len(failures), 'thread')} could not be fetched.")

    def thread(self, topic_id: str) -> Thread | None:
        first_page = self.fetch(f"/t/{topic_id}.json", "post_stream")
        if not is_topic(first_page):
            raise _WithheldError(
                f"{site_name(self._root)} sent a broken topic, so try again later."
            )
        topic = Topic(first_page)
        if topic.size > limits.MOST_TOPIC_POSTS:
            raise _WithheldError(
                f"That thread has more than {limits.MOST_TOPIC_POSTS:,} posts, so choose another."
            )
        self._complete(topic)
        if topic.held < topic.size:
            self._progress(f"The site sent only {topic.held:,} of a thread's {topic.size:,} posts.")
        return topic.thread(self._root)

    def _complete(self, topic: Topic) -> None:
        start, size, missing = f"/t/{quote(topic.id, safe='')}", topic.size, topic.missing_ids()

        def add(path: str) -> bool:
            if size > _QUICK_REQUESTS * _POSTS_A_REQUEST:
                self._report(f"Long thread: {topic.held:,} of {size:,} posts.")
            return topic.add(self.fetch(start + path, "post_stream"))

        for at in range(0, len(missing), _POSTS_A_REQUEST):
            query = urlencode({"post_ids[]": missing[at : at + _POSTS_A_REQUEST]}, doseq=True)
            add(f"/posts.json?{query}")
        if topic.is_paged:
            # The stated size leaves out some kinds of post, so go on until a page is not found.
            with suppress(_WithheldError):
                page = 2
                while topic.held <= limits.MOST_TOPIC_POSTS and add(f".json?page={page}"):
                    page += 1

    def _listing(self, path: str) -> Record:
        return fields.record(self.fetch(path, "topic_list")["topic_list"])

    def _next_page(self, listing: Record) -> str:
        """Return a path on this site, whatever host the link names. It can lack ".json"."""
        link = re.sub(r"^(https?:)?//[^/]*", "", fields.text(listing.get("more_topics_url")))
        path, _, query = link.partition("?")
        path = path.removeprefix(f"{urlsplit(self._root).path}/").removesuffix(".json")
        return f"/{path.lstrip('/')}.json?{query}" if link else ""

    def _report(self, sentence: str) -> None:
        if time.monotonic() - self._last_report >= _SECONDS_A_REPORT:
            self._last_report = time.monotonic()
            self._progress(sentence)


def _stated_wait(content: bytes) -> str:
    extras = fields.record((fields.parse_record(content) or {}).get("extras"))
    return fields.text(extras.get("wait_seconds"))


def _withheld(asked: str, answer: Answer, page: Record) -> _WithheldError:
    site = site_name(asked)
    is_discourse = "errors" in page or "x-discourse-route" in answer.headers
    landed = urlsplit(answer.address)
    sent_to_sign_in = (
        not landed.path.endswith(".json")
        and answer.address != asked
        and _SIGN_IN_PAGE.search(landed.netloc + landed.path)
    )
    if sent_to_sign_in or answer.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
        sentence = (
            f"{site} needs you to sign in, so open a thread in your browser"
            " with .json after its address, save it, and open that file."
        )
    elif answer.status == HTTPStatus.GONE:
        sentence = f"That has been deleted from {site}, so choose another address."
    elif is_discourse:
        sentence = f"{site} has no such page, or shows it only after sign-in, so check the address."
    elif answer.status == HTTPStatus.OK and answer.content.startswith(b"{") and not page:
        sentence = f"{site} sent a broken answer, so try again later."
    else:
        sentence = (
            f"{site} has no Discourse board at that address,"
            " so check it, or open a saved file instead."
        )
    return _WithheldError(sentence)
