"""``icare export``: prints stored threads as thread lines, a page or plain text."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from icare.app.analysing.exporting import Export, Scope
from icare.app.home import Home
from icare.app.percentage import Percentage
from icare.cli.boards import numbered_board
from icare.cli.output import tell
from icare.library.database import LibraryError
from icare.library.records import BoardCard
from icare.text.controls import one_line
from scrapers.words import brief, counted

if TYPE_CHECKING:
    from icare.app.analysing.language_model import LanguageModel

_THREADS_NAMED = 3


def export(home: Home, arguments: Namespace) -> None:
    @cache
    def model() -> LanguageModel:
        from icare.app.analysing.language_model import LanguageModel

        return LanguageModel(home.settings, tell)

    def export_of(scope: Scope) -> Export:
        return Export(home, model, scope, arguments.private, Percentage(tell, "Exporting"))

    cards = (
        home.boards.cards() if arguments.board is None else [numbered_board(home, arguments.board)]
    )
    if not any(card.threads for card in cards):
        tell(f"No {'threads' if cards else 'boards'} yet, so there is nothing to export.")
        return
    scope = Scope(cards)
    if arguments.thread is not None or arguments.topic is not None:
        board, thread = _named_thread(home, cards, arguments.thread)
        scope = Scope([board], thread)
        if arguments.topic is not None:
            topics = export_of(scope).topics(board.key, thread)
            if not 1 <= arguments.topic <= len(topics):
                size = counted(len(topics), "topic")
                raise LibraryError(f"That thread has {size}, so give a number from 1 to that.")
            scope = scope._replace(posts=topics[arguments.topic - 1])
    chosen = export_of(scope)
    if chosen.is_all_private:
        tell("All of that is private, so nothing was exported; --private includes it.")
        return
    try:
        sys.stdout.writelines(chosen.pieces(arguments.form))
        sys.stdout.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        cause = str(error.strerror).lower()
        raise LibraryError(f"The export cannot be written: {cause}; check the disk.") from error
    if chosen.omissions:
        tell(f"{chosen.omissions} To include them, add --private.")


def _named_thread(
    home: Home, boards: Sequence[BoardCard], name: str | None
) -> tuple[BoardCard, str]:
    """An id goes before a whole title, and that before a part of one."""
    found = [(board, id_) for board in boards for id_ in home.boards.thread_ids(board.key)]
    if name is None:
        if len(found) > 1:
            raise LibraryError("Topics are numbered within a thread, so name one with --thread.")
        return found[0]
    cards = {each: home.boards.thread_card(each[0].key, each[1]) for each in found}
    titles = {each: one_line(card.title).casefold() for each, card in cards.items() if card}
    words = one_line(name).casefold()
    found = (
        [each for each in titles if each[1] == name.strip()]
        or [each for each, title in titles.items() if title == words]
        or [each for each, title in titles.items() if words and words in title]
    )
    if not found:
        raise LibraryError(f"No thread has the id or title {brief(name)}, so try fewer words.")
    if len({board for board, _ in found}) > 1:
        raise LibraryError("Several boards have such a thread, so add --board and its number.")
    if found[1:]:
        ids = ", ".join(brief(id_) for _, id_ in found[:_THREADS_NAMED])
        raise LibraryError(
            f"{len(found):,} threads match, so give more of the title, or an id such as {ids}."
        )
    return found[0]
