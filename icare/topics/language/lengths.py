"""How long a text is to hear, in words, even where its script has no spaces."""

import re
from math import ceil

_CHINESE_OR_JAPANESE = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\uff66-\uff9f]")
_SOUTH_EAST_ASIAN = re.compile(r"[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]")


def word_count(text: str) -> int:
    """Three Chinese or Japanese characters count as a word, and so do five Thai ones."""
    words = text.split()
    return (
        sum(map(_spoken_words, words)) if not text.isascii() and is_unspaced(text) else len(words)
    )


def _spoken_words(run: str) -> int:
    size = len(_CHINESE_OR_JAPANESE.findall(run)) / 3 + len(_SOUTH_EAST_ASIAN.findall(run)) / 5
    return max(ceil(size), 1)


def is_unspaced(text: str) -> bool:
    return bool(_CHINESE_OR_JAPANESE.search(text) or _SOUTH_EAST_ASIAN.search(text))
