"""The evidence that a post answers each of the posts before it, taken one pair at a time.

A post is known by its place in the order of writing. The opening post's is 0.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from math import fsum, isfinite, log, log1p, sqrt
from typing import TYPE_CHECKING, NamedTuple

from icare.text.blocks import Block, Kind
from icare.text.own import prose_text
from icare.topics.language.keywords import keywords
from icare.topics.language.words import words_of
from icare.topics.replies.addressees import Names
from icare.topics.replies.echoes import Echoes
from icare.topics.replies.manner import Manner, manner_of
from icare.topics.replies.ranking import Clues
from icare.topics.replies.turns import roles_of
from scrapers.model import Post
from scrapers.trees import posted_at

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# These bounds on the candidates keep the work linear in a thread of any length.
_RECENT = 24
_AFTER_OWN_LAST = 4
_BY_A_NAMED_AUTHOR = 3
_MOST_NAMED = 6

_LONGEST_IN_TRAINING = 40
_MOST_CHARACTERS = 1500
_EARLY_CHARACTERS = 60
_BRIEF_WORDS = 12
_LONGEST_WAIT = 100 * 24 * 3600
_CLOCK = re.compile(r"\d:([0-5]\d)(?::([0-5]\d))?")


class _Reading(NamedTuple):
    post: Post
    role: str
    time: float
    """Infinite if the post has no date."""
    subject: list[str]
    manner: Manner
    size: float
    """About 0 for a post of the usual length."""
    keywords: frozenset[str]
    echoes: dict[int, Clues]
    quotes: bool
    named: dict[str | None, list[str]]
    """The ways in which it names each author."""
    clock: re.Match[str] | None
    """The time of day in its attribution line."""


def parent_candidates(
    title: str,
    posts: Sequence[Post],
    blocks: Mapping[str, Sequence[Block]],
    vectors: NDArray[np.float32] | None,
) -> Iterator[dict[int, Clues]]:
    """Yield for each reply the earlier posts that it may answer, with their clues."""
    readings = list(_read(title, posts, blocks))
    likeness = _Likeness([reading.keywords for reading in readings], vectors)
    written: dict[str | None, list[int]] = {}
    for at, reading in enumerate(readings):
        if at:
            candidates = _candidates(readings, at, written)
            likeness.add_keyword_clues(at, candidates)
            likeness.add_embedding_clues(at, candidates)
            # A rule, as sites file many such posts under the opening post and so teach otherwise.
            yield {p: c for p, c in candidates.items() if c.get("spoken to")} or candidates
        if reading.post.author:
            written.setdefault(reading.post.author, []).append(at)


def _read(
    title: str, posts: Sequence[Post], blocks: Mapping[str, Sequence[Block]]
) -> Iterator[_Reading]:
    names = Names(post.author for post in posts)
    echoes = Echoes({post.id: at for at, post in enumerate(posts)})
    for post, role in zip(posts, roles_of(posts), strict=True):
        heading = title[:_MOST_CHARACTERS] if post is posts[0] else ""
        prose = prose_text(blocks[post.id])[:_MOST_CHARACTERS]
        lines = (b.text for b in blocks[post.id] if b.kind is Kind.ATTRIBUTION and not b.depth)
        attribution = next(lines, "")[:_MOST_CHARACTERS]
        manner, echoed = manner_of(prose), echoes.read(blocks[post.id], heading)
        yield _Reading(
            post,
            role,
            posted_at(post),
            [word for word in words_of(post.subject[:_MOST_CHARACTERS]) if word != "re"],
            manner,
            log1p(manner.words) / 2 - 1.7,
            frozenset(keywords(f"{heading} {prose}")),
            echoed,
            any("quoted" in clues or "target" in clues for clues in echoed.values()),
            _named(post, prose, attribution, names),
            _CLOCK.search(attribution),
        )


def _named(post: Post, prose: str, attribution: str, names: Names) -> dict[str | None, list[str]]:
    named: defaultdict[str | None, list[str]] = defaultdict(list)
    for author in islice(dict.fromkeys(names.within(prose)), _MOST_NAMED):
        named[author].append("named")
    named[next(names.within(prose[:_EARLY_CHARACTERS]), None)].append("named early")
    named[names.addressed_by(prose)].append("addressed")
    # People sign their posts, but an attribution line may well name its own writer.
    named.pop(post.author, None)
    named[next(names.within(attribution), None)].append("attributed")
    named.pop(None, None)
    return dict(named)


def _candidates(
    readings: Sequence[_Reading], at: int, written: Mapping[str | None, list[int]]
) -> dict[int, Clues]:
    reply = readings[at]
    own = written.get(reply.post.author, [])[-_RECENT:]
    places = {0, *range(max(0, at - _RECENT), at), *reply.echoes}
    for last in own[-1:]:
        places.update(range(last, min(at, last + 1 + _AFTER_OWN_LAST)))
    for author in reply.named:
        places.update(written.get(author, [])[-_BY_A_NAMED_AUTHOR:])

    candidates = {}
    for place in sorted(places):
        other = readings[place]
        if place and "private" in other.post.flags and "private" not in reply.post.flags:
            continue
        theirs = written.get(other.post.author, [-1])
        clues = _pointers(reply, other, theirs[-1] == place) | reply.echoes.get(place, {})
        if "attributed" in clues:
            clues["attributed and quoted"] = "quoted" in clues or "target" in clues
        if place:
            clues |= _nearness(reply, other, at - place)
            clues |= _standing(reply.role, other.role, place, own)
            clues |= _fit(reply, other)
            clues["latest by its author"] = theirs[-1] == place
        else:
            clues |= _opening_clues(reply, at, other, readings[at - 1])
        candidates[place] = clues
    return candidates


def _pointers(reply: _Reading, other: _Reading, is_authors_latest: bool) -> Clues:
    clues: Clues = {}
    for way in reply.named.get(other.post.author, ()):
        clues[way] = 1
        clues[f"{way}, latest"] = is_authors_latest
        # Mail greets the opener whichever post it answers, so a name says more without either.
        clues[f"{way}, not the opener"] = other.role != "opener"
        clues[f"{way}, nothing quoted"] = not reply.quotes
        if way == "addressed":
            clues["spoken to"] = other.role != "opener" and not reply.quotes
    if reply.clock and isfinite(other.time):
        minutes, seconds = reply.clock.groups()
        # The line gives the writer's own time, and time zones differ by half hours.
        if (other.time // 60 - int(minutes)) % 30 == 0:
            clues["same minute"] = 1
            clues["same second"] = f"{int(other.time % 60):02}" == seconds
    if reply.subject != other.subject:
        clues["other subject"] = 1
    return clues


def _opening_clues(reply: _Reading, at: int, opening: _Reading, previous: _Reading) -> Clues:
    """What is true of the reply alone can only tell the opening post from all the others."""
    manner = reply.manner
    clues: Clues = {
        reply.role: 1,
        f"place, {reply.role}": log(min(at, _LONGEST_IN_TRAINING)) - 2,
        f"opens with {manner.first_word}": 1,
        "size": reply.size,
        "brief": manner.words < _BRIEF_WORDS,
        "asks": manner.questions > 0,
        "quotes": reply.quotes,
        **{f"early {name}": 1 for name in manner.early},
        **{name: log1p(count) for name, count in manner.counts.items()},
    }
    if isfinite(opening.time + previous.time + reply.time):
        clues |= {"age": _wait(opening, reply) - 1, "lull": _wait(previous, reply) - 1}
    else:
        clues["undated"] = 1
    return {"opening": 1} | {f"opening, {name}": value for name, value in clues.items()}


def _nearness(reply: _Reading, other: _Reading, distance: int) -> Clues:
    clues = {f"distance, {reply.role}": log(min(distance, _LONGEST_IN_TRAINING))}
    if distance == 1:
        clues[f"previous, {reply.role}"] = 1
        clues["previous, size"] = reply.size
    if isfinite(reply.time + other.time):
        wait = clues[f"wait, {reply.role}"] = _wait(other, reply)
        clues["wait squared"] = wait * wait
        # Posts dated alike tell of a source that gives only the day.
        if 0 < reply.time - other.time < 30 + reply.manner.words:
            clues["too soon to have typed"] = 1
    else:
        clues["distance, undated"] = clues[f"distance, {reply.role}"]
    return clues


def _standing(role: str, other_role: str, place: int, own: Sequence[int]) -> Clues:
    """``own`` are the places of the earlier posts by the reply's author."""
    clues = {f"{role} to {other_role}": 1, f"earliness, {role}": 1 / place}
    if place in own:
        clues["own"] = 1
        clues["own last"] = place == own[-1]
    if own and place > own[-1]:
        clues[f"since own last, {role}"] = 1
        clues[f"soon after own last, {role}"] = 1 / (place - own[-1])
    elif own:
        clues[f"own posts since, {role}"] = log1p(sum(mine > place for mine in own))
    return clues


def _fit(reply: _Reading, other: _Reading) -> Clues:
    """A question draws an answer, advice draws thanks, and thanks draw good wishes."""
    mine, theirs = reply.manner, other.manner
    clues = {"its size": other.size, "both sizes": other.size * reply.size}
    if theirs.questions:
        clues[f"it asks, {reply.role}"] = 1
        clues["it ends asking"] = theirs.ends_asking
        clues["it asks, thanked"] = "thanks" in mine.early
        clues["it asks, yes or no"] = "agreement" in mine.early or "dissent" in mine.early
    if "thanks" in theirs.early:
        clues["it thanks"] = 1
        clues["it thanks, wished well"] = "wishes" in mine.counts
    if "you" in theirs.counts:
        clues[f"it says you, {reply.role}"] = 1
    if "thanks" in mine.counts:
        clues["its size, thanked"] = other.size
        clues["it advises, thanked"] = "advice" in theirs.counts
    return clues


def _wait(earlier: _Reading, later: _Reading) -> float:
    return log1p(min(max(later.time - earlier.time, 0), _LONGEST_WAIT) / 60) / 4


class _Likeness:
    def __init__(
        self, words: Sequence[frozenset[str]], vectors: NDArray[np.float32] | None
    ) -> None:
        self._words = words
        users = Counter(word for used in words for word in used)
        self._rarity = {word: log((len(words) + 1) / count) ** 2 for word, count in users.items()}
        self._lengths = [sqrt(self._weight(used) + 10) for used in words]
        first = {word: at for at in reversed(range(len(words))) for word in words[at]}
        self._introduced = [{w for w in used if first[w] == at} for at, used in enumerate(words)]
        self._spaces = {}
        if vectors is not None:
            # Without what the whole thread shares, what is left tells its posts apart.
            centred = vectors - vectors.mean(axis=0)
            centred /= (centred**2).sum(axis=1, keepdims=True) ** 0.5 + 1e-6
            self._spaces = {"cosine": vectors, "centred cosine": centred}

    def add_keyword_clues(self, at: int, candidates: Mapping[int, Clues]) -> None:
        overlaps = {}
        for place, clues in candidates.items():
            if shared := self._words[at] & self._words[place]:
                overlaps[place] = self._weight(shared) / self._lengths[at] / self._lengths[place]
                clues["overlap"] = 5 * overlaps[place]
                clues["words that it introduced"] = log1p(len(shared & self._introduced[place]))
                clues["words beyond the opening"] = log1p(len(shared - self._words[0]))
        if overlaps:
            candidates[max(overlaps, key=overlaps.__getitem__)]["most overlap"] = 1

    def add_embedding_clues(self, at: int, candidates: Mapping[int, Clues]) -> None:
        places = list(candidates)
        for name, vectors in self._spaces.items():
            cosines = vectors[places] @ vectors[[at, 0]].T
            candidates[places[cosines[:, 0].argmax()]][f"best {name}"] = 1
            candidates[0][f"opening, {name}"] = 4 * float(cosines[0, 0])
            for place, (to_reply, to_opening) in zip(places[1:], cosines[1:].tolist(), strict=True):
                candidates[place][name] = 4 * to_reply
                candidates[place][f"its {name} to the opening"] = 4 * to_opening

    def _weight(self, words: frozenset[str]) -> float:
        # A plain sum would depend on the order of the set, which differs from run to run.
        return fsum(map(self._rarity.__getitem__, words))
