"""Cuts text in any script into lower-case words."""

import re
import unicodedata
from collections.abc import Callable

# Python's \w leaves out the vowel marks of Hebrew, Arabic, Indic and South-East Asian scripts.
_WORD = re.compile(
    r"[\w'\u0300-\u036f\u05b0-\u05bd\u064b-\u065f\u0900-\u0963\u0966-\u0dff\u0e00-\u0eff"
    r"\u102b-\u103e\u17b6-\u17d3]+"
)
UNSPACED = re.compile(r"[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]+")
_HIRAGANA = re.compile(r"([\u3040-\u309f]+)")
_ACCENTS = dict.fromkeys([0x300, 0x301, 0x302, 0x308, 0x327])


def run_finder(runs: re.Pattern[str]) -> Callable[[str], list[str]]:
    """Return its ``findall``, several times faster. It must match runs of one set of characters."""
    spaced = bytes(code if runs.match(chr(code)) else ord(" ") for code in range(256))

    def find_all(text: str) -> list[str]:
        if text.isascii():
            return text.encode().translate(spaced).decode().split()
        return runs.findall(text)

    return find_all


_find_words = run_finder(_WORD)


def words_of(text: str) -> list[str]:
    if not text.isascii():
        text = UNSPACED.sub(_in_pairs, unicodedata.normalize("NFKC", text).replace("’", "'"))
    return _find_words(text.casefold().replace("_", " "))


def unaccented(text: str) -> str:
    """As it is typed in haste, or on a foreign keyboard."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", text).translate(_ACCENTS))


def _in_pairs(run: re.Match[str]) -> str:
    """Overlapping pairs of characters stand in for words where a script has no spaces."""
    # Japanese writes its grammar in hiragana, so a run of that lies between two words.
    words = _HIRAGANA.split(run[0])
    for place in range(0, len(words), 2):
        part = words[place]
        words[place] = " ".join(part[at : at + 2] for at in range(max(1, len(part) - 1)))
    return f" {' '.join(words)} "
