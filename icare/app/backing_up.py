"""Saves all of hers that no site can give back, and merges it into this or another library."""

from __future__ import annotations

import json
import tomllib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from icare.app.adding import limits_of
from icare.app.backup_file import Record, damaged, read_backup, write_backup
from icare.app.config_file import store_values
from icare.app.fetching.sending import Attempt
from icare.app.home import Home
from icare.library import backup
from icare.library.backup import Row, SavedBoard
from icare.library.mirrors import Mirrors
from icare.library.records import DEMO, BoardCard
from icare.library.scrubbing import FEED, Scrubber
from icare.settings import SettingsError, flatten, load_settings, read_config_text, settings_from
from scrapers.model import Thread
from scrapers.sources import Limits, read_board
from scrapers.thread_lines import to_line

Tell = Callable[[str], None]


def back_up(home: Home, path: Path, tell: Tell) -> Counter[str]:
    """Return how much of each kind was saved."""
    saved: Counter[str] = Counter()
    with backup.at_one_moment(home.marks.database), backup.at_one_moment(home.boards.database):
        write_backup(path, _records(home, saved, tell))
    return saved


def _records(home: Home, saved: Counter[str], tell: Tell) -> Iterator[Record]:
    cards = home.boards.cards()
    on_sites = {card.key for card in cards if card.platform not in ("", FEED)}
    try:
        saved["settings"] = len(values := _her_settings(home))
        yield "settings", values
    except SettingsError as error:
        tell(f"Your settings are not in the backup. {error}")
    for table, row in backup.state_rows(home.marks.database):
        if table == "drafts" and row["board"] in on_sites:
            row["attempt"] = row["attempt"] or _attempt_from_now(home, row)
        saved[table] += 1
        yield "row", [table, row]
    for course in home.boards.database.rows("SELECT * FROM courses WHERE platform != ?", FEED):
        yield "course", dict(course)
    for card in cards:
        saved["boards"] += 1
        scrubber = Scrubber(card)
        is_feed = card.platform == FEED
        memo = scrubber.text(json.dumps(Mirrors(home.boards).memo(card.key))) if is_feed else "{}"
        # A private feed signs her in by its address, which only the root holds whole.
        root = "" if is_feed and card.root != card.key else card.root
        yield "board", SavedBoard(card.key, scrubber.text(card.title), card.platform, root, memo)
        for id_ in home.boards.thread_ids(card.key) if _may_be_lost(card) else ():
            if thread := home.boards.thread(card.key, id_):
                saved["posts"] += len(thread.posts)
                yield "thread", json.loads(to_line(scrubber.thread(thread)))


def _may_be_lost(card: BoardCard) -> bool:
    """A file is not on her next computer, a feed forgets, and a course that fails may be over."""
    return card.key != DEMO and (card.platform in ("", FEED) or bool(card.problem))


def _attempt_from_now(home: Home, draft: Row) -> str:
    """She may send the draft after this backup, so a restored one is looked for before sending."""
    if not draft["text"].strip():
        return ""
    board, thread = draft["board"], draft["thread"]
    card = home.boards.thread_card(board, thread)
    posts = [post.id for post in home.boards.briefs(board, thread)]
    before = posts if thread else home.boards.thread_ids(board)
    return json.dumps(Attempt(0, draft["text"], before, card.withheld if card else ""))


def _her_settings(home: Home) -> dict[str, Any]:
    if not home.config_file.is_file():
        return {}
    load_settings(home.config_file)
    return dict(flatten(tomllib.loads(read_config_text(home.config_file))))


@dataclass
class _Contents:
    settings: dict[str, Any] = field(default_factory=dict)
    rows: list[tuple[str, Row]] = field(default_factory=list)
    courses: list[Row] = field(default_factory=list)
    boards: dict[SavedBoard, Path] = field(default_factory=dict)
    """Each with the scratch file in which its threads wait, if it has any."""


@dataclass
class Restored:
    gained: Counter[str]
    to_add_again: list[str]
    """The titles of the boards whose address is a secret."""
    unknown_settings: list[str]


def restore(home: Home, path: Path) -> Restored:
    """The whole file is checked before anything changes."""
    with TemporaryDirectory() as scratch:
        try:
            contents = _read(path, Path(scratch))
        except (ValueError, TypeError, KeyError, AttributeError) as error:
            raise damaged(path) from error
        return _merge(home, contents)


def _read(path: Path, scratch: Path) -> _Contents:
    contents, records = _Contents(), read_backup(path)
    version = next(records)[1]["state"]
    with ExitStack() as open_files:
        spool = None
        for kind, value in records:
            if kind == "settings":
                contents.settings = dict(value)
            elif kind == "row":
                contents.rows.append((value[0], value[1]))
            elif kind == "course":
                contents.courses.append(dict(value))
            elif kind == "board":
                open_files.close()
                file = scratch / f"{len(contents.boards)}.jsonl"
                contents.boards[SavedBoard(*map(str, value))] = file
                spool = open_files.enter_context(file.open("w", encoding="utf-8"))
            elif kind == "thread" and spool:
                print(json.dumps(value), file=spool)
            else:
                raise ValueError("An unknown kind of record.")
    contents.rows = backup.brought_up_to_date(contents.rows, version, scratch)
    return contents


def _merge(home: Home, contents: _Contents) -> Restored:
    defaults, hers = load_settings(), _her_settings(home)
    new = {key: value for key, value in contents.settings.items() if key not in hers}
    unknown = [key for key in new if not _is_setting(defaults.by_key() | {key: new[key]})]
    settings = {key: value for key, value in new.items() if key not in unknown}
    restored = Restored(Counter(settings=len(settings)), [], unknown)
    with home.boards.database.writing() as library:
        for board, file in contents.boards.items():
            if board.platform and not board.root and not home.boards.card(board.key):
                restored.to_add_again.append(board.title)
                continue
            threads = _threads_in(file, limits_of(defaults))
            restored.gained += backup.merge_board(library, board, threads)
        for course in contents.courses:
            backup.merge_course(library, course)
        # Innermost, so that a copy which she is reading in waits for a moment at most.
        with home.marks.database.writing() as state:
            restored.gained += backup.merge_state(state, contents.rows)
            if settings:
                store_values(home.config_file, settings)
    return restored


def _threads_in(file: Path, limits: Limits) -> Iterator[Thread]:
    if file.stat().st_size:
        yield from read_board(str(file), limits, lambda notice: None).threads


def _is_setting(values: dict[str, Any]) -> bool:
    try:
        settings_from(values)
    except SettingsError:
        return False
    return True
