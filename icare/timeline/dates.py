"""Says when a stretch was, in as few words as tell it from its neighbours."""

from __future__ import annotations

from datetime import datetime, time

from icare.timeline.entries import Stream, week_of

_DAYS_SAID_AS_MONTHS = 75
_DAYS_THAT_NEED_A_YEAR = 300


def plural(noun: str) -> str:
    return "entries" if noun == "entry" else f"{noun}s"


def number_of(count: int, noun: str) -> str:
    return f"{count:,} {noun if count == 1 else plural(noun)}"


def when(stream: Stream, start: int, end: int, *, is_top: bool) -> str:
    """Below the top level she already knows the year."""
    moments = _moments(stream, start, end)
    if not moments or not (whole := _moments(stream, 0, stream.size)):
        return _numbered(stream.unit, start + 1, end)
    first, last = moments
    with_year = is_top and (whole[1] - whole[0]).days > _DAYS_THAT_NEED_A_YEAR
    if stream.unit == "week":
        weeks = (week_of(moment) - week_of(whole[0]) + 1 for moment in moments)
        return f"{_numbered('week', *weeks)}, from {_day(first, with_year)}"
    around = _moments(stream, max(start - 1, 0), min(end + 1, stream.size)) or moments
    shares_day = around != moments and first.date() == last.date()
    if shares_day and first.time() != time() and first.date() in (m.date() for m in around):
        return f"{_day(first, with_year)} at {first:%H:%M}"
    return _period(first, last, with_year)


def at_the_time(stream: Stream, start: int, end: int, within: tuple[int, int] | None = None) -> str:
    """To follow a verb: "on 12 October", "at entry 21", or "at 14:05" within a single day."""
    if moments := _moments(stream, start, end):
        around = _moments(stream, *within) if within else None
        if around and around[0].date() == around[1].date() and moments[0].time() != time():
            return f"at {moments[0]:%H:%M}"
        return f"on {_day(moments[0], with_year=False)}"
    return f"at {stream.unit} {start + 1:,}"


def whole_period(stream: Stream) -> str:
    moments = _moments(stream, 0, stream.size)
    return _period(*moments, with_year=True) if moments else ""


def _moments(stream: Stream, start: int, end: int) -> tuple[datetime, datetime] | None:
    """A thread is dated by its first post, however late its last reply."""
    final = stream.edges[end - 1] if stream.unit == "thread" else stream.edges[end] - 1
    first, last = stream.items[stream.edges[start]].moment, stream.items[final].moment
    return (first, last) if first and last else None


def _numbered(noun: str, first: int, last: int) -> str:
    said = f"{noun} {first:,}" if first == last else f"{plural(noun)} {first:,} to {last:,}"
    return said.capitalize()


def _period(first: datetime, last: datetime, with_year: bool) -> str:
    if first.date() == last.date():
        return _day(first, with_year)
    both_years = with_year and first.year != last.year
    if (last - first).days > _DAYS_SAID_AS_MONTHS:
        return f"{_month(first, both_years)} to {_month(last, with_year)}"
    opening = str(first.day) if first.month == last.month else _day(first, both_years)
    return f"{opening} to {_day(last, with_year)}"


def _month(moment: datetime, with_year: bool) -> str:
    return f"{moment:%B} {moment.year}" if with_year else f"{moment:%B}"


def _day(moment: datetime, with_year: bool) -> str:
    return f"{moment.day} {_month(moment, with_year)}"
