"""Turns what she said or typed into a line that names one command of the table."""

from __future__ import annotations

import re
from collections.abc import Iterator

from icare.navigator.commands import COMMANDS, NUMBER
from icare.navigator.numbers import SOUND_ALIKES, in_words
from icare.navigator.phrasing import (
    TEXT,
    Match,
    after_lead_in,
    commands_by_key,
    match,
    match_whole,
    sizes_at_start,
    texts,
    without_courtesies,
    words_of,
)

_NAME = re.compile(r"\W*(?:(?:hey|ok|okay)\W+)?(?:i|eye|ai)\W*care\b\W*", re.IGNORECASE)
_SEARCH_OPENINGS = "|".join(
    [
        *(
            f"{verb} {part} {about}"
            for verb in ("jump to", "go to", "take me to", "skip to", "find", "read", "show me")
            for part in ("part", "bit", "section", "post", "topic", "thread")
            for about in ("about", "on", "where")
        ),
        "find|search|search for|look for|look up|jump to|take me to|go to|skip to",
    ]
)
_NOT_WORDS = {
    "hmm",
    "hm",
    "mm",
    "mhm",
    "ah",
    "oh",
    "huh",
    "you",
    "thank",
    "thanks",
    "i",
    "it",
    "bye",
}
"""All that a cough or a breath is usually heard as."""
_EVERYDAY = set(
    "right, left, up, down, top, more, again, where, keep, keep this, yeah, go on, go ahead, "
    "goodbye, be quiet, one, 1, news, update, save, skip".split(", ")
)
"""Commands that people also say to each other."""
_NEAR = 86
_SHORTEST_NEAR = 6
_HIGHEST_SPOKEN_NUMBER = 99


def exact_line(typed: str) -> str | None:
    """The command's first phrase, with its number or text; None if the words are no command."""
    found = match(typed)
    return found.line if found else None


def understand(heard: str) -> str | None:
    """The line that would do the same if typed: a command, or else a search."""
    found = _command(heard) or _near_miss(heard)
    if found:
        return found.line
    if set(texts(words_of(heard))) <= _NOT_WORDS:
        return None
    return f"find {_sought(heard) or _bare(heard)}"


def overheard(heard: str, *, needs_name: bool = False) -> str | None:
    """As ``understand``, when she pressed no key and so may be talking to someone else."""
    if name := _NAME.match(heard):
        rest = heard[name.end() :]
        # "I care about this" is not a call, so what follows must be a command all the same.
        found = _command(rest)
    else:
        found = None if needs_name or _bare(heard).casefold() in _EVERYDAY else _command(heard)
    return found.line if found else None


def spoken_phrases() -> list[str]:
    """What the recogniser should listen for: every phrase that takes no text."""
    phrases = [phrase for command in COMMANDS for phrase in command.phrases]
    numbers = [form(n) for n in range(_HIGHEST_SPOKEN_NUMBER + 1) for form in (str, in_words)]
    plain = [p for p in phrases if not {NUMBER, TEXT} & set(p.split())]
    wordier = [
        variant
        for phrase in plain
        for form in ("read {}", "read the {}", "speak {}", "{} please", "please {}", "go to the {}")
        if _sounds_right(variant := form.format(phrase), phrase)
    ]
    numbered = [
        " ".join(number if word == NUMBER else word for word in words)
        for words in map(str.split, phrases)
        if NUMBER in words and TEXT not in words
        for number in numbers
    ]
    return [*wordier, *numbered, *plain]


def _sounds_right(variant: str, phrase: str) -> bool:
    if variant.startswith("speak"):
        return phrase.endswith("er") and " " not in phrase
    return "please" in variant or phrase.startswith(("next", "previous", "last", "summary"))


def _command(heard: str) -> Match | None:
    found = match(_bare(heard))
    if found and not any(isinstance(argument, str) for argument in found.arguments):
        return found
    for words in _readings(heard):
        respelt = [*words[:-1], SOUND_ALIKES.get(words[-1], words[-1])]
        if misspelt := match_whole(respelt):
            return misspelt
    if (sought := _sought(heard)) and (not found or found.line.startswith("find ")):
        return match(f"find {sought}")
    return found


def _readings(heard: str) -> Iterator[list[str]]:
    for words in map(texts, without_courtesies(words_of(heard))):
        yield from filter(None, [words, *after_lead_in(words)])


def _near_miss(heard: str) -> Match | None:
    """A command that sounds almost the same, such as "red all" or "next topics"."""
    from rapidfuzz import fuzz, process

    by_sound = {_sound(key): key for key in commands_by_key() if not {NUMBER, TEXT} & set(key)}
    for words in _readings(heard):
        sound = _sound(words)
        cutoff = _NEAR if len(sound) >= _SHORTEST_NEAR else 100
        if near := process.extractOne(
            sound, list(by_sound), scorer=fuzz.ratio, score_cutoff=cutoff
        ):
            return Match(commands_by_key()[by_sound[near[0]]])
    return None


def _sound(words: list[str] | tuple[str, ...]) -> str:
    return "".join(words)


def _sought(heard: str) -> str:
    """What follows "jump to the part about" and the like, or "" if it does not start so."""
    for words in without_courtesies(words_of(heard)):
        if size := max(sizes_at_start(texts(words), _SEARCH_OPENINGS), default=0):
            return _bare(heard[words[size - 1].end :])
    return ""


def _bare(heard: str) -> str:
    """Without the punctuation that the recogniser puts round it."""
    return " ".join(heard.split()).strip(" .,?!:;")
