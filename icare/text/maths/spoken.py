"""A formula's TeX as it is heard."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from icare.text.maths.phrases import phrased
from icare.text.maths.spelling import symbol_lines
from icare.text.maths.tree import LONGEST, parse
from icare.text.symbols import with_symbols_named


class Formula(NamedTuple):
    words: str
    symbols: tuple[str, ...] = ()
    """Its lines symbol by symbol. Empty if it could not be parsed, so `words` is its source."""


def spoken_formula(tex: str) -> Formula:
    return _parsed(tex) if len(tex) <= LONGEST else _source(tex)


@lru_cache(maxsize=256)
def _parsed(tex: str) -> Formula:
    row = parse(tex)
    try:
        words = phrased(row)
    except RecursionError:
        words = ""
    return Formula(words, symbol_lines(row)) if words else _source(tex)


def _source(tex: str) -> Formula:
    return Formula(with_symbols_named(" ".join(tex.split())))
