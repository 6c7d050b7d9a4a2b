"""Saving a topic, thread or board as a file."""

from __future__ import annotations

from typing import Literal

from icare.navigator.effects import Errand
from icare.navigator.moving import topics
from icare.navigator.turn import RefusalError, Turn

_FORMS = {"text": "text", "txt": "text", "html": "html", "page": "html", "web": "html"}
_OTHER_WORDS = {"as", "a", "to", "in", "plain", "with", "including", "private", "post", "posts"}


def export(turn: Turn, how: str = "", *, what: Literal["topic", "thread", "board"]) -> None:
    """``how`` is such as "as text with private posts"."""
    words = how.casefold().replace(".", " ").replace(",", " ").split()
    if not set(words) <= _OTHER_WORDS | _FORMS.keys():
        raise RefusalError(f"Say export {what}, and if you like: as text, or with private posts.")
    thread = posts = None
    if what != "board":
        (topics.check_is_inside if what == "topic" else topics.check_is_on_thread)(turn)
        thread, posts = turn.thread.id, turn.topic.posts if what == "topic" else None
    form = next((_FORMS[word] for word in words if word in _FORMS), "html")
    order = ["export", turn.board.key, thread, posts, form, "private" in words]
    turn.do(Errand(order, "Exporting.", lambda turn, sentence: turn.say(sentence)))
