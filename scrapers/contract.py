"""What a kind of file's module provides. Each is listed by name in `sources`."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple, Protocol

if TYPE_CHECKING:
    from scrapers.files import Files
    from scrapers.model import Thread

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
