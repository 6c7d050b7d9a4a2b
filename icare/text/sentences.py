"""Cuts a paragraph into sentences that can be said in one breath."""

from __future__ import annotations

import re
from collections.abc import Iterator

LONGEST = 400
"""Characters in one piece: about half a minute at an ordinary rate."""

_ITEM = re.compile(r"(?:[-*+•·◦▪–]|(?P<number>\(?(?:\d{1,3}|[a-z])[.)]))\s++(?=\S)")
_LATIN_STOP = re.compile(r"[.!?…](?<![.!?…].)[.!?…]*+(?: ?»|[\"'’”“)\]])*+ (?=\S)")
_STOP = re.compile(
    rf"{_LATIN_STOP.pattern}|[。！？؟۔।॥።։]++[」』”）]*+"
    # Chinese is often typed with Latin marks. Thai has none, but ends a sentence with a particle.
    r"|[!?](?<=[\u3040-\u9fff].)(?=[\u3040-\u9fff])|(?:ครับ|ค่ะ|คะ|ไหม) (?=\S)"
)
_BEFORE_A_NAME = re.compile(
    r"mrs?|ms|mx|dr|profs?|st|mt|sr|jr|rev|gen|sen|gov|e\.?g|i\.?e|cf|vs|viz|p\.?s|n\.b"
    r"|approx|incl|esp|resp|sra|srta|dra|ej|mme|mlle|bzw|vgl|ggf|evtl|inkl|bspw|sog"
)
_BEFORE_A_NUMBER = re.compile(
    r"nos?|pp?|pg|figs?|eqn?|ch|chap|sect?|vol|ver|v|ex|q|ca?|al|ref|rm|ext|max|min|prob"
    r"|nr|abb|abs|kap|aufg|págs?|núm|cap|env|janv|févr|déc"
    r"|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec|mon|tues?|wed|thu|thurs?|fri|sat|sun"
)
_WITHIN_A_SENTENCE = re.compile(r"etc|al|dept|univ|inc|ltd|co|hrs?|mins?|sec|yrs?|lbs?|ft|govt")
# "am 15. März", "z. B." and "p. ej.".
_GERMAN_ORDINAL = re.compile(
    r"\b(?:de[mnrs]|die|das|(?<!i )am|im|vom|zu[mr]|beim|bis|ab|und|oder) \d{1,2}$", re.IGNORECASE
)
_GERMAN_MONTH = re.compile(r"(?:Januar|Februar|März|Mai|Ju[nl]i|Oktober|Dezember)\b")
_SPACED_SHORT_FORM = re.compile(r"\b(?:[zZ]\. [BT]|[dD]\. h|u\. [aU]|[pP]\. e[jx])\.")
_DOTTED = re.compile(r"(?:[a-z]{1,2}\.)+[a-z]", re.IGNORECASE)
_SENTENCE_OPENERS = re.compile(
    r"(?:I|It|The|This|That|They|We|You|He|She|But|So|If|Is|My|What|How)\b"
)
_WRAPPED = range(50, 101)
_LEADS_ON = re.compile(r"(?:,|\b(?:the|an?|of|to|in|on|for|with|and|or|is|that|by|from))$")
_PAUSES = ("; ", ": ", ", ", " ")


def sentences(paragraph: str) -> Iterator[str]:
    for line in _unwrapped(paragraph):
        start = 0
        for stop in (_LATIN_STOP if line.isascii() else _STOP).finditer(line):
            if _ends_sentence(line, start, stop):
                yield from pieces(line[start : stop.end()].rstrip())
                start = stop.end()
        yield from pieces(line[start:])


def pieces(text: str) -> Iterator[str]:
    """Cut overlong text at its best pauses."""
    start = 0
    while len(text) - start > LONGEST:
        cuts = (text.rfind(pause, start + LONGEST // 2, start + LONGEST) for pause in _PAUSES)
        end = next((cut + 1 for cut in cuts if cut >= 0), start + LONGEST)
        if piece := text[start:end].strip():
            yield piece
        start = end
    if piece := text[start:].strip():
        yield piece


def _unwrapped(paragraph: str) -> Iterator[str]:
    """Join the lines that only wrapping parted, and drop the bullets of a list."""
    words: list[str] = []
    above = ""
    for line in filter(None, map(str.strip, paragraph.split("\n"))):
        item = _ITEM.match(line)
        if item and len(above) in _WRAPPED and _LEADS_ON.search(above[-6:]) and above[-1] != ",":
            item = None
        if words and (item or not _carries_on(above, line)):
            yield " ".join(words)
            words = []
        words += (line[item.end() :] if item and not item["number"] else line).split()
        above = line
    if words:
        yield " ".join(words)


def _carries_on(above: str, line: str) -> bool:
    return line[0].islower() or len(above) in _WRAPPED or bool(_LEADS_ON.search(above[-6:]))


def _ends_sentence(line: str, start: int, stop: re.Match[str]) -> bool:
    marks = stop[0].rstrip()
    following = line[stop.end() : stop.end() + 1]
    if marks != ".":
        before = line[max(start, stop.start() - 40) : stop.end()]
        if following.islower() and before.count("(") > before.count(")"):
            return False
        return marks[-1] in "!?。！？؟" or not following.islower()
    word = line[max(start, stop.start() - 12) : stop.start()].rpartition(" ")[2]
    word = word.rpartition("(")[2].lstrip("\"'“[")
    lower = word.lower()
    if _BEFORE_A_NAME.fullmatch(lower) or (
        _BEFORE_A_NUMBER.fullmatch(lower) and (following.isdigit() or following == "(")
    ):
        return False
    if word.isdigit() and (
        _GERMAN_ORDINAL.search(line, max(start, stop.start() - 8), stop.start())
        or _GERMAN_MONTH.match(line, stop.end())
    ):
        return False
    if len(word) <= 2 and _SPACED_SHORT_FORM.search(line, max(0, stop.start() - 5), stop.end() + 3):
        return False
    if stop.start() - start == len(word) and (word.isdigit() or len(word) <= 1):
        return False
    if (len(word) == 1 and word.isupper()) or (len(word) <= 6 and _DOTTED.fullmatch(word)):
        return bool(_SENTENCE_OPENERS.match(line, stop.end()))
    return not (_WITHIN_A_SENTENCE.fullmatch(lower) and not following.isupper())
