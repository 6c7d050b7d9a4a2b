"""Reads saved feeds, and sorts any feed's posts into threads."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from scrapers import feeds_entries
from scrapers.contract import Progress, Reading
from scrapers.feeds_entries import Feed
from scrapers.files import Files, SourceFile
from scrapers.model import Post, Thread
from scrapers.trees import one_tree, posted_at, separate_trees

PARTIAL = "Earlier posts are not in the feed."


def recognises(head: bytes) -> bool:
    return feeds_entries.is_feed(head)


def read_files(files: Files, progress: Progress) -> Reading:
    """Thread them together, as one file can hold the comments on another's entries."""

    def read(file: SourceFile) -> Iterator[Feed]:
        feed = feeds_entries.parse(file.whole("feed"))
        if feed is None or (feed.is_cut_short and not feed.posts):
            raise file.cut_short()
        if feed.is_cut_short:
            progress(f"{file.name} is cut short, so its last posts are missing.")
        yield feed

    feeds = list(files.each(read))
    titles = {feed.title for feed in feeds}
    threads = threads_of(post for feed in feeds for post in feed.posts)
    return Reading(titles.pop() if len(titles) == 1 else None, threads)


def threads_of(posts: Iterable[Post]) -> list[Thread]:
    """Keep the feed's order. Replies to one absent post make one thread, which has its id."""
    listed = list(posts)
    answered = {post.id: post.parent for post in listed}
    groups: dict[str, list[Post]] = {}
    for top, tree in separate_trees(listed):
        parent = answered.get(top.id)
        groups.setdefault(parent if parent and parent not in answered else top.id, []).extend(tree)
    return [_thread(thread, group) for thread, group in groups.items()]


def _thread(thread: str, group: list[Post]) -> Thread:
    # Feeds put the newest first, and she hears replies oldest first.
    ordered = sorted(group, key=posted_at)
    opening = next(post for post in ordered if post.parent is None)
    posts = one_tree([opening, *(post for post in ordered if post is not opening)])
    return Thread(thread, opening.subject, posts, withheld="" if thread == opening.id else PARTIAL)
