"""A topic's summary: what its first post raises and what came of it, in the posters' own words."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf

from icare.topics.language.lengths import word_count
from icare.topics.language.phrasings import phrasings, plain
from icare.topics.outline import Extract
from icare.topics.telling.disputes import asks, disputes_of, same_author
from icare.topics.telling.facts import figures, is_news, name_different_things, telling
from icare.topics.telling.leads import leads, title_question
from icare.topics.telling.noun_phrases import is_command
from icare.topics.telling.outcomes import Outcome, outcome_of
from icare.topics.telling.quotable import Quote, quotes
from icare.topics.telling.sentences import Sentence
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

__all__ = ["MOST_WORDS", "Matter", "quote_alone", "summarise"]

_COST_OF_A_WORD = 0.015
_WEIGHT_OF_THE_LEAD = 1.2
_WORTH_SAYING = 1.0
"""A reply that scores less tells her nothing, and is left out."""
_FINAL_BONUS = 2.5
_SENTENCES_READ = 6
_MARGIN = 0.9
"""A sentence this far below its post's best is beside that post's point."""


def summarise(matter: Matter) -> tuple[str, tuple[Extract, ...]]:
    entry = matter.posts[0]
    if entry.id in disputes_of(matter.wordings).private:
        return f"A private reply from {credit(entry, matter)}.", ()
    outcome = outcome_of(matter.posts, matter.wordings, matter.title)
    answers = list(_answers(matter, outcome))
    openings = leads(matter, wants_shorter=any(answer.words for answer in answers))
    lead, answer = max(
        ((a, b) for a in openings for b in answers if _go_together(a, b)), key=_worth
    )
    return f"{lead.text} {answer.text}".strip(), lead.extracts + answer.extracts


def quote_alone(matter: Matter) -> tuple[str, tuple[Extract, ...]]:
    """Give the first post's own point, with no word on what came of it."""
    nothing = saying(0, "")
    alone = [lead for lead in leads(matter, wants_shorter=False) if _go_together(lead, nothing)]
    lead = max(alone, key=lambda lead: _worth((lead, nothing)))
    return lead.text, lead.extracts


def _go_together(lead: Part, answer: Part) -> bool:
    return (
        lead.words + answer.words <= MOST_WORDS
        and (lead.asks or not answer.needs_a_question)
        and (bool(answer.extracts) or not lead.needs_an_answer)
    )


def _worth(pair: tuple[Part, Part]) -> float:
    lead, answer = pair
    return (
        _WEIGHT_OF_THE_LEAD * lead.score
        + answer.score
        + 0.2 * min(len(lead.keywords & answer.keywords), 3)
        - _COST_OF_A_WORD * (lead.words + answer.words)
    )


def _answers(matter: Matter, outcome: Outcome) -> Iterator[Part]:
    """At least one is short enough to follow the shortest lead."""
    entry = matter.posts[0]
    is_sought = _seeks_help(matter)
    for rank, reply in enumerate(outcome.replies[: None if is_sought or outcome.is_final else 1]):
        bonus = (_FINAL_BONUS if outcome.is_final else 0.6 * is_sought) - 0.35 * rank
        yield from _Answer(reply, matter).parts(bonus)
    if outcome.is_final:
        # A classmate's guess must not stand in for an answer that cannot be shortened.
        yield saying(_WORTH_SAYING, f"Reply from {credit(outcome.replies[0], matter)}.")
    elif outcome.note and entry.parent is None and is_sought:
        yield saying(0, outcome.note)
    else:
        yield saying(_WORTH_SAYING, "")
        if outcome.note:
            yield saying(_WORTH_SAYING + 1, outcome.note)._replace(needs_a_question=True)
        elif outcome.replies:
            said = f"Reply from {credit(outcome.replies[0], matter)}."
            yield saying(_WORTH_SAYING + 0.1, said)._replace(needs_a_question=True)


def _seeks_help(matter: Matter) -> bool:
    entry, wordings = matter.posts[0], matter.wordings
    if "staff" in entry.flags:
        return False
    if asks(entry, wordings) or title_question(matter):
        return True
    return bool(phrasings().plea.search(plain(wordings.start(entry.id))))


class _Answer:
    """The ways in which one reply can be given as the outcome."""

    def __init__(self, reply: Post, matter: Matter) -> None:
        self._reply, self._matter, self._said = reply, matter, phrasings()
        self._entry, self._wordings = matter.posts[0], matter.wordings
        self._asked = self._wordings.keywords(self._entry.id)
        if self._entry.parent and disputes_of(self._wordings).is_firm(self._entry):
            self._asked = self._wordings.keywords(self._entry.parent)
        self._about = telling(self._asked | matter.title)
        sentences = self._wordings.sentences(reply.id)
        first = next(s.position for s in sentences[1:] if s.is_edit) if reply is self._entry else 0
        reads_all = reply.flags or same_author(reply, self._entry)
        self._sentences = sentences[first : None if reads_all else _SENTENCES_READ]
        self._wanted = range(first, first + len(self._sentences))
        asked = self._wordings.sentences(self._entry.id)
        questions = [s.plain for s in asked if s.is_question and not s.is_courtesy]
        questions = questions or [title_question(matter)]
        # Whoever answers a short question in mid-thread does so at once, in words of her own.
        self._is_in_conversation = bool(
            self._entry.parent
            and questions[0]
            and len(asked) < 4
            and reply.parent == self._entry.id
        )
        self._wants_figure = any(map(self._said.wants_figure.search, questions))
        self._may_say_yes_or_no = (
            reply.parent == self._entry.id
            and len(questions) == 1
            and bool(questions[0])
            and not self._said.open_question.search(questions[0])
        )

    def parts(self, bonus: float) -> Iterator[Part]:
        reply, wordings = self._reply, self._wordings
        found = quotes(reply.id, wordings, self._merit, MOST_WORDS - 4, wants_shorter=True)
        # The words that a rough cut drops may be a condition: "…with a doctor's note".
        found = [q for q in found if not q.cut.is_rough]
        parts = [p._replace(score=p.score + bonus) for p in map(self._part, found) if p]
        parts = [part for part in parts if part.score > _WORTH_SAYING]
        best = max((part.score for part in parts), default=0)
        to_the_point = {part.keywords for part in parts if part.score > best - _MARGIN}
        yield from (part for part in parts if part.keywords in to_the_point)
        if best < _WORTH_SAYING + 0.5 and (held := contents(reply, wordings)):
            is_all = word_count(wordings.start(reply.id)) <= 12
            is_help = held.startswith("code") and _seeks_help(self._matter)
            is_aside = any(self._said.aside.search(s.plain) for s in self._sentences[:1])
            if (is_all or is_help) and not is_aside:
                who = credit(reply, self._matter, self._addressee())
                who += "," * ("," in who)
                yield saying(_WORTH_SAYING + 0.5, f"{who} replies with {held}.")

    def _part(self, quote: Quote) -> Part | None:
        text, to = plain(quote.cut.text), self._addressee()
        is_verdict = self._is_verdict(text)
        # A yes or no that may answer some other question would seem to answer the one quoted.
        is_first = text.startswith(self._sentences[0].plain[:20])
        if is_verdict and not (is_first and (self._may_say_yes_or_no or to)):
            return None
        if self._is_staff_correction() and not (is_verdict or self._said.corrects.search(text)):
            to = ""
        part = quoting(self._reply, credit(self._reply, self._matter, to), quote)
        return part._replace(needs_a_question=is_verdict and not to)

    def _merit(self, sentence: Sentence) -> float:
        if sentence.position not in self._wanted:
            return -inf
        said, text, words = self._said, sentence.plain, sentence.keywords
        suggests = bool(said.suggests.match(text))
        commands = is_command(text)
        advises = suggests or commands or bool(said.advice.search(text))
        depth = sum(not s.is_courtesy for s in self._sentences if s.position < sentence.position)
        is_echo = len(words) > 2 and not (advises or telling(words - self._asked))
        on_point = len(words & self._about) * (not is_echo)
        score = (
            0.7 * advises
            + share(on_point, sentence)
            - 0.6 * (is_echo and not self._is_in_conversation and not self._reply.flags)
            + 0.6 * (self._wants_figure and bool(figures(text)))
            - 1.0 * (advises and not self._reply.flags and bool(said.aside.search(text)))
            + (0.5 if advises else -1.2) * text.endswith(":")
            - 1.2 * (sentence.is_question and not suggests)
            - (0.3 if self._is_in_conversation else 1.0) * bool(said.anecdote.match(text))
            # People answer first, and what comes later leans on what they said.
            - 0.16 * min(depth, 6)
            - 0.5 * (depth > 0 and not on_point and not advises)
            - 0.3 * min(depth, 2) * (not advises and not self._reply.flags)
            - 0.5 * (depth > 0 and on_point < 2 and not commands and bool(said.refers.search(text)))
            # "That is wrong" says less than the sentence that puts it right.
            - 1.0 * (len(words) < 5 and bool(said.corrects.search(text)))
        )
        if depth and not advises and said.refuses.search(self._sentences[0].plain):
            score -= 1.5
        # "I think I have it" tells her nothing.
        if word_count(text) > 4 and not (telling(words) or advises or self._is_verdict(text)):
            score -= 2.0
        if not depth and self._is_in_conversation:
            score += 0.7 + 2.5 * (len(self._sentences) == 1 and word_count(text) < 3)
        if self._may_say_yes_or_no and sentence is self._sentences[0] and self._is_verdict(text):
            score += 1.0 + 1.0 * (len(words) < 2)
        if "staff" in self._reply.flags:
            score += 1.2 * is_news(text)
            score -= 2.0 * name_different_things(text, self._wordings.start(self._entry.id))
        if same_author(self._reply, self._entry):
            score += 2.0 * (len(words) > 2 and bool(said.solved.search(text)))
        return score

    def _is_verdict(self, text: str) -> bool:
        verdict = self._said.verdict.match(text)
        return bool(verdict and text[verdict.end() :].lstrip()[:1] in ",.!:")

    def _is_staff_correction(self) -> bool:
        """Of an answer to the first post, so that it answers that post too."""
        parent = self._wordings.posts.get(self._reply.parent, self._reply)
        corrects = self._reply.id in disputes_of(self._wordings).correcting
        return corrects and "staff" in self._reply.flags and parent.parent == self._entry.id

    def _addressee(self) -> str:
        """Without this, a reply to someone else would pass for an answer to the first post."""
        parent = self._wordings.posts.get(self._reply.parent, self._reply)
        is_plain = parent.author in (self._entry.author, self._reply.author)
        return "" if is_plain else self._matter.speakers[parent.author]
