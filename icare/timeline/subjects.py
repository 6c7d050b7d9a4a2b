"""What a run of posts is about, in its posters' own words, and which post shows that best."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from unicodedata import normalize

import numpy as np

from icare.text.controls import one_line
from icare.text.sentences import sentences
from icare.timeline.analysis import Content
from icare.timeline.entries import Item
from icare.timeline.vectors import Floats, tf_idf
from icare.topics.language.keywords import keywords
from icare.topics.language.lengths import word_count
from icare.topics.telling.noun_phrases import Phrase, noun_phrases
from icare.topics.telling.trimming import cuts

_TYPICAL_ITEMS = 24
_CHARACTERS_READ = 700
_TITLE_WORDS, _QUOTED_WORDS = 8, 18
_LETTERS_A_WORD = 15
_BACKGROUND = 0.95
"""How much of a word's weight in the whole stream is taken off its weight in a part."""
_FEW = 0.25
_RARE = 0.003
_TAGS = re.compile(r"(?:(?:re|aw|fwd?):\s*|\[[^\]]{1,30}\]:?\s*){0,5}", re.IGNORECASE)


class Subjects:
    """Use it while speaking the stream's language."""

    def __init__(self, content: Content) -> None:
        self._items, self._column_of = content.stream.items, content.column_of
        self._is_mixed = len({item.thread for item in self._items}) > 1
        [self._weights] = tf_idf(content.counts).parts
        self._usual = self._weights.sum(axis=0) / len(self._items)
        self._commonness = np.sqrt(self._usual + _RARE)
        authors = {item.author for item in self._items}
        self._names = set(keywords(" ".join(authors)))
        self._phrases: dict[int, list[Phrase]] = {}

    def describe(self, start: int, end: int, taken: Collection[str]) -> tuple[str, list[Item]]:
        """Return a title that is not yet taken, if there is one, and items, most typical first."""
        rows = self._weights[start:end]
        share = (end - start) / len(self._items)
        marked: Floats = rows.sum(axis=0) / (end - start) - _BACKGROUND * self._usual * (share < 1)
        # A word of one post alone is not what the run is about, however rare it is.
        posts_with = np.bincount(rows.indices, minlength=len(marked))
        marked = np.maximum(marked, 0) * posts_with / (posts_with + 1) / self._commonness
        fullness = np.minimum(np.diff(rows.indptr), 8)
        ranked = start + np.argsort(-(rows @ marked) * fullness, kind="stable")[:_TYPICAL_ITEMS]
        titles = self._titles(self._items[start:end], ranked.tolist(), marked)
        first = next(titles, "no words")
        title = first if first not in taken else next((t for t in titles if t not in taken), first)
        return title, [self._items[at] for at in ranked]

    def is_mixture(self, start: int, end: int, title: str) -> bool:
        """Whether the title, though the best there is, holds for few of these items."""
        columns = [self._column_of[word] for word in keywords(title) if word in self._column_of]
        with_any = np.count_nonzero(self._weights[start:end][:, columns].sum(axis=1))
        return bool(columns and with_any < _FEW * (end - start))

    def _titles(self, items: Sequence[Item], typical: list[int], marked: Floats) -> Iterator[str]:
        [(heading, posts)] = Counter(item.heading for item in items).most_common(1)
        leads = self._is_mixed and (2 * posts > len(items) or 2 * posts == len(items) > 2)
        if leads and heading.strip() and word_count(subject(heading, 99)) <= _TITLE_WORDS:
            yield subject(heading, _TITLE_WORDS)
        ranked = self._ranked_phrases(typical, marked)
        for at, (value, phrase) in enumerate(ranked):
            others = (
                other.text
                for other_value, other in ranked[at + 1 :]
                if other_value > 0.5 * value and phrase.keywords.keys().isdisjoint(other.keywords)
            )
            yield " and ".join([phrase.text, *islice(others, 1)])
        yield from filter(None, [subject(self._items[typical[0]].text, 4)])

    def _ranked_phrases(self, typical: list[int], marked: Floats) -> list[tuple[float, Phrase]]:
        found: dict[tuple[str, ...], list[Phrase]] = {}
        for at in typical:
            for phrase in self._phrases_of(at):
                found.setdefault(tuple(phrase.keywords), []).append(phrase)

        def worth(uses: list[Phrase]) -> float:
            weights = [
                marked[self._column_of[word]] * rarity**0.5
                for word, rarity in uses[0].keywords.items()
                if word in self._column_of
            ]
            certainty = max(use.certainty for use in uses)
            return float(sum(weights) / max(len(weights), 1) ** 0.3 * certainty * len(uses) ** 0.4)

        # Of several spellings, the one with no capital from the start of a sentence.
        valued = [(worth(uses), max(uses, key=lambda use: use.text[0])) for uses in found.values()]
        return sorted((pair for pair in valued if pair[0] > 0), key=lambda pair: -pair[0])[:12]

    def _phrases_of(self, at: int) -> list[Phrase]:
        if at not in self._phrases:
            item = self._items[at]
            heading = subject(item.heading, 30) if self._is_mixed else ""
            lines = dict.fromkeys([heading, *_sentences(item.text)])
            phrases = (phrase for line in lines for phrase in noun_phrases(line))
            self._phrases[at] = [p for p in phrases if not self._names.issuperset(p.keywords)]
        return self._phrases[at]


def subject(heading: str, words: int = _QUOTED_WORDS) -> str:
    """A heading without its list's tags, cut short if it must be."""
    whole = one_line(heading[:_CHARACTERS_READ])
    tags = _TAGS.match(whole)
    whole = whole[tags.end() if tags else 0 :].rstrip(".:, ").lstrip(": ") or whole
    start = " ".join(whole.split()[:words])[: words * _LETTERS_A_WORD]
    return whole if start == whole else f"{start}…"


def quotation(typical: Sequence[Item], title: str) -> tuple[Item, str]:
    """A sentence on the title's matter, trimmed only where that cannot change what it says."""
    wanted = set(keywords(title))
    best, most = (typical[0], ""), -np.inf
    for rank, item in enumerate(typical[:6]):
        for place, sentence in enumerate(islice(_sentences(item.text), 6)):
            for cut in cuts(sentence, _QUOTED_WORDS):
                words = set(keywords(cut.text))
                value = 2 * min(len(words & wanted), 2) + min(len(words), 5) / 2 - 2 * cut.is_rough
                value -= 0.4 * rank + 0.2 * place
                if value > most and len(cut.text) <= _QUOTED_WORDS * _LETTERS_A_WORD:
                    best, most = (item, cut.spoken), value
    return best


def _sentences(text: str) -> list[str]:
    paragraphs = normalize("NFC", text[:_CHARACTERS_READ]).split("\n\n")
    found = [one_line(sentence) for each in paragraphs for sentence in sentences(each)]
    # The last may have been cut off before a "not".
    return found[:-1] if len(text) > _CHARACTERS_READ and found[1:] else found
