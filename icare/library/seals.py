"""A checksum on each cached value, as SQLite does not notice a changed byte within one."""

from __future__ import annotations

from zlib import crc32

_SEAL_SIZE = 8


def sealed(value: bytes, companion: bytes = b"") -> bytes:
    """The seal covers ``companion`` too, which is stored beside the value."""
    return value + b"%08x" % crc32(value, crc32(companion))


def unsealed(stored: bytes, companion: bytes = b"") -> bytes | None:
    """None if it is garbled, and so has to be made again."""
    value = stored[:-_SEAL_SIZE]
    return value if sealed(value, companion) == stored else None


def sealed_text(text: str) -> str:
    return sealed(text.encode()).decode()


def unsealed_text(stored: bytes) -> str | None:
    value = unsealed(stored)
    return None if value is None else value.decode()
