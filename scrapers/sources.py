"""The way in: a file, a folder or an address becomes a board.

This is imported at launch, so whatever only reading needs is imported when it is needed.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, cast

from scrapers.contract import FileSource, Progress, Reading
from scrapers.errors import SourceError, site_name
from scrapers.limits import Limits
from scrapers.origins import is_address

if TYPE_CHECKING:
    from urllib.parse import SplitResult

    from scrapers.connections import Access
    from scrapers.model import Board, Thread

__all__ = ["Limits", "board_key", "file_stamp", "is_address", "read_board"]

# Modules of this package, asked in this order.
FILE_SOURCES = ("feeds", "pages.saved", "mail", "discourse_topics", "thread_lines")


def board_key(source: str) -> str:
    """Return the absolute path or the plain address, using no network."""
    from scrapers.keys import locate

    place = locate(source)
    return str(place) if isinstance(place, Path) else place.geturl()


def file_stamp(key: str) -> str:
    """Return text that changes when a file, or anything in a folder, does; else ""."""
    if is_address(key):
        return ""
    path = Path(key)
    try:
        return _folder_stamp(path) if path.is_dir() else _stamp(path)
    except (OSError, ValueError, SourceError):
        return ""


def read_board(
    source: str, limits: Limits, progress: Progress, access: Access | None = None
) -> Board:
    """Start reading. Both this and going through the threads can raise `SourceError`."""
    from scrapers.keys import locate
    from scrapers.model import Board
    from scrapers.trees import distinct_threads

    place = locate(source)
    if isinstance(place, Path):
        from scrapers.local import read_path

        key = str(place)
        title, threads = read_path(place, _file_sources, progress, limits.selectors)
    else:
        key = place.geturl()
        title, threads = _read_site(place, limits, progress, access)
        title = title or site_name(key)
    return Board(key, title or key, _at_least_one(distinct_threads(threads)))


def _file_sources() -> Iterator[FileSource]:
    return (cast("FileSource", import_module(f"scrapers.{name}")) for name in FILE_SOURCES)


def _read_site(
    address: SplitResult, limits: Limits, progress: Progress, access: Access | None
) -> Reading:
    """Read just what the address names: a thread, a forum, or all the forums of a course."""
    from scrapers.connections import Connections
    from scrapers.syncing import Fetched, Survey

    connections = Connections(limits, progress, access)
    site = connections.site_at(address)
    connections.check_may_read(site)
    forums, thread = site.find(address)
    if thread is not None:
        whole = site.thread(forums[0].key, thread, {})
        return Reading(whole.title, [whole])
    changes = (change for forum in forums for change in Survey(site, forum.key, {}).changes({}))
    threads = (change.thread for change in changes if isinstance(change, Fetched))
    return Reading(forums[0].title if len(forums) == 1 else None, threads)


def _at_least_one(threads: Iterable[Thread]) -> Iterator[Thread]:
    thread = None
    for thread in threads:
        yield thread
    if thread is None:
        raise SourceError("That board has no posts that you can read, so choose another.")


def _stamp(path: Path) -> str:
    status = path.stat()
    return f"{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}"


def _folder_stamp(folder: Path) -> str:
    from hashlib import sha256

    from scrapers.folders import files_under

    digest = sha256()
    for path in files_under(folder, lambda _path, _error: None):
        digest.update(bytes(path))
        with suppress(OSError):
            digest.update(_stamp(path).encode())
    return digest.hexdigest()
