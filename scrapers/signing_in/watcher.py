"""Follows her browser, and tells apart what is the site's own from what is the sign-on's."""

from __future__ import annotations

import asyncio
from collections.abc import Collection
from contextlib import suppress
from urllib.parse import urljoin, urlsplit

from playwright.async_api import BrowserContext, Error, Request, Response

from scrapers import fields
from scrapers.origins import origin_of
from scrapers.site import BrowserView

_SECONDS_TO_READ = 2
_READ_PAGE = """() => ({
    address: location.href,
    text: (document.body?.innerText ?? "").slice(0, 1e6),
    storage: (() => { try { return {...localStorage} } catch { return {} } })(),
})"""


class Watcher:
    def __init__(self, browser: BrowserContext, root: str, own_origins: Collection[str]) -> None:
        self._browser, self._root, self._own = browser, root, own_origins
        self._addresses: list[str] = []
        self._set_by_site: set[tuple[str, str]] = set()
        self._other_hosts: set[str] = set()
        self.has_been_answered = False
        browser.on("request", self._note_request)
        browser.on("response", self._note_response)
        # With no listener, Playwright dismisses the questions that a page asks her.
        browser.on("dialog", lambda dialog: None)

    async def view(self) -> BrowserView:
        page = await self._own_page()
        storage = {name: fields.text(v) for name, v in fields.record(page.get("storage")).items()}
        cookies = await self._cookies()
        return BrowserView(cookies, tuple(self._addresses), fields.text(page.get("text")), storage)

    def _note_request(self, request: Request) -> None:
        if (origin := origin_of(request.url)) and origin not in self._own:
            self._other_hosts.add(urlsplit(origin).hostname or "")
        if request.is_navigation_request():
            self._note_address(request.url)

    async def _note_response(self, response: Response) -> None:
        self.has_been_answered = True
        if response.request.is_navigation_request() and "location" in response.headers:
            with suppress(ValueError):
                target = response.headers["location"]
                # Joining would change the case of what follows an app's scheme.
                self._note_address(target if "://" in target else urljoin(response.url, target))
        if origin_of(response.url) in self._own:
            with suppress(Error):
                for header in await response.header_values("set-cookie"):
                    name, _, value = header.partition(";")[0].partition("=")
                    self._set_by_site.add((name.strip(), value.strip()))

    def _note_address(self, address: str) -> None:
        if self._addresses[-1:] != [address]:
            self._addresses.append(address)

    async def _cookies(self) -> dict[str, str]:
        """A browser also sends the site cookies that came from another port or a sister host."""
        cookies = await self._browser.cookies(f"{self._root}/")
        return {
            cookie["name"]: cookie["value"]
            # Of two with one name, the one for the longer path counts.
            for cookie in sorted(cookies, key=lambda cookie: len(cookie["path"]))
            if (cookie["name"], cookie["value"]) in self._set_by_site
            or self._only_site_can_set(cookie["domain"])
        }

    def _only_site_can_set(self, domain: str) -> bool:
        """No header shows where a script's cookie came from."""
        host = urlsplit(self._root).hostname
        if domain.lstrip(".") != host or host in self._other_hosts:
            return False
        return domain == host or not any(other.endswith(domain) for other in self._other_hosts)

    async def _own_page(self) -> fields.Record:
        """Read the newest window that shows the site. The sign-on's pages are never read."""
        for page in reversed(self._browser.pages):
            if origin_of(page.url) in self._own:
                # It may be on its way elsewhere, or held up by a question to her.
                with suppress(Error, TimeoutError):
                    read = await asyncio.wait_for(page.evaluate(_READ_PAGE), _SECONDS_TO_READ)
                    if origin_of(fields.text(fields.record(read).get("address"))) in self._own:
                        return fields.record(read)
        return {}
