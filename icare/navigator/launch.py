"""The first words: what is new, and where she is."""

from __future__ import annotations

from icare.library.records import DEMO, BoardCard, Place
from icare.navigator import keys, wording
from icare.navigator.moving import boards, topics
from icare.navigator.tasks import catching_up
from icare.navigator.turn import Turn
from scrapers.words import counted


def begin(turn: Turn, board: str | None, thread: str | None = None) -> None:
    """Begin on the board or thread named, or else wherever she left off."""
    last = turn.view.last_place()
    known = turn.view.board(board or (last.board if last else ""))
    card = known or next(iter(turn.view.boards()), None)
    if card is None:
        turn.say(
            "No boards yet.",
            "To try iCare, run: icare tutorial, or icare demo.",
            "To open your own, run icare with a file or an address.",
        )
        turn.change(ended=True)
        return
    place = turn.view.last_place(card.key)
    if (place or board is None) and (card.threads or not card.is_incomplete):
        _say_news(turn, [card.key] if board else catching_up.boards_in_view(turn, card.key))
    named = turn.view.thread(card.key, thread)
    if place and place.post is not None and thread in (None, place.thread):
        _resume(turn, card, place)
    elif named or (card.threads == 1 and not card.is_incomplete):
        _open_inside(turn, Place(card.key, thread if named else None))
    else:
        _stand_on_board(turn, card, place)
    if last is None and turn.state.has_keys:
        move = "d for a thread, u for new posts"
        if turn.inside_thread:
            move = "t for the next topic, " * (len(turn.outline.topics) > 1) + "h for posts"
        turn.say(f"Press {move}, question mark for help.")
    turn.notices += keys.complaints(turn.state.settings.keys) * turn.state.has_keys
    turn.change(answers_given=0)


def _say_news(turn: Turn, in_view: list[str]) -> None:
    drafts = len(turn.view.drafts())
    unsent = [f"{counted(drafts, 'unsent draft')}; type drafts."] * bool(drafts)
    turn.say(wording.news_line(turn.view.news.tally(in_view)), *unsent)
    if in_view == [DEMO]:
        turn.lines[-1] += tuple(catching_up.news_beyond_demo(turn))


def _resume(turn: Turn, board: BoardCard, place: Place) -> None:
    if turn.view.thread(board.key, place.thread) is None:
        fate = "has not been fetched yet" if board.is_incomplete else "is gone"
        turn.say(f"The thread that you were in {fate}.")
        _stand_on_board(turn, board, place)
        return
    turn.jump(place)
    topics.settle(turn)
    turn.say(*boards.thread_and_whereabouts(turn), *turn.hint("Space carries on."))


def _open_inside(turn: Turn, place: Place) -> None:
    trail, at = turn.state.trail + (turn.place,) * bool(turn.place.board), len(turn.lines)
    turn.jump(place)
    boards.open_thread(turn)
    # Worded last, when its topics can be counted.
    turn.lines.insert(at, (boards.thread_line(turn),))
    turn.change(trail=trail)


def _stand_on_board(turn: Turn, board: BoardCard, place: Place | None) -> None:
    boards.arrive_on_board(turn, board, with_news=place is None)
    if place and (thread := turn.view.thread(board.key, place.thread)):
        turn.shift(thread=thread.id, focus="thread")
        turn.say(boards.thread_line(turn))
