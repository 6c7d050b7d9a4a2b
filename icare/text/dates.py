"""Finds the sentences that name a date or a deadline. It never works out which day is meant."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator, Sequence

from icare.text.blocks import Block, Kind, is_own, joined, paragraphs
from icare.text.reading import prose_sentences, table_rows
from icare.text.sentences import pieces

_WEEKDAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_SHORT_WEEKDAY = r"(?:mon|tues?|weds?|thu|thurs?|fri|(?-i:Sat|Sun))"
_WEEKDAY_ABROAD = (
    r"lunes|martes|mi[eé]rcoles|jueves|viernes|s[aá]bado|(?-i:domingo)"
    r"|(?:lun|mar|mercre|jeu|vendre|same)di(?! gras)|dimanche"
    r"|(?:(?<!guy )mon|diens|donners|frei|sams|sonn)tag(?:abend|morgen)?|mittwoch|sonnabend"
)
_MONTH = (
    r"(?:january|february|(?-i:March|May|MARCH|MAY)|april|june|july|august|september|october"
    r"|november|december)"
)
_SHORT_MONTH = r"(?:jan|feb|(?-i:Mar)|apr|jun|jul|aug|sept?|oct|nov|dec)\b\.?"
_MONTH_ABROAD = (
    r"(?:enero|febrero|marzo|abril|(?-i:mayo)|junio|julio|agosto|sep?tiembre|octubre|noviembre"
    r"|diciembre|janvier|f[eé]vrier|(?-i:mars)|avril|mai|juin|juillet|ao[uû]t|septembre|octobre"
    r"|novembre|d[eé]cembre|januar|februar|m[aä]rz|juni|juli|oktober|dezember)"
)
_DAY = r"(?:[12]\d|3[01]|0?[1-9])"
_NTH = rf"{_DAY}(?:st|nd|rd|th)"
_ORDINAL = (
    r"(?:(?:twenty|thirty)[- ])?(?:first|second|third|(?:four|fif|six|seven|eigh|nin|ten|eleven"
    r"|twelf|[a-z]{3,5}teen|twentie|thirtie)th)"
)
_COUNT = r"(?:\d\d?|an?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
_CLOCK = r"(?:\d\d?(?:[:.]\d\d)? ?[ap]\.?m\b|\d\d?:\d\d(?![:\d])|noon|midday|midnight)"
_LIMIT = r"(?:due|by|before|until|till?|through|no later than|deadline(?: is)?:?)"
_NO_NOUN = r"(?! (?!(?:at|and|or|so|but|if|of (?:this|next))\b)\w)"
_PAST = rf"(?:last|since|black|cyber|good|happy|casual) (?:{_WEEKDAY}|{_MONTH})(?! of)"
_PLAIN = (
    rf"{_WEEKDAY}(?! (?:school|night live|times))|{_WEEKDAY_ABROAD}|(?<!of )tomorrow",
    rf"(?:{_LIMIT}|on|this|next) {_SHORT_WEEKDAY}(?! (?-i:[A-Z][a-z]))",
    rf"{_SHORT_WEEKDAY}\.?,? (?:at )?(?:{_CLOCK}|{_NTH}|{_DAY}/{_DAY})",
    rf"(?:{_MONTH}|{_SHORT_MONTH}) ?(?:the )?(?:{_NTH}|{_DAY}(?![.,]\d|%)|{_ORDINAL}{_NO_NOUN})",
    rf"(?:{_DAY} ?[-–] ?)?(?:{_NTH}|{_DAY}\.?|1er) ?(?:of |de )?"
    rf"(?:{_MONTH}|{_SHORT_MONTH}|{_MONTH_ABROAD})",
    rf"{_ORDINAL} of {_MONTH}|(?:may|march) {_NTH}|{_NTH} of (?:may|march)",
    rf"(?:{_LIMIT}|on) (?:(?:may|march) {_DAY}|(?:{_NTH}|{_DAY}) (?:may|march))",
    r"(?:en|im|bis|ab|ende|anfang|mitte|fin|d[eé]but|hasta|(?:finales|principios|mediados) de)"
    rf" (?:{_MONTH_ABROAD}|{_MONTH})",
    rf"(?:am|bis|zum|vom|ab) {_DAY}\.[01]?\d(?=\.(?!\d))",
    rf"{_LIMIT} (?:the )?(?:end|start) of (?:the |this |next )?"
    rf"(?:week|month|term|semester|{_MONTH})",
    rf"{_LIMIT} (?:week {_COUNT}|next (?:week|month|class|lecture)|tonight|midnight|noon|eod)",
    rf"(?:due|by|until|till) (?:on )?the {_NTH}{_NO_NOUN}",
    rf"due (?:at|by|before) {_CLOCK}|due in {_COUNT} (?:hour|day|week)s?",
)
_FULL = (
    r"20\d\d-[01]\d-[0-3]\d(?!-)"
    rf"|{_DAY}(?:/{_DAY}/(?:20)?\d\d|\.{_DAY}\.20\d\d|-{_DAY}-20\d\d)(?![/.-]\d)"
)
_PAIR = rf"{_DAY}/{_DAY}(?![/.,]\d| ?[-+*=x%] ?\d++(?!/))"
_VAGUE = (
    r"today|tonight|this (?:morning|afternoon|evening)|(?:this|next) (?:week(?:end)?|month)",
    rf"{_WEEKDAY}s|(?:in|of) week {_COUNT}|(?:in|within) {_COUNT} (?:day|week)s?",
    rf"{_LIMIT} {_CLOCK}|on the {_NTH}{_NO_NOUN}",
    rf"(?:in|before|until|till|next|early|late|mid|end of|due|to)[ -]{_MONTH}(?! \d\d?(?!\d\d))",
)
_DATE = re.compile(
    rf"(?<![\w/.@$])(?:(?P<past>{_PAST})|{'|'.join(_PLAIN)}|(?P<full>{_FULL})|(?P<figures>{_PAIR})"
    rf"|(?P<vague>{'|'.join(_VAGUE)}))(?!\w)(?P<year>,? (?:of |de )?1\d{{3}}\b)?",
    re.IGNORECASE,
)
# What makes "today" or "10/23" worth her attention.
_OCCASION = re.compile(
    r"\b(?:due(?! to)|deadlines?|exams?|midterms?|finals|quiz(?:zes)?|submi(?:t|ssions?)|hand in"
    r"|turn in|cancell?ed|postponed|moved|rescheduled|extended|extension|office hours|closes|opens"
    r"|no (?:class|lecture|lab)|meet|assignments?|homework"
    r"|(?:class|lecture|lab|test) (?:is|will))\b",
    re.IGNORECASE,
)
_LEADS_TO_A_DAY = re.compile(
    rf"\b(?:due|before|until|till|deadline(?: is)?|{_WEEKDAY}|(?P<weak>on|by))[:,]? $",
    re.IGNORECASE,
)
_LEADS_TO_A_YEAR = re.compile(r"\b(?:is|for|when:|starts|ends|am|bis|zum|le|el) $", re.IGNORECASE)
# Logs, version banners and the headers of pasted mail.
_STAMP = re.compile(
    r"\d:\d\d:\d\d|\d [+-]\d{4}\b|\bversion:? \d|\b(?:sent|gesendet):|\w@\w[\w.]*+>| at [\w.]++>"
    r"|\b(?:wrote|writes|schrieb|escribió|escreveu|a écrit) ?:$",
    re.IGNORECASE,
)
_EDIT_NOTICE = "(Edited by "
_LOOKS_BACK = re.compile(r"\b(?:was|were|had|went|came|did|got|took)\b", re.IGNORECASE)
_LOOKS_AHEAD = re.compile(
    r"\b(?:is|are|will|can|must|should|need|have|has|until|till|by|before|for|to|next|this)\b|['’]",
    re.IGNORECASE,
)
_ONLY_A_WEEKDAY = re.compile(_WEEKDAY, re.IGNORECASE)
_NEAR = 60
_LEAD = 24
_SCORE = re.compile(
    r"\b(?:got|gets?|scored?s?|grade[ds]?|marks?|points?|worth|rated?|out of|average|multipl\w+"
    r"|divid\w+|version|questions?|problems?|pages?|chapters?)\b\D{0,12}$",
    re.IGNORECASE,
)
_OF_A_WHOLE = re.compile(
    r" ?(?:of|on (?:the|my)|cups?|inch|points|marks|stars|[=+*])", re.IGNORECASE
)
_ROUND_FRACTION = re.compile(r"1/[2348]|2/3|3/4|[357]/8|24/7|\d+/10|\d/5")
_HINTS = b"day tomorrow tonight week month due deadline noon midnight tagabend tagmorgen".split()
_WORD_BREAKS = bytes(code if 97 <= code <= 122 else 32 for code in range(256))
# Of a name with an accent, the part after it: that is the same however the accent is encoded.
_HINT_WORDS = frozenset(
    b"mon tue tues wed weds thu thur thurs fri sat sun jan feb mar apr jun jul aug sep sept oct "
    b"nov dec january february march april may june july august september october november "
    b"december lunes martes rcoles miercoles jueves viernes bado sabado domingo lundi mardi "
    b"mercredi jeudi vendredi samedi dimanche montag dienstag mittwoch donnerstag freitag samstag "
    b"sonntag sonnabend enero febrero marzo abril mayo junio julio agosto septiembre setiembre "
    b"octubre noviembre diciembre janvier vrier fevrier mars avril mai juin juillet ao aout "
    b"septembre octobre novembre cembre decembre januar februar rz marz juni juli oktober "
    b"dezember st nd rd th eod next morning afternoon evening term semester".split()
)
_FIGURES = re.compile(rb"\d(?:[/.:-]\d|(?:[ ?]|&nbsp;)?[ap]\.?m)")


def may_name_a_date(body: str) -> bool:
    """False only if `dated_sentences` would find nothing, at a small part of the cost."""
    lower = body.encode("ascii", "replace").lower()
    return (
        any(hint in lower for hint in _HINTS)
        or not _HINT_WORDS.isdisjoint(lower.translate(_WORD_BREAKS).split())
        or bool(_FIGURES.search(lower))
    )


def dated_sentences(blocks: Sequence[Block]) -> Iterator[str]:
    """Yield once each of the author's sentences and table rows that names a date."""
    seen: set[str] = set()
    for paragraph in paragraphs(filter(is_own, blocks)):
        if not may_name_a_date(joined(paragraph)):
            continue
        code = (block.text for block in paragraph if block.kind is Kind.CODE)
        in_code = {found[0] for text in code for found in _DATE.finditer(text)}
        rows = [piece for row in table_rows(paragraph) for piece in pieces(row)]
        for sentence in rows or prose_sentences(paragraph):
            if sentence not in seen and _names_a_date(sentence, in_code, is_row=bool(rows)):
                yield sentence
            seen.add(sentence)


def _names_a_date(sentence: str, in_code: Container[str], is_row: bool) -> bool:
    return (
        may_name_a_date(sentence)
        and not sentence.startswith(_EDIT_NOTICE)
        and any(
            _is_a_date(found, is_row)
            for found in _DATE.finditer(sentence)
            if found[0] not in in_code
        )
        and not (_STAMP.search(sentence) and not _OCCASION.search(sentence))
    )


def _is_a_date(found: re.Match[str], is_row: bool) -> bool:
    """A day of another century, "last Friday" or "Friday was hard" is history."""
    sentence = found.string
    if found["past"] or found["year"]:
        return False
    has_occasion = bool(
        _OCCASION.search(sentence, max(0, found.start() - _NEAR), found.end() + _NEAR)
    )
    if found["vague"]:
        return has_occasion
    if found["figures"] or found["full"]:
        return _is_day_and_month(found, has_occasion or (is_row and bool(found["full"])))
    is_history = (
        _ONLY_A_WEEKDAY.fullmatch(found[0])
        and _LOOKS_BACK.search(sentence)
        and not _LOOKS_AHEAD.search(sentence)
    )
    return has_occasion or not is_history


def _is_day_and_month(found: re.Match[str], has_occasion: bool) -> bool:
    """Figures alone are more often a score, a fraction or data, so the words around decide."""
    before = found.string[max(0, found.start() - _LEAD) : found.start()]
    after = found.string[found.end() :]
    first, second, *_ = re.split(r"\D", found[0])
    if min(int(first), int(second)) > 12:
        return False
    lead = _LEADS_TO_A_DAY.search(before)
    if lead and not lead["weak"]:
        return True
    if found["full"]:
        return bool(lead or has_occasion or _LEADS_TO_A_YEAR.search(before))
    if _SCORE.search(before) or _OF_A_WHOLE.match(after):
        return False
    if _ROUND_FRACTION.fullmatch(found[0]):
        return bool(lead) and has_occasion
    return bool(lead) or has_occasion
