"""Turns Discourse's topic JSON into a thread, and reads such JSON saved to files."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import urljoin

from scrapers import fields
from scrapers.contract import Progress, Reading
from scrapers.errors import SourceError
from scrapers.fields import Record
from scrapers.files import Files, SourceFile
from scrapers.model import Post, PostFlag, Thread, ThreadFlag
from scrapers.trees import one_tree
from scrapers.words import counted

_POST_STREAM = re.compile(rb'"post_stream"\s*:')
_SITE_LINK = re.compile(r'(<(?:a|img)\b[^<>]*?\s(?:href|src)=")(//?)')
_SMALL_ACTION = 3
_WHISPER = 4
_POST_FLAGS: dict[PostFlag, tuple[str, ...]] = {
    "staff": ("staff", "moderator", "admin"),
    "mine": ("yours",),
    "accepted": ("accepted_answer",),
    "deleted": ("deleted_at", "user_deleted"),
}
_THREAD_FLAGS: dict[ThreadFlag, tuple[str, ...]] = {
    "pinned": ("pinned", "pinned_globally"),
    "locked": ("closed", "archived"),
}


class Topic:
    """A topic, put together from the pages that Discourse hands out."""

    def __init__(self, first_page: Record) -> None:
        self.id = fields.text(first_page.get("id"))
        self._about: Record = {}
        self._posts: list[Record] = []
        self._held: set[str] = set()
        self._listed: dict[str, None] = {}
        self.add(first_page)

    def add(self, page: Record) -> bool:
        """Take in a page, and say whether it brought a new post."""
        before = len(self._held)
        stream = fields.record(page.get("post_stream"))
        posts = [post for post in map(fields.record, fields.items(stream.get("posts"))) if post]
        self._about = page | self._about
        self._posts += posts
        self._held.update(fields.text(post.get("id")) for post in posts)
        self._listed.update(dict.fromkeys(map(fields.text, fields.items(stream.get("stream")))))
        return len(self._held) > before

    @property
    def held(self) -> int:
        return len(self._held)

    @property
    def size(self) -> int:
        if self._listed:
            return self.held + len(self.missing_ids())
        return max(self.held, fields.count(self._about.get("posts_count")))

    @property
    def is_paged(self) -> bool:
        """The largest topics come with no list of their posts, and are read by page number."""
        return not self._listed and self.held < self.size

    def missing_ids(self) -> list[str]:
        return [post_id for post_id in self._listed if post_id not in self._held]

    def thread(self, root: str = "") -> Thread | None:
        """Return None if there is no post. Links within the site are completed from `root`."""
        records = sorted(self._posts, key=lambda post: fields.count(post.get("post_number")))
        posts = [_post(post, self._about, root) for post in records if not _is_bare_notice(post)]
        if not posts:
            return None
        title = fields.text(self._about.get("title"))
        return Thread(
            id=self.id,
            title=title or html.unescape(fields.text(self._about.get("fancy_title"))),
            posts=one_tree(posts),
            flags=frozenset(
                flag for flag, keys in _THREAD_FLAGS.items() if any(map(self._about.get, keys))
            ),
        )


def is_topic(page: Record) -> bool:
    posts = fields.record(page.get("post_stream")).get("posts")
    return isinstance(posts, list) and bool(fields.text(page.get("id")))


def recognises(head: bytes) -> bool:
    return _POST_STREAM.search(head) is not None


def read_files(files: Files, progress: Progress) -> Reading:
    return Reading(None, _saved_threads(files, progress))


def _saved_threads(files: Files, progress: Progress) -> Iterator[Thread]:
    """Join the saved pages of each topic, holding one topic in memory at a time."""
    by_topic: dict[str, list[SourceFile]] = {}
    for file, page in files.each(_saved_page):
        by_topic.setdefault(fields.text(page["id"]), []).append(file)
    partial = 0
    for topic_id, members in by_topic.items():
        topic = Topic({"id": topic_id})
        for _, page in replace(files, members=members).each(_saved_page):
            topic.add(page)
        if thread := topic.thread():
            partial += topic.held < topic.size
            yield thread
    if partial and len(by_topic) == 1:
        progress(
            f"Only {topic.held:,} of {topic.size:,} posts were saved;"
            " give the thread's address to get them all."
        )
    elif partial:
        progress(f"Only part was saved of {counted(partial, 'thread')}.")


def _saved_page(file: SourceFile) -> Iterator[tuple[SourceFile, Record]]:
    try:
        page = fields.parse_record(file.whole("topic").decode())
    except UnicodeDecodeError:
        raise SourceError(
            f"{file.name} is cut short or is not UTF-8 text, so save it again as UTF-8."
        ) from None
    if page is None:
        raise SourceError(f"{file.name} is cut short or is not JSON, so save the topic again.")
    if not is_topic(page):
        raise SourceError(f"{file.name} has no topic id or no posts, so save the topic again.")
    yield file, page


def _is_bare_notice(post: Record) -> bool:
    """Tell a bare "closed" or "pinned", which the thread's flags say, from what people wrote."""
    action = fields.text(post.get("action_code"))
    is_notice = bool(action) or post.get("post_type") == _SMALL_ACTION
    has_words = fields.text(post.get("cooked")).strip() and not action.startswith("autoclosed")
    return is_notice and not has_words


def _post(post: Record, topic: Record, root: str) -> Post:
    number = fields.text(post.get("post_number")) or f"id-{fields.text(post.get('id'))}"
    flags = {flag for flag, keys in _POST_FLAGS.items() if any(map(post.get, keys))}
    if number == fields.text(fields.record(topic.get("accepted_answer")).get("post_number")):
        flags.add("accepted")
    if post.get("post_type") == _WHISPER or topic.get("archetype") == "private_message":
        flags.add("private")
    cooked, raw = fields.text(post.get("cooked")), fields.text(post.get("raw"))
    if post.get("hidden") and not (cooked or raw):
        flags.add("deleted")
    return Post(
        id=number,
        parent=None if number == "1" else fields.text(post.get("reply_to_post_number")) or "1",
        body="" if "deleted" in flags else _with_whole_links(cooked, root) or raw,
        format="markdown" if raw and not cooked else "html",
        # Quotations and mentions name people by user name.
        author=fields.text(post.get("username")) or fields.text(post.get("name")) or None,
        created=fields.moment(post.get("created_at")),
        flags=frozenset(flags),
        address=f"{root}/t/{fields.count(topic.get('id'))}/{fields.count(number)}"
        if root
        else None,
    )


def _with_whole_links(cooked: str, root: str) -> str:
    if not root:
        return cooked
    starts = {"/": html.escape(urljoin(root, "/")), "//": f"{root.partition(':')[0]}://"}
    return _SITE_LINK.sub(lambda link: link[1] + starts[link[2]], cooked)
