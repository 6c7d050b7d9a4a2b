"""Names everything but the posts that an outline depends on, so that no stale one is used."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from icare.settings import Settings

_PACKAGE = Path(__file__).parents[1]


def outline_recipe(settings: Settings, corrections: Mapping[str, bool]) -> str:
    method = settings.learned if settings.topics.method == "learned" else settings.paper
    parts = settings.topics, method, settings.reading.code_lines, sorted(corrections.items())
    code = _code_digest("text/*.*", "topics/*.*", "library/records.py", "app/outliner.py")
    return hashlib.sha256(code + repr(parts).encode()).hexdigest()[:16]


def timeline_recipe(settings: Settings, has_model: bool) -> str:
    code = _code_digest("text/*.*", "topics/*.*", "timeline/*.*", "app/chronicler.py")
    return hashlib.sha256(
        code + repr((settings.timeline, settings.topics, has_model)).encode()
    ).hexdigest()


def dates_recipe() -> str:
    return _code_digest("text/*.*", "app/deadlines.py").hex()[:16]


@cache
def embedding_recipe(model: str) -> str:
    code = b"".join(file.read_bytes() for file in sorted(_PACKAGE.glob("topics/embed*.py")))
    return f"{model} {hashlib.sha256(code).hexdigest()[:16]}"


@cache
def _code_digest(*patterns: str) -> bytes:
    """Hashing the code and weights themselves means that no upgrade can forget the cache."""
    digest = hashlib.sha256()
    for pattern in patterns:
        for file in sorted(_PACKAGE.glob(pattern)):
            digest.update(file.read_bytes())
    return digest.digest()
