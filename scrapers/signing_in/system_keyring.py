"""Puts one origin's secrets in the system keyring, in pieces that every keyring takes.

Revisions use two slots in turn, so the last whole one outlives a write that is cut short.
"""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from itertools import count, takewhile
from typing import TYPE_CHECKING

from scrapers.origins import Secrets

if TYPE_CHECKING:
    from keyring.backend import KeyringBackend

# Windows Credential Manager takes 2,560 bytes of UTF-16.
_PIECE_LENGTH = 1200
_USER = "iCare"


class KeyringError(Exception):
    """There is none, or it is locked, or it failed."""


def load(origin: str, revision: int) -> Secrets:
    """Return empty secrets if that revision is not there whole."""
    with _opened() as keyring:
        text = "".join(_pieces(keyring, origin, revision))
    try:
        stored = json.loads(text)
        return Secrets(**stored[str(revision)])
    except (ValueError, LookupError, TypeError):
        return Secrets()


def store(origin: str, revision: int, secrets: Secrets) -> None:
    text = json.dumps({revision: asdict(secrets)})
    erase(origin, revision)
    with _opened() as keyring:
        for number, start in enumerate(range(0, len(text), _PIECE_LENGTH)):
            piece = text[start : start + _PIECE_LENGTH]
            keyring.set_password(_service(origin, revision, number), _USER, piece)
        # A keyring that is turned off takes everything and keeps nothing.
        if "".join(_pieces(keyring, origin, revision)) != text:
            raise KeyringError


def erase(origin: str, revision: int) -> None:
    with _opened() as keyring:
        # Last first, so that whatever is left by a kill can still be found.
        for number in reversed(range(len(list(_pieces(keyring, origin, revision))))):
            keyring.delete_password(_service(origin, revision, number), _USER)


def _pieces(keyring: KeyringBackend, origin: str, revision: int) -> Iterator[str]:
    services = (_service(origin, revision, number) for number in count())
    return takewhile(bool, (keyring.get_password(service, _USER) or "" for service in services))


def _service(origin: str, revision: int, number: int) -> str:
    # A service each, as on Windows the users of one service displace each other.
    return f"iCare {origin} {'ab'[revision % 2]}{number}"


@contextmanager
def _opened() -> Iterator[KeyringBackend]:
    from keyring.backends.chainer import ChainerBackend
    from keyring.core import get_keyring, init_backend, recommended

    try:
        # Unless she has chosen one, this passes over keyrings that are only a file.
        init_backend(lambda found: recommended(found) and not isinstance(found, ChainerBackend))
        yield get_keyring()
    except Exception:
        # Each backend has errors of its own, and they may quote the secret.
        raise KeyringError from None
