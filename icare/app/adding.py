"""Names a source, reads it, and brings a file or a folder into the library."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from icare.app.home import Home
from icare.library.records import DEMO
from icare.settings import Settings
from scrapers.contract import Progress
from scrapers.model import Board, Thread
from scrapers.sources import Limits, board_key, file_stamp, is_address, read_board


class Source(NamedTuple):
    key: str
    location: str


DEMO_SOURCE = Source(DEMO, str(Path(__file__).with_name("demo.jsonl")))


def find_source(typed: str) -> Source:
    if typed == DEMO_SOURCE.location or (typed == DEMO and not Path(typed).exists()):
        return DEMO_SOURCE
    key = board_key(typed)
    return Source(key, key)


def source_of(board: str) -> Source:
    return DEMO_SOURCE if board == DEMO else Source(board, board)


def limits_of(settings: Settings) -> Limits:
    return Limits(*settings.network, settings.pages)


def read_source(source: Source, home: Home, progress: Progress) -> Board:
    """Read it without storing it."""
    vault = home.vault(progress) if is_address(source.key) else None
    board = read_board(source.location, limits_of(home.settings), progress, vault)
    return replace(board, key=source.key)


def has_changed(source: Source, home: Home) -> bool:
    """Say whether a stored file is still there, and is not as it was when it was read."""
    card = home.boards.card(source.key)
    return bool(card and file_stamp(source.location) and card.stamp != _stamp(source, home))


def store_file(source: Source, home: Home, progress: Progress) -> None:
    # Taken first, so that a file that changes while it is read is read again next time.
    stamp = _stamp(source, home)
    board = read_source(source, home, progress)
    threads = (with_hers_marked(thread, home.settings) for thread in board.threads)
    home.boards.store(replace(board, threads=threads), stamp)


def with_hers_marked(thread: Thread, settings: Settings) -> Thread:
    if not (her_name := settings.reading.me.strip().casefold()):
        return thread
    posts = (
        replace(post, flags=post.flags | {"mine"})
        if (post.author or "").casefold() == her_name
        else post
        for post in thread.posts
    )
    return replace(thread, posts=tuple(posts))


def _stamp(source: Source, home: Home) -> str:
    return repr((file_stamp(source.location), home.settings.reading.me, *home.settings.pages))
