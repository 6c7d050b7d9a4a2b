"""Where each reply's words come from, and which of them the posts after it take up."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from math import log1p, sqrt
from typing import NamedTuple

from icare.text.blocks import Block, Kind
from icare.text.sentences import sentences
from icare.topics.cutting.likeness import Features
from icare.topics.cutting.neighbours import Neighbours
from icare.topics.language.keywords import keywords
from icare.topics.language.languages import current_language
from icare.topics.language.word_weights import stems_and_weight
from icare.topics.language.words import words_of

_MAX_CHARACTERS = 3000
_MAX_SENTENCES = 30
_HUNDREDTHS = 100


class _Sentence(NamedTuple):
    words: set[str]
    asks: bool


def uptake(
    prose: Sequence[str], blocks: Sequence[Sequence[Block]], neighbours: Sequence[Neighbours]
) -> Iterator[Features]:
    thread = _Words(prose, blocks)
    for at, near in enumerate(neighbours):
        yield (
            thread.sources(at, near)
            | thread.first_uses(at, near)
            | thread.sentence_taken_up(at, near)
            | thread.sentence_answered(at, near)
            | thread.quotations(at, near)
        )


class _Words:
    def __init__(self, prose: Sequence[str], blocks: Sequence[Sequence[Block]]) -> None:
        self._weights: dict[str, int] = {}
        self._sentences: list[list[_Sentence]] = []
        self._words: list[set[str]] = []
        self._repeated: list[set[str]] = []
        language = current_language()
        for text in prose:
            paragraphs = text[:_MAX_CHARACTERS].split("\n\n")
            counts: Counter[str] = Counter()
            found = []
            for sentence in islice((s for p in paragraphs for s in sentences(p)), _MAX_SENTENCES):
                kept = []
                for word in words_of(sentence):
                    stems, weight = stems_and_weight(word, language)
                    for stem in stems:
                        self._weights.setdefault(stem, weight)
                        kept.append(stem)
                counts.update(kept)
                found.append(_Sentence(set(kept), _asks(sentence)))
            self._sentences.append(found or [_Sentence(set(), False)])
            self._words.append(set(counts))
            self._repeated.append({word for word, count in counts.items() if count > 1})
        self._quotations = [
            [b.text for b in post if b.kind is Kind.QUOTE and b.answered and b.depth == 1]
            for post in blocks
        ]
        self._quoted = [set(keywords(" ".join(q)[:_MAX_CHARACTERS])) for q in self._quotations]

    def sources(self, at: int, near: Neighbours) -> Features:
        own, parent, opening = (self._words[post] for post in (at, near.parent, 0))
        asked = set().union(*(each.words for each in self._sentences[at] if each.asks))
        below = set().union(*(self._words[post] for post in near.descendants))
        fresh = own - self._among(own, near.ancestors)
        elsewhere = self._among(own, near.elsewhere)
        below_and_above = self._among(below, near.ancestors)
        parts = {
            "fresh": fresh,
            "taken_up": fresh & below,
            "taken_up_at_once": self._among(fresh, near.children),
            "taken_up_only_here": (fresh & below) - elsewhere,
            "parents": own & parent,
            "openings": own & opening,
            "parents_alone": (own & parent) - opening,
            "parents_alone_taken_up": (own & parent & below) - opening,
            "openings_taken_up": own & opening & below,
            "elsewhere": elsewhere,
            "asked_fresh": asked & fresh,
            "asked_taken_up": asked & fresh & below,
            "asked_of_parent_alone": (asked & parent) - opening,
            "asked_of_opening": asked & opening,
        }
        parts_below = {
            "fresh": fresh & below,
            "above": below_and_above,
            "above_alone": below_and_above - own,
            "opening": below & opening,
            "elsewhere": self._among(below, near.elsewhere),
        }
        size_below = self._weigh(below) + 0.5
        return (
            self._amounts(own, parts)
            | {f"below_from_{name}": self._weigh(p) / size_below for name, p in parts_below.items()}
            | {
                "mean_weight": self._weigh(own) / (len(own) + 1),
                "parent_covered": self._share(parent, own),
                "opening_covered": self._share(opening, own),
            }
        )

    def first_uses(self, at: int, near: Neighbours) -> Features:
        """A word that another branch brought up first does not open a topic here."""
        own = self._words[at]
        first = own - self._among(own, near.earlier)
        uses_below = Counter(
            word for post in near.descendants for word in first & self._words[post]
        )
        below = set(uses_below)
        parts = {
            "first": first,
            "first_used_later": self._among(first, near.later),
            "first_taken_up": below,
            "first_taken_up_twice": {word for word, uses in uses_below.items() if uses > 1},
            "first_repeated": first & self._repeated[at],
            "first_repeated_taken_up": below & self._repeated[at],
        }
        best = max(map(self._weights.__getitem__, below), default=0)
        return self._amounts(own, parts) | {"best_taken_up": best / _HUNDREDTHS}

    def sentence_taken_up(self, at: int, near: Neighbours) -> Features:
        """A reply that answers and then asks is about whichever part the replies below take up."""
        own, found = self._words[at], self._sentences[at]
        above = self._among(own, near.ancestors)
        old = [self._share(sentence.words, above) for sentence in found]
        pulls = self._pulls(found, self._among(own, near.descendants))
        best = pulls.index(max(pulls))
        taken_up = {
            "pull": pulls[best],
            "place": (best + 0.5) / len(found),
            "asks": found[best].asks,
            "old": old[best],
            "new": 1 - old[best],
            "fresh": log1p(self._weigh(found[best].words - above)),
        }
        return {f"taken_sentence_{k}": v if pulls[best] else 0 for k, v in taken_up.items()} | {
            "first_sentence_old": old[0],
            "last_sentence_old": old[-1],
            "oldest_sentence": max(old),
            "newest_sentence": min(old),
        }

    def sentence_answered(self, at: int, near: Neighbours) -> Features:
        """A reply that seizes on one aside of its parent narrows the topic."""
        found = self._sentences[near.parent]
        pulls = self._pulls(found, self._words[at])
        best = pulls.index(max(pulls))
        answered = {
            "pull": pulls[best],
            "place": (best + 0.5) / len(found),
            "asks": found[best].asks,
            "alone": pulls[best] / (sum(pulls) + 0.1),
            "among": sum(map(bool, pulls)) / len(found),
            "old": self._share(found[best].words, self._words[0]),
        }
        return {f"answered_sentence_{k}": v if pulls[best] else 0 for k, v in answered.items()}

    def quotations(self, at: int, near: Neighbours) -> Features:
        own, parent, quoted = self._words[at], self._words[near.parent], self._quoted[at]
        quotations = self._quotations[at]
        quoted_below = set().union(*(self._quoted[child] for child in near.children))
        fresh = own - self._among(own, near.ancestors)
        covered = len(quoted & parent) / (len(parent) + 1)
        return {
            "answers_quotation": bool(quotations),
            "one_quotation": len(quotations) == 1,
            "quoted_words": log1p(len(quoted)),
            "parent_quoted": covered,
            "parent_left_out": 1 - covered if quotations else 0,
            "quotation_echoed": len(quoted & own) / (len(quoted) + 1),
            "quotes_question": any("?" in text for text in quotations),
            "fresh_quoted_below": len(quoted_below & fresh) / (len(quoted_below) + 1),
        }

    def _among(self, wanted: set[str], posts: Iterable[int]) -> set[str]:
        return set().union(*(wanted & self._words[post] for post in posts))

    def _weigh(self, words: set[str]) -> float:
        return sum(map(self._weights.__getitem__, words)) / _HUNDREDTHS

    def _share(self, whole: set[str], others: set[str]) -> float:
        return self._weigh(whole & others) / (self._weigh(whole) + 0.5)

    def _amounts(self, whole: set[str], parts: dict[str, set[str]]) -> Features:
        size = self._weigh(whole) + 0.5
        found = {}
        for name, part in parts.items():
            weight = self._weigh(part)
            found[f"weight_{name}"], found[f"share_{name}"] = log1p(weight), weight / size
        return found

    def _pulls(self, found: list[_Sentence], others: set[str]) -> list[float]:
        return [self._weigh(s.words & others) / sqrt(self._weigh(s.words) + 1) for s in found]


def _asks(sentence: str) -> bool:
    return not {"?", "？", "؟"}.isdisjoint(sentence[-3:])
