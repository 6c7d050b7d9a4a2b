"""Single sign-on: she signs in as usual in a browser window, and the platform takes the result."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING

from scrapers.errors import SignInError, SourceError, site_name
from scrapers.origins import is_confidential, origin_of
from scrapers.web import insecure_notice

if TYPE_CHECKING:
    from playwright.async_api import BrowserContext

    from scrapers.site import BrowserSignIn, BrowserView, Site

_SECONDS_A_LOOK = 0.2
_MOST_MINUTES = 20


def sign_in_with_browser(site: Site, cancelled: Callable[[], bool]) -> None:
    """Block until the platform has her secrets. Call it on a thread that runs no event loop."""
    if find_spec("playwright") is None:
        raise SourceError(
            "Signing in through a browser needs an extra,"
            ' so in iCare\'s folder run: uv tool install ".[browser]".'
        )
    plan = site.browser_sign_in()
    if not is_confidential(origin_of(plan.start)):
        raise SourceError(insecure_notice(plan.start))
    asyncio.run(_in_a_window(site, plan, cancelled))


async def _in_a_window(site: Site, plan: BrowserSignIn, cancelled: Callable[[], bool]) -> None:
    from playwright.async_api import Error, async_playwright

    from scrapers.signing_in.installed_browser import opened

    async with async_playwright() as playwright:
        browser = await opened(playwright)
        try:
            site.client.progress("Sign in in the browser window. It closes when you are in.")
            await _until_taken(browser, site, plan, cancelled)
        except Error:
            # Playwright's own words can quote an address that holds a secret.
            raise _closed_early() from None
        finally:
            with suppress(Error):
                await browser.close()


async def _until_taken(
    browser: BrowserContext, site: Site, plan: BrowserSignIn, cancelled: Callable[[], bool]
) -> None:
    from scrapers.signing_in.watcher import Watcher

    watcher = Watcher(browser, site.root, {site.client.origin, origin_of(plan.start)})
    page = browser.pages[0] if browser.pages else await browser.new_page()
    # Not awaited: it fails on a redirect to an app's scheme, and waits on a password box.
    going = asyncio.create_task(page.goto(plan.start, wait_until="commit", timeout=0))
    going.add_done_callback(lambda task: task.cancelled() or task.exception())
    deadline = time.monotonic() + _MOST_MINUTES * 60
    last: BrowserView | None = None
    offered: BrowserView | None = None
    while time.monotonic() < deadline:
        await asyncio.sleep(_SECONDS_A_LOOK)
        if cancelled():
            raise SignInError("Sign-in cancelled.")
        if not browser.pages:
            raise _closed_early()
        if going.done() and going.exception() and not watcher.has_been_answered:
            raise SourceError(
                f"{site_name(plan.start)} does not open in the browser,"
                " so check the address and your connection."
            )
        view = await watcher.view()
        # Cookies arrive one by one, and a platform should not settle for the first of them.
        if last and view.cookies == last.cookies and view != offered:
            offered = view
            if await asyncio.to_thread(plan.take, view):
                return
        last = view
    raise SignInError(f"The sign-in was not finished in {_MOST_MINUTES} minutes, so try again.")


def _closed_early() -> SignInError:
    return SignInError(
        "The browser closed before you were signed in, so try again and let it close by itself."
    )
