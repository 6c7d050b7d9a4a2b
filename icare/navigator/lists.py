"""Numbered lists, and choosing from them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import overload

from icare.navigator import wording
from icare.navigator.moving import boards, points, topics
from icare.navigator.turn import Action, Chooser, Turn
from icare.topics.outline import Topic
from icare.utterance import Line
from scrapers.words import counted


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


def offer(
    turn: Turn, choices: Sequence[tuple[str, Action]], before: str = "", after: str = ""
) -> None:
    """List the lines, and let a number perform the action beside one."""

    def chosen(turn: Turn, number: int) -> None:
        topics.check_number("choice", number, len(choices))
        choices[number - 1][1](turn)

    numbered = (f"{number}. {line}" for number, (line, _) in enumerate(choices, 1))
    turn.say_in_turn([(line,) for line in (before, *numbered, after) if line])
    turn.change(listed=chosen if choices else None)


def offer_many(turn: Turn, count: int, line: Callable[[int], str], choose: Chooser) -> None:
    """For a list that may run to thousands. ``line`` and ``choose`` count from 0."""

    def chosen(turn: Turn, number: int) -> None:
        topics.check_number("choice", number, count)
        choose(turn, number - 1)

    _start(turn, chosen, _Items(count, lambda at: f"{at + 1}. {line(at)}"))


def list_here(turn: Turn) -> None:
    if not turn.inside_thread:
        list_threads(turn)
    elif turn.topic.points and len(turn.outline.topics) == 1:
        list_points(turn)
    else:
        list_topics(turn)


def list_boards(turn: Turn) -> None:
    view, cards = turn.view, turn.view.boards()

    def item(index: int) -> str:
        board = cards[index]
        return wording.list_item(
            index + 1, board.title, board.posts, view.news.tally([board.key]).posts
        )

    _start(turn, boards.go_to_board, _Items(len(cards), item))


def list_threads(turn: Turn) -> None:
    view, board = turn.view, turn.board

    def item(index: int) -> str:
        thread = view.thread_at(board.key, index)
        if thread is None:
            return f"{index + 1}. Removed."
        unheard = len(view.news.in_thread(board.key, thread.id).unheard)
        is_muted = view.mutes(board.key, thread.id).get(thread.id, {}).get("")
        remark = "muted" if is_muted else "some withheld" if thread.withheld else ""
        return wording.list_item(index + 1, thread.title, thread.posts, unheard, remark)

    view.reorder(board.key)
    _ = turn.thread  # It says why, if there is none.
    _start(turn, boards.go_to_thread, _Items(len(view.order(board.key)), item))


def list_topics(turn: Turn) -> None:
    """A long thread's topics are given by group, with each group's own list one level down."""
    outline = turn.outline
    if not outline.overview.groups:
        list_all_topics(turn)
        return
    first = _topic_items(turn, outline.topics[:1])[0]
    groups = [
        (f"{number}. {wording.titled(group.title, counted(len(group.topics), 'topic'))}",)
        for number, group in enumerate(outline.overview.groups, 2)
    ]
    _start(turn, _open_group, [first, *groups])


def list_all_topics(turn: Turn) -> None:
    _start(turn, topics.go_to_topic, _topic_items(turn, turn.outline.topics))


def list_points(turn: Turn) -> None:
    new = {post.id for post in turn.news.unheard}
    items = [
        (wording.list_item(number, point.title, len(point.posts), len(new & set(point.posts))),)
        for number, point in enumerate(points.points_here(turn), 1)
    ]
    _start(turn, points.go_to_point, items)


def choose(turn: Turn, number: int) -> None:
    usual = topics.go_to_topic if turn.inside_thread else boards.go_to_thread
    (turn.state.listed or usual)(turn, number)


def _open_group(turn: Turn, number: int) -> None:
    outline = turn.outline
    if not 2 <= number <= len(outline.overview.groups) + 1:
        topics.go_to_topic(turn, number)
        return
    group = outline.overview.groups[number - 2]
    chosen = [outline.topics[int(id_) - 1] for id_ in group.topics]
    turn.say(f"{group.title}:")
    _start(turn, topics.go_to_topic, _topic_items(turn, chosen))


def _topic_items(turn: Turn, chosen: Sequence[Topic]) -> _Items:
    """Each keeps its number in the thread."""
    new, muted = {post.id for post in turn.news.unheard}, turn.news.muted

    def item(index: int) -> str:
        topic = chosen[index]
        unheard, relation = len(new & set(topic.posts)), wording.relation_of(topic)
        relation = relation if muted.isdisjoint(topic.posts) else "muted"
        return wording.list_item(int(topic.id), topic.title, len(topic.posts), unheard, relation)

    return _Items(len(chosen), item)


def _start(turn: Turn, chooser: Chooser, items: Sequence[Line]) -> None:
    turn.say_in_turn(items or [("No boards.",)])
    turn.change(listed=chooser)
