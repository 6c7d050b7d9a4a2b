"""Numbered lists of boards, threads and topics, and choosing from them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import overload

from icare.navigator import boards, topics, wording
from icare.navigator.state import Level
from icare.navigator.turn import Turn
from icare.utterance import Line


class _Items(Sequence[Line]):
    """Words each line only when its turn comes, so that 4,000 threads start as soon as 4."""

    def __init__(self, count: int, item: Callable[[int], str]) -> None:
        self._indices, self._item = range(count), item

    def __len__(self) -> int:
        return len(self._indices)

    @overload
    def __getitem__(self, index: int) -> Line: ...
    @overload
    def __getitem__(self, index: slice) -> list[Line]: ...
    def __getitem__(self, index: int | slice) -> Line | list[Line]:
        if isinstance(index, slice):
            return [self[at] for at in self._indices[index]]
        return (self._item(self._indices[index]),)


def list_here(turn: Turn) -> None:
    (list_topics if turn.inside_thread else list_threads)(turn)


def list_boards(turn: Turn) -> None:
    view, cards = turn.view, turn.view.boards()

    def item(index: int) -> str:
        board = cards[index]
        return wording.list_item(index + 1, board.title, board.posts, view.unheard_on_board(board))

    _start(turn, "board", _Items(len(cards), item))


def list_threads(turn: Turn) -> None:
    view, board = turn.view, turn.board

    def item(index: int) -> str:
        thread = view.thread_at(board.key, index)
        if thread is None:
            return f"{index + 1}. Removed."
        unheard = view.unheard_in_thread(board.key, thread)
        return wording.list_item(index + 1, thread.title, thread.posts, unheard)

    _start(turn, "thread", _Items(board.threads, item))


def list_topics(turn: Turn) -> None:
    outline, heard = turn.outline, turn.view.heard(turn.place.board, turn.thread.id)

    def item(index: int) -> str:
        topic = outline.topics[index]
        unheard = len(set(topic.posts) - heard)
        relation = wording.relation_of(topic)
        return wording.list_item(index + 1, topic.title, len(topic.posts), unheard, relation)

    _start(turn, "topic", _Items(len(outline.topics), item))


def choose(turn: Turn, number: int) -> None:
    level = turn.state.listed or ("topic" if turn.inside_thread else "thread")
    go_to = {"board": boards.go_to_board, "thread": boards.go_to_thread}
    go_to.get(level, topics.go_to_topic)(turn, number)


def _start(turn: Turn, level: Level, items: _Items) -> None:
    turn.say_in_turn(items or [(f"No {level}s.",)])
    turn.change(listed=level)
