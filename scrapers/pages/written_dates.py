"""Dates as forums write them, in several languages."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime

from scrapers import fields

_MONTH_NAMES = (
    "january januar jänner janvier janv enero ene gennaio gen janeiro januari jan",
    "february februar février févr fév febrero febbraio fevereiro fev februari feb",
    "march märz mär mrz mars marzo março maart mrt mar",
    "april avril avr abril abr aprile apr",
    "may mai mayo maggio mag maio mei",
    "june juni juin junio giugno giu junho jun",
    "july juli juillet juil julio luglio lug julho jul",
    "august août agosto augustus aug",
    "september septembre septiembre settembre setembro sept sep",
    "october oktober okt octobre octubre ottobre ott outubro oct",
    "november novembre noviembre novembro nov",
    "december dezember dez décembre déc diciembre dic dicembre dezembro dec",
)
_MONTHS = {name: n for n, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})\b\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|\.)?"
_YEAR = r"(?P<year>(?:19|20)\d\d|'\d\d|(?<=-)\d\d)(?![\d:])"
_NUMERIC = re.compile(
    r"(?<![\d.])(?P<day>\d\d?)(?P<mark>[./-])(?P<month>\d\d?)(?P=mark)"
    r"(?P<year>(?:19|20)?\d\d)(?!\d|\.\d)"
)
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        r"\b(?P<year>(?:19|20)\d\d)[-/.年] ?(?P<month>\d\d?)[-/.月] ?(?P<day>\d\d?)(?!\d)",
        rf"\b{_DAY}[ /-]?(?:de |of )?{_MONTH},?[ /-]?(?:de )?{_YEAR}",
        rf"\b{_MONTH}[ -]{_DAY},?[ -]{_YEAR}",
    )
] + [_NUMERIC]
_CLOCK = re.compile(r"(?<![\d:])(\d\d?)[:h](\d\d)(?::(\d\d))?(?!\d) ?(?:([ap])\.?m\b)?", re.I)
_UNIT = r"(?:sec|min|hour|hr|day|week|month|year|yr|mo|mth|wk|[smhdwy]\b)"
_VAGUE = re.compile(
    rf"\b(?:\d+|an?|one|few) ?{_UNIT}[a-z()]{{0,8}},? ago\b"
    r"|\b(?:vor|il y a|hace|há) (?:\d+|eine[mr]|une?|una) \w|\b\d+ \w{1,10} (?:fa|geleden)\b"
    r"|^(?:\w+:? )?(?:today|yesterday|just now|heute|gestern|hier|aujourd.hui|hoy"
    r"|ayer)\W*(?:$|\d|at |um |à )"
    rf"|\b(?:mon|tues|wednes|thurs|fri|satur|sun)day,? (?:at )?\d"
    r"|\b(?:(?:mon|diens|donners|frei|sams|sonn)tag|mittwoch),? (?:um )?\d|^\d\d?[mhdwy]$"
    rf"|\b\d\d?(?:st|nd|rd|th|\.)? (?:{'|'.join(_MONTHS)})\b"
    rf"|\b(?:{'|'.join(_MONTHS)})\.? '?\d\d?(?:st|nd|rd|th)?\b",
    re.IGNORECASE,
)
_UNIX_TIME = re.compile(r"[12]\d{9}(?:\d{3})?")


def is_date(text: str) -> bool:
    """Say whether a short text tells a time, be it only "2 days ago"."""
    return bool(_written(text) or _VAGUE.search(text))


def has_clock(text: str) -> bool:
    return bool(_CLOCK.search(text))


def before_date(text: str) -> str:
    found = _written(text) or _VAGUE.search(text)
    return text[: found.start()] if found else text


def is_day_first(texts: Iterable[str], language: str) -> bool:
    """Say how to read 03/04/2026: as the page's other dates show, or else by its language."""
    for found in filter(None, map(_NUMERIC.search, texts)):
        if max(int(found["day"]), int(found["month"])) > 12:
            return int(found["day"]) > 12
    return language.lower() not in ("", "en", "en-us")


def iso_date(text: str, day_first: bool) -> str | None:
    """Return None for a time that is told from today, which would move with each fetch."""
    if _UNIX_TIME.fullmatch(text):
        return fields.moment(int(text[:10]))
    if "-" in text and fields.moment(text):
        return datetime.fromisoformat(text.strip()).isoformat() if ":" in text else text.strip()
    if not (found := _written(text)):
        return None
    day, month = int(found["day"]), _MONTHS.get(found["month"].lower(), 0)
    month = month or fields.count(found["month"])
    if found.re is _NUMERIC and found["mark"] != "." and not day_first:
        day, month = month, day
    year = int(found["year"].lstrip("'"))
    year += 0 if year > 99 else 1900 if year > 80 else 2000
    with suppress(ValueError):
        date = datetime(year, month, day)
        if not (clock := _CLOCK.search(f"{text[found.end() :]} {text[: found.start()]}")):
            return date.date().isoformat()
        hour = int(clock[1])
        if clock[4]:
            hour = hour % 12 + 12 * (clock[4].lower() == "p")
        return date.replace(hour=hour, minute=int(clock[2]), second=int(clock[3] or 0)).isoformat()
    return None


def _written(text: str) -> re.Match[str] | None:
    return next(filter(None, (form.search(text) for form in _FORMS)), None)
