"""Weighs each post's likely parents again, in the light of whom all the others seem to answer.

People answer those who answered them, seldom answer one post twice, and go through their replies
in order. Posts are known by their places, as in `parent_clues`.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from math import log, log1p

from icare.topics.replies.ranking import Clues, ClueWeights, chances
from scrapers.model import Post

_SHORTLIST = 8


def roles_of(posts: Sequence[Post]) -> list[str]:
    roles, seen = [], set()
    for post in posts:
        if not post.author:
            roles.append("nameless")
        elif post.author == posts[0].author:
            roles.append("opener")
        else:
            roles.append("returner" if post.author in seen else "newcomer")
        seen.add(post.author)
    return roles


def turn_candidates(
    posts: Sequence[Post], candidates: Iterable[dict[int, Clues]], weights: ClueWeights
) -> Iterator[dict[int, Clues]]:
    """Yield for each reply the best of its candidates by ``weights``, with new clues."""
    guesses = [dict(islice(chances(each, weights).items(), _SHORTLIST)) for each in candidates]
    turns = _Turns(posts, [{}, *guesses])
    for at in range(1, len(posts)):
        yield turns.take(at)


class _Tally:
    """How many replies each post can expect, in all and from each author."""

    def __init__(self) -> None:
        self.to: defaultdict[int, float] = defaultdict(float)
        self.by: defaultdict[tuple[str | int, int], float] = defaultdict(float)

    def add(self, author: str | int, guess: dict[int, float], sign: int = 1) -> None:
        for place, chance in guess.items():
            self.to[place] += sign * chance
            self.by[author, place] += sign * chance


class _Turns:
    def __init__(self, posts: Sequence[Post], guesses: Sequence[dict[int, float]]) -> None:
        self._guesses = guesses
        self._roles = roles_of(posts)
        # Each post without an author is taken to be by somebody else.
        self._authors = [post.author or at for at, post in enumerate(posts)]
        self._before, self._after = _Tally(), _Tally()
        self._previous: dict[int, int] = {}
        latest: dict[str | int, int] = {}
        for at, author in enumerate(self._authors):
            self._after.add(author, guesses[at])
            if author in latest:
                self._previous[at] = latest[author]
            latest[author] = at
        self._next = {earlier: later for later, earlier in self._previous.items()}

    def take(self, at: int) -> dict[int, Clues]:
        """Call it for each reply in turn."""
        author, guess = self._authors[at], self._guesses[at]
        self._after.add(author, guess, -1)
        candidates = {
            place: {"first guess": log(chance + 1e-6)}
            | (self._reply_clues(at, place) if place else self._opening_clues(at))
            for place, chance in guess.items()
        }
        self._before.add(author, guess)
        return candidates

    def _opening_clues(self, at: int) -> Clues:
        author, role = self._authors[at], self._roles[at]
        before, after = self._before, self._after
        return {
            f"opening, {role}": 1,
            f"opening, opener answers back, {role}": min(1, after.by[self._authors[0], at]),
            f"opening, already answered, {role}": min(1, before.by[author, 0]),
            "opening, answered later": min(1, after.by[author, 0]),
        }

    def _reply_clues(self, at: int, place: int) -> Clues:
        author, role, theirs = self._authors[at], self._roles[at], self._guesses[place]
        before, after = self._before, self._after
        to_author = sum(chance for to, chance in theirs.items() if self._authors[to] == author)
        pair = f"{role} to {self._roles[place]}"
        clues = {
            f"it answers the opening, {role}": theirs.get(0, 0),
            f"it answers this author, {role}": to_author,
            f"it answers this author, in logs, {pair}": log(to_author + 0.05)
            if role != "newcomer"
            else 0,
            pair: 1,
            f"{self._roles[place]} answers back": min(1, after.by[self._authors[place], at]),
            f"already answered, {role}": min(1, before.by[author, place]),
            "answered later": min(1, after.by[author, place]),
            "others before": log1p(before.to[place] - before.by[author, place]),
            "others later": log1p(after.to[place] - after.by[author, place]),
        }
        if previous := self._previous.get(at):
            passed = [(p, chance) for p, chance in self._guesses[previous].items() if 0 < p < place]
            clues[f"after the last one answered, {role}"] = sum(chance for _, chance in passed)
            clues[f"just after the last one answered, {role}"] = sum(
                chance / (place - parent) for parent, chance in passed
            )
        if following := self._next.get(at):
            clues[f"before the next one answered, {role}"] = sum(
                chance for parent, chance in self._guesses[following].items() if place < parent < at
            )
        return clues
