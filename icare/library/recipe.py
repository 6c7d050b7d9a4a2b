"""Names everything but the posts that an outline depends on, so that no stale one is used."""

from __future__ import annotations

import hashlib
from pathlib import Path

from icare.settings import Settings

_PACKAGE = Path(__file__).parents[1]


def outline_recipe(settings: Settings) -> str:
    method = settings.learned if settings.topics.method == "learned" else settings.paper
    digest = hashlib.sha256(repr((settings.topics, method, settings.reading.code_lines)).encode())
    # Hashing the code and weights themselves means that no upgrade can forget to clear the cache.
    for pattern in ("text/*.*", "topics/*.*", "library/records.py"):
        for file in sorted(_PACKAGE.glob(pattern)):
            digest.update(file.read_bytes())
    return digest.hexdigest()[:16]
