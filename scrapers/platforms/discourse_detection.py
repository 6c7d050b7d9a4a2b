"""Tells a Discourse site from others, some of which have addresses of the same shape."""

from __future__ import annotations

import re
from http import HTTPStatus
from itertools import takewhile
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from scrapers import fields
from scrapers.origins import origin_of
from scrapers.platforms.discourse_addresses import Place, place_of
from scrapers.platforms.discourse_calls import stated_wait

if TYPE_CHECKING:
    from scrapers.site import Visit
    from scrapers.web import Answer

_GENERATOR = re.compile(rb'<meta name="generator" content="Discourse\b')
_SUBFOLDER = re.compile(rb'(?:name="discourse-base-uri" content|data-base-uri)="((?:/[\w.~-]+)*)"')
_OWN_KEYS = {"post_stream", "topic_list", "topic_slug", "error_type"}


def root_of(visit: Visit) -> str | None:
    first, *later = visit.answers
    # Other sites send people to a Discourse only to sign in there.
    moves = takewhile(lambda answer: "/session/" not in answer.address, later)
    for answer in (*reversed(list(moves)), first):
        if _is_discourse(answer):
            return _root(answer)
    place = place_of(visit.address)
    has_route = place.root != visit.address._replace(query="").geturl().rstrip("/")
    is_missing = visit.answers[-1].status == HTTPStatus.NOT_FOUND
    if place.kind != "site" or (is_missing and (has_route or not visit.address.path.strip("/"))):
        visit.client.throttle = stated_wait
        answer = visit.client.fetch(place.root + json_path(place), follow=visit.client.is_own)
        if _is_discourse(answer) or answer.address.endswith("/session/sso"):
            return place.root
    return None


def json_path(place: Place) -> str:
    if place.kind == "post":
        return f"/posts/{place.parts[-1]}.json"
    return f"{place.path or '/latest'}.json"


def _is_discourse(answer: Answer) -> bool:
    return bool(
        "x-discourse-route" in answer.headers
        or _GENERATOR.search(answer.content)
        or _OWN_KEYS.intersection(fields.parse_record(answer.content) or ())
    )


def _root(answer: Answer) -> str:
    if stated := _SUBFOLDER.search(answer.content):
        return origin_of(answer.address) + stated[1].decode()
    return place_of(urlsplit(answer.address)).root
