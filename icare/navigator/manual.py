"""The help, made from the command table and her own keys."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from icare.navigator import lists
from icare.navigator.table import Command, key_name
from icare.navigator.turn import RefusalError, Turn

Groups = Mapping[str, Sequence[Command]]


def say_keys(turn: Turn, groups: Groups) -> None:
    if not turn.state.has_keys:
        list_commands(turn, groups)
        return
    hers = dict(turn.state.settings.keys)
    keyed = [c for rows in groups.values() for c in rows if c.key and c.key not in hers]
    lines = [
        f"{key_name(command.key)}: {command.does}." for command in keyed if not command.goes_back
    ]
    pairs = next(at for at, command in enumerate(keyed) if command.key == "Enter" or at > 12) // 2
    lines.insert(pairs, "Shift with a letter goes back.")
    lines += [f"{key_name(key)}: {words}." for key, words in hers.items() if words]
    lines.append("A number, then Enter: choose from the list.")
    lines.append("Colon: type a command, such as tutorial, or commands for them all.")
    turn.say_in_turn([(line,) for line in lines])


def list_commands(turn: Turn, groups: Groups) -> None:
    """At a keyboard she chooses a group first, as the whole list takes minutes."""
    if not turn.state.has_keys:
        _say_each(turn, [command for rows in groups.values() for command in rows])
        return
    choices = [
        (f"{name}.", lambda turn, rows=rows: _say_each(turn, rows)) for name, rows in groups.items()
    ]
    lists.offer(turn, choices)


def explain(turn: Turn, words: str, groups: Groups) -> None:
    wanted = [word.removesuffix("s") for word in words.casefold().split()]

    def fits(group: str, command: Command) -> bool:
        text = " ".join([group, command.does, *command.phrases]).casefold()
        return all(word in text for word in wanted)

    found = [command for name, rows in groups.items() for command in rows if fits(name, command)]
    if not found:
        raise RefusalError("No command has those words. Type commands for them all.")
    _say_each(turn, found)


def _say_each(turn: Turn, commands: Sequence[Command]) -> None:
    hers = dict(turn.state.settings.keys)

    def line(command: Command) -> str:
        phrase = command.phrases[0]
        said = phrase if command.does == phrase else f"{phrase}: {command.does}"
        has_key = turn.state.has_keys and command.key and command.key not in hers
        return f"{said}. Key: {key_name(command.key)}." if has_key else f"{said}."

    turn.say_in_turn([(line(command),) for command in commands])
