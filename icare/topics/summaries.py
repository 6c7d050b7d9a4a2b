"""A topic's summary: what its first post raises and its best reply, in the posters' own words."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from math import sqrt
from typing import NamedTuple

from icare.text.blocks import Kind
from icare.text.own import prose_text
from icare.topics.key_posts import is_authoritative, rank_replies
from icare.topics.outline import Extract
from icare.topics.quotable import Quote, quotes
from icare.topics.sentences import Sentence, Wordings
from scrapers.model import Post

MOST_WORDS = 30
_REPLIES_TRIED = 4
_COST_OF_A_WORD = 0.015
_WEIGHT_OF_THE_LEAD = 1.2
_WORTH_SAYING = 0.6
"""A reply that scores less tells her nothing, and is left out."""
_STATES_A_NEED = re.compile(
    r"\b(?:how (?:do|can|to|would|should)|is there|i(?: would|['’]d) like|i (?:need|want)"
    r"|(?:am|['’]m) (?:trying|looking)|wonder\w*|problem|error|fails?)\b",
    re.IGNORECASE,
)
_GIVES_AN_ANSWER = re.compile(
    r"^(?:yes|no|use|try|just|add|go|ask|talk|take|do|don['’]t|make|check|see|set|get|email)\b"
    r"|\b(?:you (?:can|could|should|need|must|have to|may|might)|recommend|suggest|because"
    r"|the (?:problem|reason|answer|fix|solution|deadline)|due)\b",
    re.IGNORECASE,
)
_YES_OR_NO = re.compile(r"(?:yes|yeah|yep|yup|no|nope|exactly|correct|indeed)[,.!:]", re.IGNORECASE)
_CONTENTS = {
    Kind.CODE: "code",
    Kind.IMAGE: "an image",
    Kind.TABLE: "a table",
    Kind.MATHS: "a formula",
    Kind.LINK: "a link",
    Kind.SPOILER: "a spoiler",
}
_MARKS = {"staff": "staff", "private": "privately", "accepted": "accepted"}


class Matter(NamedTuple):
    posts: Sequence[Post]
    """A topic's posts, from its entry point."""
    wordings: Wordings
    speakers: Mapping[str | None, str]
    title: frozenset[str]
    """The keywords of its title."""


class _Part(NamedTuple):
    """One speaker's share of a summary."""

    score: float
    words: int
    text: str
    extracts: tuple[Extract, ...] = ()

    @property
    def asks(self) -> bool:
        return any("?" in extract.text for extract in self.extracts)

    @property
    def says_yes_or_no(self) -> bool:
        return any(_YES_OR_NO.match(extract.text) for extract in self.extracts)


def summarise(matter: Matter) -> tuple[str, tuple[Extract, ...]]:
    leads = _leads(matter)
    answers = [_Part(_WORTH_SAYING, 0, ""), *_answers(matter)]
    lead, answer = max(
        ((a, b) for a in leads for b in answers if _go_together(a, b)),
        key=lambda pair: _WEIGHT_OF_THE_LEAD * _worth(pair[0]) + _worth(pair[1]),
    )
    return f"{lead.text} {answer.text}".strip(), lead.extracts + answer.extracts


def _go_together(lead: _Part, answer: _Part) -> bool:
    return lead.words + answer.words <= MOST_WORDS and (lead.asks or not answer.says_yes_or_no)


def _worth(part: _Part) -> float:
    return part.score - _COST_OF_A_WORD * part.words


def _leads(matter: Matter) -> list[_Part]:
    posts, wordings, speakers, title = matter
    entry = posts[0]
    taken_up = Counter(word for post in posts[1:] for word in wordings.keywords(post.id))

    def merit(sentence: Sentence) -> float:
        echoes = sum(min(taken_up[word], 3) for word in sentence.keywords) / 4
        asks = 0.9 * sentence.is_question + 0.6 * bool(_STATES_A_NEED.search(sentence.text))
        # "How can I fix this?" names nothing.
        asks *= min(len(sentence.keywords), 4) / 4
        return asks + _share(echoes + 1.5 * len(sentence.keywords & title), sentence)

    who = _credit(entry, speakers)
    found = quotes(
        entry.id, wordings, merit, MOST_WORDS - len(who.split()), wants_shorter=len(posts) > 1
    )
    return [_quoting(entry, who, quote) for quote in found] or [
        _plain(0, f"{who}: {_describe(entry, wordings)}")
    ]


def _answers(matter: Matter) -> list[_Part]:
    posts, wordings, speakers, title = matter
    entry = posts[0]
    replies = rank_replies(entry, posts[1:], wordings)[:_REPLIES_TRIED]
    authors = {post.id: post.author for post in posts}

    def merit(sentence: Sentence) -> float:
        on_point = len(sentence.keywords & (wordings.keywords(entry.id) | title))
        answers = 0.6 * bool(_GIVES_AN_ANSWER.search(sentence.text)) - 1.0 * sentence.is_question
        is_echo = len(sentence.keywords) > 2 and sentence.keywords <= wordings.keywords(entry.id)
        on_point *= not is_echo or bool(_GIVES_AN_ANSWER.search(sentence.text))
        is_astray = not on_point and sentence.position > 0
        return answers + _share(on_point, sentence) - 0.06 * sentence.position - 0.5 * is_astray

    questions = sum(s.is_question and not s.is_courtesy for s in wordings.sentences(entry.id))
    parts = []
    for rank, reply in enumerate(replies):
        # Without this, a reply to someone else would pass for an answer to the first post.
        asked = authors[reply.parent or entry.id]
        who = _credit(
            reply, speakers, "" if asked in (entry.author, reply.author) else speakers[asked]
        )
        is_final = rank == 0 and is_authoritative(reply)
        bonus = 2.0 if is_final else -0.2 * rank - 0.4 * (reply.parent != entry.id)
        found = quotes(
            reply.id, wordings, merit, MOST_WORDS - len(who.split()) - 5, wants_shorter=True
        )
        # A yes or no that may answer some other question would seem to answer the one quoted.
        opening = [s.text for s in wordings.sentences(reply.id)[:1]]
        may_say_yes_or_no = questions == 1 and reply.parent == entry.id
        for quote in found:
            part = _quoting(reply, who, quote._replace(score=quote.score + bonus))
            is_first = any(quote.cut.text[:20].startswith(text[:20]) for text in opening)
            if not part.says_yes_or_no or (may_say_yes_or_no and is_first):
                parts.append(part)
        if is_final:
            # A classmate's guess must not stand in for an answer that cannot be shortened.
            return [*parts, _plain(_WORTH_SAYING + 0.5, f"Reply from {who}.")]
    return parts


def _quoting(post: Post, who: str, quote: Quote) -> _Part:
    cut, words = quote.cut, len(who.split()) + quote.words
    return _Part(quote.score, words, f'{who}: "{cut.spoken}"', (Extract(post.id, cut.text),))


def _plain(score: float, text: str) -> _Part:
    return _Part(score, len(text.split()), text)


def _credit(post: Post, speakers: Mapping[str | None, str], to: str = "") -> str:
    marks = [mark for flag, mark in _MARKS.items() if flag in post.flags]
    who = ", ".join([speakers[post.author], *marks])
    return f"{who}{',' * bool(marks)} to {to}" if to else who


def _share(hits: float, sentence: Sentence) -> float:
    return min(hits / sqrt(len(sentence.keywords) + 2), 1.6)


def _describe(post: Post, wordings: Wordings) -> str:
    """Say what a post holds when none of it can be quoted."""
    blocks = wordings.blocks[post.id]
    if "deleted" in post.flags:
        return "deleted."
    if (words := len(prose_text(blocks).split())) > 12:
        return f"a post of {words:,} words."
    held = [name for kind, name in _CONTENTS.items() if any(b.kind is kind for b in blocks)]
    held += ["an attachment"] * bool(post.attachments)
    return f"{' and '.join(held[:2]) or ('a short post' if words else 'no words of their own')}."
