"""Lists the files under a folder."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from scrapers import limits
from scrapers.errors import SourceError
from scrapers.files import unreadable
from scrapers.words import brief

# What file managers, version control and mail servers keep for themselves.
_HOUSEKEEPING = (
    *(".DS_Store", "._", "__MACOSX", "Thumbs.db", "desktop.ini", ".git"),
    *("dovecot", "maildirfolder", ".uidvalidity", ".mbsyncstate", ".mh_sequences", ".notmuch"),
)


def files_under(folder: Path, on_failure: Callable[[Path, SourceError], None]) -> Iterator[Path]:
    """Yield everything but folders, by name, entering each folder once whatever links it has."""
    waiting = [folder]
    entered: set[str] = set()
    found = 0
    while waiting:
        current = waiting.pop()
        if (real := os.path.realpath(current)) in entered:
            continue
        entered.add(real)
        try:
            with os.scandir(current) as listing:
                is_folder = {entry.name: _is_folder(entry) for entry in listing}
        except OSError as error:
            on_failure(current, unreadable(current, error))
            continue
        found += len(is_folder)
        if found > limits.MOST_FOLDER_ENTRIES:
            raise SourceError(
                f"{brief(folder.name or str(folder))} holds more than"
                f" {limits.MOST_FOLDER_ENTRIES:,} files, so choose a folder inside it."
            )
        if is_folder.get("cur") and is_folder.get("new"):
            # A Maildir's tmp holds messages that are still being delivered.
            is_folder.pop("tmp", None)
        names = sorted(name for name in is_folder if not name.startswith(_HOUSEKEEPING))
        yield from (current / name for name in names if not is_folder[name])
        waiting.extend(current / name for name in reversed(names) if is_folder[name])


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:
        # A link that leads nowhere is reported when it is opened.
        return False
