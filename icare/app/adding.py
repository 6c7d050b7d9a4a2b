"""Brings a source into the library."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from icare.library.boards import Boards
from icare.settings import Settings
from scrapers.contract import Progress
from scrapers.model import Board
from scrapers.sources import Limits, board_key, file_stamp, is_address, read_board

DEMO = "demo"
"""The demo's key, which stays the same wherever iCare is installed."""


class Source(NamedTuple):
    key: str
    location: str


DEMO_SOURCE = Source(DEMO, str(Path(__file__).with_name("demo.jsonl")))


def find_source(typed: str) -> Source:
    if typed == DEMO and not Path(typed).exists():
        return DEMO_SOURCE
    key = board_key(typed)
    return Source(key, key)


def read_source(source: Source, settings: Settings, progress: Progress) -> Board:
    board = read_board(source.location, Limits(*settings.network), progress)
    return replace(board, key=source.key)


def needs_reading(source: Source, boards: Boards) -> bool:
    """A file is read again when it has changed; a site, only when she adds it again."""
    card = boards.card(source.key)
    return card is None or card.stamp != file_stamp(source.location)


def changed_file(board: str, boards: Boards) -> Source | None:
    """Return the source of a stored board whose file is still there, and has changed."""
    source = DEMO_SOURCE if board == DEMO else Source(board, board)
    card, stamp = boards.card(board), file_stamp(source.location)
    return source if card and stamp not in ("", card.stamp) else None


def store_source(source: Source, boards: Boards, settings: Settings, progress: Progress) -> None:
    # Taken first, so that a file that changes while it is read is read again next time.
    stamp = file_stamp(source.location)
    board = read_source(source, settings, progress)
    # A site lists only its newest threads, and the older ones are still hers to read.
    boards.store(board, stamp, keep_absent=is_address(source.key))


def stored_copy_notice(problem: str) -> str:
    return f"{problem} Opening the copy that iCare stored."
