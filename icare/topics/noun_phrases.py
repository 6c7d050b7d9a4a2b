"""Finds likely English noun phrases, from the small words around them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from icare.topics.keywords import STOP_WORDS, keywords

_MOST_WORDS = 3

_VERBS_AND_ADVERBS = """
able accept add agree allow appear apply ask assume avoid became become begin believe bring
brought buy came choose come consider continue create decide depend describe expect explain fail
feel felt find follow forget forgot found gave give given go goes gone gonna got gotta gotten
guess happen hate hear heard hope imagine include involve keep kept knew know known learn leave
left let like look lose lost love made make mean meant mention miss need notice prefer pretend
produce provide put ran realise realize receive recommend remember require said saw say see seem
seen send sent speak spend spent suggest suppose take taken talk teach taught tell tend think
thought told took try understand understood use wait wanna want went wish wonder write written
wrote afterwards ahead alone anymore anyways anywhere apart aside back btw everywhere far first
forward haha idk imo imho kinda later lmao nope omg op pretty somehow somewhat somewhere soon
sorry tbh today together tomorrow twice wow yesterday ya yea yup
"""
_VAGUE = """
awesome bad best better big bit case certain couple course cool different dude easy easier enough
example fact fine folks good great guy hard high huge idea important interesting issue kind likely
little long lot low man matter new next nice part people person point possible problem question
ready real reason right sense shit similar small sort stuff sure thing time ton true way whole
worse worst worth wrong year day week last two three helpful useful correct available link
"""
_VERBS = frozenset(keywords(_VERBS_AND_ADVERBS))
_SAYS_LITTLE = frozenset(keywords(_VAGUE))
_BEFORE_NOUNS = frozenset(
    "a an the my your his her our their its any some every each another no those these".split()
)
_PREPOSITIONS = frozenset("about at by for from in into of on with without between".split())
_BEFORE_VERBS = frozenset(
    """i you we they he she it who which to can could will would should might must may just not
    never also please don't doesn't didn't can't won't wouldn't shouldn't i'll i'd you'll i've
    you've we've i'm you're we're they're it's that's so very too really""".split()
)
_TOKEN = re.compile(r"\w+(?:[-.'’/+#]\w+)*[+#]*|[^\w\s]")
_NOUNS_IN_LY = re.compile(r"(?:fami|supp|rep|assemb|anoma|ju|ita|week|month|dai|ear)ly")


class Phrase(NamedTuple):
    text: str
    keywords: tuple[str, ...]
    certainty: float
    """Higher when the words around it show that it is a noun phrase."""


def noun_phrases(sentence: str) -> Iterator[Phrase]:
    tokens = _TOKEN.findall(sentence)
    run: list[str] = []
    before = ""
    previous: Phrase | None = None
    for token in [*tokens, "."]:
        word = token.lower().replace("’", "'")
        if _can_be_inside(word, before, is_first=not run):
            run.append(token)
            continue
        phrase = _phrase(run, before, word)
        if phrase:
            yield phrase
            if previous and before == "of":
                joined = previous.keywords + phrase.keywords
                yield Phrase(f"{previous.text} of {phrase.text}", joined, previous.certainty)
        previous, before, run = phrase, word, []


def _can_be_inside(word: str, before: str, *, is_first: bool) -> bool:
    if word in STOP_WORDS or not word[0].isalnum() or len(word) > 30:
        return False
    if word[0].isdigit():
        return not is_first
    if word.endswith("ly") and not _NOUNS_IN_LY.fullmatch(word):
        return False
    if is_first and before in _BEFORE_VERBS:
        return False
    if word.endswith("ed") and not word.endswith("eed"):
        return is_first and before in _BEFORE_NOUNS
    return not _VERBS.issuperset(keywords(word)) or word.endswith(
        ("tion", "ment", "tions", "ments", "er", "ers", "nce")
    )


def _phrase(run: list[str], before: str, after: str) -> Phrase | None:
    # A word that takes an object is a verb: "the loop prints the total".
    if run and (after in _BEFORE_NOUNS or after in ("me", "us", "them", "him", "it")):
        run = run[:-1]
    while run and run[-1].lower().endswith(("ed", "'s", "’s")) and not run[-1].endswith("eed"):
        run = run[:-1]
    run = run[-_MOST_WORDS:]
    text = " ".join(run)
    telling = tuple(word for word in keywords(text) if word not in _SAYS_LITTLE)
    if not any(len(word) > 1 and not word.isdigit() for word in telling):
        return None
    certainty = 1.0 if before in _BEFORE_NOUNS else 0.9 if before in _PREPOSITIONS else 0.6
    return Phrase(text, telling, certainty)
