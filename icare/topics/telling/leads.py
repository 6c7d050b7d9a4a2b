"""The ways in which a summary can begin: with what the topic's first post asks or says."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from icare.text.controls import one_line
from icare.text.own import prose_text
from icare.topics.language.lengths import word_count
from icare.topics.language.phrasings import phrasings, plain
from icare.topics.telling.disputes import asks, disputes_of
from icare.topics.telling.facts import is_news, telling
from icare.topics.telling.quotable import quotes
from icare.topics.telling.sentences import Sentence, Wordings
from icare.topics.telling.summary_parts import (
    MOST_WORDS,
    Matter,
    Part,
    contents,
    credit,
    quoting,
    saying,
    share,
)
from scrapers.model import Post

_REPLIES_READ = 30
_SHORT_POST = 12


def leads(matter: Matter, *, wants_shorter: bool) -> list[Part]:
    """The last is always short enough to leave room for a note."""
    entry, wordings = matter.posts[0], matter.wordings
    who, is_question, disputes = credit(entry, matter), asks(entry, wordings), disputes_of(wordings)
    if "deleted" in entry.flags:
        return [saying(0, f"{who}: deleted.")]
    if entry.id in disputes.corrected and not is_question:
        if entry.parent is not None and disputes.is_firm(entry):
            return [saying(0, f"{matter.speakers[entry.author]}'s reply was corrected.")]
        if disputes.is_firm(entry):
            who += ", later corrected"
        elif entry.parent is not None:
            who += ", disputed"
    quoted = list(_quoted(matter, who, wants_shorter))
    if is_question and (quoted or word_count(wordings.start(entry.id)) > _SHORT_POST):
        last = saying(-0.3, f"{who} asks a question.")
    else:
        last = saying(-4, f"{who}: {_describe(entry, wordings)}")
    return [*quoted, *_from_the_title(matter, who, quoted), last]


def title_question(matter: Matter) -> str:
    """The thread's title in lower case, if this is its first topic and the title asks something."""
    title = plain(matter.wordings.thread.title).strip()
    is_question = title.endswith(("?", "？")) or "? " in title or phrasings().asks.match(title)
    asks_how = "how to " in title[:30]
    return title if (is_question or asks_how) and matter.posts[0].parent is None else ""


def _quoted(matter: Matter, who: str, wants_shorter: bool) -> Iterator[Part]:
    posts, wordings, _, title = matter
    entry, said = posts[0], phrasings()
    sentences = wordings.sentences(entry.id)
    uses = Counter(chain.from_iterable(wordings.keywords(p.id) for p in posts[1:_REPLIES_READ]))
    first_edit = next((s.position for s in sentences[1:] if s.is_edit), len(sentences) + 99)
    has_question = any(
        s.is_question and not s.is_courtesy and len(telling(s.keywords)) > 2 for s in sentences
    )

    def merit(sentence: Sentence) -> float:
        words = telling(sentence.keywords)
        echoes = sum([min(uses[word], 3) for word in uses.keys() & words]) / 4
        wants = min(1.1 * sentence.is_question + 0.7 * bool(said.need.search(sentence.plain)), 1.4)
        # "How can I fix this?" names nothing.
        wants *= min(len(words), 3) / 3
        if entry.parent is None and len(title & words) < min(len(title) // 2, 2):
            wants = 0.6 * wants - 0.4
        is_vague = len(words) < 3 or (sentence.position > 0 and title.isdisjoint(words))
        is_vague = is_vague and bool(said.refers.search(sentence.plain))
        return (
            wants
            + share(echoes + 1.5 * len(words & title), sentence)
            + 1.5 * ("staff" in entry.flags and is_news(sentence.plain))
            - 1.5 * (sentence.position >= first_edit)
            - 0.6 * is_vague
            - 0.5 * (has_question and not sentence.is_question)
        )

    room = MOST_WORDS - word_count(who)
    found = quotes(entry.id, wordings, merit, room, wants_shorter=wants_shorter)
    return (quoting(entry, who, quote) for quote in found)


def _from_the_title(matter: Matter, who: str, quoted: list[Part]) -> Iterator[Part]:
    """Many opening posts give only the background to a matter that their title names."""
    title = one_line(matter.wordings.thread.title[:300]).rstrip(". ")
    if matter.posts[0].parent is not None or word_count(title) < 4:
        return
    body = matter.wordings.keywords(matter.posts[0].id)
    # In mail, a new matter is often sent under an old subject.
    if len(body) > 10 and body.isdisjoint(matter.title) and not title_question(matter):
        return
    size = min(len(telling(matter.title)), 4)
    is_question = bool(title_question(matter))
    held = "" if quoted else contents(matter.posts[0], matter.wordings)
    held = held and f", with {held}"
    ending = "" if title[-1] in "?？!。！" else "?" if is_question and "?" not in title else "."
    if is_question:
        is_repeated = any(
            lead.asks and len(telling(lead.keywords & matter.title)) >= max(size - 1, 1)
            for lead in quoted
        )
        part = saying(2 + 0.4 * size - 1.5 * is_repeated, f"{who} asks{held}: {title}{ending}")
    else:
        part = saying(0.6 * size, f"{who}{held}: {title}{ending}")
    # A long title is cut short in the topic's heading, so it is worth hearing by itself.
    is_new = (is_question and word_count(title) > 8) or all(lead.score < 0.5 for lead in quoted)
    is_new = is_new and (is_question or bool(quoted))
    yield part._replace(keywords=matter.title, asks=is_question, needs_an_answer=not is_new)


def _describe(post: Post, wordings: Wordings) -> str:
    """Say what a post holds when none of it can be quoted."""
    if (words := word_count(prose_text(wordings.blocks[post.id]))) > _SHORT_POST:
        return f"a post of {words:,} words."
    return f"{contents(post, wordings) or ('a short post' if words else 'no words of their own')}."
