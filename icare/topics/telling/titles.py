"""Gives each topic a short title of its own, from the noun phrases of its first post."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain
from math import inf, log

from icare.text.controls import one_line
from icare.text.stock_words import REPLY_MARKS
from icare.topics.language.keywords import keywords
from icare.topics.language.languages import ENGLISH, current_language
from icare.topics.language.lengths import word_count
from icare.topics.language.lexicon import DETERMINERS, look_up
from icare.topics.language.phrasings import plain
from icare.topics.telling.disputes import disputes_of
from icare.topics.telling.noun_phrases import NAMES_NOTHING, Phrase, noun_phrases
from icare.topics.telling.sentences import Wordings
from icare.topics.telling.trimming import NEGATION
from scrapers.model import Post

MOST_WORDS = 8
MOST_CHARACTERS = 60
_REPLIES_READ = 20
_SUBJECT_MARKS = re.compile(
    rf"(?:(?:{REPLY_MARKS}|sv|wg)\s?:\s*|\[[^\]]{{1,30}}\]:?\s*)*", re.IGNORECASE
)
_OLD_SUBJECT = re.compile(r"[(\[]?\bwas\b\s?(?::|re:).*|[(\[]was\b.*", re.IGNORECASE)
_CLAUSE_END = re.compile(
    r"(?<=[?!])\s|(?<!\bvs)[.:;,]\s|\s[-–—]\s?|\s*\([^()]{0,80}\s[^()]{0,80}\)|\.\.\.+"
)
_INSIDE_WORDS = str.maketrans("", "", "-/'’")
_JOINS = frozenset("and but because so while when that which if".split())
_ANDS = {"en": " and ", "es": " y ", "de": " und ", "fr": " et "}


def title_topics(
    thread_title: str,
    topics: Sequence[Sequence[Post]],
    wordings: Wordings,
    speakers: Mapping[str | None, str],
) -> list[str]:
    """Each topic is its posts, from the entry point; the first topic opens the thread."""
    titler = _Titler(one_line(thread_title), topics, wordings, speakers)
    titles: dict[str, str] = {}
    for number, posts in enumerate(topics, 1):
        fresh = (t for t in titler.candidates(posts) if _is_short(t) and _sound(t) not in titles)
        title = next(fresh, f"{speakers[posts[0].author]}'s post, topic {number}")
        titles[_sound(title)] = title
    return list(titles.values())


class _Titler:
    def __init__(
        self,
        thread_title: str,
        topics: Sequence[Sequence[Post]],
        wordings: Wordings,
        speakers: Mapping[str | None, str],
    ) -> None:
        self._thread_title, self._wordings, self._speakers = thread_title, wordings, speakers
        self._title_words = frozenset(keywords(thread_title))
        self._posts = [post for posts in topics for post in posts]
        self._posts_with: Counter[str] = Counter()
        self._names: frozenset[str] = frozenset()

    def candidates(self, posts: Sequence[Post]) -> Iterator[str]:
        """Best first. Most threads need only the first, so the rest are worked out lazily."""
        entry = posts[0]
        name, disputes = self._speakers[entry.author], disputes_of(self._wordings)
        if entry.id in disputes.private:
            yield f"{name}'s private reply"
            return
        if "deleted" in entry.flags and entry.parent is not None:
            yield "Deleted post"
            return
        heading = self._thread_title if entry.parent is None else self._new_subject(entry.subject)
        yield heading
        heading = _tidy_subject(heading)
        yield heading
        yield _best_stretch(heading)
        weight = self._weigher(posts)
        sentences = [s for s in self._wordings.sentences(entry.id) if not s.is_courtesy]
        headings = [(heading, True)] * bool(heading)
        replies = [self._wordings.start(post.id).lower() for post in posts[1:_REPLIES_READ]]
        yield from _from_phrases(headings, weight, replies)
        yield from _from_phrases([(s.text, s.is_question) for s in sentences], weight, replies)
        # A phrase only names a matter, but a sentence would repeat the wrong advice.
        if entry.id not in disputes.corrected:
            yield from (sentence.text for sentence in sentences[:1])
            yield from (_best_stretch(sentence.text) for sentence in sentences[:3])
        yield f"{name}'s post"

    def _weigher(self, posts: Sequence[Post]) -> Callable[[str], float]:
        """A word weighs more the more of this topic's posts use it, and the fewer others do."""
        if not self._posts_with:
            self._posts_with = self._count(self._posts)
            authors = " ".join(author or "" for author in self._speakers)
            self._names = frozenset(
                keywords(authors) + keywords(" ".join(map(_handle, self._speakers)))
            )
        inside, size = self._count(posts), len(self._posts)

        def weight(word: str) -> float:
            if word in self._names:
                return 0.0
            outside = max(self._posts_with[word] - inside[word], 0)
            distinctness = log(2 + size / (1 + outside)) / log(2 + size)
            is_old = word in self._title_words and posts[0].parent is not None
            return (1 + log(max(inside[word], 1))) * distinctness * (0.6 if is_old else 1.0)

        return weight

    def _count(self, posts: Sequence[Post]) -> Counter[str]:
        return Counter(chain.from_iterable(self._wordings.keywords(post.id) for post in posts))

    def _new_subject(self, subject: str) -> str:
        """Return the subject line if its author changed it."""
        subject = _tidy_subject(one_line(subject[:300]))
        own = set(keywords(subject))
        return subject if len(own - self._title_words) > len(own & self._title_words) else ""


def _from_phrases(
    sentences: Sequence[tuple[str, bool]], weight: Callable[[str], float], replies: Sequence[str]
) -> Iterator[str]:
    """Each sentence comes with whether it asks. A lone word says too little, so it is paired."""
    found = [(at, each) for at, (text, _) in enumerate(sentences) for each in noun_phrases(text)]
    uses = Counter(word for _, phrase in found for word in phrase.keywords)
    weights = {word: weight(word) for word in uses}

    def score(at: int, phrase: Phrase) -> float:
        if not all(map(weights.get, phrase.keywords)):
            return 0
        shares = [
            weights[word] * rarity * (1 + 0.5 * log(uses[word]))
            for word, rarity in phrase.keywords.items()
        ]
        emphasis = 1 + 0.5 / (1 + at) + 0.5 * sentences[at][1]
        if replies and " " in phrase.text:
            emphasis += 0.5 * min(sum(phrase.text.lower() in reply for reply in replies), 3)
        total: float = sum(shares) / len(shares) ** 0.4
        return total * emphasis * phrase.certainty

    scored = sorted(((score(*item), item[1]) for item in found), key=lambda item: -item[0])
    ranked = [(value, phrase) for value, phrase in scored[:12] if value > 0]
    for at, (value, phrase) in enumerate(ranked):
        partners = (
            other
            for other_value, other in ranked[at + 1 :]
            if other_value > 0.6 * value and not other.keywords.keys() & phrase.keywords.keys()
        )
        partner = next(partners, None) if " " not in phrase.text else None
        if partner:
            yield _capitalised(
                _ANDS.get(current_language().code, ", ").join([phrase.text, partner.text])
            )
        elif sum(phrase.keywords.values()) > 0.5:
            yield _capitalised(phrase.text)


def _best_stretch(text: str) -> str:
    """Return the few words in a row that say most, with any negation that stands before them."""
    if current_language() is not ENGLISH:
        return ""
    best, most = "", 0.0
    for number, clause in enumerate(_CLAUSE_END.split(text[:400])):
        words = clause.split()
        bare = [plain(word).strip("\"“”'()?!.") for word in words]
        worth = [(look_up(word).rarity + 3) * bool(keywords(word)) for word in bare]
        negations = [at for at, word in enumerate(words) if NEGATION.search(word)]
        for start in range(min(negations, default=len(words) - 1) + 1):
            opening = _cost_of_starting(bare, worth, start, start in negations)
            for end in range(start + 2, min(start + MOST_WORDS, len(words)) + 1):
                total = sum(worth[start:end]) - opening - _cost_of_ending(bare, worth, end)
                total -= end - start + 6 * (number > 0) + 0.3 * sum(worth[:start])
                if total > most and _is_short(stretch := " ".join(words[start:end]).strip("?!. ")):
                    best, most = stretch, total
    return _capitalised(best)


def _cost_of_starting(words: list[str], worth: list[int], start: int, is_negation: bool) -> float:
    if not start:
        return 0
    if words[start - 1] in ("and", "but", "because", "so"):
        return 4
    if not (worth[start] or is_negation):
        return inf
    if words[start - 1] in DETERMINERS or is_negation:
        return 6
    return 16 if worth[start - 1] else 9


def _cost_of_ending(words: list[str], worth: list[int], end: int) -> float:
    if end == len(words):
        return 0
    if not worth[end - 1] or words[end - 1] in NAMES_NOTHING:
        return inf
    if words[end] in _JOINS:
        return 2
    return (25 if worth[end] or words[end] in ("of", "or") else 14) - look_up(words[end - 1]).head


def _capitalised(text: str) -> str:
    first = text.partition(" ")[0].translate(_INSIDE_WORDS)
    # A name from code, such as read_csv, keeps its case.
    return text[0].upper() + text[1:] if first.isalpha() and first.islower() else text


def _handle(author: str | None) -> str:
    return (author or "").replace(" ", "")


def _tidy_subject(subject: str) -> str:
    marks = _SUBJECT_MARKS.match(subject)
    return _OLD_SUBJECT.sub("", subject[marks.end() if marks else 0 :]).strip(" -,;:.")


def _is_short(title: str) -> bool:
    return 0 < word_count(title) <= MOST_WORDS and len(title) <= MOST_CHARACTERS


def _sound(title: str) -> str:
    """Titles that differ only in case, endings or punctuation sound the same."""
    return " ".join(keywords(title, stop_words=False)) or title
