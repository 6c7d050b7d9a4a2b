"""The words of a text that say what it is about."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache

import Stemmer

_STOP_LIST = """
a about above across actually after again against ago all almost along already also although
always am among an and another any anybody anyone anything anyway are aren't around as at away be
because been before being below between both but by can can't cannot cant could couldn't did didn't
didnt do does doesn't doesnt doing don't done dont down during e each eg either else enough etc
even ever every everybody everyone everything few for from further g get gets getting got had
hadn't has hasn't have haven't having he he'd he'll he's hello her here here's hers herself hey hi
him himself his how how's however i i'd i'll i'm i've ie if im in indeed instead into is isn't isnt
it it'd it'll it's its itself ive just least less let let's lol many may maybe me might mine more
most much must mustn't my myself neither never no nobody none nor not nothing now of off often oh
ok okay on once one only onto or other others otherwise ought our ours ourselves out over own per
perhaps please quite rather really same several shall she she'd she'll she's should shouldn't since
so some somebody someone something sometimes still such than thank thanks that that's thats the
their theirs them themselves then there there's therefore these they they'd they'll they're they've
this those though through thus to too toward towards under unless until up upon us very via was
wasn't we we'd we'll we're we've well were weren't what what's whatever when whenever where where's
whereas whether which while who who's whoever whom whose why will with within without won't would
wouldn't yeah yep yes yet you you'd you'll you're you've your yours yourself yourselves
"""
STOP_WORDS = frozenset(_STOP_LIST.split())

# Python's \w leaves out the vowel marks of Hebrew, Arabic, Indic and South-East Asian scripts.
_WORD = re.compile(
    r"[\w'\u0300-\u036f\u05b0-\u05bd\u064b-\u065f\u0900-\u0963\u0966-\u0dff\u0e00-\u0eff"
    r"\u102b-\u103e\u17b6-\u17d3]+"
)
_UNSPACED = re.compile(r"[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]+")
# Finds the same words as the pattern, several times faster.
_ASCII_WORDS = bytes(
    code if _WORD.match(chr(code)) and chr(code) != "_" else ord(" ") for code in range(256)
).lower()


def keywords(text: str, *, stop_words: bool = True, stems: bool = True) -> list[str]:
    """Return, in order, the stems of the words that are not stop words."""
    if text.isascii():
        words = text.encode().translate(_ASCII_WORDS).decode().split()
    else:
        text = _UNSPACED.sub(_in_pairs, unicodedata.normalize("NFKC", text).replace("’", "'"))
        words = _WORD.findall(text.casefold().replace("_", " "))
    return list(filter(None, map(_keyword_maker(stop_words, stems), words)))


@cache
def _keyword_maker(stop_words: bool, stems: bool) -> Callable[[str], str]:
    stem: Callable[[str], str] = Stemmer.Stemmer("english", 0).stemWord

    @lru_cache(maxsize=50_000)
    def keyword(word: str) -> str:
        word = word.strip("'")
        if stop_words and word in STOP_WORDS:
            return ""
        return stem(word) if stems else word

    return keyword


def _in_pairs(run: re.Match[str]) -> str:
    """Overlapping pairs of characters stand in for words where a script has no spaces."""
    pairs = (run[0][at : at + 2] for at in range(max(1, len(run[0]) - 1)))
    return f" {' '.join(pairs)} "
