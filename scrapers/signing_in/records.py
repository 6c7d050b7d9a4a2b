"""The file that says where she has signed in. It holds no secret."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from scrapers.errors import SourceError
from scrapers.whole_file import write_whole
from scrapers.words import brief

_LOCK_SECONDS = 30


class SignIn(NamedTuple):
    origin: str
    platform: str = ""
    root: str = ""
    account: str = ""
    way: str = ""
    may_mark_read: bool = False
    revision: int = 0
    """Of her secrets in the keyring; 0 if it has none."""


class Records:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "sign-ins.json"

    def read(self) -> dict[str, SignIn]:
        """Return them by origin. A damaged file only means that she signs in again."""
        try:
            records = [SignIn(**fields) for fields in json.loads(self._path.read_bytes())]
        except (OSError, ValueError, TypeError):
            return {}
        kinds = [type(value) for value in SignIn("")]
        return {record.origin: record for record in records if list(map(type, record)) == kinds}

    def of(self, origin: str) -> SignIn:
        return self.read().get(origin, SignIn(origin))

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other processes from writing. Readers need no lock."""
        from filelock import FileLock, Timeout

        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self._path.with_suffix(".lock"), timeout=_LOCK_SECONDS):
                yield
        except Timeout as error:
            raise SourceError(
                "Another iCare is waiting for your keyring, so unlock it and try again."
            ) from error
        except OSError as error:
            cause = brief(error.strerror or "unknown cause").lower()
            raise SourceError(
                f"Your sign-ins cannot be saved ({cause}), so check iCare's data folder."
            ) from error

    def put(self, record: SignIn) -> None:
        """Call while `locked`. A record that says nothing is removed."""
        records = (self.read() | {record.origin: record}).values()
        kept = [each._asdict() for each in records if each != SignIn(each.origin)]
        write_whole(self._path, json.dumps(kept, indent=1))
