"""Moving among boards and threads."""

from __future__ import annotations

from icare.library.records import BoardCard, Place, ThreadCard
from icare.navigator import wording
from icare.navigator.moving import topics
from icare.navigator.turn import EndError, RefusalError, Turn


def move_by_board(turn: Turn, by: int) -> None:
    boards = turn.view.boards()
    here = next((at for at, card in enumerate(boards) if card.key == turn.place.board), -1)
    if not 0 <= here + by < len(boards):
        only = len(boards) == 1
        raise EndError("No other boards." if only else wording.no_more("board", by))
    arrive_on_board(turn, boards[here + by])


def go_to_board(turn: Turn, number: int) -> None:
    boards = turn.view.boards()
    topics.check_number("board", number, len(boards))
    arrive_on_board(turn, boards[number - 1])


def go_up_to_board(turn: Turn) -> None:
    arrive_on_board(turn, turn.board)


def move_by_thread(turn: Turn, by: int) -> None:
    board, here = turn.place.board, turn.thread
    position = turn.view.position(board, here.id) if turn.place.thread is not None else -1
    thread = turn.view.thread_at(board, position + by)
    if thread is None:
        is_coming = by > 0 and turn.board.is_incomplete
        raise EndError(
            "The rest have not arrived yet." if is_coming else wording.no_more("thread", by)
        )
    name_thread(turn, thread)


def go_to_thread(turn: Turn, number: int) -> None:
    topics.check_number("thread", number, len(turn.view.order(turn.board.key)))
    if thread := turn.view.thread_at(turn.place.board, number - 1):
        name_thread(turn, thread)
    open_thread(turn)


def name_thread(turn: Turn, thread: ThreadCard) -> None:
    turn.view.catch_up()
    turn.jump(Place(turn.place.board, thread.id, focus="thread"))
    turn.say(thread_line(turn))


def open_board(turn: Turn) -> None:
    """Go to the thread that she was last in, or the first."""
    thread = turn.view.thread(turn.place.board, turn.view.last_thread(turn.place.board))
    name_thread(turn, thread or turn.thread)


def open_thread(turn: Turn) -> None:
    """Go to where she left off in it, or to its first topic."""
    if not return_inside(turn):
        topics.arrive(turn, turn.outline.topics[0], thread_named=True)
    elif turn.place.focus == "topic" or turn.thread.posts == 1:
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
        where = [topics.whereabouts(turn)] if is_near else thread_and_whereabouts(turn)
        turn.say(f"Back at {' '.join(where)}")
    else:
        is_board = turn.place.thread is None
        name = wording.title_of(turn.board if is_board else turn.thread)
        turn.say(wording.sentence(f"Back at {'board' if is_board else 'thread'} {name}"))


def thread_and_whereabouts(turn: Turn) -> list[str]:
    where = topics.whereabouts(turn)
    return [wording.sentence(wording.title_of(turn.thread)), where[0].upper() + where[1:]]


def _exists(turn: Turn, place: Place) -> bool:
    if place.thread is None:
        return turn.view.board(place.board) is not None
    return turn.view.thread(place.board, place.thread) is not None


def arrive_on_board(turn: Turn, board: BoardCard, *, with_news: bool = True) -> None:
    turn.view.reorder(board.key)
    turn.jump(Place(board.key))
    turn.say(board_line(turn, with_news=with_news))


def board_line(turn: Turn, *, with_news: bool = True) -> str:
    board = turn.board
    return wording.board_line(board, turn.view.news.tally([board.key]).posts if with_news else None)


def thread_line(turn: Turn) -> str:
    board, thread = turn.place.board, turn.thread
    is_muted = turn.view.mutes(board, thread.id).get(thread.id, {}).get("", False)
    count = turn.view.topic_count(board, thread.id)
    return wording.thread_line(thread, count, len(turn.news.unheard), is_muted)
