"""Fetches a pipermail archive's index and its volumes, each of which is usually a month."""

from __future__ import annotations

import gzip
import io
import re
import time
import zlib
from collections import Counter
from collections.abc import Mapping
from hashlib import sha256
from http import HTTPStatus
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from scrapers import limits, mail, mbox
from scrapers.conditional import check_given, conditions
from scrapers.contract import Progress
from scrapers.errors import SignInError, SourceError, site_name
from scrapers.files import SourceFile
from scrapers.mail_titles import Titles
from scrapers.model import Post
from scrapers.spool import Spool
from scrapers.web import Answer, Client

VOLUME = r"(?:\d{4}(?:-[^\W\d]{3,12}|q[1-4]|\d{4})?|Week-of-Mon-\d{8})"
_DOWNLOAD = re.compile(
    rf"""href=["']?(?:[^"'<>\s]{{0,300}}/)?({VOLUME})(\.txt(?:\.gz)?)["']?\s*>([^<]{{0,100}})""",
    re.IGNORECASE,
)
_PASSWORD_FIELD = re.compile(rb"""type=["']?password""", re.IGNORECASE)


class Listing(NamedTuple):
    name: str
    ending: str
    label: str
    """It gives the size, so it changes with the volume, though only by the kilobyte."""


class Volume(NamedTuple):
    mails: dict[str, tuple[Post, tuple[str, ...]]]
    """By digest, each with its ancestors, nearest first. A body is a ticket for the spool."""
    titles: Titles
    spool: Spool
    conditions: Mapping[str, str]
    fetched_at: float


def listed(page: bytes) -> list[Listing]:
    """Return the volumes that an index offers, newest first as it has them."""
    found = map(Listing._make, _DOWNLOAD.findall(page.decode(errors="replace")))
    return list({listing.name: listing for listing in found}.values())


def fetch(client: Client, address: str, unless: Mapping[str, str] | None = None) -> Answer:
    answer = client.fetch(address, "*/*", headers=unless, largest=limits.LARGEST_RECORD)
    is_form = answer.content.lstrip().startswith(b"<") and _PASSWORD_FIELD.search(answer.content)
    if answer.status == HTTPStatus.UNAUTHORIZED or (is_form and not listed(answer.content)):
        raise SignInError(
            f"{site_name(address)} needs you to sign in, so run icare login with its address."
        )
    return answer


def volume_in(answer: Answer, list_name: str, progress: Progress) -> Volume:
    check_given(answer, "archive")
    content, spool = _unpacked(answer), Spool()
    with TemporaryDirectory() as folder:
        file = SourceFile(Path(folder, "the archive"))
        try:
            file.path.write_bytes(content)
        except OSError as error:
            raise SourceError("The archive cannot be unpacked, so free some disk space.") from error
        if file.head() and not mbox.starts_with_message(file.head()):
            raise _damaged(answer)
        read = mail.mails_in(file, spool, progress) if file.head() else ()
        mails = {_digest(each.post): (each.post, each.ancestors) for each in read}
    titles = Titles([post.subject for post, _ in mails.values()], Counter([list_name]))
    return Volume(mails, titles, spool, conditions(answer), time.monotonic())


def _digest(post: Post) -> str:
    content = (post.id, post.author, post.created, post.subject, post.body)
    return sha256(repr(content).encode()).hexdigest()[:20]


def _unpacked(answer: Answer) -> bytes:
    content = answer.content
    # Some servers compress what is already compressed.
    for _ in range(2):
        if content.startswith(b"\x1f\x8b"):
            try:
                content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(limits.LARGEST_RECORD + 1)
            except (OSError, EOFError, zlib.error) as error:
                raise _damaged(answer) from error
        if len(content) > limits.LARGEST_RECORD:
            raise SourceError(
                f"A month on {site_name(answer.address)} holds more than"
                f" {limits.LARGEST_RECORD // limits.MEGABYTE} megabytes,"
                " so download it and open the file."
            )
    if content.startswith(b"\x1f\x8b"):
        raise _damaged(answer)
    return content


def _damaged(answer: Answer) -> SourceError:
    return SourceError(f"{site_name(answer.address)} sent a damaged archive, so try again later.")
