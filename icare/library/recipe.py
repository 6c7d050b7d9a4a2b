"""Names everything but the posts that an outline depends on, so that no stale one is used."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from icare.settings import Settings

_PACKAGE = Path(__file__).parents[1]
_SHIPPED = (".py", ".npz", ".json", ".txt")


def outline_recipe(settings: Settings, corrections: Mapping[str, bool]) -> str:
    method = settings.learned if settings.topics.method == "learned" else settings.paper
    parts = settings.topics, method, settings.reading.code_lines, sorted(corrections.items())
    code = _code_digest("text", "topics", "library/records.py", "app/analysing/outliner.py")
    return hashlib.sha256(code + repr(parts).encode()).hexdigest()[:16]


def timeline_recipe(settings: Settings, has_model: bool) -> str:
    code = _code_digest("text", "topics", "timeline", "app/analysing/chronicler.py")
    return hashlib.sha256(
        code + repr((settings.timeline, settings.topics, has_model)).encode()
    ).hexdigest()


def dates_recipe() -> str:
    return _code_digest("text", "app/analysing/deadlines.py").hex()[:16]


def embedding_recipe(model: str) -> str:
    return f"{model} {_code_digest('topics/meaning/embeddings.py').hex()[:16]}"


@cache
def _code_digest(*parts: str) -> bytes:
    """Hashing the code and weights themselves means that no upgrade can forget the cache."""
    digest = hashlib.sha256()
    for path in map(_PACKAGE.joinpath, parts):
        for file in sorted(path.rglob("*.*")) if path.is_dir() else [path]:
            if file.suffix in _SHIPPED:
                digest.update(file.read_bytes())
    return digest.digest()
