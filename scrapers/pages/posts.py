"""The posts of a page, and the thread that the posts of several pages make."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from scrapers.model import Post, Thread
from scrapers.pages.addresses import plain
from scrapers.pages.bylines import Byline
from scrapers.pages.cleaning import Cleaner
from scrapers.pages.letters import digest, letters_of, text_of
from scrapers.pages.linked_data import stated_posts
from scrapers.pages.page import Page
from scrapers.pages.spots import Spot
from scrapers.pages.trimming import trimmings
from scrapers.pages.written_dates import is_day_first, iso_date
from scrapers.trees import one_tree

_MEDIA = re.compile(r"<(?:img|iframe|video|audio|embed|object|a)\b")
_INDENT = re.compile(
    r"(?:margin|padding)-left: ?(\d{1,4})|\b(?:depth|level|indent)[-_]?(\d{1,4})\b"
)
_REPLIES = re.compile(r"child|replies|indent|nested|sub-?(?:comment|thread)|threaded")
_MOST_LEVELS = 12
_SHORTEST_COPY = 40


def posts_of(page: Page, spots: Sequence[Spot]) -> list[Post]:
    """A post's parent is None unless the page shows one."""
    posts = _shown(page, spots)
    stated = stated_posts(page)
    if len(stated) > 2 * len(posts) and not page.chosen(page.selectors.body):
        address = plain(page.address) or None
        return _identified([replace(post, address=address) for post in stated])
    return _completed(posts, stated)


def thread_of(id_: str, title: str, posts: Iterable[Post], withheld: str = "") -> Thread:
    # Some forums repeat the opening post, or the accepted answer, at the top of each page.
    distinct: dict[str, Post] = {}
    for post in posts:
        if likeness(distinct.setdefault(post.id, post)) != likeness(post):
            renamed = replace(post, id=f"{post.id}-{digest(post.author, post.created)}")
            distinct.setdefault(renamed.id, renamed)
    is_flat = all(post.parent not in distinct for post in distinct.values())
    return Thread(id_, title, one_tree(distinct.values()), is_flat, withheld=withheld)


def likeness(post: Post) -> tuple[str, str | None, str]:
    """Differs for two posts, even where a site numbers each page's posts from one."""
    return post.id, post.author, _start(post)


def _shown(page: Page, spots: Sequence[Spot]) -> list[Post]:
    cleaner = Cleaner(page)
    authors, dates = (
        {node.start for node in page.chosen(selector)}
        for selector in (page.selectors.author, page.selectors.date)
    )
    bylines = [Byline(page, spot) for spot in spots]
    written = [byline.date(dates) for byline in bylines]
    day_first = is_day_first(written, page.attribute("html", "lang"))
    posts = []
    edges = trimmings(page.outline, spots)
    for spot, byline, date, edge in zip(spots, bylines, written, edges, strict=True):
        author, number = byline.author(authors), byline.number() or ""
        posts.append(
            Post(
                number,
                byline.stated_parent(),
                cleaner.html(spot.body, byline.within_body + edge),
                "html",
                author,
                iso_date(date, day_first),
                flags=byline.flags(author),
                attachments=byline.attachments(),
                address=plain(page.address) + byline.anchor(number) if page.address else None,
            )
        )
    copies = _copies(posts)
    posts = _identified(posts)
    posts = [
        post if post.parent or parent is None else replace(post, parent=posts[parent].id)
        for post, parent in zip(posts, _nesting(spots), strict=True)
    ]
    # An accepted answer is often shown a second time, above its own place.
    last = {post.id: post for post in posts}
    return [
        post
        for index, post in enumerate(posts)
        if last[post.id] is post
        and index not in copies
        and (post.attachments or text_of(post.body).strip() or _MEDIA.search(post.body))
    ]


def _copies(posts: list[Post]) -> set[int]:
    """Return the indices of unnumbered posts that the page shows again in their own place."""
    keys = [(post.author, post.created, letters_of(text_of(post.body))) for post in posts]
    last = {key: index for index, key in enumerate(keys)}
    # Some pages hold every post twice, for wide screens and for narrow ones.
    shortest = 0 if 2 * len(last) <= len(keys) and len(last) > 1 else _SHORTEST_COPY
    return {
        index
        for index, (post, key) in enumerate(zip(posts, keys, strict=True))
        if last[key] != index and not post.id and len(key[2]) > shortest
    }


def _identified(posts: list[Post]) -> list[Post]:
    """Where the site gives no number, make an id from what an edit or a new post leaves alone."""
    texts = [letters_of(text_of(post.body)) for post in posts]
    uses = Counter(
        id_ for id_, _ in {(post.id, text) for post, text in zip(posts, texts, strict=True)}
    )
    given: Counter[str] = Counter()
    identified = []
    for post, text in zip(posts, texts, strict=True):
        if not post.id or uses[post.id] > 1:
            made = digest(post.author, post.created if "T" in (post.created or "") else text)
            given[made] += 1
            post = replace(post, id=made if given[made] == 1 else f"{made}-{given[made]}")
        identified.append(post)
    return identified


def _completed(posts: list[Post], stated: list[Post]) -> list[Post]:
    """Take the exact dates, names and marks that the page states for the same texts."""
    by_start = {_start(post): post for post in stated}
    for index, post in enumerate(posts if stated else ()):
        if _start(post) and (same := by_start.pop(_start(post), None)):
            author, created = post.author or same.author, post.created or same.created
            posts[index] = replace(
                post, author=author, created=created, flags=post.flags | same.flags
            )
    return posts


def _start(post: Post) -> str:
    return letters_of(text_of(post.body))[:60]


def _nesting(spots: Sequence[Spot]) -> list[int | None]:
    """Return the index of the post that each one is set in from."""
    parents: list[int | None] = []
    open_posts: list[tuple[int, int, int]] = []
    for index, spot in enumerate(spots):
        depth, indent = spot.body.depth, _indent(spot)
        while open_posts and open_posts[-1][1:] >= (indent, depth):
            open_posts.pop()
        parent = None
        if open_posts:
            above, above_indent, _ = open_posts[-1]
            if above_indent < indent or _is_within(spots, above, spot):
                parent = above
        parents.append(parent)
        open_posts.append((index, indent, depth))
    return parents


def _indent(spot: Spot) -> int:
    wrappers = spot.body.ancestors(spot.body.depth - spot.record.depth)
    marks = (f"{node.get('style')} {node.get('class')}" for node in wrappers)
    return sum(int(found[1] or found[2]) for found in map(_INDENT.search, marks) if found)


def _is_within(spots: Sequence[Spot], index: int, reply: Spot) -> bool:
    """Say whether it is deeper for being a reply, and not by a whim of the layout."""
    earlier = spots[index].body
    for above in (reply.record, *reply.record.ancestors(_MOST_LEVELS)):
        if above.holds(earlier):
            if index:
                return not above.holds(spots[index - 1].body)
            return above.name in ("li", "article") and earlier.names[:1] == reply.body.names[:1]
        if above.name in ("ul", "ol", "blockquote") and index:
            return True
        if any(map(_REPLIES.search, above.names)) and earlier.names[:1] == reply.body.names[:1]:
            return True
    return False
