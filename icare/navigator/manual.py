"""The help, made from the command table and her own keys."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from icare.navigator import keys, lists
from icare.navigator.table import Command
from icare.navigator.turn import RefusalError, Turn

Groups = Mapping[str, Sequence[Command]]

_ON_A_BOARD = "next thread, open, next unread, what's new, next reply to me, list, find, quit"
_IN_A_THREAD = (
    "next topic, next post, next unread, next staff answer, list, carry on, back, find, reply,"
    " next thread, quit"
)
_IN_WORDS = (
    "what's new, next unread, next thread, open.",
    "list topics, next topic, go to topic 3, summary, next post, read. Previous goes back.",
    "find and your words, next result, staff answer, reply.",
    "where am I, back, repeat, stop, quit.",
    "For all the rest: commands, or help with a word.",
)
_MORE = "Question mark again for all the rest."


def say_keys(turn: Turn, groups: Groups) -> None:
    """The few that matter where she is. Asked again, it offers them all."""
    if turn.by_voice or not turn.state.has_keys:
        turn.say_in_turn([(line,) for line in _IN_WORDS])
        return
    if (_MORE,) in turn.state.last_said[-1:]:
        list_commands(turn, groups)
        return
    by_name = {command.phrases[0]: command for rows in groups.values() for command in rows}
    names = (_IN_A_THREAD if turn.inside_thread else _ON_A_BOARD).split(", ")
    keyed = [(_key(turn, by_name[name]), by_name[name].does) for name in names]
    lines = [f"{key}: {does}." for key, does in keyed if key]
    lines += ["Shift with a letter goes back.", "Colon types a command, such as tutorial.", _MORE]
    turn.say_in_turn([(line,) for line in lines])


def list_commands(turn: Turn, groups: Groups) -> None:
    """At a keyboard she chooses a group first, as the whole list takes minutes."""
    if not turn.state.has_keys:
        _say_each(turn, [command for rows in groups.values() for command in rows])
        return
    choices = [
        (f"{name}.", lambda turn, rows=rows: _say_each(turn, [c for c in rows if not c.goes_back]))
        for name, rows in groups.items()
    ]
    lists.offer(turn, choices, after="Type a number and Enter.")


def explain(turn: Turn, words: str, groups: Groups) -> None:
    wanted = [word.removesuffix("s") for word in words.casefold().strip(".?").split()]
    commands = [command for rows in groups.values() for command in rows]
    key = keys.key_called(words)

    def fits(text: str) -> bool:
        return all(word in text.casefold() for word in wanted)

    found = (
        [c for c in commands if key and _key(turn, c) == keys.key_name(key)]
        or [c for c in commands if len(words) > 1 and fits(" ".join([c.does, *c.phrases]))]
        or [c for name, rows in groups.items() if len(words) > 1 and fits(name) for c in rows]
    )
    if not found:
        raise RefusalError("No command has those words. Type commands for them all.")
    _say_each(turn, found)


def _key(turn: Turn, command: Command) -> str:
    return keys.key_for(turn.state.settings.keys, command.phrases, command.key)


def _say_each(turn: Turn, commands: Sequence[Command]) -> None:
    def line(command: Command) -> str:
        phrase = command.phrases[0]
        key = _key(turn, command) if turn.state.has_keys else ""
        name = f"{key}, or {phrase}" if key else phrase
        return f"{name}." if command.does == phrase else f"{name}: {command.does}."

    turn.say_in_turn([(line(command),) for command in commands])
