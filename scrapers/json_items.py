"""Takes a platform's items and their flags out of its JSON."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeVar

from scrapers.fields import Record, items

Flag = TypeVar("Flag", bound=str)


def records(value: object) -> list[Record]:
    return [item for item in items(value) if isinstance(item, dict)]


def raised(told: Mapping[Flag, object]) -> frozenset[Flag]:
    return frozenset(flag for flag, holds in told.items() if holds)
