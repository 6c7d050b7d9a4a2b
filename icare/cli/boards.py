"""``icare boards``: what is in the library."""

from __future__ import annotations

from argparse import Namespace

from icare.app.analysing.analyst import Analyst
from icare.app.home import Home
from icare.cli.output import show
from icare.library.database import LibraryError
from icare.library.records import BoardCard
from icare.navigator import wording


def list_or_remove(home: Home, arguments: Namespace) -> None:
    if arguments.remove is not None:
        board = numbered_board(home, arguments.remove)
        home.boards.remove(board.key)
        Analyst(home, lambda *report: None).tidy()
        show(wording.sentence(f"Removed {wording.title_of(board)}"))
        return
    cards = home.boards.cards()
    for number, card in enumerate(cards, 1):
        show(f"{number}. {wording.board_line(card)} From {card.key}")
    if not cards:
        show("No boards yet. Run icare add with a file or an address.")


def numbered_board(home: Home, number: int) -> BoardCard:
    cards = home.boards.cards()
    if not 1 <= number <= len(cards):
        raise LibraryError(f"There is no board {number}; icare boards gives their numbers.")
    return cards[number - 1]
