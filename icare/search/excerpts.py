"""The few words of a post that she hears as a result."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from icare.search.entries import Line
from icare.topics.language.languages import ENGLISH, OTHER, Language
from icare.topics.language.lengths import is_unspaced, word_count
from icare.topics.language.words import words_of
from icare.topics.telling.trimming import NEGATION, Cut, cuts

MOST_WORDS = 20
_WORDS_OF_GRACE = 4
_FEWEST_WORDS = 8
_WORDS_BEFORE_A_MATCH = 5


def excerpt(lines: Sequence[Line], at: int, language: Language, fit: Callable[[str], int]) -> str:
    """Start at line ``at``. ``fit`` says how many of her words a text has."""
    text = lines[at].text
    if word_count(text) > MOST_WORDS + _WORDS_OF_GRACE:
        return _shortened(text, language, fit)
    for line in lines[at + 1 : at + _FEWEST_WORDS]:
        longer = f"{text} {line.text}"
        is_next = line.paragraph == lines[at].paragraph and line.sentence > 0
        if not is_next or word_count(text) >= _FEWEST_WORDS or word_count(longer) > MOST_WORDS:
            break
        text = longer
    return text


def _shortened(sentence: str, language: Language, fit: Callable[[str], int]) -> str:
    """Prefer whole clauses, unless they lose words that she asked for."""
    if language is OTHER or is_unspaced(sentence):
        return sentence  # Its negations cannot all be told, so nothing may be left out.
    clauses = list(cuts(sentence, MOST_WORDS)) if language is ENGLISH else []
    clauses.sort(key=lambda cut: (cut.is_rough, cut.lacks_start, -len(cut.text)))
    choices = [*clauses, _window(sentence.split(), language, fit)]
    return max(choices, key=lambda cut: fit(cut.text)).spoken


def _window(words: list[str], language: Language, fit: Callable[[str], int]) -> Cut:
    """The run of words with most matches, stretched over every negation of the sentence."""
    last = len(words) - MOST_WORDS
    matches = (at for at, word in enumerate(words) if fit(word))
    starts = [0, *(min(max(at - _WORDS_BEFORE_A_MATCH, 0), last) for at in matches)]
    start = max(starts, key=lambda at: fit(" ".join(words[at : at + MOST_WORDS])))
    end = start + MOST_WORDS
    for at, word in enumerate(words):
        if _negates(word, language):
            start, end = min(start, max(at - 2, 0)), max(end, at + 3)
    start = start if start > 2 else 0
    end = end if end < len(words) - 2 else len(words)
    text = " ".join(words[start:end])
    return Cut(text.rstrip(",;:"), lacks_start=start > 0, lacks_end=end < len(words))


def _negates(word: str, language: Language) -> bool:
    if NEGATION.search(word):
        return True
    parts = (part for whole in words_of(word) for part in (whole, *whole.split("'")))
    return language is not ENGLISH and not language.negations.isdisjoint(parts)
