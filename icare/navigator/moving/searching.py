"""Searching, and going through the results."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any, Literal

from icare.navigator import lists, wording
from icare.navigator.effects import Ask, Errand, Listen
from icare.navigator.moving import reading, topics
from icare.navigator.state import Question, Search
from icare.navigator.turn import EndError, RefusalError, Turn
from icare.search.queries import Hit, Query, results_from

Scope = Literal["here", "thread", "board", "all"]
_LISTED = 10


def ask_for_words(turn: Turn) -> None:
    if turn.by_voice:
        dictate(turn)
    else:
        turn.do(Ask("Find", find))


def dictate(turn: Turn) -> None:
    def heard(turn: Turn, words: str) -> None:
        turn.by_voice = True
        find(turn, words)

    turn.do(Listen("dictation", heard))


def find(turn: Turn, words: str, scope: Scope = "here", **filters: Any) -> None:
    if scope == "thread":
        topics.check_is_on_thread(turn)
    in_thread = scope == "thread" or (scope == "here" and turn.inside_thread)
    if turn.by_voice and in_thread and topics.go_to_title(turn, words):
        return
    board = None if scope == "all" else turn.board.key
    _search(turn, Query(words, board, turn.thread.id if in_thread else None, **filters))


def narrow(turn: Turn, author: str = "", **filters: bool) -> None:
    query = _last(turn).query
    _search(turn, query._replace(author=author or query.author, **filters))  # type: ignore[arg-type]


def widen(turn: Turn) -> None:
    wider = _wider(turn, _last(turn).query)
    if wider is None:
        raise RefusalError("That search was of everything.")
    _search(turn, wider)


def move_by_result(turn: Turn, by: int) -> None:
    search = _last(turn)
    if not 0 <= search.at + by < len(search.hits):
        raise EndError(wording.no_more("result", by))
    _go_to(turn, search.at + by)


def list_results(turn: Turn) -> None:
    hits = _last(turn).hits[:_LISTED]
    lines = [f"{hit.speaker}: {wording.sentence(wording.clipped(hit.passage, 9))}" for hit in hits]
    choices = [(line, partial(_go_to, at=at)) for at, line in enumerate(lines)]
    lists.offer(turn, choices, before="" if hits else "No results.")


def _last(turn: Turn) -> Search:
    if turn.state.search is None:
        raise RefusalError("Nothing has been searched for yet.")
    return turn.state.search


def _search(turn: Turn, query: Query) -> None:
    answer = partial(_answer, query=query, is_offer=turn.by_voice)
    turn.do(Errand(["find", query], "Searching.", answer))


def _answer(turn: Turn, found: Sequence[Any], query: Query, is_offer: bool) -> None:
    hits, is_good = results_from(found)
    turn.change(search=Search(query, hits), stepping=False)
    if hits and is_good and is_offer:
        turn.say(*_described(turn, hits[0]))
        turn.ask("Go there?", Question(_accept_offer, "Staying.", enter_agrees=True))
    elif hits and is_good:
        _go_to(turn, 0)
    else:
        _say_nothing_fits(turn, query, bool(hits), is_offer)


def _say_nothing_fits(turn: Turn, query: Query, has_hits: bool, is_offer: bool) -> None:
    where = "in this thread" if query.thread else "on this board" if query.board else "anywhere"
    # She cannot see what the recogniser made of her words.
    what = f' for "{wording.clipped(query.words, 10)}"' * is_offer
    nearest = "f gives the nearest." if turn.state.has_keys else "Next result gives the nearest."
    verdict = f"No {'good ' * has_hits}match{what} {where}."

    def agreed(turn: Turn) -> None:
        turn.by_voice = is_offer
        widen(turn)

    if wider := _wider(turn, query):
        question = Question(agreed, nearest if has_hits else "Staying.", enter_agrees=True)
        turn.ask(f"{verdict} Search {'the board' if wider.board else 'all boards'}?", question)
    else:
        turn.say(verdict, *[nearest] * has_hits)


def _wider(turn: Turn, query: Query) -> Query | None:
    board = turn.view.board(query.board or "")
    if board and query.thread is not None and board.threads > 1:
        return query._replace(thread=None)
    return query._replace(board=None, thread=None) if board and turn.view.boards()[1:] else None


def _accept_offer(turn: Turn) -> None:
    search = _last(turn)
    turn.change(search=search._replace(at=0))
    reading.visit(turn, search.hits[0][:3])


def _go_to(turn: Turn, at: int) -> None:
    search = _last(turn)
    hit = search.hits[at]
    is_first_weak = hit.is_weak and at > 0 and not search.hits[at - 1].is_weak
    turn.say(*["Weaker matches."] * is_first_weak, *_described(turn, hit))
    reading.stand_at(turn, hit[:3], hit.paragraph, hit.sentence, stepping=True)
    turn.shift(focus="result")
    turn.change(search=search._replace(at=at))


def _described(turn: Turn, hit: Hit) -> list[str]:
    """Name no more of where it is than has changed."""
    thread = turn.view.thread(hit.board, hit.thread)
    title = wording.title_of(thread, 8) if thread else ""
    is_near = turn.inside_thread and hit[:2] == turn.place[:2]
    is_first_topic = hit.segment in ("", "1")
    if is_near:
        is_same = turn.place.focus == "result" and turn.outline.topic_of.get(hit.post) is turn.topic
        where = "" if is_same or len(turn.outline.topics) == 1 else wording.clipped(hit.topic, 6)
    else:
        where = title if is_first_topic else f"{hit.topic}, in {title}"
        if hit.board != turn.place.board and (board := turn.view.board(hit.board)):
            where = f"{wording.sentence(wording.title_of(board, 6))} {where}"
    return [*[wording.sentence(where)] * bool(where), f'{hit.speaker}: "{hit.passage}"']
