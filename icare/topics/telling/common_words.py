"""Names a group of posts by the few words in a row that best say what they have in common."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import log

from icare.topics.language.keywords import keywords
from icare.topics.language.languages import current_language
from icare.topics.language.lexicon import look_up
from icare.topics.language.phrasings import plain
from icare.topics.language.words import words_of
from icare.topics.telling.noun_phrases import noun_phrases
from icare.topics.telling.sentences import Wordings
from icare.topics.telling.trimming import NEGATION
from scrapers.model import Post

_MOST_FOR_ONE_PHRASE = 15
"""No one poster's phrase is true of a larger group, so nouns name it."""
_POSTS_READ = 10
_SENTENCES_READ = 6
_MOST_WORDS = 4
_MOST_CHARACTERS = 40
_CLAUSE_END = re.compile(r"[.,;:!?…)\"”，。！？]+(?:\s|$)|\s[-–—(\"“]+|[，。！？]")
_BREAKS_A_PHRASE = frozenset(
    "and or because but if that when which who i i'm it is was are so".split()
)


def name_groups(
    groups: Sequence[Sequence[Post]], everyone: Sequence[Post], wordings: Wordings, by_nouns: bool
) -> list[str]:
    """Each group has its most typical posts first. No two names are the same; "" is for none."""
    posts_with = Counter(word for post in everyone for word in wordings.keywords(post.id))
    names: list[str] = []
    taken: set[str] = set()
    for group in groups:
        inside = Counter(word for post in group for word in wordings.keywords(post.id))
        others = len(everyone) - len(group)
        weights = {
            word: count / len(group) * log((others + 2) / (posts_with[word] - count + 1))
            for word, count in inside.items()
            if count > 1
        }
        options = (
            (_score(words, stems, weights) * (1 - 0.03 * rank), " ".join(words), stems)
            for rank, post in enumerate(group[:_POSTS_READ])
            for words, stems in _stretches(post, wordings, weights)
            if not taken.issuperset(stems)
        )
        wants_nouns = by_nouns or len(group) > _MOST_FOR_ONE_PHRASE
        name, stems = _two_nouns(group, wordings, weights, taken) if wants_nouns else ("", [])
        if not name:
            _, name, stems = max(options, default=(0, "", []))
        names.append(name[:1].upper() + name[1:])
        taken.update(stems)
    return names


def _two_nouns(
    group: Sequence[Post], wordings: Wordings, weights: dict[str, float], taken: set[str]
) -> tuple[str, list[str]]:
    uses: Counter[tuple[str, tuple[str, ...]]] = Counter()
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for post in group[: 3 * _POSTS_READ]:
        sentences = wordings.sentences(post.id)[:_SENTENCES_READ]
        phrases = {p.text.lower(): p for s in sentences for p in noun_phrases(s.text)}
        for text, phrase in phrases.items():
            uses[text, tuple(phrase.keywords)] += 1
            spellings[text][phrase.text] += 1

    def score(item: tuple[tuple[str, tuple[str, ...]], int]) -> float:
        (text, stems), count = item
        mean = sum(max(weights.get(stem, 0), 0) for stem in stems) / len(stems) ** 0.5
        return float(mean * (count - 0.9) ** 0.5 * (look_up(text.split()[-1]).rarity + 2))

    names: list[str] = []
    used: list[str] = []
    for item in sorted(uses.items(), key=score, reverse=True):
        (text, stems), _ = item
        fits = len(" ".join([*names, text]).split()) <= _MOST_WORDS and len(names) < 2
        if score(item) > 0 and fits and not taken.issuperset(stems) and not set(used) & set(stems):
            names.append(spellings[text].most_common(1)[0][0])
            used += stems
    return " and ".join(names), used


def _stretches(
    post: Post, wordings: Wordings, weights: dict[str, float]
) -> Iterator[tuple[list[str], list[str]]]:
    negations = current_language().negations
    for sentence in wordings.sentences(post.id)[:_SENTENCES_READ]:
        for clause in _CLAUSE_END.split(sentence.text):
            words = clause.split()
            stems = [keywords(word) for word in words]
            for start, first in enumerate(words):
                # "Don't drop the class" must never become "Drop the class".
                is_negation = NEGATION.search(first) or not negations.isdisjoint(words_of(first))
                if is_negation or (stems[start] and not first[0].isdigit()):
                    for end in _ends(words, stems, start):
                        found = [stem for word in stems[start:end] for stem in word]
                        if any(stem in weights for stem in found):
                            yield words[start:end], found
                if is_negation:
                    break


def _ends(words: list[str], stems: list[list[str]], start: int) -> Iterator[int]:
    """A name ends with a run of keywords, so that "a ten page paper" is not cut at "page"."""
    for end in range(start + 1, min(start + _MOST_WORDS, len(words)) + 1):
        last = words[end - 1]
        if last.lower() in _BREAKS_A_PHRASE or len(" ".join(words[start:end])) > _MOST_CHARACTERS:
            return
        runs_on = end < len(words) and stems[end] and look_up(words[end].lower()).head > 3
        if stems[end - 1] and not last[0].isdigit() and not runs_on:
            yield end


def _score(words: list[str], stems: list[str], weights: dict[str, float]) -> float:
    known = [look_up(plain(word)) for word in words]
    telling = sum(
        max(weights.get(stem, 0), 0) * (0.15 + 0.1 * word.rarity)
        for text, word in zip(words, known, strict=True)
        for stem in keywords(text)[:3]
    )
    unshared = len(stems) - len(weights.keys() & stems)
    ends_in_a_noun = 0.3 + 0.08 * known[-1].head
    if stems[-1] not in weights:
        ends_in_a_noun /= 2
    return telling * ends_in_a_noun * 0.85**unshared * (0.7 if len(words) == 1 else 1)
