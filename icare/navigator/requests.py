"""Turns a key, or typed or spoken words, into an action. Whatever is unknown gets an answer too."""

from __future__ import annotations

from functools import partial

from icare.navigator import keys, tutorial, wording
from icare.navigator.commands import COMMANDS
from icare.navigator.effects import Listen
from icare.navigator.moving import asides, reading, searching, timeline, topics
from icare.navigator.state import Question
from icare.navigator.table import Command
from icare.navigator.tasks import sites
from icare.navigator.turn import Action, RefusalError, Turn, as_command
from scrapers.origins import is_address

_BY_KEY = {command.key: command for command in COMMANDS if command.key}
_BY_KEY |= {"Space": _BY_KEY["Space"]._replace(run=reading.pause_or_carry_on), "=": _BY_KEY["+"]}


def action_for_key(key: str) -> Action:
    """``key`` is a character, or a name such as "Enter"."""
    return as_command(partial(_obey_key, key=key))


def action_for_words(typed: str) -> Action:
    return as_command(partial(obey_words, typed=typed.strip()))


def action_for_speech(line: str) -> Action:
    """``line`` is what the recogniser's words were understood as."""
    return as_command(partial(_obey_speech, line=line))


def listen(turn: Turn) -> None:
    def heard(turn: Turn, words: str) -> None:
        from icare.navigator.phrases.understanding import understand

        if line := understand(words):
            _obey_speech(turn, line)
        else:
            turn.keeps_question = True
            turn.say("I heard nothing.")

    turn.keeps_question = True
    turn.do(Listen("command", heard))


def _obey_key(turn: Turn, key: str) -> None:
    question, hers = turn.state.question, keys.her_keys(turn.state.settings.keys)
    if question and (key.lower() in ("y", "n") or (key == "Enter" and question.enter_agrees)):
        asides.answer_question(turn, yes=key.lower() != "n")
    elif words := hers.get(key, _opposite(hers.get(key.lower(), ""))):
        _obey_her_key(turn, key, words)
    elif key not in hers and (command := _BY_KEY.get(key)):
        _run(turn, command)
    # With Caps Lock on, a key that has no shifted meaning still works.
    elif key not in hers and key.isupper() and key.lower() in _BY_KEY.keys() | hers.keys():
        _obey_key(turn, key.lower())
    elif turn.state.cut_short:
        asides.stop(turn)
    else:
        name = key if key.isalnum() else "That key"
        raise RefusalError(f"{name} does nothing. Question mark for help.")


def _opposite(words: str) -> str:
    """As with iCare's own keys, Shift with one of hers goes the other way."""
    back = f"previous {words.lower().removeprefix('next ')}"
    return back if words and any(back in command.phrases for command in COMMANDS) else ""


def _obey_her_key(turn: Turn, key: str, words: str) -> None:
    from icare.navigator.phrases.phrasing import match

    found = match(words)
    if found is None:
        raise RefusalError(
            f'{keys.key_name(key)} is bound to "{wording.clipped(words, 6)}", which is no command;'
            f" type bind {keys.key_name(key)} to {_nearest(words) or 'and a command'}."
        )
    # On a key, carrying on also pauses.
    _run(turn, _BY_KEY.get(found.command.key, found.command), *found.arguments)


def obey_words(turn: Turn, typed: str) -> None:
    from icare.navigator.phrases.phrasing import match

    if is_address(typed):
        sites.add(turn, typed)
    elif found := match(typed):
        _run(turn, found.command, *found.arguments)
    elif typed in _BY_KEY:
        _obey_key(turn, typed)
    else:
        _guess(turn, typed)


def _guess(turn: Turn, typed: str) -> None:
    """Words that are no command may name a topic, or ask for a search."""
    from icare.navigator.phrases.understanding import sought

    words = sought(typed)
    if turn.inside_thread and topics.go_to_title(turn, words or typed):
        return
    unknown = f'No command "{wording.clipped(typed, 6)}".'
    near = _nearest(typed)
    if words and not near:
        searching.find(turn, words)
    elif near or " " not in typed or not turn.place.board:
        advice = f"Did you mean {near}?" if near else "Type help for the list."
        raise RefusalError(f"{unknown} {advice}")
    else:
        question = Question(partial(searching.find, words=typed), "Staying.", enter_agrees=True)
        turn.ask(f"{unknown} Search for it?", question)


def _obey_speech(turn: Turn, line: str) -> None:
    turn.by_voice = True
    obey_words(turn, line)


def _run(turn: Turn, command: Command, *arguments: int | str) -> None:
    name, walk = command.phrases[0], turn.state.walk
    is_choosing = name == "go to N" and turn.state.listed
    meanings = timeline.MEANINGS if walk and walk.is_open and not is_choosing else {}
    meanings.get(name, command.run)(turn, *arguments)
    tutorial.follow(turn, name)


def _nearest(typed: str) -> str:
    from rapidfuzz import fuzz, process

    phrases = [phrase for command in COMMANDS for phrase in command.phrases]
    likely = process.extractOne(typed[:60].lower(), phrases, scorer=fuzz.ratio, score_cutoff=75)
    return likely[0] if likely else ""
