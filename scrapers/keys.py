"""Turns what she typed or pasted into a path or an address."""

from __future__ import annotations

import os
import re
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

from scrapers import fields
from scrapers.errors import SourceError

_SCHEME = re.compile(r"[a-z][a-z0-9+.-]{1,20}://", re.IGNORECASE)
_BARE_ADDRESS = re.compile(
    r"(?P<host>(?P<local>localhost|127\.0\.0\.1)(?=[:/])|www\.[a-z0-9.-]+"
    r"|(?:[a-z0-9-]+\.)+(?:edu|com|org|net|gov|[a-z]{2,10}(?=[:/])))(?::\d+)?(?:[/?]\S*)?",
    re.IGNORECASE,
)
_WRAPPERS = ('""', "''", "“”", "‘’", "<>")
_USUAL_PORTS = {"http": 80, "https": 443}


def locate(source: str) -> Path | SplitResult:
    """Return an absolute path, or a web address without its user name and password."""
    name = _with_scheme(unwrapped(source))
    if not name:
        raise SourceError("No source was given, so name a file, a folder or an address.")
    try:
        if not _SCHEME.match(name):
            return _absolute(name)
        address = urlsplit(name)
        if address.scheme == "file":
            from urllib.request import url2pathname

            is_shared = os.name == "nt" and address.netloc not in ("", "localhost")
            return _absolute(f"//{address.netloc}" * is_shared + url2pathname(address.path))
        return _web_address(address)
    except (ValueError, OSError) as error:
        # The source is not quoted, as it may hold a password.
        raise SourceError(
            "That is not a valid path or address, so check it and give it again."
        ) from error


def unwrapped(source: str) -> str:
    """Return it without the quotation marks that it was pasted with."""
    # os.path, unlike pathlib, answers False for a name that is too long or holds a null.
    if os.path.exists(source):  # noqa: PTH110
        return source
    name = source.strip()
    # The macOS Terminal escapes a dragged file's spaces and brackets.
    if name.startswith("/") and os.path.exists(dragged := re.sub(r"\\(.)", r"\1", name)):  # noqa: PTH110
        return dragged
    return name[1:-1].strip() if name[:1] + name[-1:] in _WRAPPERS else name


def _with_scheme(name: str) -> str:
    """Browsers hide it. A file or folder of the host's name comes first."""
    found = _BARE_ADDRESS.fullmatch(name)
    if not found or os.path.lexists(found["host"]):
        return name
    return f"{'http' if found['local'] else 'https'}://{name}"


def _absolute(name: str) -> Path:
    path = os.path.realpath(os.path.expanduser(name))  # noqa: PTH111
    if fields.text(path) != path:
        raise SourceError("That path has characters that cannot be stored, so rename it.")
    return Path(path)


def _web_address(address: SplitResult) -> SplitResult:
    if address.scheme not in _USUAL_PORTS:
        raise SourceError(
            f"Addresses that start with {address.scheme} cannot be read,"
            " so give one that starts with https."
        )
    host = address.hostname
    if not host or not address.geturl().isprintable():
        raise ValueError("no usable host or path")
    if ":" in host:
        host = f"[{host}]"
    if address.port not in (None, _USUAL_PORTS[address.scheme]):
        host = f"{host}:{address.port}"
    return address._replace(netloc=host, fragment="")
