"""Signs in through a site's own form, and tells whether the site knows her."""

from __future__ import annotations

import re
from collections.abc import Iterator
from http import HTTPStatus

from scrapers.errors import SignInError
from scrapers.origins import is_confidential
from scrapers.pages.addresses import SIGN_IN, local_part, plain
from scrapers.pages.browsing import Browser
from scrapers.pages.forms import Form, sign_in_form
from scrapers.pages.listings import forum_links
from scrapers.pages.page import Page
from scrapers.pages.vocabulary import PROFILE_ADDRESS, Role
from scrapers.web import Client, insecure_notice

_SIGN_OUT = re.compile(
    r"(?<![a-z])(?:log|sign)[-_ ]?(?:out|off)|abmelden|d[ée]connexion|cerrar sesi", re.I
)
_HER_OWN = re.compile(
    r"profile|account|settings|preferences|inbox|notification|subscription|unread"
)
_NO_NAME = re.compile(
    r"profil|account|setting|preference|\b(?:my|your|view|members?|users?)\b|^\W*\d*\W*$", re.I
)
_GREETING = re.compile(
    r"(?:(?:logged|signed) in as|welcome(?: back)?,|hello,) (.{1,40}?)[.!]?$", re.I
)
_USUAL_PLACES = ("/login", "/accounts/login/", "/user/login")
_NEARBY = 120


def sign_in(browser: Browser, root: str, user: str, password: str) -> None:
    client = browser.client
    if not is_confidential(client.origin):
        raise SignInError(insecure_notice(client.origin))
    before, client.secrets.cookies = client.secrets.cookies, {}
    try:
        page, form = _form_on_site(browser, root)
        browser.submit(
            page,
            form.action,
            form.values | dict(zip(form.typed, (user, password), strict=True)),
            False,
        )
        if who(browser, root) is None:
            raise SignInError(
                f"{browser.site} did not take that user name and password,"
                " so check them or sign in through the browser."
            )
    except BaseException:
        client.secrets.cookies = before
        raise


def who(browser: Browser, root: str) -> str | None:
    """Return her name, which is empty if the site does not show it, or None if she is unknown."""
    client = browser.client
    if not client.secrets.cookies:
        return None
    answer = browser.fetch(root + "/")
    if answer.status != HTTPStatus.OK:
        return None
    page = browser.page(answer)
    if _sign_out_place(page) is not None:
        return her_name(page)
    if sign_in_form(page):
        return None
    # With no way to sign out on show, the sign is what a visitor does not get.
    visitor = Browser(Client(root, client.limits, client.progress))
    public = visitor.fetch(root + "/")
    if public.status != HTTPStatus.OK or plain(public.address) != plain(answer.address):
        return ""
    hers = _addresses(page) - _addresses(visitor.page(public))
    return "" if any(_HER_OWN.search(local_part(address)) for address in hers) else None


def her_name(page: Page) -> str:
    """Return the name that stands by the way to sign out, if any does."""
    place = _sign_out_place(page)
    if place is None:
        return ""
    nodes = page.outline.nodes[max(0, place - _NEARBY) : place + _NEARBY // 6]
    for node in sorted(nodes, key=lambda node: abs(node.start - place)):
        label = page.outline.label(node) if node.end - node.start < 8 else ""
        if greeting := _GREETING.search(label[:100]):
            return greeting[1].partition(" (")[0]
        is_named = node.roles & Role.NAME or (
            node.name == "a" and PROFILE_ADDRESS.search(node.href)
        )
        is_outside_posts = not node.within & Role.TALK
        is_name = 0 < len(label) < 40 and not _NO_NAME.search(label) and not _SIGN_OUT.search(label)
        if is_named and is_name and is_outside_posts:
            return label
    return ""


def _sign_out_place(page: Page) -> int | None:
    for node in page.outline.nodes:
        if node.name in ("a", "form", "button"):
            target = local_part(node.get("href") or node.get("action"))
            parts = [*re.split(r"[/?&;=.]", target), page.outline.label(node)]
            # Whole parts, as a thread may be called "Cannot log out".
            if any(_SIGN_OUT.match(part) and len(part) < 14 for part in parts):
                return node.start
    return None


def _addresses(page: Page) -> set[str]:
    return {plain(page.absolute(link.href)) for link in page.links}


def _form_on_site(browser: Browser, root: str) -> tuple[Page, Form]:
    home = browser.page(browser.fetch(root + "/"))
    for page in _candidates(browser, root, home):
        if (form := sign_in_form(page)) and browser.client.is_own(form.action):
            return page, form
    raise SignInError(
        f"{browser.site} shows no form for a password, so sign in through the browser."
    )


def _candidates(browser: Browser, root: str, home: Page) -> Iterator[Page]:
    yield home
    linked = [
        home.absolute(link.href)
        for link in home.links
        if SIGN_IN.search(local_part(link.href)) or SIGN_IN.fullmatch(home.outline.label(link))
    ]
    # A forum that is closed to visitors sends them to the form.
    usual = [*list(forum_links(home))[:1], *(root + path for path in _USUAL_PLACES)]
    for address in dict.fromkeys([*linked[:3], *usual]):
        if browser.may_follow(address):
            yield browser.page(browser.fetch(address))
