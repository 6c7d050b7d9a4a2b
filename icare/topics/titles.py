"""Gives each topic a short title of its own, from the noun phrases of its first post."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from math import log

from icare.text.controls import one_line
from icare.topics.keywords import keywords
from icare.topics.noun_phrases import Phrase, noun_phrases
from icare.topics.sentences import Wordings
from scrapers.model import Post

MOST_WORDS = 7
MOST_CHARACTERS = 60
_REPLY_MARKS = re.compile(r"(?:(?:re|aw|fwd?|sv|wg)\s?:\s*|\[[^\]]{1,30}\]\s*)+", re.IGNORECASE)
_OLD_SUBJECT = re.compile(r"[(\[]?\bwas\b\s?(?::|re:).*|[(\[]was\b.*", re.IGNORECASE)
_CLAUSE_END = re.compile(r"(?<=[?!])\s|[.:;,]\s|\s[-–—(]")


def title_topics(
    thread_title: str,
    topics: Sequence[Sequence[Post]],
    wordings: Wordings,
    speakers: Mapping[str | None, str],
) -> list[str]:
    """Each topic is its posts, from the entry point; the first topic opens the thread."""
    thread_title = one_line(thread_title)
    if len(topics) == 1 and _is_short(thread_title):
        return [thread_title]
    posts_with = Counter(
        w for posts in topics for post in posts for w in wordings.keywords(post.id)
    )
    post_count = sum(map(len, topics))
    title_words = frozenset(keywords(thread_title))
    names = frozenset(keywords(" ".join(author or "" for author in speakers)))

    def candidates(posts: Sequence[Post]) -> Iterator[str]:
        entry = posts[0]
        is_opening = entry.parent is None
        heading = thread_title if is_opening else _new_subject(entry.subject, title_words)
        yield heading
        yield from (part for part in _CLAUSE_END.split(heading)[:1] if len(keywords(part)) > 1)
        inside = Counter(word for post in posts for word in wordings.keywords(post.id))

        def weight(word: str) -> float:
            outside = posts_with[word] - inside[word]
            rarity = log(2 + post_count / (1 + outside)) / log(2 + post_count)
            favour = 1.0 if word not in title_words else 2.0 if is_opening else 0.6
            return (1 + log(max(inside[word], 1))) * rarity * favour * (word not in names)

        texts = [heading, *(s.text for s in wordings.sentences(entry.id) if not s.is_courtesy)]
        yield from _from_phrases([text for text in texts if text], weight)
        for sentence in wordings.sentences(entry.id)[:1]:
            yield (
                " ".join(sentence.text.split()[:MOST_WORDS])
                if len(sentence.text.split()) <= MOST_WORDS
                else ""
            )
        yield f"{speakers[entry.author]}'s post"

    titles: dict[str, str] = {}
    for number, posts in enumerate(topics, 1):
        fresh = (t for t in candidates(posts) if _is_short(t) and _sound(t) not in titles)
        title = next(fresh, f"{speakers[posts[0].author]}'s post, topic {number}")
        titles[_sound(title)] = title
    return list(titles.values())


def _from_phrases(sentences: Sequence[str], weight: Callable[[str], float]) -> Iterator[str]:
    """The best phrases first; a lone word says too little, so it is paired with the next best."""
    found = [(at, phrase) for at, text in enumerate(sentences) for phrase in noun_phrases(text)]
    uses = Counter(word for _, phrase in found for word in phrase.keywords)

    def score(item: tuple[int, Phrase]) -> float:
        at, phrase = item
        total = sum(weight(word) * (1 + 0.5 * log(uses[word])) for word in phrase.keywords)
        emphasis = 1 + 0.3 / (1 + at) + 0.3 * sentences[at].endswith("?")
        return float(total / len(phrase.keywords) ** 0.4 * emphasis * phrase.certainty)

    ranked = [item[1] for item in sorted(found, key=score, reverse=True) if score(item) > 0]
    for at, phrase in enumerate(ranked):
        others = (
            other for other in ranked[at + 1 :] if not set(other.keywords) & set(phrase.keywords)
        )
        partner = next(others, None) if len(phrase.keywords) == 1 else None
        text = f"{phrase.text} and {partner.text}" if partner else phrase.text
        yield (
            text[0].upper() + text[1:]
            if text.split()[0].isalpha() and text.split()[0].islower()
            else text
        )


def _new_subject(subject: str, title_words: frozenset[str]) -> str:
    """Return the subject line if its author changed it."""
    subject = one_line(subject[:300])
    if marks := _REPLY_MARKS.match(subject):
        subject = subject[marks.end() :]
    subject = _OLD_SUBJECT.sub("", subject).strip(" -,;:")
    own = set(keywords(subject))
    return subject if len(own - title_words) > len(own & title_words) else ""


def _is_short(title: str) -> bool:
    return 0 < len(title.split()) <= MOST_WORDS and len(title) <= MOST_CHARACTERS


def _sound(title: str) -> str:
    """Titles that differ only in case or punctuation sound the same."""
    return " ".join(keywords(title, stop_words=False)) or title
