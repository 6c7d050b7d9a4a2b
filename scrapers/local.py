"""Reads a file or a folder, handing each file to the source that knows its kind."""

from __future__ import annotations

import re
import stat
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from scrapers.contract import FileSource, Progress, Reading
from scrapers.errors import SourceError
from scrapers.files import Files, SourceFile, unreadable
from scrapers.folders import files_under
from scrapers.model import Thread
from scrapers.pages.selectors import Selectors
from scrapers.words import brief, counted

Sources = Callable[[], Iterable[FileSource]]

_KINDS = "mail, a feed, a saved page, thread lines or a saved Discourse topic"
_EXTENSIONS = re.compile(
    r"(\.(jsonl?|ndjson|mbox|mbx|eml|txt|xml|rss|atom|rdf|x?html?|mht(?:ml)?))?(\.gz)?$",
    re.IGNORECASE,
)
_MOST_NAMED = 3


def read_path(path: Path, sources: Sources, progress: Progress, selectors: Selectors) -> Reading:
    if stat.S_ISDIR(_mode(path)):
        title, threads = _read_folder(path, sources, progress, selectors)
    else:
        file = SourceFile(path)
        title, threads = _source_of(file, sources).read_files(
            Files([file], None, selectors), progress
        )
        rest = iter(threads)
        first = list(islice(rest, 2))
        threads = chain(first, rest)
        if len(first) == 1:
            title = title or first[0].title.strip()
    return Reading(title or _spoken_name(path), threads)


def _read_folder(
    folder: Path, sources: Sources, progress: Progress, selectors: Selectors
) -> Reading:
    failures: dict[Path, SourceError] = {}
    by_source: dict[FileSource, list[SourceFile]] = {}
    for path in files_under(folder, failures.__setitem__):
        file = SourceFile(path)
        try:
            by_source.setdefault(_source_of(file, sources), []).append(file)
        except SourceError as error:
            failures[path] = error

    def note(file: SourceFile, error: SourceError) -> None:
        failures[file.path] = error

    readings = [
        source.read_files(Files(files, note, selectors), progress)
        for source, files in by_source.items()
    ]

    def threads() -> Iterator[Thread]:
        found = False
        for thread in chain.from_iterable(reading.threads for reading in readings):
            found = True
            yield thread
        if not found and len(failures) == 1:
            raise failures.popitem()[1]
        if not found:
            raise SourceError(
                f"The folder {brief(folder.name)} has no posts that can be read,"
                f" so choose one that holds {_KINDS}."
            )
        if failures:
            progress(_failure_notice(failures))

    return Reading(readings[0].title if len(readings) == 1 else None, threads())


def _source_of(file: SourceFile, sources: Sources) -> FileSource:
    # Opening a pipe or a device could wait for ever.
    if not stat.S_ISREG(_mode(file.path)):
        raise SourceError(f"{file.name} is not an ordinary file, so save its content to one first.")
    head = file.head()
    if not head:
        raise SourceError(f"{file.name} is empty, so save it again or choose another file.")
    for source in sources():
        if source.recognises(head):
            return source
    raise SourceError(f"{file.name} is not {_KINDS}, so choose a file that is one of those.")


def _mode(path: Path) -> int:
    try:
        return path.stat().st_mode
    except OSError as error:
        raise unreadable(path, error) from error


def _failure_notice(failures: dict[Path, SourceError]) -> str:
    if len(failures) == 1:
        return f"One file was left out: {next(iter(failures.values()))}"
    names = ", ".join(brief(path.name) for path in islice(failures, _MOST_NAMED))
    more = f" and {len(failures) - _MOST_NAMED:,} more" if len(failures) > _MOST_NAMED else ""
    return f"{counted(len(failures), 'file')} were left out: {names}{more}."


def _spoken_name(path: Path) -> str:
    words = re.sub(r"[\s_-]+", " ", _EXTENSIONS.sub("", path.name, count=1)).strip()
    return words or path.name or str(path)
