"""Arriving on a board, and moving among boards and threads."""

from __future__ import annotations

from icare.library.records import BoardCard, Place, ThreadCard
from icare.navigator import topics, wording
from icare.navigator.turn import RefusalError, Turn


def begin(turn: Turn, board: str | None) -> None:
    """Say the first words: on the board named, or else wherever she left off."""
    last = turn.view.last_place()
    known = turn.view.board(board or (last.board if last else ""))
    card = known or next(iter(turn.view.boards()), None)
    if card is None:
        turn.say(
            "No boards yet.",
            "To try iCare, run: icare demo.",
            "To open your own, run icare with a file or an address.",
        )
        turn.change(ended=True)
        return
    place = turn.view.last_place(card.key)
    if place and place.post is not None and turn.view.thread(card.key, place.thread):
        turn.jump(place)
        topics.settle(turn)
        hint = ["Space carries on."] * turn.state.has_keys
        turn.say(*_thread_and_whereabouts(turn), *hint)
        return
    if card.threads == 1:
        turn.jump(Place(card.key))
        open_thread(turn)
        # Worded last, when its topics can be counted.
        turn.lines.insert(0, (_thread_line(turn),))
        turn.change(trail=())
    else:
        _arrive_on_board(turn, card)
        if place and (thread := turn.view.thread(card.key, place.thread)):
            turn.shift(thread=thread.id, focus="thread")
            turn.say(_thread_line(turn))
    if last is None and turn.state.has_keys:
        move = "d for a thread"
        if turn.inside_thread:
            move = "t for the next topic, " * (len(turn.outline.topics) > 1) + "h for posts"
        turn.say(f"Press {move}, question mark for help.")


def move_by_board(turn: Turn, by: int) -> None:
    boards = turn.view.boards()
    here = next((at for at, card in enumerate(boards) if card.key == turn.place.board), -1)
    if not 0 <= here + by < len(boards):
        only = len(boards) == 1
        raise RefusalError("No other boards." if only else wording.no_more("board", by))
    _arrive_on_board(turn, boards[here + by])


def go_to_board(turn: Turn, number: int) -> None:
    boards = turn.view.boards()
    topics.check_number("board", number, len(boards))
    _arrive_on_board(turn, boards[number - 1])


def go_up_to_board(turn: Turn) -> None:
    _arrive_on_board(turn, turn.board)


def move_by_thread(turn: Turn, by: int) -> None:
    position = turn.thread.position if turn.place.thread is not None else -1
    thread = turn.view.thread_at(turn.place.board, position + by)
    if thread is None:
        raise RefusalError(wording.no_more("thread", by))
    name_thread(turn, thread)


def go_to_thread(turn: Turn, number: int) -> None:
    topics.check_number("thread", number, turn.board.threads)
    if thread := turn.view.thread_at(turn.place.board, number - 1):
        name_thread(turn, thread)
    open_thread(turn)


def name_thread(turn: Turn, thread: ThreadCard) -> None:
    turn.jump(Place(turn.place.board, thread.id, focus="thread"))
    turn.say(_thread_line(turn))


def open_board(turn: Turn) -> None:
    """Go to the thread that she was last in, or the first."""
    thread = turn.view.thread(turn.place.board, turn.view.last_thread(turn.place.board))
    name_thread(turn, thread or turn.thread)


def open_thread(turn: Turn) -> None:
    """Go to where she left off in it, or to its first topic."""
    if not return_inside(turn):
        topics.arrive(turn, turn.outline.topics[0], thread_named=True)
    elif turn.place.focus == "topic":
        topics.arrive(turn, turn.topic, thread_named=True)
    else:
        turn.say(f"Back at {topics.whereabouts(turn)}")


def return_inside(turn: Turn) -> bool:
    place = turn.view.place_inside(turn.place.board, turn.thread.id)
    if place is None or place.post not in turn.outline.posts:
        return False
    turn.jump(place)
    topics.settle(turn)
    return True


def go_back(turn: Turn) -> None:
    trail = list(turn.state.trail)
    while trail and not _exists(turn, trail[-1]):
        trail.pop()
    if not trail:
        raise RefusalError("Nothing to go back to.")
    left = turn.place
    turn.shift(**trail.pop()._asdict())
    turn.change(trail=tuple(trail), stepping=False)
    if turn.inside_thread:
        topics.settle(turn)
        is_near = turn.place[:2] == left[:2]
        where = [topics.whereabouts(turn)] if is_near else _thread_and_whereabouts(turn)
        turn.say(f"Back at {' '.join(where)}")
    else:
        is_board = turn.place.thread is None
        name = wording.title_of(turn.board if is_board else turn.thread)
        turn.say(wording.sentence(f"Back at {'board' if is_board else 'thread'} {name}"))


def _thread_and_whereabouts(turn: Turn) -> list[str]:
    where = topics.whereabouts(turn)
    return [wording.sentence(wording.title_of(turn.thread)), where[0].upper() + where[1:]]


def _exists(turn: Turn, place: Place) -> bool:
    if place.thread is None:
        return turn.view.board(place.board) is not None
    return turn.view.thread(place.board, place.thread) is not None


def _arrive_on_board(turn: Turn, board: BoardCard) -> None:
    turn.jump(Place(board.key))
    turn.say(wording.board_line(board, turn.view.unheard_on_board(board)))


def _thread_line(turn: Turn) -> str:
    board, thread = turn.place.board, turn.thread
    count = turn.view.topic_count(board, thread.id)
    return wording.thread_line(thread, count, turn.view.unheard_in_thread(board, thread))
