"""Chooses the navigator's first action."""

from __future__ import annotations

from functools import partial

from icare.app.adding import Source, has_changed, source_of
from icare.app.home import Home
from icare.library.mirrors import Mirrors
from icare.navigator import launch
from icare.navigator.tasks import sites
from icare.navigator.turn import Action
from scrapers.sources import file_stamp, is_address


def opening_action(home: Home, source: Source | None) -> Action:
    """What is stored opens at once, and offline. A file that has changed is read first."""
    if source is None:
        last = home.marks.last_place()
        if last and has_changed(source_of(last.board), home):
            return partial(sites.add, source=source_of(last.board).location, stored=last.board)
        return partial(launch.begin, board=None)
    if is_address(source.key) and (linked := Mirrors(home.boards).linked(source.key)):
        return partial(launch.begin, board=linked[0], thread=linked[1])
    stored = source.key if home.boards.card(source.key) else None
    if stored and file_stamp(source.location) and not has_changed(source, home):
        return partial(launch.begin, board=stored)
    return partial(sites.add, source=source.location, stored=stored)
