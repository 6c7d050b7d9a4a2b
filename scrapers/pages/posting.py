"""Posts through a site's own form, and reads the result back."""

from __future__ import annotations

import re
from collections.abc import Iterable
from http import HTTPStatus

from scrapers.errors import NotSentError, SignInError, SourceError
from scrapers.model import Post, Thread
from scrapers.pages.addresses import first_page, local_part
from scrapers.pages.browsing import Browser, Shown
from scrapers.pages.forms import Form, as_written, complaint, posting_form, sign_in_form
from scrapers.pages.letters import letters_of, text_of
from scrapers.pages.listings import thread_rows
from scrapers.pages.outline import Node
from scrapers.pages.page import Page
from scrapers.site import Sent

_REPLY = re.compile(
    r"\W*(?:(?:post|add|write|new) (?:a )?)?(?:reply|antworten|répondre"
    r"|responder)(?: to (?:this )?(?:thread|topic))?\W*",
    re.IGNORECASE,
)
_NEW_THREAD = re.compile(
    r"\W*(?:(?:post|add|start|create|publish|new) )(?:a )?(?:new )?(?:discussion )?(?:topic"
    r"|thread|discussion)\W*"
    r"|neues thema|nouveau sujet|nuevo tema",
    re.IGNORECASE,
)
_HELD = re.compile(r"approv|moderat(?:ion|or will)|validated before", re.IGNORECASE)
_HELD_NOTE = "It seems to await a moderator's approval."


def reply(
    browser: Browser, address: str, thread: Thread, parent: Post, text: str
) -> tuple[Sent, Post | None]:
    """Return also her post as the site shows it."""
    try:
        before = _whole(browser, address)
        page, form = _reply_form(browser, before, None if thread.flat else parent)
    except SignInError:
        raise
    except SourceError as error:
        raise NotSentError(str(error)) from None
    result = _send(browser, page, form, text, f"Re: {thread.title}"[:60], is_title_hers=False)
    known = {post.id for shown in before for post in shown.posts}
    after = (post for shown in _whole(browser, address) for post in shown.posts)
    hers = _with_text(text, (post for post in after if post.id not in known))
    if hers is None:
        return _unconfirmed(browser, result, form, text), None
    return Sent(hers.id, _note(text, hers)), hers


def start_thread(browser: Browser, forum: str, title: str, text: str) -> Sent:
    try:
        listing = browser.open(forum)
        page, form = _linked_form(browser, listing, listing.links, is_new_thread=True)
    except SignInError:
        raise
    except SourceError as error:
        raise NotSentError(str(error)) from None
    result = _send(browser, page, form, text, title, is_title_hers=True)
    known = {row.address for row in thread_rows(listing)}
    for row in thread_rows(browser.open(forum)):
        if row.address not in known and letters_of(row.title)[:20] == letters_of(title)[:20]:
            posts = Shown.on(browser.open(row.address)).posts
            if hers := _with_text(text, posts[:1]):
                return Sent(local_part(first_page(row.address)), _note(text, hers))
    return _unconfirmed(browser, result, form, text)


def _whole(browser: Browser, address: str) -> list[Shown]:
    shown = Shown.on(browser.open(address))
    if not shown.posts:
        raise browser.nothing_on(shown.page)
    return [each for each in browser.pages(browser.first_page(shown)) if each]


def _reply_form(browser: Browser, pages: list[Shown], parent: Post | None) -> tuple[Page, Form]:
    """Where replies nest, the link that is in the post itself leads to the form for it."""
    for page, spots, posts in pages if parent else ():
        for spot, post in zip(spots, posts, strict=len(spots) == len(posts)):
            if parent and post.id == parent.id and len(spots) == len(posts):
                links = [
                    n
                    for n in page.links
                    if spot.start <= n.start < spot.end and not spot.body.holds(n)
                ]
                return _linked_form(browser, page, links, is_new_thread=False)
    page, spots, _ = pages[-1]
    if form := posting_form(page, is_new_thread=False):
        return page, form
    written = {
        node.start for spot in spots for node in page.outline.nodes[spot.body.start : spot.body.end]
    }
    links = [link for link in page.links if link.start not in written]
    return _linked_form(browser, page, links, is_new_thread=False)


def _linked_form(
    browser: Browser, page: Page, links: list[Node], is_new_thread: bool
) -> tuple[Page, Form]:
    wording = _NEW_THREAD if is_new_thread else _REPLY
    for link in links:
        address = page.absolute(link.href)
        labels = page.outline.label(link), link.get("title")
        is_link = not link.href.startswith("#") and browser.may_follow(address)
        if is_link and any(wording.fullmatch(label[:60]) for label in labels):
            linked = browser.open(address.partition("#")[0])
            if form := posting_form(linked, is_new_thread):
                return linked, form
            if sign_in_form(linked):
                raise browser.needs_sign_in()
            break
    if is_new_thread and (form := posting_form(page, is_new_thread)):
        return page, form
    raise NotSentError(
        f"{browser.site} shows no form for that which iCare can fill in,"
        " so check that you are signed in and that it is not locked, or post in the browser."
    )


def _send(
    browser: Browser, page: Page, form: Form, text: str, title: str, is_title_hers: bool
) -> Page:
    values = form.values | {form.typed[0]: as_written(text, page, form)}
    for field in form.typed[1:]:
        values[field] = title if is_title_hers else values.get(field) or title
    answer = browser.submit(page, form.action, values, writes=True)
    if answer.status == HTTPStatus.UNAUTHORIZED:
        raise browser.needs_sign_in()
    is_direct = answer.address == form.action
    if is_direct and answer.status >= HTTPStatus.BAD_REQUEST:
        raise NotSentError(
            f"{browser.site} refused the post (error {answer.status}), so try it in the browser."
        )
    return browser.page(answer)


def _with_text(text: str, posts: Iterable[Post]) -> Post | None:
    wanted = letters_of(text)
    same = (post for post in posts if letters_of(text_of(post.body)).startswith(wanted))
    return next(same, None)


def _note(text: str, post: Post) -> str:
    is_same = "".join(text.split()) == "".join(text_of(post.body).split())
    return "" if is_same else "The site shows some of its signs differently."


def _unconfirmed(browser: Browser, result: Page, form: Form, text: str) -> Sent:
    """Say what became of a post that the site does not show."""
    field = result.soup.find("textarea", attrs={"name": form.typed[0]})
    cause = complaint(result)
    if field and (cause or field.get_text().strip()):
        said = f" ({cause})" if cause else ""
        raise NotSentError(
            f"{browser.site} did not take the post{said}, so mend it or try again later."
        )
    if _HELD.search(result.outline.text(result.outline.nodes[0])):
        return Sent(None, _HELD_NOTE)
    raise SourceError(
        f"{browser.site} does not show the post yet, so look for it before sending it again."
    )
