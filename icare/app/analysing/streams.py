"""Reads the sources that are sequences but not boards: stream lines, and text files."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from icare.text.own import prose_text
from icare.text.parse import parse_body
from icare.timeline.entries import Item, Stream, stream_of, text_stream
from scrapers import fields, mail
from scrapers.errors import SourceError
from scrapers.files import SourceFile
from scrapers.folders import files_under

_ENTRIES = re.compile(rb'"entries"\s*:')
_TEXT_ENDING = re.compile(r"\.(?:txt|text|rst|(md|markdown))(?:\.gz)?$", re.IGNORECASE)
_DATE = re.compile(r"(?<!\d)((?:19|20)\d\d)[-_.]?(\d\d)[-_.]?(\d\d)(?!\d)")


def holds_streams(path: Path) -> bool:
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file can raise.)
        return False
    head = SourceFile(path).head()
    first = head.partition(b"\n")[0] if head.startswith(b"{") and b"}\n" in head else head
    return (
        first.startswith((b"{", b"[")) and b'"posts"' not in first and bool(_ENTRIES.search(first))
    )


def stream_lines(path: Path) -> Iterator[tuple[Stream, fields.Record, str]]:
    """Yield each stream with its whole record, and its place for use in a complaint."""
    file = SourceFile(path)
    for number, line in enumerate(file.lines(), 1):
        if line.isspace():
            continue
        place = f"Line {number} of {file.name}"
        try:
            record = fields.parse_record(line.decode("utf-8-sig"))
        except UnicodeDecodeError:
            raise SourceError(f"{place} is not UTF-8, so save the file again as UTF-8.") from None
        if record is None:
            raise SourceError(f"{place} is not one whole stream, so save one stream a line.")
        entries = record.get("entries")
        if not isinstance(entries, list) or any(isinstance(e, dict | list) for e in entries):
            raise SourceError(f"{place} is not a stream, so give it entries: a list of texts.")
        name = fields.text(record.get("id")) or f"Stream {number}"
        yield text_stream(name, map(fields.text, entries)), record, place


def is_text_file(path: Path) -> bool:
    """Mail is often saved with the same ending."""
    is_file = _TEXT_ENDING.search(path.name) and os.path.isfile(path)  # noqa: PTH113
    return bool(is_file) and not (
        mail.recognises(head := SourceFile(path).head()) or head.startswith(b'{"')
    )


def text_files_in(folder: Path) -> list[Path]:
    """None, unless they are at least half of its files: a read-me does not make a board text."""
    if not os.path.isdir(folder):  # noqa: PTH112
        return []

    def refuse(_path: Path, error: SourceError) -> None:
        raise error

    paths = list(files_under(folder, refuse))
    texts = list(filter(is_text_file, paths))
    return texts if 2 * len(texts) >= len(paths) + (len(texts) == 1 < len(paths)) else []


def files_stream(key: str, title: str, paths: Sequence[Path], unit: str) -> Stream:
    """An entry a file, in the order of their names' dates, or else of their names."""
    if len(paths) == 1:
        paragraphs = filter(str.strip, re.split(r"\n[ \t]*\n", _text(paths[0])))
        return stream_of(key, title, map(Item, paragraphs), "paragraph")
    paths = sorted(paths, key=_counting_order)
    dates = [_date_in(path.name) for path in paths]
    items = [
        Item(_text(path), str(path), heading=_TEXT_ENDING.sub("", path.name), moment=date)
        for path, date in zip(paths, dates if all(dates) else [None] * len(paths), strict=True)
    ]
    return stream_of(key, title, items, "file", unit)


def _text(path: Path) -> str:
    text = SourceFile(path).whole("text").decode(errors="replace")
    ending = _TEXT_ENDING.search(path.name)
    return prose_text(parse_body(text, "markdown")) if ending and ending[1] else text


def _counting_order(path: Path) -> str:
    """Week 2 comes before week 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), str(path).casefold())


def _date_in(name: str) -> datetime | None:
    with suppress(ValueError):
        if found := _DATE.search(name):
            return datetime(int(found[1]), int(found[2]), int(found[3]))
    return None
