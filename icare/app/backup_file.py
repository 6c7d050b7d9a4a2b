"""A backup as a file: lines of JSON between a header and a checksum, gzipped if so named."""

from __future__ import annotations

import gzip
import json
import os
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path
from typing import Any

from icare.library import schema
from icare.library.database import LibraryError
from scrapers.errors import SourceError
from scrapers.fields import parse_record
from scrapers.files import SourceFile

FORMAT = 1

Record = tuple[str, Any]
"""A kind, and its value."""


def write_backup(path: Path, records: Iterable[Record]) -> None:
    """Never over another file. If it fails, nothing is left behind."""
    try:
        # Her drafts and private posts are not for the other users of a shared computer.
        with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            try:
                is_packed = path.suffix.lower() == ".gz"
                with gzip.GzipFile("", "wb", 3, file) if is_packed else nullcontext(file) as out:
                    out.writelines(_lines(records))
                file.flush()
                os.fsync(file.fileno())
            except BaseException:
                file.raw.close()
                path.unlink()
                raise
    except FileExistsError:
        raise LibraryError(f"There is already a file {path}, so give another name.") from None
    except OSError as error:
        raise LibraryError(
            f"The backup cannot be saved as {path}: {str(error.strerror).lower()}; "
            "check the folder and its free space."
        ) from error


def read_backup(path: Path) -> Iterator[Record]:
    """The first record is the header. Act on none until the last is in, and so is checked."""
    file = SourceFile(path)
    if not path.is_file():
        raise SourceError(f"There is no file {path}, so give the name of a backup file.")
    if not file.head().startswith(b"{"):
        raise _foreign(file)
    lines = (_parsed(line) for line in file.lines() if not line.isspace())
    header = next(lines)
    versions = header.get("icare_backup"), header.get("state")
    if type(versions[0]) is not int:
        raise _foreign(file)
    if versions[0] > FORMAT or (type(versions[1]) is int and versions[1] > len(schema.STATE)):
        raise SourceError(f"A newer iCare made {file.name}, so upgrade iCare to restore it.")
    digest = sha256(_canonical(header))
    yield "header", header
    for record in lines:
        if record == {"sha256": digest.hexdigest()} and next(lines, None) is None:
            return
        if len(record) != 1 or "sha256" in record:
            break
        digest.update(_canonical(record))
        yield from record.items()
    raise damaged(path)


def damaged(path: Path) -> SourceError:
    name = SourceFile(path).name
    return SourceError(f"{name} is cut short, damaged or edited, so restore another copy.")


def _foreign(file: SourceFile) -> SourceError:
    return SourceError(f"{file.name} is not an iCare backup, so give a file from icare backup.")


def _lines(records: Iterable[Record]) -> Iterator[bytes]:
    made = datetime.now(UTC).isoformat(timespec="seconds")
    line = _canonical({"icare_backup": FORMAT, "state": len(schema.STATE), "made": made})
    digest = sha256(line)
    yield line
    for kind, value in records:
        digest.update(line := _canonical({kind: value}))
        yield line
    yield _canonical({"sha256": digest.hexdigest()})


def _parsed(line: bytes) -> dict[str, Any]:
    return parse_record(line.decode(errors="replace")) or {}


def _canonical(record: dict[str, Any]) -> bytes:
    """The checksum is of the values, so an editor's line endings or spacing do not spoil it."""
    return f"{json.dumps(record, sort_keys=True)}\n".encode()
