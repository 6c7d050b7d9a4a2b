"""``icare backup``: saves her state in a file, or adds a saved one to what she has."""

from __future__ import annotations

from argparse import Namespace
from collections import Counter
from datetime import date
from itertools import count
from pathlib import Path

from icare.app.backing_up import back_up, restore
from icare.app.home import Home
from icare.cli.output import show, tell
from icare.library.backup import CLASHING_DRAFTS
from icare.library.database import LibraryError
from icare.library.mending import note_boards
from scrapers.errors import SourceError
from scrapers.keys import locate
from scrapers.words import brief, counted

_NOUNS = {
    "boards": "board",
    "posts": "post",
    "places": "place",
    "heard": "heard mark",
    "mutes": "mute",
    "bookmarks": "bookmark",
    "drafts": "draft",
    "corrections": "correction",
    "settings": "setting",
}


def back_up_or_restore(home: Home, arguments: Namespace) -> None:
    if arguments.restore is not None:
        _restore(home, _path(arguments.restore))
        return
    path = _path(arguments.file or ".")
    if not (home.boards.cards() or home.marks.database.path.exists() or home.config_file.exists()):
        raise LibraryError(f"Nothing is stored in {home.folder} yet, so add a board first.")
    if path.is_dir():
        stems = (f"icare-backup-{date.today()}{f'-{n}' * (n > 1)}" for n in count(1))
        path = next(file for stem in stems if not (file := path / f"{stem}.jsonl.gz").exists())
    elif arguments.file.endswith(("/", "\\")):
        raise LibraryError(f"There is no folder {path}, so make it or name another.")
    show(f"Saved {_listed(back_up(home, path, tell)) or 'an empty backup'} in {path}")


def _restore(home: Home, path: Path) -> None:
    restored = restore(home, path)
    note_boards(home.boards)
    gained = _listed(restored.gained)
    if gained or not restored.to_add_again:
        show(f"Restored {gained}." if gained else "The backup adds nothing to what you have.")
    if clashes := restored.gained[CLASHING_DRAFTS]:
        show(f"Kept your present words in {counted(clashes, 'draft')}, where the backup differs.")
    if unknown := restored.unknown_settings:
        show(f"Left out settings that this iCare lacks: {', '.join(map(brief, unknown))}.")
    for title in restored.to_add_again:
        show(f"Add {brief(title)} again, as its address holds a secret; then restore once more.")
    if restored.gained["boards"]:
        is_site = any(card.platform and not card.synced for card in home.boards.cards())
        sign_in = " Sign-ins are not saved, so a site may ask for icare login." * is_site
        show(f"Run icare sync to bring your boards up to date.{sign_in}")


def _path(typed: str) -> Path:
    if not typed.strip() or not isinstance(path := locate(typed), Path):
        raise SourceError("A backup is a file on this computer, so give a file's name.")
    return path


def _listed(counts: Counter[str]) -> str:
    parts = [counted(counts[kind], noun) for kind, noun in _NOUNS.items() if counts[kind]]
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))
