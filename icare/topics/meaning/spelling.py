"""Vectors that stand in for embeddings with no model, made from the letters of the keywords.

"Enrol" and "re-enrolment" have different stems, but share most of their runs of four letters.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import sqrt
from zlib import crc32

import numpy as np

from icare.topics.cutting.likeness import Floats
from icare.topics.language.languages import Language, current_language
from icare.topics.language.word_weights import stems_and_weight
from icare.topics.language.words import words_of

_DIMENSIONS = 1024
_RUN = 4
_MAX_CHARACTERS = 3000


def spelling_vectors(texts: Sequence[str]) -> Floats:
    """Return a unit vector for each text, or zeros for one with no keywords."""
    language = current_language()
    vectors = np.zeros((len(texts), _DIMENSIONS), np.float32)
    for vector, text in zip(vectors, texts, strict=True):
        places: list[int] = []
        weights: list[float] = []
        for word, count in Counter(words_of(text[:_MAX_CHARACTERS])).items():
            runs, weight = _runs(word, language)
            places += runs
            weights += [weight * count] * len(runs)
        if places:
            vector[:] = np.sqrt(np.bincount(places, weights, _DIMENSIONS) / sum(weights))
    return vectors


@lru_cache(maxsize=20_000)
def _runs(word: str, language: Language) -> tuple[list[int], float]:
    """Return each run's place in a vector, and their weight."""
    stems, weight = stems_and_weight(word, language)
    padded = [f" {stem} ".ljust(_RUN) for stem in stems]
    runs = [stem[at : at + _RUN] for stem in padded for at in range(len(stem) - _RUN + 1)]
    places = [crc32(run.encode(errors="replace")) % _DIMENSIONS for run in runs]
    return places, weight / sqrt(len(runs) or 1)
