"""How much a word says about a subject: a fresh "syllabus" says more than a fresh "good"."""

from functools import lru_cache

from icare.topics.language.keywords import keywords
from icare.topics.language.languages import ENGLISH, Language
from icare.topics.language.lexicon import look_up

_USUAL_WEIGHT = 50
_AFTER_EUROPEAN = "\u0590"


@lru_cache(maxsize=20_000)
def stems_and_weight(word: str, language: Language) -> tuple[list[str], int]:
    """``language`` must be the current one.

    The weight is in whole hundredths, as a sum of floats would vary with the order of a set. It
    runs from 2, for a common word that is never a noun, to 110 for a rare noun.
    """
    if language is not ENGLISH:
        # With no lexicon, length is the best sign of rarity, at least in the European alphabets.
        by_length = min(max(12 * (len(word) - 2), 4), 70)
        return keywords(word), by_length if word < _AFTER_EUROPEAN else _USUAL_WEIGHT
    known = look_up(word)
    return keywords(word), (known.rarity + 1) * (max(known.head, known.modifier) + 2)
