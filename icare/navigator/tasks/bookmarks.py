"""Bookmarks, each on a post and with a note if she likes."""

from __future__ import annotations

from functools import partial

from icare.library.writings import Bookmark
from icare.navigator import lists, wording
from icare.navigator.effects import DropBookmark
from icare.navigator.moving import reading, topics
from icare.navigator.state import Question
from icare.navigator.turn import RefusalError, Turn
from icare.text.controls import one_line


def add_bookmark(turn: Turn, note: str = "") -> None:
    topics.check_is_on_thread(turn)
    old = _bookmark_here(turn)
    where = turn.topic.title if turn.topic.parent else wording.title_of(turn.thread, 6)
    label = wording.titled(where, turn.post.speaker)
    turn.do(Bookmark(*turn.post_key, label, one_line(note) or (old.note if old else "")))
    advice = [] if note else turn.hint("For a note, type note and your words.")
    turn.say("Bookmarked, with your note." if note else "Bookmarked.", *advice)


def list_bookmarks(turn: Turn) -> None:
    choices = [(_line(mark), partial(_go_to, mark=mark)) for mark in turn.view.bookmarks()]
    lists.offer(turn, choices, before="" if choices else "No bookmarks.")


def delete_bookmark(turn: Turn) -> None:
    mark = _bookmark_here(turn) if turn.place.thread is not None else None
    if mark is None:
        raise RefusalError("This post has no bookmark.")
    _offer_to_delete(turn, mark, "Delete this bookmark?")


def _bookmark_here(turn: Turn) -> Bookmark | None:
    return next((mark for mark in turn.view.bookmarks() if mark[:3] == turn.post_key), None)


def _line(mark: Bookmark) -> str:
    return f"{wording.sentence(mark.note)} {mark.label}" if mark.note else mark.label


def _go_to(turn: Turn, mark: Bookmark) -> None:
    if turn.view.stored_post(*mark[:3]):
        reading.visit(turn, mark[:3])
    elif (board := turn.view.board(mark.board)) and board.is_incomplete:
        raise RefusalError("That post has not been fetched yet; sync brings it.")
    else:
        _offer_to_delete(turn, mark, "That post is gone. Delete its bookmark?")


def _offer_to_delete(turn: Turn, mark: Bookmark, sentence: str) -> None:
    def agreed(turn: Turn) -> None:
        turn.do(DropBookmark(mark[:3]))
        turn.say("Bookmark deleted.")

    turn.ask(sentence, Question(agreed, "Bookmark kept.", True))
