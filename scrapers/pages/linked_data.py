"""The posts that a page states in schema.org's JSON-LD."""

from __future__ import annotations

import html
import re

from scrapers import fields
from scrapers.fields import Record
from scrapers.model import Post
from scrapers.pages.page import Page
from scrapers.plain_posts import as_html

_OPENING_TYPES = {"DiscussionForumPosting", "Question", "SocialMediaPosting"}
_REPLIES = ("acceptedAnswer", "suggestedAnswer", "comment")
_MARKUP = re.compile(r"</[a-z]+>|<br ?/?>")
_NUMBER = re.compile(r"#\D*(\d+)$")


def stated_posts(page: Page) -> list[Post]:
    """Return the opening post and then its replies. A post with no number has an empty id."""
    waiting: list[object] = [
        fields.parse_record(f'{{"@graph": {script.string}}}')
        for script in page.soup.find_all("script", type="application/ld+json")
    ]
    openings = []
    while waiting:
        value = waiting.pop()
        item = fields.record(value)
        if _OPENING_TYPES.intersection(map(fields.text, _several(item.get("@type")))):
            openings.append(item)
        elif item.get("@type") != "FAQPage":
            waiting += fields.items(value) or [
                item[k] for k in ("@graph", "mainEntity") if k in item
            ]
    # Several are a list of threads.
    return _posts(openings[0]) if len(openings) == 1 else []


def _posts(opening: Record) -> list[Post]:
    posts: list[Post] = []
    waiting: list[tuple[Record, str | None, str]] = [(opening, None, "")]
    while waiting:
        item, parent, role = waiting.pop()
        text = fields.text(item.get("text")) or fields.text(item.get("articleBody"))
        author = next(iter(_several(item.get("author"))), None)
        number = _NUMBER.search(fields.text(item.get("url")) or fields.text(item.get("@id")))
        post = Post(
            number[1] if number else "",
            parent,
            text if _MARKUP.search(text) else as_html(html.unescape(text)),
            "html",
            fields.text(fields.record(author).get("name") or author) or None,
            fields.moment(item.get("datePublished") or item.get("dateCreated")),
            flags=frozenset(["accepted"] if role == "acceptedAnswer" else []),
        )
        if text.strip():
            # The opening post is often listed again as the first comment.
            posts[len(posts) - (len(posts) == 1 and posts[0].body == post.body) :] = [post]
        replies = [
            (fields.record(r), post.id or None, k) for k in _REPLIES for r in _several(item.get(k))
        ]
        waiting += reversed(replies)
    return posts


def _several(value: object) -> list[object]:
    return value if isinstance(value, list) else [value] if value else []
