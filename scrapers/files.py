"""Opens files, gzipped or not, within the size limits."""

from __future__ import annotations

import codecs
import gzip
import io
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TypeVar, cast

from scrapers import limits
from scrapers.errors import SourceError
from scrapers.pages.selectors import Selectors
from scrapers.words import brief

Item = TypeVar("Item")

_HEAD_SIZE = 256 * 1024
_BLOCK_SIZE = 256 * 1024
_GZIP_MARK = b"\x1f\x8b"
_BEST_GZIP_RATIO = 1032
_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


@dataclass(frozen=True, slots=True)
class SourceFile:
    """Gives bytes, since each mail message has a charset of its own."""

    path: Path

    @property
    def name(self) -> str:
        return brief(self.path.name)

    @property
    def charset(self) -> str | None:
        """What it is given in if it has a byte-order mark, which overrules any label inside."""
        with self._unpacked() as stream:
            return "utf-8" if stream.peek(3).startswith((codecs.BOM_UTF8, *_UTF16_MARKS)) else None

    def head(self) -> bytes:
        """Return enough of the start to tell the file's kind, without leading white space."""
        with self._opened() as stream:
            return stream.read(_HEAD_SIZE).encode("latin-1").lstrip()

    def lines(self) -> Iterator[bytes]:
        """Yield the lines, with every kind of line ending turned into a line feed."""
        self._check_size()
        for line in self._pieces(lambda stream: stream.readline(limits.LARGEST_RECORD + 1)):
            self.check_record(len(line), "line")
            yield line

    def blocks(self) -> Iterator[bytes]:
        """Yield the same bytes as `lines`, in large pieces that end anywhere."""
        self._check_size()
        return self._pieces(_block)

    def size(self, most: int) -> int:
        """Measure it unpacked, stopping once past ``most``. Damage is for its reader to meet."""
        size = 0
        with suppress(SourceError), self._unpacked() as stream:
            if not isinstance(stream, gzip.GzipFile):
                return self.path.stat().st_size
            while size <= most and (block := stream.read(_BLOCK_SIZE)):
                size += len(block)
        return size

    def whole(self, kind: str) -> bytes:
        content = bytearray()
        for block in self._pieces(_block):
            content += block
            self.check_record(len(content), kind)
        return bytes(content)

    def cut_short(self) -> SourceError:
        return SourceError(f"{self.name} is cut short or damaged, so download or save it again.")

    def check_record(self, size: int, kind: str) -> None:
        if size > limits.LARGEST_RECORD:
            raise SourceError(
                f"{self.name} has a {kind} of more than"
                f" {limits.LARGEST_RECORD // limits.MEGABYTE} megabytes, so take that out"
                " or choose another file."
            )

    def _check_size(self) -> None:
        """Beforehand, as parsing up to the limit would take many minutes."""
        with suppress(OSError):
            could_exceed = self.path.stat().st_size * _BEST_GZIP_RATIO > limits.LARGEST_FILE
            if could_exceed and self.size(limits.LARGEST_FILE) > limits.LARGEST_FILE:
                raise SourceError(
                    f"{self.name} holds more than {limits.LARGEST_FILE // limits.MEGABYTE:,}"
                    " megabytes, so split it into smaller files."
                )

    def _pieces(self, read: Callable[[IO[str]], str]) -> Iterator[bytes]:
        with self._opened() as stream:
            while piece := read(stream):
                yield piece.encode("latin-1")

    @contextmanager
    def _opened(self) -> Iterator[IO[str]]:
        """Open as Latin-1, which keeps each byte and lets `io` deal with the line endings."""
        with self._unpacked() as stream:
            start = stream.peek(3)
            content = cast("IO[bytes]", stream)
            if start.startswith(codecs.BOM_UTF8):
                stream.read(3)
            elif start.startswith(_UTF16_MARKS):
                # Windows PowerShell writes this for `icare export --json > file`.
                content = io.BufferedReader(_Utf16AsUtf8(content))
            with io.TextIOWrapper(content, "latin-1") as text:
                yield text

    @contextmanager
    def _unpacked(self) -> Iterator[io.BufferedReader | gzip.GzipFile]:
        try:
            with self.path.open("rb") as file:
                is_packed = file.peek(2).startswith(_GZIP_MARK)
                with gzip.GzipFile(fileobj=file) if is_packed else file as stream:
                    yield stream
        except (EOFError, zlib.error, gzip.BadGzipFile, UnicodeError) as error:
            raise self.cut_short() from error
        except OSError as error:
            raise unreadable(self.path, error) from error


@dataclass(frozen=True, slots=True)
class Files:
    """The files of one kind that make up a board."""

    members: Sequence[SourceFile]
    on_failure: Callable[[SourceFile, SourceError], None] | None = None
    """Given for a folder, where one bad file must not lose the others."""
    selectors: Selectors = Selectors()  # noqa: RUF009

    def each(self, read: Callable[[SourceFile], Iterator[Item]]) -> Iterator[Item]:
        for file in self.members:
            try:
                yield from read(file)
            except SourceError as error:
                if self.on_failure is None:
                    raise
                self.on_failure(file, error)


def unreadable(path: Path, error: OSError) -> SourceError:
    name = brief(path.name or str(path))
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return SourceError(
            f"There is no file or folder named {name}, so check the path,"
            " or start a web address with https://."
        )
    if isinstance(error, PermissionError):
        return SourceError(
            f"You are not allowed to read {name}, so change its permissions or use a copy."
        )
    cause = brief(error.strerror or "unknown cause").lower()
    return SourceError(f"{name} cannot be read ({cause}), so check the path and the disk.")


def _block(stream: IO[str]) -> str:
    return stream.read(_BLOCK_SIZE)


class _Utf16AsUtf8(io.RawIOBase):
    def __init__(self, stream: IO[bytes]) -> None:
        self._text = io.TextIOWrapper(stream, "utf-16")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        # A character takes at most four bytes.
        content = self._text.read(len(buffer) // 4).encode()
        buffer[: len(content)] = content
        return len(content)
