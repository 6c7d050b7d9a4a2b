"""Turns what she said or typed into a line that names one command of the table."""

from __future__ import annotations

import re
from collections.abc import Iterator

from icare.navigator.commands import COMMANDS
from icare.navigator.phrases.numbers import SOUND_ALIKES, in_words
from icare.navigator.phrases.phrasing import (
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
from icare.navigator.table import NUMBER, TEXT

_NAME = re.compile(r"\W*(?:(?:hey|ok|okay)\W+)?(?:i|eye|ai)\W*care\b\W*", re.IGNORECASE)
_SEARCH_WORD = re.compile(r"\W*(?:find|search|jump)\b", re.IGNORECASE)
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
_WORDIER = {
    "{} please": ("",),
    "please {}": ("",),
    "speak {}": ("faster", "slower", "louder", "quieter", "softer"),
    **dict.fromkeys(
        ("read {}", "read the {}", "go to the {}"), ("next", "previous", "last", "summary")
    ),
}
"""Common ways to say more, each with the starts of the phrases that it suits."""
_NEAR = 86
_SHORTEST_NEAR = 6
_NUMBERS, _LONE_NUMBERS = range(100), range(13)
"""Those that are listened for. Others count too, if they are heard clearly."""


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
    return f"find {sought(heard) or _bare(heard)}"


def overheard(heard: str, *, needs_name: bool = False) -> str | None:
    """As ``understand``, when she pressed no key and so may be talking to someone else."""
    if name := _NAME.match(heard):
        found = _command(heard[name.end() :])
    elif needs_name or _bare(heard).casefold() in _EVERYDAY:
        found = None
    elif (found := _command(heard)) and found.takes_text and not _SEARCH_WORD.match(heard):
        found = None  # "Help me with this" and "go to bed" are said to people.
    return found.line if found else None


def spoken_phrases() -> list[str]:
    """What the recogniser should listen for: every phrase that takes no text."""
    phrases = [phrase for command in COMMANDS for phrase in command.phrases]
    plain = [p for p in phrases if not {NUMBER, TEXT} & set(p.split())]
    wordier = [
        form.format(phrase)
        for phrase in plain
        for form, goes_with in _WORDIER.items()
        if phrase.startswith(goes_with)
    ]
    numbered = [
        " ".join(form(number) if word == NUMBER else word for word in words)
        for words in map(str.split, phrases)
        if NUMBER in words and TEXT not in words
        for number in (_NUMBERS if len(words) > 1 else _LONE_NUMBERS)
        for form in (str, in_words)
    ]
    return [*wordier, *numbered, *plain]


def _command(heard: str) -> Match | None:
    found = match(_bare(heard))
    if found and not found.takes_text:
        return found
    for words in map(texts, without_courtesies(words_of(heard))):
        respelt = [*words[:-1], SOUND_ALIKES.get(words[-1], words[-1])]
        if misspelt := match_whole(respelt):
            return misspelt
    if (wanted := sought(heard)) and (not found or found.line.startswith("find ")):
        return match(f"find {wanted}")
    return found


def _readings(heard: str) -> Iterator[list[str]]:
    for words in map(texts, without_courtesies(words_of(heard))):
        yield from filter(None, [words, *after_lead_in(words)])


def _near_miss(heard: str) -> Match | None:
    """A command that sounds almost the same, such as "red all" or "next topics"."""
    from rapidfuzz import fuzz, process

    by_letters = {"".join(key): key for key in commands_by_key() if not {NUMBER, TEXT} & set(key)}
    for words in _readings(heard):
        said = "".join(words)
        cutoff = _NEAR if len(said) >= _SHORTEST_NEAR else 100
        if near := process.extractOne(
            said, list(by_letters), scorer=fuzz.ratio, score_cutoff=cutoff
        ):
            return Match(commands_by_key()[by_letters[near[0]]])
    return None


def sought(heard: str) -> str:
    """What follows "jump to the part about" and the like, or "" if it does not start so."""
    for words in without_courtesies(words_of(heard)):
        if size := max(sizes_at_start(texts(words), _SEARCH_OPENINGS), default=0):
            return _bare(heard[words[size - 1].end :])
    return ""


def _bare(heard: str) -> str:
    """Without the punctuation that the recogniser puts round it."""
    return " ".join(heard.split()).strip(" .,?!:;")
