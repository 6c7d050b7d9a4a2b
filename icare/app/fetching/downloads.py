"""Saves files for her, in her Downloads folder and never over another."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from http import HTTPStatus
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import unquote, urlsplit

from icare.library.database import LibraryError
from scrapers.errors import SourceError, site_name
from scrapers.origins import origin_of

if TYPE_CHECKING:
    from scrapers.web import Answer

_NOT_IN_A_NAME = re.compile(r'[<>:"/\\|?*]')
_WINDOWS_DEVICE = re.compile(r"(?i)(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\.|$)")
_LONGEST_STEM = 50


def download(fetch: Callable[[str], Answer], address: str, name: str) -> str:
    if not origin_of(address):
        raise SourceError("That is no web address, so it cannot be saved.")
    answer = fetch(address)
    name = name or unquote(urlsplit(address).path.rstrip("/").rpartition("/")[2])
    is_page = answer.headers.get("content-type", "").startswith("text/html")
    # A site that wants her to sign in answers with a page in place of the file.
    is_named_so = name.lower().endswith((".html", ".htm"))
    is_stand_in = is_page and answer.address != address and Path(name).suffix and not is_named_so
    if answer.status != HTTPStatus.OK or is_stand_in:
        raise SourceError(
            f"{site_name(address)} does not give that file, so open it in your browser."
        )
    name += ".html" * (is_page and not is_named_so)
    return save_new(name, [answer.content], is_from_web=True)


def save_new(name: str, content: Iterable[bytes], *, is_from_web: bool = False) -> str:
    """Return where it went, as she is told."""
    from platformdirs import user_downloads_path

    name = "".join(filter(str.isprintable, name))
    folder, safe = user_downloads_path(), Path(_NOT_IN_A_NAME.sub(" ", name).strip(" .") or "file")
    stem, suffix = " ".join(safe.stem[:_LONGEST_STEM].split()), safe.suffix[:12]
    stem = f"_{stem}" if _WINDOWS_DEVICE.match(stem) else stem
    paths = (folder / f"{stem}{f' {number}' * (number > 1)}{suffix}" for number in count(1))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path = next(path for path in paths if not path.exists())
        with path.open("xb") as file:
            try:
                file.writelines(content)
                file.flush()
            except BaseException:
                file.close()
                path.unlink()
                raise
    except OSError as error:
        raise LibraryError(
            f"Nothing can be saved in {folder}: {str(error.strerror).lower()}; "
            "check the folder and its free space."
        ) from error
    if is_from_web and sys.platform == "win32":
        # The mark that a browser leaves, by which Office holds back a poster's macros.
        with suppress(OSError):  # Only NTFS can keep it.
            Path(f"{path}:Zone.Identifier").write_bytes(b"[ZoneTransfer]\r\nZoneId=3\r\n")
    return f"{path.name} in {folder.name}"
