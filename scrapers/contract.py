"""What a source's module provides. Each is listed by name in `sources`."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple, Protocol

if TYPE_CHECKING:
    from urllib.parse import SplitResult

    from scrapers.files import Files
    from scrapers.model import Thread
    from scrapers.web import Client

Progress = Callable[[str], None]
"""Takes a short sentence that will be spoken."""


class Reading(NamedTuple):
    title: str | None
    """What the source calls itself, if it says."""
    threads: Iterable[Thread]
    """Each built by `trees`. Their ids may repeat."""


class FileSource(Protocol):
    def recognises(self, head: bytes) -> bool:
        """Say whether a file that starts with these bytes is of this kind."""

    def read_files(self, files: Files, progress: Progress) -> Reading: ...


class SiteSource(Protocol):
    def canonical(self, address: SplitResult) -> str | None:
        """Return the one address of this board, or None if it is not of this kind."""

    def read_site(self, key: str, client: Client, progress: Progress) -> Reading: ...
