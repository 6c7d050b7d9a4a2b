"""Traces the words that a post quotes or repeats to the posts that first wrote them."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from math import log1p

from icare.text.blocks import Block, Kind
from icare.text.own import own_text
from icare.topics.language.words import words_of
from icare.topics.replies.ranking import Clues

_RUN = 4
"""Words are traced in runs of this many."""
_CHANCE_RUNS = 2
"""Two posts can share this many runs by chance."""
_PASSAGE_RUNS = 8
_MOST_QUOTES = 30
_MOST_SOURCES = 6
_OWN_CHARACTERS = 6000
_QUOTE_CHARACTERS = 2000


class Echoes:
    """Reads a thread's posts in order. A post is known by its place in that order."""

    def __init__(self, places: Mapping[str, int]) -> None:
        self._places = places
        self._first_to_write: dict[int, int] = {}
        self._lengths: list[int] = []
        self._quoted: list[list[int]] = []

    def read(self, blocks: Sequence[Block], title: str) -> dict[int, Clues]:
        """Return the clues that the next post's words give about earlier posts."""
        clues: defaultdict[int, Clues] = defaultdict(dict)
        quotes = [block for block in blocks if block.kind is Kind.QUOTE][:_MOST_QUOTES]
        self._follow_parser(quotes, clues)
        quoted = self._trace(quotes, clues)

        runs = _runs(f"{title} {own_text(blocks)[:_OWN_CHARACTERS]}")
        repeated = self._writers(runs)
        for source, count in repeated.most_common(3):
            clues[source]["repeated"] = log1p(count) / 3
        # This also finds a quotation whose marks were lost.
        if sources := [s for s, count in (repeated + quoted).items() if count >= _PASSAGE_RUNS]:
            clues[max(sources)]["latest repeated"] = 1
        for run in runs:
            self._first_to_write.setdefault(run, len(self._lengths))
        self._lengths.append(len(runs))
        return dict(clues)

    def _follow_parser(self, quotes: Sequence[Block], clues: dict[int, Clues]) -> None:
        """The parser reads the source off the markup, and traces short quotations too."""
        here = len(self._lengths)
        targets = [at for quote in quotes if (at := self._places.get(quote.target, here)) < here]
        for target in targets:
            clues[target]["target"] = 1
        if targets:
            clues[targets[0]]["first target"] = clues[max(targets)]["latest target"] = 1

    def _trace(self, quotes: Sequence[Block], clues: dict[int, Clues]) -> Counter[int]:
        quoted: Counter[int] = Counter()
        for quote in quotes:
            writers = self._writers(_runs(quote.text[:_QUOTE_CHARACTERS]))
            quoted.update(writers)
            for source, count in writers.most_common(1):
                if count > 1 and quote is quotes[0]:
                    clues[source]["quoted first"] = 1
                if count > 1 and quote.answered and quote.depth <= 1:
                    clues[source]["quoted and answered"] = 1
        most = quoted.most_common(_MOST_SOURCES)
        for source, count in most:
            clues[source]["quoted"] = log1p(count) / 3
            clues[source]["share of the quotations"] = count / quoted.total()
            clues[source]["share that is quoted"] = min(1, count / self._lengths[source])
        sure = [source for source, count in most if count > _CHANCE_RUNS]
        # Mail carries its ancestors along, so the latest post that is quoted is the parent.
        if sure:
            clues[max(sure)]["latest quoted"] = 1
        for inner in (inner for source in sure for inner in self._quoted[source]):
            if inner in quoted:
                clues[inner]["quoted through another"] = 1
        self._quoted.append(sure)
        return quoted

    def _writers(self, runs: Sequence[int]) -> Counter[int]:
        first = self._first_to_write
        return Counter([first[run] for run in runs if run in first])


def _runs(text: str) -> list[int]:
    words = words_of(text)
    runs = zip(*(words[start:] for start in range(_RUN)), strict=False)
    return list(dict.fromkeys(map(hash, runs)))
