"""Walks a site's pages: never off the site, and never along a link that acts."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from email.message import Message
from http import HTTPStatus
from typing import NamedTuple

from scrapers import limits
from scrapers.errors import GoneError, SignInError, SourceError, WithheldError, site_name
from scrapers.model import Post, Thread
from scrapers.pages import addresses
from scrapers.pages.finding import find_spots
from scrapers.pages.forms import sign_in_form
from scrapers.pages.listings import Row, thread_rows
from scrapers.pages.page import Page
from scrapers.pages.paging import Pager
from scrapers.pages.posts import likeness, posts_of, thread_of
from scrapers.pages.spots import Spot
from scrapers.web import Answer, Client

ACCEPT = "text/html, application/xhtml+xml"
_MOST_PAGES = 2000


class Shown(NamedTuple):
    """One page of a thread."""

    page: Page
    spots: list[Spot]
    posts: list[Post]

    @classmethod
    def on(cls, page: Page) -> Shown:
        spots = find_spots(page)
        return cls(page, spots, posts_of(page, spots))


class Browser:
    def __init__(self, client: Client) -> None:
        self.client = client
        self.site = site_name(client.origin)

    def may_follow(self, address: str) -> bool:
        return self.client.is_own(address) and not addresses.acts(address)

    def fetch(self, address: str) -> Answer:
        if not self.may_follow(address):
            raise SourceError(
                "That address leaves the site or would change something there,"
                " so give the address of a thread or a forum."
            )
        return self.client.fetch(address, ACCEPT, follow=self.may_follow)

    def submit(self, page: Page, action: str, values: Mapping[str, str], writes: bool) -> Answer:
        # Django, among others, refuses a form that does not say where it came from.
        headers = {"Referer": page.address, "Origin": self.client.origin}
        return self.client.fetch(
            action, ACCEPT, form=values, headers=headers, writes=writes, follow=self.may_follow
        )

    def page(self, answer: Answer) -> Page:
        kind = Message()
        kind["content-type"] = answer.headers.get("content-type", "")
        selectors = self.client.limits.selectors
        return Page(answer.content, answer.address, selectors, kind.get_content_charset())

    def open(self, address: str) -> Page:
        """Return a page to read. A visitor's cookies are not kept, as they are no sign-in."""
        secrets = self.client.secrets
        is_visitor = not secrets.cookies
        try:
            answer = self.fetch(address)
        finally:
            if is_visitor:
                secrets.cookies.clear()
        if answer.status == HTTPStatus.OK:
            return self.page(answer)
        target = answer.location or ""
        if answer.status == HTTPStatus.UNAUTHORIZED or addresses.SIGN_IN.search(target):
            raise self.needs_sign_in()
        if answer.status == HTTPStatus.FORBIDDEN:
            if is_visitor or sign_in_form(self.page(answer)):
                raise self.needs_sign_in()
            raise WithheldError(
                f"{self.site} does not let you read that, so check it in a browser."
            )
        if answer.status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
            raise GoneError(f"{self.site} has no such page, so check the address in a browser.")
        if target:
            raise WithheldError(
                f"{self.site} sends that address to another site, or to a link that acts,"
                " so open it in a browser and give the address where it ends."
            )
        raise SourceError(
            f"{self.site} refuses that address (error {answer.status}), so check it in a browser."
        )

    def needs_sign_in(self) -> SignInError:
        return SignInError(
            f"{self.site} needs you to sign in, so run icare login with its address."
        )

    def nothing_on(self, page: Page) -> SourceError:
        """Say why a page has neither posts nor threads."""
        is_wall = addresses.SIGN_IN.search(f"{addresses.local_part(page.address)} {page.title}")
        if is_wall or (
            sign_in_form(page) and page.outline.prose.inside(page.outline.nodes[0]) < 800
        ):
            return self.needs_sign_in()
        return WithheldError(
            f"That page on {self.site} shows no discussion, so give the address of a thread"
            " or a list of threads, or save the page from your browser and open the file."
        )

    def first_page(self, shown: Shown) -> Shown:
        """Go back from any page of a thread. An earlier page that is missing ends the way."""
        seen = {addresses.plain(shown.page.address)}
        while (earlier := Pager(shown.page, shown.spots).earlier()) and earlier not in seen:
            seen.add(earlier)
            found = self._same_thread(earlier, shown)
            if found is None or found.posts == shown.posts or len(seen) > _MOST_PAGES:
                break
            shown = found
        return shown

    def pages(self, first: Shown) -> Iterator[Shown | None]:
        """Yield the pages of a thread, and then None if one that it links to is missing."""
        shown, count = first, 1
        seen = {addresses.plain(first.page.address)}
        held = set(map(likeness, first.posts))
        yield first
        while (following := Pager(shown.page, shown.spots).next(count)) and following not in seen:
            seen.add(following)
            if count >= _MOST_PAGES or len(held) >= limits.MOST_TOPIC_POSTS:
                yield None
                return
            found = self._same_thread(following, first)
            if found is None:
                yield None
                return
            if held.issuperset(map(likeness, found.posts)):
                return
            held.update(map(likeness, found.posts))
            shown, count = found, count + 1
            yield shown

    def thread(self, id_: str, shown: Shown) -> Thread:
        first = self.first_page(shown)
        posts: list[Post] = []
        is_cut = addresses.page_number(first.page.address) > 1
        withheld = "Its first pages could not be read." if is_cut else ""
        for number, each in enumerate(self.pages(first), 1):
            if each:
                posts += each.posts
            elif is_cut:
                withheld = "Its first and last pages could not be read."
            else:
                withheld = f"Its page {number:,} could not be read, so later posts are missing."
        return thread_of(id_, first.page.title or self.site, posts, withheld)

    def rows(self, page: Page) -> Iterator[Row]:
        """Yield the threads of a list, page after page."""
        seen = {addresses.plain(page.address)}
        held: set[str] = set()
        while rows := [row for row in thread_rows(page) if row.address not in held]:
            held.update(row.address for row in rows)
            yield from rows
            following = Pager(page, []).next(len(seen))
            if not following or following in seen or addresses.first_page(following) in held:
                return
            seen.add(following)
            try:
                page = self.open(following)
            except GoneError as error:
                raise SourceError(str(error)) from None
            if not thread_rows(page) and isinstance(wall := self.nothing_on(page), SignInError):
                raise wall

    def _same_thread(self, address: str, known: Shown) -> Shown | None:
        """Return None if it is missing; and ``known`` again if it proves to be another thread."""
        try:
            shown = Shown.on(self.open(address))
        except WithheldError:
            return None
        if not shown.posts:
            if isinstance(wall := self.nothing_on(shown.page), SignInError):
                raise wall
            return None
        is_paged = addresses.first_page(address) == addresses.first_page(known.page.address)
        titles = shown.page.title, known.page.title
        return shown if is_paged or min(titles, key=len) in max(titles, key=len) else known
