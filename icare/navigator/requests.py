"""Turns a key or typed words into an action. Whatever is unknown gets an answer too."""

from __future__ import annotations

import re
import unicodedata
from functools import partial

from icare.navigator import asides, reading, wording
from icare.navigator.commands import COMMANDS, NUMBER
from icare.navigator.turn import Action, RefusalError, Turn, as_command

_BY_KEY = {command.key: command.run for command in COMMANDS if command.key}
_BY_KEY |= {"Space": reading.pause_or_carry_on, "=": _BY_KEY["+"]}
_FILLERS = {"please", "the", "number"}
_SMALL_NUMBERS = {
    word: str(number)
    for number, word in enumerate("one two three four five six seven eight nine ten".split(), 1)
}
_DIGITS = re.compile(r"[0-9]{1,9}")


def action_for_key(key: str) -> Action:
    """``key`` is a character, or a name such as "Enter"."""
    # With Caps Lock on, a key that has no shifted meaning still works.
    run = _BY_KEY.get(key) or _BY_KEY.get(key.lower())
    return as_command(run or partial(_refuse_key, key=key))


def action_for_words(typed: str) -> Action:
    words = _words(typed)
    numbers = [int(word) for word in words if _DIGITS.fullmatch(word)]
    phrase = " ".join(NUMBER if _DIGITS.fullmatch(word) else word for word in words)
    if run := _BY_PHRASE.get(phrase):
        return as_command(lambda turn: run(turn, *numbers))
    if typed.strip() in _BY_KEY:
        return action_for_key(typed.strip())
    return as_command(partial(_refuse_words, typed=typed, phrase=phrase))


def _words(typed: str) -> list[str]:
    plain = re.sub(r"(?<=\d),(?=\d{3})", "", unicodedata.normalize("NFKC", typed).casefold())
    words = re.findall(r"-?\d+(?:\.\d+)?|\w+", plain)
    return [_SMALL_NUMBERS.get(word, word) for word in words if word not in _FILLERS]


_BY_PHRASE = {
    " ".join(word if word == NUMBER else word.casefold() for word in phrase.split()): command.run
    for command in COMMANDS
    for phrase in command.phrases
}


def _refuse_key(turn: Turn, key: str) -> None:
    if turn.state.cut_short:
        asides.stop(turn)
        return
    name = key if key.isalnum() else "That key"
    raise RefusalError(f"{name} does nothing. Question mark for help.")


def _refuse_words(turn: Turn, typed: str, phrase: str) -> None:
    from difflib import get_close_matches

    likely = get_close_matches(phrase[:60], _BY_PHRASE, 1, 0.75)
    advice = f"Did you mean {likely[0]}?" if likely else "Type help for the list."
    raise RefusalError(f'No command "{wording.clipped(typed, 6)}". {advice}')
