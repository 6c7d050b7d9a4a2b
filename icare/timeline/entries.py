"""A stream: texts in time order, gathered into entries by post, thread, day or week."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import islice
from typing import NamedTuple

from icare.text.blocks import Block, Kind
from icare.text.parse import parse_thread
from icare.topics.language.languages import Language, language_of
from icare.topics.meaning.meanings import text_to_embed
from scrapers.bounds import check_count
from scrapers.limits import MOST_STREAM_ENTRIES
from scrapers.model import Post, Thread
from scrapers.words import brief

_LANGUAGE_SAMPLES = 16


class Item(NamedTuple):
    """A post, a file or a bare text."""

    text: str
    thread: str = ""
    post: str = ""
    heading: str = ""
    """Its thread's title, or its file's name."""
    author: str = ""
    moment: datetime | None = None
    """As her own clock showed it."""


class Stream(NamedTuple):
    id: str
    title: str
    items: Sequence[Item]
    edges: Sequence[int]
    """Entry ``n`` is the items from ``edges[n]`` up to ``edges[n + 1]``."""
    noun: str = "entry"
    """What an item is."""
    unit: str = "entry"
    """What an entry is."""

    @property
    def size(self) -> int:
        return len(self.edges) - 1

    def language(self, setting: str) -> Language:
        sample = self.items[:: len(self.items) // _LANGUAGE_SAMPLES + 1]
        blocks = {str(at): [Block(Kind.PROSE, item.text)] for at, item in enumerate(sample)}
        posts = tuple(Post(post, None, "") for post in blocks)
        return language_of(Thread("", "", posts), blocks, setting)


def text_stream(name: str, texts: Iterable[str]) -> Stream:
    return stream_of(name, name, map(Item, texts), "entry")


def board_stream(key: str, title: str, threads: Iterable[Thread], unit: str) -> Stream:
    items = (item for thread in threads for item in _items(thread))
    return stream_of(key, title, items, "post", unit)


def stream_of(key: str, title: str, items: Iterable[Item], noun: str, unit: str = "post") -> Stream:
    """Without dates, days and weeks give way to single items, in the source's order."""
    items = list(islice(items, MOST_STREAM_ENTRIES + 1))
    check_count(len(items), MOST_STREAM_ENTRIES, brief(title) or "That board", "entries")
    items = _in_time_order(items)
    is_dated = any(item.moment for item in items)
    if unit not in _GATHERERS or not (noun == "post" if unit == "thread" else is_dated):
        return Stream(key, title, items, range(len(items) + 1), noun, noun)
    entries: dict[Hashable, list[Item]] = {}
    for item in items:
        entries.setdefault(_GATHERERS[unit](item), []).append(item)
    gathered: list[Item] = []
    edges = [0]
    for entry in entries.values():
        gathered += entry
        edges.append(len(gathered))
    return Stream(key, title, gathered, edges, noun, unit)


def week_of(moment: datetime) -> int:
    """Weeks start on Monday."""
    return (moment.toordinal() - 1) // 7


_GATHERERS: dict[str, Callable[[Item], Hashable]] = {
    "thread": lambda item: item.thread,
    "day": lambda item: item.moment and item.moment.date(),
    "week": lambda item: item.moment and week_of(item.moment),
}


def _items(thread: Thread) -> Iterator[Item]:
    blocks = parse_thread(thread)
    for post in thread.posts:
        text = text_to_embed(thread, post, blocks[post.id])
        yield Item(text, thread.id, post.id, thread.title, post.author or "", _moment(post.created))


def _moment(created: str | None) -> datetime | None:
    with suppress(ValueError, OverflowError, OSError):
        moment = datetime.fromisoformat(created or "")
        return moment.astimezone().replace(tzinfo=None) if moment.tzinfo else moment
    return None


def _in_time_order(items: Sequence[Item]) -> list[Item]:
    """An item with no date takes that of the one before it in the source."""
    latest = next((item.moment for item in items if item.moment), None)
    dated = []
    for item in items:
        latest = item.moment or latest
        dated.append(item._replace(moment=latest))
    return sorted(dated, key=lambda item: item.moment or datetime.min)
