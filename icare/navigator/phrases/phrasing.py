"""Finds the command in the table that some words are, however politely they are put."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from icare.navigator.commands import COMMANDS
from icare.navigator.phrases.numbers import ORDINALS, as_number
from icare.navigator.table import NUMBER, TEXT, Command

_LONGEST_COMMAND = 24
"""In words, with every courtesy. Text that a command takes may be longer."""
_WORD = re.compile(r"(?<!\w)-?\d+(?:[.,]\d+)*|[^\W\d_]+(?:['’][^\W\d_]+)?|\d+")
_FILLERS = {"please", "the", "number", "um", "uh", "er", "erm"}
_CONTRACTIONS = {"whats": "what is", "wheres": "where is", "whos": "who is", "im": "i am"}
_OPENINGS = (
    "can you|could you|would you|will you|can i|could i|can we|i want to|i want|i would like to|"
    "id like to|i need to|lets|ok|okay|now|just|and|so|hey|icare|i care|kindly"
)
_CLOSINGS = "thanks|thank you|now|for me|to me"
_LEAD_INS = (
    "go|go to|go on to|go back to|jump to|move to|move on to|skip to|take me to|read|read me|"
    "read out|give me|give me a|tell me|show|show me|say|hear|get|play|speak|talk|be|"
    "a|a bit|a little|speak a bit|speak a little|what is|what are|list|"
    "read this|read a"
)
"""Words that may be said before a command and add nothing: "take me to the next topic"."""


class Word(NamedTuple):
    text: str
    end: int
    """Where it ends in what she said."""


class Match(NamedTuple):
    command: Command
    arguments: tuple[int | str, ...] = ()

    @property
    def takes_text(self) -> bool:
        return any(isinstance(argument, str) for argument in self.arguments)

    @property
    def line(self) -> str:
        """The command's first phrase that takes these arguments, with them filled in."""
        for phrase in self.command.phrases:
            words = phrase.split()
            if sum(word in (NUMBER, TEXT) for word in words) == len(self.arguments):
                break
        values = iter(self.arguments)
        return " ".join(str(next(values)) if word in (NUMBER, TEXT) else word for word in words)


def words_of(said: str) -> list[Word]:
    """Its first words, in lower case and without fillers."""
    words: list[Word] = []
    for found in _WORD.finditer(said):
        word = re.sub(r"['’]|,(?=\d{3})", "", unicodedata.normalize("NFKC", found[0]).casefold())
        if word not in _FILLERS:
            words += [Word(part, found.end()) for part in _CONTRACTIONS.get(word, word).split()]
        if len(words) > _LONGEST_COMMAND:
            break
    return words


def key_of(phrase: str) -> tuple[str, ...]:
    """A phrase of the table, in the form in which her words are looked up."""
    return tuple(
        part
        for word in phrase.split()
        for part in ([word] if word in (NUMBER, TEXT) else (w.text for w in words_of(word)))
    )


@cache
def commands_by_key() -> dict[tuple[str, ...], Command]:
    return {key_of(phrase): command for command in COMMANDS[::-1] for phrase in command.phrases}


def match(said: str) -> Match | None:
    """Exact but for case, punctuation, courtesies and the way that a number is written."""
    words = words_of(said)
    readings = list(without_courtesies(words))
    return (
        _first(map(match_whole, map(texts, readings)))
        or _first(match_whole(rest) for words in readings for rest in after_lead_in(texts(words)))
        or _first(_match_with_text(words, said) for words in readings)
    )


def texts(words: Sequence[Word]) -> list[str]:
    return [word.text for word in words]


def without_courtesies(words: list[Word]) -> Iterator[list[Word]]:
    """The words, then the same with one courtesy after another left off."""
    while words:
        yield words
        said = texts(words)
        if opening := max(sizes_at_start(said, _OPENINGS), default=0):
            words = words[opening:]
        elif closing := [
            c.split() for c in _CLOSINGS.split("|") if " ".join(said).endswith(f" {c}")
        ]:
            words = words[: -len(closing[0])]
        else:
            return


def sizes_at_start(words: Sequence[str], choices: str) -> list[int]:
    """How many words each of the choices has that the words start with."""
    starts = (choice.split() for choice in choices.split("|"))
    return [len(start) for start in starts if list(words[: len(start)]) == start]


def after_lead_in(words: list[str]) -> Iterator[list[str]]:
    for size in sorted(sizes_at_start(words, _LEAD_INS), reverse=True):
        yield words[size:]


def match_whole(words: Sequence[str]) -> Match | None:
    by_key = commands_by_key()
    if command := by_key.get(tuple(words)):
        return Match(command)
    for start in range(len(words)):
        for end in range(len(words), start, -1):
            command = by_key.get((*words[:start], NUMBER, *words[end:]))
            if command and (number := as_number(words[start:end])) is not None:
                return Match(command, (number,))
    if len(words) == 2 and words[0] in ORDINALS and (command := by_key.get((words[1], NUMBER))):
        return Match(command, (ORDINALS[words[0]],))
    return None


def _match_with_text(words: list[Word], said: str) -> Match | None:
    for size in range(len(words), 0, -1):
        command = commands_by_key().get((*texts(words[:size]), TEXT))
        if command and (text := said[words[size - 1].end :].lstrip(",:").strip()):
            return Match(command, (text,))
    return None


def _first(matches: Iterator[Match | None]) -> Match | None:
    return next(filter(None, matches), None)
