"""Two minutes on the demo: each lesson asks for one command, and waits for it."""

from __future__ import annotations

from typing import NamedTuple

from icare.library.records import DEMO, Place
from icare.navigator import topics
from icare.navigator.effects import Errand
from icare.navigator.turn import Turn


class _Lesson(NamedTuple):
    command: str
    key: str
    purpose: str


_LESSONS = (
    _Lesson("next thread", "d", "for the first thread"),
    _Lesson("open", "Enter", "to open it. You will hear its first topic in short"),
    _Lesson("next topic", "t", "for the next topic. Shift t would go back"),
    _Lesson("next post", "h", "to hear a whole post. Any key cuts speech off"),
    _Lesson("next staff answer", "s", "for the staff's answer"),
    _Lesson("parent post", "o", "to hear what that answers"),
    _Lesson("back", "Backspace", "to go back. It undoes any jump"),
    _Lesson("list", "l", "to list the topics"),
    _Lesson("go to N", "4 and Enter", "to go to the fourth"),
    _Lesson("find", "slash", "to search. Then type deadline, and Enter"),
    _Lesson("next unread", "u", "for a post that you have not heard"),
)
_END = (
    "That is the tutorial. Also: r replies, v takes a spoken command, question mark lists every"
    " key, and x exits. To begin on your own course, paste its address here."
)


def begin(turn: Turn) -> None:
    def added(turn: Turn, _: object) -> None:
        turn.jump(Place(DEMO))
        turn.change(lesson=0)
        turn.say("This is a fictional course.", "To stop early, type colon, end tutorial, Enter.")
        turn.say(_instruction(turn, 0))

    turn.do(Errand(["add", None], "Reading the board.", added))


def end(turn: Turn) -> None:
    turn.change(lesson=None)
    turn.say("Tutorial ended.")


def follow(turn: Turn, command: str) -> None:
    """Called after each command. Any other than the lesson's is obeyed, and the lesson repeated."""
    at = turn.state.lesson
    if at is None or command in ("tutorial", "stop", "carry on", "quit"):
        return
    if command.removesuffix(" WORDS") == _LESSONS[at].command:
        if command == "open":
            # She may have been here before, and the lessons start from the top.
            turn.lines.clear()
            topics.arrive(turn, turn.outline.topics[0], thread_named=True)
        at += 1
    turn.notices.append(_instruction(turn, at) if at < len(_LESSONS) else _END)
    turn.change(lesson=at if at < len(_LESSONS) else None)


def _instruction(turn: Turn, at: int) -> str:
    command, key, purpose = _LESSONS[at]
    return f"Press {key} {purpose}." if turn.state.has_keys else f"Type {command} {purpose}."
