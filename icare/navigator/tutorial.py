"""Two minutes on the demo: each lesson asks for one command, and waits for it."""

from __future__ import annotations

from typing import Any, NamedTuple

from icare.library.records import DEMO, Place
from icare.navigator import keys
from icare.navigator.effects import Ask, Errand
from icare.navigator.moving import topics
from icare.navigator.turn import RefusalError, Turn


class _Lesson(NamedTuple):
    command: str
    key: str
    purpose: str
    typed: str = ""
    """The words to teach, where the command's own will not do."""


_LESSONS = (
    _Lesson("next thread", "d", "for the first thread"),
    _Lesson("open", "Enter", "to open it, and hear a summary"),
    _Lesson("next post", "h", "for a whole post"),
    _Lesson("next staff answer", "s", "for the staff's answer"),
    _Lesson("next topic", "t", "for the next topic"),
    _Lesson("back", "Backspace", "to go back. It undoes any jump"),
    _Lesson("list", "l", "to list the topics. Any key cuts in"),
    _Lesson("go to N", "3 and Enter", "to go to the third", "3"),
    _Lesson("next link", "k", "for the next link"),
    _Lesson("find", "/", "to search. Then type deadline, and Enter"),
    _Lesson("next unread", "u", "for a post that you have not heard"),
)
_MOST_STRAYS = 3
_UNREMARKED = ("tutorial", "stop", "carry on", "quit", "repeat", "listen", "help", "next")


def begin(turn: Turn) -> None:
    def added(turn: Turn, _: object) -> None:
        turn.jump(Place(DEMO))
        turn.change(lesson=0, strays=0)
        how = "press colon, type end tutorial, then Enter"
        how = how if turn.state.has_keys else "type end tutorial"
        turn.say("This is a fictional course.", f"To stop early, {how}.")
        turn.say(_instruction(turn, 0))

    turn.do(Errand(["add", None], "Reading the board.", added))


def end(turn: Turn) -> None:
    if turn.state.lesson is None:
        raise RefusalError("The tutorial is not running.")
    turn.change(lesson=None)
    turn.say("Tutorial ended.", _way_on(turn))


def follow(turn: Turn, command: str) -> None:
    """Called after each command. Any other than the lesson's is obeyed, and the lesson repeated."""
    at, effect = turn.state.lesson, turn.effect
    if at is None or command in _UNREMARKED or turn.state.question:
        return
    if isinstance(effect, Ask | Errand):
        # The next lesson must not come before the answer.
        def then(turn: Turn, value: Any) -> None:
            effect.then(turn, value)
            follow(turn, command)

        turn.do(effect._replace(then=then))
        return
    if command.removesuffix(" WORDS") == _LESSONS[at].command:
        if command == "open" and turn.inside_thread:
            # She may have been here before, and the lessons start from the top.
            turn.lines.clear()
            topics.arrive(turn, turn.outline.topics[0], thread_named=True)
        at, strays = at + 1, 0
    else:
        strays = turn.state.strays + 1
    if strays > _MOST_STRAYS or turn.place.board != DEMO:
        turn.notices.append("Tutorial ended; type tutorial to begin again.")
        at = len(_LESSONS)
    else:
        turn.notices.append(_instruction(turn, at) if at < len(_LESSONS) else _farewell(turn))
    turn.change(lesson=at if at < len(_LESSONS) else None, strays=strays)


def _instruction(turn: Turn, at: int) -> str:
    command, usual, purpose, typed = _LESSONS[at]
    key = keys.key_for(turn.state.settings.keys, [command], usual)
    if key and turn.state.has_keys:
        return f"Press {key} {purpose}."
    return f"Type {typed or command} {purpose}."


def _farewell(turn: Turn) -> str:
    more = "Shift with a letter goes back, r replies, x exits, and question mark is help. "
    return f"That is the tutorial. {more * turn.state.has_keys}{_way_on(turn)}"


def _way_on(turn: Turn) -> str:
    if any(card.key != DEMO for card in turn.view.boards()):
        return "For your own boards, type list boards."
    return "To begin on your own course, paste its address here."
