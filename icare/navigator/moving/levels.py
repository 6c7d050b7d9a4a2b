"""Enter and the arrows, which act on a board, a thread or a topic, wherever she is."""

from __future__ import annotations

from icare.navigator.moving import boards, items, points, reading, topics
from icare.navigator.turn import Turn


def kind_in_focus(turn: Turn) -> str:
    """The noun that a bare "next" stands for."""
    state = turn.state
    if state.walk and state.walk.is_open:
        return "topic"
    if state.word is not None or state.line is not None:
        return "line" if state.word is None else "word"
    if turn.inside_thread and turn.item:
        return turn.item.kind
    if state.passed[-1:] == (turn.place[:3],):
        return "unread"
    return "thread" if turn.place.focus == "board" else turn.place.focus


def open_here(turn: Turn) -> None:
    if turn.item:
        items.open_item(turn)
    elif turn.inside_thread:
        reading.read_post(turn)
    else:
        go_down(turn)


def go_down(turn: Turn) -> None:
    if turn.inside_thread and turn.point_in_focus:
        reading.read_post(turn)
    elif turn.inside_thread and turn.topic.points and not topics.under(turn, turn.topic.id):
        points.go_to_point(turn, 1)
    elif turn.inside_thread:
        topics.go_down(turn)
    elif turn.place.thread is not None:
        boards.open_thread(turn)
    else:
        boards.open_board(turn)


def go_up(turn: Turn) -> None:
    if not turn.inside_thread:
        boards.go_up_to_board(turn)
    elif turn.point_in_focus:
        topics.arrive(turn, turn.topic)
    elif (parent := turn.topic.parent) is not None:
        topics.go_to_topic(turn, int(parent))
    else:
        boards.name_thread(turn, turn.thread)


def go_sideways(turn: Turn, by: int) -> None:
    if turn.inside_thread and turn.point_in_focus:
        points.move_by_point(turn, by)
    elif turn.inside_thread:
        topics.move_by_sibling(turn, by)
    else:
        boards.move_by_thread(turn, by)
