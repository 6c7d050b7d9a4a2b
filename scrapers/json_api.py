"""What the platforms that answer in JSON have in common: errors, optional details and paging."""

from __future__ import annotations

import json
import time
from collections.abc import Callable, Iterator
from http import HTTPStatus
from typing import TYPE_CHECKING, Any, TypeVar

from scrapers.errors import (
    SignInError,
    SourceError,
    WithheldError,
    nonsense,
    post_refused,
    sign_in_needed,
    site_name,
)
from scrapers.fields import Record, count, record, records

if TYPE_CHECKING:
    from scrapers.web import Answer, Client

Shape = TypeVar("Shape", Record, list[Any])
Detail = TypeVar("Detail")
Place = TypeVar("Place")

DAY = 24 * 60 * 60
_SECONDS_AFTER_A_FAILURE = 60 * 60
_MOST_PAGES = 2_000


class NotFoundError(WithheldError):
    """A 404, which the platform turns into `GoneError` where it does mean that."""


def ask(client: Client, address: str, **more: Any) -> Answer:
    """Fetch, but stop at a redirect to another site, which is her sign-on page."""
    return client.fetch(address, **{"follow": client.is_own, **more})


def call(client: Client, address: str, shape: type[Shape], **more: Any) -> Shape:
    """Return the JSON object or list at the address. ``more`` is as for `web.Request`."""
    return value_of(ask(client, address, **more), shape, more.get("writes", False))


def value_of(answer: Answer, shape: type[Shape], writes: bool = False) -> Shape:
    """Return what the answer holds, or raise what it means for her."""
    site = site_name(answer.address)
    if answer.status == HTTPStatus.UNAUTHORIZED or answer.location:
        raise sign_in_needed(answer.address)
    if answer.status >= HTTPStatus.BAD_REQUEST and writes:
        raise post_refused(answer.address, f"error {answer.status}")
    if answer.status == HTTPStatus.FORBIDDEN:
        raise WithheldError(f"{site} does not let you see that, so check that you are enrolled.")
    if answer.status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        raise NotFoundError(f"{site} has nothing at that address, so check it in a browser.")
    if answer.status >= HTTPStatus.BAD_REQUEST:
        raise SourceError(f"{site} refused (error {answer.status}), so check it in a browser.")
    if isinstance(value := parsed(answer.content), shape):
        return value
    # After a write, a page may just as well mean that the post arrived.
    if not writes and answer.content.lstrip().startswith(b"<"):
        raise sign_in_needed(answer.address)
    raise nonsense(answer.address)


def parsed(content: bytes) -> object:
    """Return the JSON value, or None if there is none."""
    try:
        return json.loads(content, strict=False)
    except (ValueError, RecursionError):
        return None


def optional(fetch: Callable[[], Detail], otherwise: Detail) -> Detail:
    """For a call that only adds detail, which a school may have withdrawn in any way.

    A lapsed sign-in is passed over too: the next call that matters reports it.
    """
    try:
        return fetch()
    except SourceError:
        return otherwise


def remembered(
    memo: Record, name: str, fetch: Callable[[], Detail], otherwise: Detail, age: float = DAY
) -> Detail:
    """As `optional`, but kept in the memo for ``age`` seconds, and for longer while it fails."""
    kept, now = record(memo.get(name)), int(time.time())
    value: Detail = kept.get("value", otherwise)
    if now < count(kept.get("until")) <= now + age:
        return value
    try:
        value = fetch()
    except SignInError:
        return value  # Ask again as soon as she has signed in.
    except WithheldError:
        pass
    except SourceError:
        age = min(age, _SECONDS_AFTER_A_FAILURE)
    memo[name] = {"value": value, "until": now + int(age)}
    return value


def paged(
    site: str, first: Place, fetch: Callable[[Place], tuple[list[Any], Place | None]]
) -> Iterator[Record]:
    """Yield the records of each page in turn. ``site`` is any address on the site.

    ``fetch`` takes a page's address, number or offset, and returns its items and the next
    page's, or None at the end. A page that comes round again raises, as the list is not whole.
    """
    place: Place | None = first
    seen: set[int] = set()
    for _ in range(_MOST_PAGES):
        if place is None:
            return
        here = hash(("place", repr(place)))
        found, place = fetch(place)
        marks = {here, hash(repr(found))} if found else {here}
        if marks & seen:
            break
        seen |= marks
        if found and not any(records(found)):  # Taken for an empty list, it would remove posts.
            raise nonsense(site)
        yield from records(found)
    raise SourceError(f"{site_name(site)} sends a list that never ends, so try again later.")
