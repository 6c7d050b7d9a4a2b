"""Marking posts as heard or unheard by hand, and muting."""

from __future__ import annotations

from functools import partial

from icare.library.news import muted_posts
from icare.navigator import lists, wording
from icare.navigator.effects import Mute
from icare.navigator.moving import boards, topics
from icare.navigator.state import Question
from icare.navigator.turn import Action, RefusalError, Turn
from scrapers.words import counted


def mark_here(turn: Turn, heard: bool) -> None:
    """Mark the kind of thing that she last moved to."""
    marks = {"board": mark_board, "thread": mark_thread, "topic": mark_topic}
    if turn.inside_thread and (point := turn.point_in_focus):
        _mark(turn, "Point", list(point.posts), heard)
    else:
        marks.get(turn.place.focus, mark_post)(turn, heard)


def mark_post(turn: Turn, heard: bool) -> None:
    topics.check_is_inside(turn)
    _mark(turn, "Post", [turn.post.id], heard)


def mark_topic(turn: Turn, heard: bool) -> None:
    topics.check_is_inside(turn)
    _mark(turn, "Topic", list(turn.topic.posts), heard)


def mark_thread(turn: Turn, heard: bool) -> None:
    topics.check_is_on_thread(turn)
    _mark(turn, "Thread", list(turn.view.versions(turn.place.board, turn.thread.id)), heard)


def mark_board(turn: Turn, heard: bool) -> None:
    whole = f"the board's {counted(turn.board.posts, 'post')}"
    agreed = partial(_mark_board, heard=heard)
    turn.ask(f"Mark {whole} {_word(heard)}?", Question(agreed, "Not marked."))


def mute_here(turn: Turn, muted: bool) -> None:
    is_whole = not turn.inside_thread or len(turn.outline.topics) == 1 or _rulings(turn).get("")
    (mute_thread if is_whole else mute_topic)(turn, muted)


def mute_thread(turn: Turn, muted: bool) -> None:
    topics.check_is_on_thread(turn)
    if not (muted or any(_rulings(turn).values())):
        raise RefusalError("Nothing is muted in this thread.")
    turn.do(Mute({"": True} if muted else {}))
    turn.say(f"Thread {'muted' if muted else 'unmuted'}.")


def mute_topic(turn: Turn, muted: bool) -> None:
    """Every post gets a ruling, so that a reply which comes later follows its parent's."""
    topics.check_is_inside(turn)
    rulings = _rulings(turn)
    before = muted_posts(turn.view.briefs(turn.place.board, turn.thread.id), rulings)
    rulings |= {post: post in before for post in turn.outline.posts}
    turn.do(Mute(rulings | dict.fromkeys(turn.topic.posts, muted)))
    turn.say(f"Topic {'muted' if muted else 'unmuted'}.")


def list_muted(turn: Turn) -> None:
    choices: list[tuple[str, Action]] = []
    for id_, rulings in turn.view.mutes(turn.board.key).items():
        if any(rulings.values()) and (thread := turn.view.thread(turn.board.key, id_)):
            line = wording.titled(
                wording.title_of(thread, 10), "" if rulings.get("") else "in part"
            )
            choices.append((line, partial(boards.name_thread, thread=thread)))
    lists.offer(turn, choices, before="" if choices else "Nothing is muted on this board.")


def _rulings(turn: Turn) -> dict[str, bool]:
    return turn.view.mutes(turn.place.board, turn.thread.id).get(turn.thread.id, {})


def _mark(turn: Turn, what: str, posts: list[str], heard: bool) -> None:
    turn.mark(posts, heard=heard)
    turn.change(passed=())
    turn.say(f"{what} marked {_word(heard)}.")


def _mark_board(turn: Turn, heard: bool) -> None:
    board = turn.board.key
    for post in turn.view.briefs(board):
        turn.heard.append((board, post.thread, post.id, post.version if heard else None))
    _mark(turn, "Board", [], heard)


def _word(heard: bool) -> str:
    return "heard" if heard else "unheard"
