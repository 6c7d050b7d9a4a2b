"""What the wording of a post says about its part in a conversation."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from icare.text.stock_words import THANKS
from icare.topics.language.foreign_cues import glossed
from icare.topics.language.words import words_of

_PHRASES = {
    "thanks": ", ".join([*THANKS, "thank", "tysm"]),
    "praise": "helpful, great, perfect, awesome, excellent, brilliant, wow, exactly, amazing, nice",
    "success": "works, worked, solved, fixed, makes sense, that helps, the trick, figured, "
    "working now, got it",
    "intent": "i'll, will try, i will, will do, going to, gonna, will definitely",
    "failure": "still, unfortunately, doesn't work, didn't work, not work, error, i tried, no luck",
    "advice": "try, you can, you could, you should, you need, recommend, suggest, make sure, "
    "you might, you may, you want, advice, i would, i'd, consider, you'll, you have",
    "wishes": "good luck, hope this, hope that, of luck, hth, you're welcome, no problem, glad",
    "agreement": "agree, agreed, yes, yeah, yep, yup, true, same, right, second, this",
    "dissent": "no, not, but, disagree, actually, wrong",
    "reaction": "oh, ah, ok, okay, lol, lmao, haha, hmm, well, sorry, that's, fair",
    "reason": "because, since, means, reason, therefore, so that, due to, which",
    "example": "for example, for instance, example, such as, like this, here's, here is, see",
    "condition": "if, unless, depends, otherwise, either",
    "story": "i was, i had, when i, i did, i took, i got, i went, i have",
    "you": "you, your, you're, you've, yourself, u",
    "me": "i, i'm, i've, my, me",
    "others": "he, she, they, him, her, his, their, them",
    "opener": "op, op's",
}
_MANNER_OF = {phrase: name for name, phrases in _PHRASES.items() for phrase in phrases.split(", ")}
_EARLY_WORDS = 6


class Manner(NamedTuple):
    words: int
    first_word: str
    counts: Counter[str]
    """How often it thanks, advises, dissents and so on."""
    early: tuple[str, ...]
    """Which of those it does in its first words."""
    questions: int
    ends_asking: bool


def manner_of(prose: str) -> Manner:
    return _read(glossed(prose))


# A post is ranked in its topic, and then again in its thread.
@lru_cache(maxsize=2000)
def _read(prose: str) -> Manner:
    words = words_of(prose)
    return Manner(
        len(words),
        words[0] if words else "",
        Counter(_manners(words)),
        tuple(dict.fromkeys(_manners(words[:_EARLY_WORDS]))),
        prose.count("?"),
        prose.rstrip().endswith("?"),
    )


def _manners(words: list[str]) -> list[str]:
    return list(filter(None, map(_MANNER_OF.get, [*words, *map(" ".join, pairwise(words))])))
