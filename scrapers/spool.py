"""Keeps bodies on disk while a large board is being threaded."""

from __future__ import annotations

import weakref
from hashlib import sha256
from tempfile import SpooledTemporaryFile

from scrapers.errors import SourceError
from scrapers.limits import MEGABYTE

_HELD_IN_MEMORY = 32 * MEGABYTE


class Spool:
    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(_HELD_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._places: dict[str, tuple[int, int]] = {}
        self._size = 0

    def keep(self, text: str) -> str:
        """Return a ticket that is equal for equal texts, so it can stand in for one."""
        content = text.encode()
        ticket = sha256(content).hexdigest()[:32]
        if ticket not in self._places:
            try:
                self._file.seek(self._size)
                self._file.write(content)
                self._file.flush()
            except OSError as error:
                raise SourceError(
                    "There is no room for temporary files, so free some disk space."
                ) from error
            self._places[ticket] = (self._size, len(content))
            self._size += len(content)
        return ticket

    def take(self, ticket: str) -> str:
        start, length = self._places[ticket]
        self._file.seek(start)
        return self._file.read(length).decode()
