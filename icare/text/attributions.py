"""Finds the lines with which mail programs say whose words follow."""

from __future__ import annotations

import re
from collections.abc import Iterator

_VERB = re.compile(
    r"(?<![^\W\d])(?:wrote|writes|said|says|commented|schrieb|schreibt|a \S{1,2}crit|escribi\S{1,2}"
    r"|ha scritto|schreef|geschreven|skrev|skriver|kirjoitti|napisa\S+|pisze|napsal\S*|escreveu"
    r"|írta|yazdı|rašė|(?:на)?писал\S*|пишет|έγραψε|작성)(?!\w)|写道|寫道|書きました"
)
_DATE = re.compile(r"[0-9](?::\d\d|[-/.]\d\d?[-/.]\d|(?<=\b[12])[09]\d\d\b)")
_MAIL_ADDRESS = re.compile(r"\w@[\w.-]| <at> |<\s?[\w.+-]++ at [\w.-]++|\w at [\w-]++\.\w")
_OPENER = re.compile(
    r"[\s>*-]*+(?:(?:On|At|Am|Le|El|Il|Op|Den|Em|No dia|Dne|Dnia|W dniu|På|In|在)\s.{0,40}?\d"
    r"|(?:\w{2,4}\.?,? )?\d{1,4}(?:[-/.年] ?\d| \w{3,9}\.? \d{4}))"
)
_NAME_ALONE = re.compile(
    r"[\s>*\"-]*+(?!(?:I|We|He|She|It|They|The|My|Our|Your|This|That|As|And|But)\b)"
    r"(?:[^\s:]++ ){1,2}(?:[^\sa-z:][^\s:]*+ ){0,3}"
)
_QUOTING = re.compile(r"\s*(?:Quoting|Zitat von|Citando|Citeren|Selon|In reply to) .{1,120}:")
_COLON_AT_END = re.compile(r":[ \t]*+(?=\n|\Z)")
_LONGEST = 320
_MOST_LINES = 3

_FROM = (
    "From|FROM|Von|De|Da|Van|Fra|Fr.n|Od|L.{1,2}hett.{1,2}j.{1,2}|От|发件人|寄件者|差出人|보낸 사람"
)
_FIELD = r"[ \t]*+\*?[^\W\d][^\s:：]{0,15}+(?: [^\s:：]{1,8}+)? ?[:：](?!//)"
_BANNER = (
    r"-{2,}+ ?(?i:original|forwarded|reply message|urspr|weitergeleitet|message d|message tr"
    r"|mensaje|mensagem|messaggio|oorspronk|opprinnelig|oprindelig|исходное|原始邮件)[^\n-]{0,80}+-{2,}+"
    r"|Begin forwarded message:|>>> .{1,120}\d:\d\d.{0,12} >>>"
)
_HEADER_START = re.compile(
    rf"\n[ \t]*+(?:(?P<banner>{_BANNER})[ \t]*+(?=\n|$)"
    rf"|(?:[_-]{{10,}}+\s{{1,8}}+)?\*?(?:{_FROM}) ?[:：].*+)"
)
_NEXT_FIELD = re.compile(rf"(?:\n.*+){{0,2}}?\n{_FIELD}.*+")
_SUBJECT = re.compile(
    r"\n[ \t*]*+(?i:subject|betreff|objet|asunto|assunto|oggetto|onderwerp|emne|.{1,2}mne|aihe"
    r"|temat|předmět|тема|主题|主旨|件名|제목) ?[:：]"
)
_MOST_FIELDS = 10
_LONGEST_HEADER = 1000


def attribution_start(text: str, end: int) -> int | None:
    """Return where the attribution that ends at `end` begins, if there is one."""
    window = text[max(0, end - _LONGEST) : end]
    if not window.endswith((":", "：", "wrote", "...", "-", "said")):
        return None
    lines = window.split("\n")[end > _LONGEST :][-_MOST_LINES:]
    candidate = ""
    for line in reversed(lines):
        if not line.strip():
            break
        candidate = f"{line}\n{candidate}" if candidate else line
        if _OPENER.match(line) and _names_a_writer(candidate):
            return end - len(candidate)
    if not lines or not _is_undated(lines[-1]):
        return None
    wrapped = (
        len(lines) > 1 and lines[-1].startswith(("<", "wrote")) and "<" in lines[-2] + lines[-1][0]
    )
    return end - len(lines[-1]) - (len(lines[-2]) + 1 if wrapped else 0)


def introductions(text: str) -> list[tuple[int, int]]:
    """Return the spans of headers and dated attributions, each of which a whole message follows."""
    spans: list[tuple[int, int]] = []
    for start, end in sorted([*_headers(text), *_dated_attributions(text)]):
        if not spans or start >= spans[-1][1]:
            spans.append((start, end))
    return spans


def leading_introduction(text: str) -> int:
    """Return the length of the header or attribution that some text starts with, or 0."""
    start = text[:_LONGEST_HEADER]
    if start.rstrip().endswith("writes:") and start.count("\n") <= 1 and _is_a_programs(start):
        return len(start)
    spans = introductions(f"\n{start}")
    return spans[0][1] - 1 if spans and not start[: spans[0][0] - 1].strip() else 0


def _names_a_writer(candidate: str) -> bool:
    if _MAIL_ADDRESS.search(candidate):
        return candidate.endswith((":", "：")) or bool(_VERB.search(candidate))
    verb = _VERB.search(candidate)
    return verb is not None and not candidate[: verb.start()].endswith((" I ", " we "))


def _is_undated(line: str) -> bool:
    verb = _VERB.search(line)
    if not verb:
        return bool(
            _QUOTING.fullmatch(line) or (line.endswith(">:") and _MAIL_ADDRESS.search(line))
        )
    if _MAIL_ADDRESS.search(line):
        return True
    name, rest = line[: verb.start()], line[verb.end() :]
    if len(rest) > len(" ...") and not _DATE.search(rest) and verb[0] != "schrieb":
        return False
    return not name.strip() or bool(_NAME_ALONE.fullmatch(name))


def _dated_attributions(text: str) -> Iterator[tuple[int, int]]:
    for colon in _COLON_AT_END.finditer(text):
        end = colon.start() + 1
        if _DATE.search(text, max(0, end - _LONGEST), end):
            start = attribution_start(text, end)
            if start is not None and _is_a_programs(text[start:end]):
                yield start, end


def _is_a_programs(attribution: str) -> bool:
    """A student writes "In 1859 Darwin wrote:" too, but gives no address or time of day."""
    return bool(
        _DATE.search(attribution)
        and (_MAIL_ADDRESS.search(attribution) or re.search(r"\d:\d\d", attribution))
    )


def _headers(text: str) -> Iterator[tuple[int, int]]:
    for first in _HEADER_START.finditer(text):
        end, fields = first.end(), 0
        while fields < _MOST_FIELDS and (field := _NEXT_FIELD.match(text, end)):
            skips_lines = field[0].count("\n") > 1
            if skips_lines and _SUBJECT.search(text, first.start(), end):
                break
            end, fields = field.end(), fields + 1
        header = text[first.start() : end]
        dated = _MAIL_ADDRESS.search(header) and _DATE.search(header)
        if first["banner"] or (fields >= 2 and (dated or _SUBJECT.search(header))):
            yield first.start() + 1, end
