"""Any other forum, read from its pages. It is asked last, and takes any address."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any
from urllib.parse import SplitResult, unquote, urlsplit

from scrapers import fields
from scrapers.errors import (
    GoneError,
    NotSentError,
    SignInError,
    SourceError,
    WithheldError,
    nonsense,
    site_name,
)
from scrapers.origins import origin_of
from scrapers.pages import addresses
from scrapers.site import Forum, Found, Head, Sent, Site, Visit
from scrapers.web import Answer, Client

if TYPE_CHECKING:
    from scrapers.model import Post, Thread
    from scrapers.pages.browsing import Browser
    from scrapers.pages.page import Page

_FOLDER = re.compile(
    r"(?:/[\w~.-]+)*?(?=/\w+\.(?:php|aspx?|cgi|pl)\b)|/(?:forums?|boards?|community|discuss|talk)(?=/)"
)


class Pages(Site):
    """A board is a list of threads, or one thread. A thread's id is the path of its first page."""

    name = "a web forum"
    password_user = "user name"
    is_open_ended = True

    @property
    def marks_read(self) -> bool:  # type: ignore[override]
        """Most forums note what a member fetches, and none can for a visitor."""
        return bool(self.client.secrets.cookies)

    @classmethod
    def root_by_asking(cls, visit: Visit) -> str:
        given = visit.address.geturl()
        # A site may move a visitor to https, or to www, and to her sign-on after that.
        moved = [a for a in visit.answers if site_name(a.address) == site_name(given)]
        moved = [a for a in moved if urlsplit(a.address).port == visit.address.port]
        last = moved[-1]
        origin = origin_of(last.address)
        folder = _FOLDER.match(visit.address.path)
        if not folder or not folder[0]:
            return origin
        home = re.escape(folder[0].encode())
        is_script = "." in visit.address.path.removeprefix(folder[0]).split("/")[1]
        is_linked = re.search(rb"href=[\"'][^\"'<>]{0,200}" + home + rb"/?[\"']", last.content)
        return origin + folder[0] if is_script or is_linked else origin

    def find(self, address: SplitResult) -> Found:
        from scrapers.pages.browsing import Browser, Shown
        from scrapers.pages.listings import forum_links, thread_rows

        whole = self._address(addresses.local_part(address.geturl()))
        if self.marks_read and addresses.looks_like_thread(whole) and not addresses.acts(whole):
            # She may not yet have agreed to its being marked read, so only a visitor looks.
            visitor = Browser(Client(self.root, self.client.limits, self.client.progress))
            try:
                title = Shown.on(page := visitor.open(whole)).posts and page.title
            except SourceError:
                title = ""
            return self._one_thread(whole, title or _title_in(whole))
        shown = Shown.on(self._browser.open(whole))
        page = shown.page
        if shown.posts:
            first = self._browser.first_page(shown).page
            return self._one_thread(first.address, first.title)
        if addresses.looks_like_thread(whole):
            raise self._browser.nothing_on(page)
        if thread_rows(page):
            return Found([Forum(addresses.first_page(page.address), self._title(page))])
        if forums := forum_links(page):
            return Found([Forum(*forum) for forum in forums.items()])
        raise self._browser.nothing_on(page)

    def forums(self) -> Sequence[Forum]:
        from scrapers.pages.listings import forum_links

        home = self.root + "/"
        linked = forum_links(self._browser.open(home))
        return [Forum(*forum) for forum in linked.items()] or self.find(urlsplit(home)).forums

    def heads(self, forum: str, memo: dict[str, Any]) -> Iterator[Head]:
        from scrapers.pages.browsing import Shown
        from scrapers.pages.listings import forum_links, thread_rows

        try:
            shown = Shown.on(self._browser.open(forum))
        except GoneError as error:
            raise SourceError(str(error)) from None
        page = shown.page
        if shown.posts:
            id_ = addresses.local_part(forum)
            yield Head(id_, "", self._marked(self._browser.thread(id_, shown), page, memo))
            return
        if addresses.looks_like_thread(forum) or not (thread_rows(page) or forum_links(page)):
            reason = self._why_empty(page)
            if addresses.looks_like_forum(forum) and isinstance(reason, WithheldError):
                return  # Nobody has posted there yet.
            raise reason
        flags = memo["flags"] = fields.record(memo.get("flags"))
        for row in self._browser.rows(page):
            id_ = addresses.local_part(row.address)
            flags.pop(id_, None)
            flags.update({id_: sorted(row.flags)} if row.flags else {})
            yield Head(id_, row.stamp and " ".join([row.stamp, *sorted(row.flags)]))

    def thread(self, forum: str, thread: str, memo: dict[str, Any]) -> Thread:
        from scrapers.pages.browsing import Shown

        try:
            shown = Shown.on(self._browser.open(self._address(thread)))
        except GoneError:
            # Many forums hide from a visitor what they would show to a member.
            if (self.marks_read or memo.get("was_member")) and not self._knows_her():
                raise self._browser.needs_sign_in() from None
            raise
        if not shown.posts:
            raise self._why_empty(shown.page)
        return self._marked(self._browser.thread(thread, shown), shown.page, memo)

    def is_one_thread(self, forum: str) -> bool:
        return addresses.looks_like_thread(forum)

    def download(self, address: str) -> Answer:
        def is_harmless(target: str) -> bool:
            return not (self.client.is_own(target) and addresses.acts(target))

        if not is_harmless(address):
            raise SourceError(
                "That link would change something on the site, so open it in a browser."
            )
        return self.client.download(address, follow=is_harmless)

    def account(self) -> str:
        from scrapers.pages.accounts import who

        name = who(self._browser, self.root)
        if name is None:
            raise self._browser.needs_sign_in()
        return name or self.her_name or "a member"

    def use_password(self, user: str, password: str) -> None:
        from scrapers.pages.accounts import sign_in

        sign_in(self._browser, self.root, user, password)
        self.her_name = user

    def can_post(self) -> bool:
        return bool(self.client.secrets.cookies)

    def reply(
        self, forum: str, thread: Thread, parent: Post, text: str, memo: dict[str, Any]
    ) -> Sent:
        from scrapers.pages.posting import reply

        sent, post = reply(self._browser, self._address(thread.id), thread, parent, text)
        if post and post.author:
            memo["her_name"] = post.author
        return sent

    def start_thread(self, forum: str, title: str, text: str, memo: dict[str, Any]) -> Sent:
        from scrapers.pages.posting import start_thread

        if addresses.looks_like_thread(forum):
            raise NotSentError(
                "This board is one thread, so add its forum's address to start another."
            )
        return start_thread(self._browser, forum, title, text)

    @cached_property
    def _browser(self) -> Browser:
        from scrapers.pages.browsing import Browser

        return Browser(self.client)

    def _address(self, path: str) -> str:
        return self.client.origin + path

    def _title(self, page: Page) -> str:
        return page.title or site_name(self.root)

    def _why_empty(self, page: Page) -> SourceError:
        """Even a forum's empty page has its menus, so one with no link is a proxy's or a fault."""
        reason = self._browser.nothing_on(page)
        return reason if page.links or isinstance(reason, SignInError) else nonsense(page.address)

    def _one_thread(self, address: str, title: str) -> Found:
        key = addresses.first_page(address)
        return Found([Forum(key, title or site_name(self.root))], addresses.local_part(key))

    def _knows_her(self) -> bool:
        from scrapers.pages.accounts import who

        return who(self._browser, self.root) is not None

    def _marked(self, thread: Thread, page: Page, memo: dict[str, Any]) -> Thread:
        """Add what the list told of it, and which posts are hers."""
        from scrapers.pages.accounts import her_name

        if self.marks_read:
            memo["was_member"] = True
        if name := her_name(page) or memo.get("her_name") or self.her_name:
            memo["her_name"] = name
        posts = (
            replace(post, flags=post.flags | {"mine"}) if name and post.author == name else post
            for post in thread.posts
        )
        flags = fields.items(fields.record(memo.get("flags")).get(thread.id))
        return replace(thread, posts=tuple(posts), flags=frozenset(flags))


def _title_in(address: str) -> str:
    parts = unquote(urlsplit(address).path).split("/")
    slug = next((part for part in reversed(parts) if re.search(r"[^\W\d]-", part)), "")
    return re.sub(r"^\d+-|[-.]\d+$", "", slug).replace("-", " ").capitalize()


SITE = Pages
