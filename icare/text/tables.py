"""Reads a table by row, naming its columns often enough to keep her place."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from scrapers.words import counted

_EMPTY = "blank"
_REMINDER_ROWS = 5
_SHORT_HEADER_WORDS = 3
_LONGEST_HEADER = 80
_HEADERS_ANNOUNCED = 6
_DIGIT = re.compile(r"\d")


class Table(NamedTuple):
    caption: str
    headers: Sequence[str]
    """Empty if it has no row of headers."""
    rows: Sequence[Sequence[str]]


def read_table(text: str, headed: bool) -> Table:
    """`text` has a line a row and tabs between cells; `headed` is what the markup says."""
    rows = [
        [" ".join(cell.split()) for cell in row.split("\t")]
        for row in text.split("\n")
        if row.strip()
    ]
    caption = rows.pop(0)[0] if len(rows) > 1 and len(rows[0]) == 1 < len(rows[1]) else ""
    if (
        len(rows) > 1
        and len(rows[0]) == len(rows[1])
        and max(map(len, rows[0])) <= _LONGEST_HEADER
        and (headed or _looks_headed(rows))
    ):
        return Table(caption, rows[0], rows[1:])
    return Table(caption, (), rows)


def announcement(table: Table) -> str:
    named = [header for header in table.headers if header != _EMPTY]
    about = table.caption[:_LONGEST_HEADER] or ", ".join(named[:_HEADERS_ANNOUNCED])
    return _ended(f"{_size(table)}: {about}" if about else _size(table))


def lines_aloud(table: Table) -> list[str]:
    """Return the opening line, and then one for each row.

    The first row names every column. Two columns need no more; in a wider table each row does
    so in short, or every fifth if the table is long.
    """
    short = [_short(header) for header in table.headers]
    short = ["", *(short if len(set(short)) == len(short) else table.headers)[1:]]
    every = 1 if len(table.rows) <= _REMINDER_ROWS else _REMINDER_ROWS
    lines = [_ended(f"{_size(table)}: {table.caption}" if table.caption else _size(table))]
    for index, row in enumerate(table.rows):
        reminds = len(short) > 2 and (index % every == 0 or _EMPTY in row)
        lines.append(_row(row, table.headers if index == 0 else short if reminds else ()))
    return lines


def labelled_rows(table: Table) -> list[str]:
    return [_row(row, table.headers) for row in table.rows]


def _looks_headed(rows: Sequence[Sequence[str]]) -> bool:
    """Editors seldom mark headers. Words over a column of figures are one."""
    top, below = rows[0], [row for row in rows[1:20] if len(row) == len(rows[0])]
    return (
        len(below) > 1
        and not any(map(_DIGIT.search, top))
        and any(all(map(_DIGIT.search, column)) for column in zip(*below, strict=True))
    )


def _size(table: Table) -> str:
    return f"Table, {counted(len(table.rows), 'row')}"


def _short(header: str) -> str:
    name = header.partition(" (")[0]
    return (
        name
        if name.count(" ") < _SHORT_HEADER_WORDS
        else " ".join(name.split()[:_SHORT_HEADER_WORDS])
    )


def _row(cells: Sequence[str], headers: Sequence[str]) -> str:
    # Where cells are merged, a header could land on the wrong one.
    if len(headers) == len(cells):
        cells = [
            cell if header in ("", _EMPTY) else f"{header.rstrip(':')}: {cell}"
            for header, cell in zip(headers, cells, strict=True)
        ]
    return _ended(", ".join(cells))


def _ended(text: str) -> str:
    return text if text.endswith((".", "?", "!")) else f"{text}."
