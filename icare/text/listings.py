"""Tells pasted code, data and program output from prose, where nothing marks them."""

from __future__ import annotations

import re

from icare.text.blocks import Block, Kind, joined, paragraphs
from icare.text.inline import FORMULA, formula, running_text

_WORD = r"[^\W\d_][^\W\d_]*+(?:['’?-][^\W\d_]++)?+"
_WORDY = re.compile(rf" {_WORD},? {_WORD},? {_WORD},? {_WORD}(?![\w(=])")
# How a line starts when it is code, however many words its comment or its strings hold.
_CODE_START = re.compile(
    r"[ \t]*+(?:[\w.$@\[\]\"',()]++ ?(?:<<?-|:=|\+=|%>%)"
    r"|>++ *+[^\d\s=$.-]|\$ [a-z./]|#(?:[#!> ]|include|define)|//|/\*|[{}]"
    r"|\[\d++(?:,\]|\] ++[\"\d-])|\[\[\d|\[,\d|at [\w$]++\.[\w.$<>]++\(|File \""
    r"|[\w.:$]++\((?!s\))(?:[\"']|.*[(),;{+][ \t]*$)"
    r"|\[?\d{2,4}[-/]\d\d[-/]\d\d[ T]\d\d:\d\d:\d\d|<[/?!]?[\w:-]++(?: [\w:-]++=|>[ \t]*$)"
    r"|(?:import [\w.]++(?: as \w++|;)?|from [\w.]++ import .*|def \w++\(.*)[ \t]*$)"
)
_CODE_SIGN = re.compile(
    r"[=<{}(\[$\"\t;_|]"
    r"(?:(?<=[={}])|(?<=<)[-/]|(?<=\w[(\[])(?!s\))|(?<=\w\$)\w|(?<=\"), ?\"|(?<=\S\t)\S|(?<=\);)"
    r"|(?<=\|).*\|)"
)
_COLUMNS = re.compile(r"[^\s.?!:,]  ++[^\s]++ ++\S|\d,? ++-?[\d.]++,? ++-?\d|^[\s\d.,()\[\]+-]++$")
_PHRASE = re.compile(
    r"[ \t]*+(?:(?:[-*•]|\(?\d{1,2}[.)]) ++[^\W\d]"
    r"|[^\W\d_][^\W\d_]*+(?:[ ,'’-]++[^\W\d_]++)*+[ .,:!?]*+$)"
)
_ADDRESS = re.compile(r"(?:https?|ftp)://\S++")
_TEX = re.compile(r"\\[a-zA-Z]{2}|\w[_^]\{|[\w)]\^\w")
_BLANK_LINES = re.compile(r"(\n(?:[ \t\xa0]*+\n)++)")
_SHORTEST_WRAPPED = 55
_SHORTEST_PASTED = 12


def is_wordy(line: str) -> bool:
    """Say whether a line has a run of plain words, as sentences do and code seldom does."""
    return bool(_WORDY.search(" " + line)) and not _CODE_START.match(line)


def is_code(line: str) -> bool | None:
    """Return None for a line that could be either."""
    if _CODE_START.match(line):
        return True
    if _WORDY.search(" " + line):
        return False
    if not line.strip("-=_*~ \t"):
        return None
    if "://" in line:
        line = _ADDRESS.sub("link", line)
    if _CODE_SIGN.search(line) or _COLUMNS.search(line):
        return True
    return False if _PHRASE.match(line) and not line.lstrip()[:1].islower() else None


def prose_and_code(text: str) -> list[Block]:
    """Return the paragraphs of an author's plain text; code keeps its blank lines."""
    blocks: list[Block] = []
    listing: list[str] = []
    pieces = _BLANK_LINES.split(f"\n\n{text}\n\n")
    for gap, paragraph in zip(pieces[1::2], pieces[2:-1:2], strict=False):
        for code, part in _stretches(paragraph, bool(listing)):
            if code:
                listing += (gap, part)
                continue
            if listing:
                blocks.append(Block(Kind.CODE, "".join(listing[1:])))
                listing = []
            blocks += running_text(part)
    if listing:
        blocks.append(Block(Kind.CODE, "".join(listing[1:])))
    return blocks


def with_pasted_code(blocks: list[Block]) -> list[Block]:
    """Retype the long logs and listings that were pasted into markup as ordinary paragraphs."""
    result: list[Block] = []
    for paragraph in paragraphs(blocks):
        if _is_pasted(paragraph):
            source = paragraph[0].source if len(paragraph) == 1 else ""
            result.append(Block(Kind.CODE, joined(paragraph), source=source))
        else:
            result += paragraph
    return result


def _is_pasted(paragraph: list[Block]) -> bool:
    lines = joined(paragraph).split("\n")
    if len(lines) < _SHORTEST_PASTED or not all(
        block.kind in (Kind.PROSE, Kind.LINK) and block.target in block.text for block in paragraph
    ):
        return False
    verdicts = list(map(is_code, lines))
    return False not in verdicts and 2 * verdicts.count(True) > len(lines)


def _stretches(paragraph: str, after_code: bool) -> list[tuple[bool, str]]:
    """Cut a paragraph where it turns from prose to code or back."""
    lines = paragraph.split("\n")
    has_tex = "\\" in paragraph or "^" in paragraph
    judged = FORMULA.sub(_as_words, paragraph).split("\n") if has_tex else lines
    verdicts = list(map(is_code, judged))
    if True not in verdicts:
        lone_name = after_code and False not in verdicts and " " not in paragraph.strip()
        return [(lone_name and "://" not in paragraph and paragraph.islower(), paragraph)]
    if False not in verdicts:
        return [(True, paragraph)]
    stretches: list[tuple[bool, str]] = []
    start = 0
    code = next(verdict for verdict in verdicts if verdict is not None)
    for index, verdict in enumerate(verdicts):
        if verdict is None or verdict == code:
            continue
        if verdict and _ends_a_sentence(lines, verdicts, index):
            continue
        stretches.append((code, "\n".join(lines[start:index])))
        start, code = index, verdict
    return [*stretches, (code, "\n".join(lines[start:]))]


def _as_words(match: re.Match[str]) -> str:
    """TeX has the signs of code, but is part of its sentence. Its lines keep their number."""
    is_tex = _TEX.search(formula(match)) and '"' not in match[0]
    return "Formula" + "\nFormula" * match[0].count("\n") if is_tex else match[0]


def _ends_a_sentence(lines: list[str], verdicts: list[bool | None], index: int) -> bool:
    """Say whether a lone line of code is just where a wrapped sentence went on."""
    before = lines[index - 1].rstrip()
    return (
        len(before) >= _SHORTEST_WRAPPED
        and before[-1] not in ":.?"
        and True not in verdicts[index + 1 : index + 2]
    )
