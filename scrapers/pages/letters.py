"""Ways to tell that two texts are the same."""

from __future__ import annotations

import hashlib
import html
import re

_TAG = re.compile(r"<[^<>]*>")
_NOT_LETTERS = re.compile(r"[\W_]+")


def text_of(body: str) -> str:
    return html.unescape(_TAG.sub("", body))


def letters_of(text: str) -> str:
    """Return what is left of a text whatever a site does to its spacing and signs."""
    return _NOT_LETTERS.sub("", text).casefold()


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:12]
