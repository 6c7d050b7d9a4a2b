"""Finds the quotations that plain text marks with >, which is also a prompt and a comparison."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from icare.text.attributions import attribution_start, leading_introduction
from icare.text.earlier import Earlier
from icare.text.listings import is_code, is_wordy

_MARKED_LINES = re.compile(r"\n[ \t]{0,8}+>.*+(?:\n[ \t]{0,8}+>.*+)*+")
_SAME_MARKS = re.compile(r"\n((?:[ \t]*+>)++)(.*+(?:\n\1(?![ \t]*+>).*+)*+)")
_OTHER_MARK = re.compile(r":[ \t]*+\n(?:[ \t]*+\n){0,3}+[ \t]{0,8}+([|:}%»]|[^\W\d]{1,12}+>)(?=\s)")
_DECLARED_MARK = re.compile(r'\n>>>>> "(\w{1,20})" == ')
_COMPARISON = re.compile(r"\n[ \t]*+>(?:=| ?[$€£]?-?\d++(?![.)] )).*+")
_MARKS = re.compile(r"\n[ \t>]*+")
_NESTED = re.compile(r"\n(?!>>> )> ?>")
_OUTPUT = re.compile(r"\n(?:[ \t]*+\n)?(?:\+ |\[1\] |\$[a-z`]|Error|Warning|Traceback|Call:|NULL)")
_ELISION = re.compile(r"\n[ \t]*+(?:[\[<(] ?(?:\.\.\.|…|snip(?:ped)?) ?[\]>)]|\.\.\.)\Z", re.I)
_NEXT_LINE = re.compile(r"\n(?![ \t]*+>)(.*?\S.*+)(\n[ \t]*+>)?")
_SPILL = re.compile(r"\n(?![ \t]*+>)(?=.)")
_NARROWEST_WRAP = 62
_SAMPLE = 600


class Quotation(NamedTuple):
    """Positions in a text."""

    attribution: int
    """The same as `start`, if it has none."""
    start: int
    end: int


def with_usual_marks(text: str) -> str:
    """Turn the mark that follows an attribution, such as | or initials, into >."""
    # Wrapping can push the bracket that closes an address to the start of a line.
    text = text.replace("\n> wrote:\n", "> wrote:\n")
    # Emacs's Supercite says whose initials will mark the lines.
    if initials := _DECLARED_MARK.findall(text):
        return re.sub(rf"\n[ \t]*+(?:{'|'.join(set(initials[:20]))})>", "\n>", text)
    for found in _OTHER_MARK.finditer(text):
        if attribution_start(text, found.start() + 1) is not None:
            mark = re.compile(rf"\n[ \t]*+{re.escape(found[1])}(?=[\s>|])")
            return text[: found.start()] + mark.sub("\n>", text[found.start() :])
    return text


def marked_quotations(text: str, earlier: Earlier) -> list[Quotation]:
    """`text` starts and ends with a line break."""
    found: list[Quotation] = []
    done = 0
    for run in _MARKED_LINES.finditer(text):
        start, end = run.span()
        above = text[done:start].rstrip()
        follows = not above and bool(found) and found[-1].end == done
        attribution = _attribution(above) if above else None
        if follows and done == start:
            quoted = True
        else:
            quoted = attribution is not None or _is_quotation(run, earlier, bool(found))
        if quoted:
            end = _with_spill(text, end, earlier)
            if follows:
                attribution, start, _ = found.pop()
            else:
                attribution = start if attribution is None else done + attribution
            found.append(Quotation(attribution, start, end))
        done = end
    return found


def levels(lines: str) -> Iterator[tuple[int, str]]:
    """Yield each stretch of a quotation with its depth, and without its marks."""
    parts: list[str] = []
    depth = 0
    for marks, words in _SAME_MARKS.findall(_SPILL.sub(" ", lines)):
        level = marks.count(">")
        words = words.replace("\n" + marks, "\n")
        if level != depth:
            if not words or words.isspace():
                continue
            if parts:
                yield depth, "\n".join(parts)
            parts, depth = [], level
        parts.append(words)
    yield depth, "\n".join(parts)


def _attribution(above: str) -> int | None:
    """Return where the lines that lead into a quotation begin, with any mark of a cut."""
    cut = _ELISION.search(above, max(0, len(above) - 30))
    if not cut:
        return attribution_start(above, len(above))
    line = attribution_start(above, len(above[: cut.start()].rstrip()))
    return cut.start() if line is None and cut[0].strip() != "..." else line


def _is_quotation(run: re.Match[str], earlier: Earlier, has_quoted: bool) -> bool:
    text, sample = run.string, run[0][:_SAMPLE]
    lines = [line for line in _MARKS.split(sample) if line]
    if not lines:
        return not is_code(_line_above(text, run.start()))
    if sample.count("\n") == 1:
        if sample.rstrip().endswith(">>>") and leading_introduction(sample[1:]):
            return False  # GroupWise's attribution, under which the message has no marks.
        if sample.startswith("\n>From "):
            return earlier.has(lines[0])
        if _COMPARISON.fullmatch(sample):
            carries_on = _line_above(text, run.start())[-1:].isalpha()
            return not carries_on and (earlier.has(lines[0]) if earlier else has_quoted)
    if _NESTED.search(sample) or any(map(is_wordy, lines)):
        return True
    if len(run[0]) > _SAMPLE and any(map(is_wordy, _MARKS.split(run[0]))):
        return True
    verdicts = set(map(is_code, lines))
    if verdicts == {False}:
        return True
    below = _NEXT_LINE.match(text, run.end())
    if _OUTPUT.match(text, run.end()) or (below and is_code(below[1])):
        return False
    if True not in verdicts and not all(line.strip().isidentifier() for line in lines):
        return True
    return all(map(earlier.has, lines[:4])) if earlier else has_quoted


def _with_spill(text: str, end: int, earlier: Earlier) -> int:
    """Return the end of a quotation, past any words that wrapping pushed out of its marks."""
    while below := _NEXT_LINE.match(text, end):
        above, line = _line_above(text, end), below[1]
        words = line.split(None, 6)
        if len(above) + len(words[0]) < _NARROWEST_WRAP:
            break
        unfinished = above[-1:] not in ".?!:" and not words[0][0].isupper() and len(words) <= 6
        between_marks = below[2] and (unfinished or (above.startswith(">>") and len(words) <= 3))
        has_letters = any(map(str.isalpha, line))
        if not (between_marks or (earlier and has_letters and earlier.has(above[-12:] + line))):
            break
        end = below.end(1)
    return end


def _line_above(text: str, end: int) -> str:
    return text[text.rfind("\n", 0, end) + 1 : end].rstrip()
