"""Takes values out of JSON that may hold anything."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any, TypeVar

Record = dict[str, Any]
Flag = TypeVar("Flag", bound=str)

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def parse_record(source: str | bytes) -> Record | None:
    """Return the JSON object, or None if the source is anything else."""
    try:
        value = json.loads(source, strict=False)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


def record(value: object) -> Record:
    return value if isinstance(value, dict) else {}


def items(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def records(value: object) -> list[Record]:
    return [item for item in items(value) if isinstance(item, dict)]


def flags_that_hold(holds: Mapping[Flag, object]) -> frozenset[Flag]:
    return frozenset(flag for flag in holds if holds[flag])


def text(value: object) -> str:
    """Return a string or number as text that SQLite and print accept; anything else is empty."""
    if isinstance(value, str):
        return value if value.isascii() else _LONE_SURROGATE.sub("\ufffd", value)
    if isinstance(value, float) and math.isfinite(value):
        # Data-frame tools write a column of ids that has a null in it as NaN, 1.0, 2.0.
        return str(int(value) if value.is_integer() else value)
    return str(value) if type(value) is int else ""


def count(value: object) -> int:
    """Return a whole number, written as one or as a string; anything else is 0."""
    digits = text(value)
    return int(digits) if digits.isdecimal() and len(digits) < 20 else 0


def moment(value: object) -> str | None:
    """Return an ISO 8601 date, given one or Unix seconds, and otherwise None."""
    try:
        if isinstance(value, str):
            datetime.fromisoformat(value.strip())
            return text(value.strip().replace(" ", "T", 1))
        if isinstance(value, int | float) and not isinstance(value, bool):
            return datetime.fromtimestamp(value, UTC).isoformat()
    except (ValueError, OverflowError, OSError):
        pass
    return None
