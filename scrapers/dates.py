"""Reads the dates in mail and HTTP headers."""

from __future__ import annotations

from datetime import UTC, datetime
from email.utils import parsedate_to_datetime


def header_date(value: str) -> datetime | None:
    """Return the date, taken as UTC if it names no zone, or None if it is no date."""
    try:
        moment = parsedate_to_datetime(value)
    except (ValueError, OverflowError, IndexError):
        return None
    return moment.replace(tzinfo=moment.tzinfo or UTC)
