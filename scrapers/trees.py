"""Mends reply links and ids, so that every distinct post is reachable exactly once."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from scrapers.model import Post, Thread


def one_tree(posts: Iterable[Post]) -> tuple[Post, ...]:
    """Join posts known to be one thread: whatever has no parent hangs under the opening post."""
    distinct = _distinct_posts(posts)
    parents = _loop_free_parents(distinct)
    tops = [post for post in distinct if parents[post.id] is None]
    opening = next((post for post in tops if post.parent is None), tops[0])
    for post in tops:
        if post is not opening:
            parents[post.id] = opening.id
    return tuple(_under(parents[post.id], post) for post in distinct)


def separate_trees(posts: Iterable[Post]) -> list[tuple[Post, tuple[Post, ...]]]:
    """Sort loose posts into (opening post, posts): whatever has no parent opens a thread."""
    distinct = _distinct_posts(posts)
    parents = _loop_free_parents(distinct)
    top_of = {post_id: post_id for post_id, parent in parents.items() if parent is None}
    trees: dict[str, list[Post]] = {}
    for post in distinct:
        climbed, at = [], post.id
        while at not in top_of:
            climbed.append(at)
            at = parents[at] or ""
        top_of.update(dict.fromkeys(climbed, top_of[at]))
        trees.setdefault(top_of[at], []).append(_under(parents[post.id], post))
    return [
        (next(post for post in tree if post.parent is None), tuple(tree)) for tree in trees.values()
    ]


def distinct_threads(threads: Iterable[Thread]) -> Iterator[Thread]:
    """Drop exact copies and rename the other repeats, holding no thread in memory."""
    ids = _UniqueIds()
    seen: set[tuple[str, int]] = set()
    for thread in threads:
        fingerprint = (thread.id, hash(thread))
        if fingerprint not in seen:
            seen.add(fingerprint)
            unique = ids.claim(thread.id)
            yield thread if unique == thread.id else replace(thread, id=unique)


def posted_at(post: Post) -> float:
    """Return a time to sort by, with undated posts last."""
    try:
        moment = datetime.fromisoformat(post.created or "")
    except ValueError:
        return math.inf
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


class _UniqueIds:
    """The first to claim an id keeps it, and later ones get "~2", "~3" and so on."""

    def __init__(self, reserved: Iterable[str] = ()) -> None:
        self._reserved = set(reserved)
        self._claims: dict[str, int] = {}

    def claim(self, wanted: str) -> str:
        given = wanted
        while given in self._claims or (given != wanted and given in self._reserved):
            self._claims[wanted] += 1
            given = f"{wanted}~{self._claims[wanted]}"
        self._claims[given] = 1
        return given


def _distinct_posts(posts: Iterable[Post]) -> list[Post]:
    listed = list(posts)
    given_ids = {post.id for post in listed}
    if len(given_ids) == len(listed):
        return listed
    by_content: dict[object, Post] = {}
    for post in listed:
        content = (post.id, post.parent, post.author, post.created, post.body, post.attachments)
        by_content.setdefault(content, post)
    ids = _UniqueIds(reserved=given_ids)
    return [replace(post, id=ids.claim(post.id)) for post in by_content.values()]


def _loop_free_parents(posts: Sequence[Post]) -> dict[str, str | None]:
    """Map each id to a parent that is present, cutting each loop above its oldest post."""
    position = {post.id: index for index, post in enumerate(posts)}
    parents = {post.id: post.parent if post.parent in position else None for post in posts}
    reached_from: dict[str, str] = {}
    for start in position:
        climbed: list[str] = []
        at: str | None = start
        while at is not None and at not in reached_from:
            reached_from[at] = start
            climbed.append(at)
            at = parents[at]
        if at is not None and climbed and reached_from[at] == start:
            loop = sorted(position[post_id] for post_id in climbed[climbed.index(at) :])
            parents[min((posts[index] for index in loop), key=posted_at).id] = None
    return parents


def _under(parent: str | None, post: Post) -> Post:
    return post if post.parent == parent else replace(post, parent=parent)
