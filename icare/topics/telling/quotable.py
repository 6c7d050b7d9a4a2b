"""The ways in which a post can be quoted in a summary, each with a score."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from math import inf
from typing import NamedTuple

from icare.text.own import own_text
from icare.topics.language.languages import ENGLISH, current_language
from icare.topics.language.lengths import word_count
from icare.topics.language.phrasings import phrasings
from icare.topics.language.word_memo import word_memo
from icare.topics.language.words import run_finder
from icare.topics.telling.facts import figures, is_news
from icare.topics.telling.sentences import Sentence, Wordings
from icare.topics.telling.trimming import Cut, cuts

_SENTENCES_TRIED = 3
_BEST_GAIN = 1.2
_SHORT_SENTENCE = 12
_POSTS_REMEMBERED = 200
_LONGEST_WORD = 40
_find_words = run_finder(re.compile(r"\w+"))
_PLAIN_WORD = re.compile(r"[\"“(]?[^\W\d_]+(?:['’-][^\W\d_]+)*[\"”).,;:?!…]*")
_MARKUP = re.compile(r"[<>|{}=*]")
_ASKING = re.compile(
    r"(?:(?:and|but|so|also) )?(?:wh(?:at|en|ere|y|ich|o)|how|is|are|was|do|does|did|can|could"
    r"|should|would|will|has|have|any\w*)(?:n.t)?\b",
    re.IGNORECASE,
)
_ENDINGS = ".?!。！？؟।"
_TURNS = ("but ", "however", "though ", "unfortunately")

Merit = Callable[[Sentence], float]
"""Minus infinity rules a sentence out."""


class Quote(NamedTuple):
    score: float
    words: int
    cut: Cut
    sentence: Sentence
    """The one that it was chosen for."""


def quotes(
    post: str, wordings: Wordings, merit: Merit, most_words: int, *, wants_shorter: bool
) -> list[Quote]:
    """``merit`` says how well a sentence serves; how well it stands alone is judged here.

    With ``wants_shorter``, worse quotations are given too, since they may leave room for another.
    """
    source = wordings.derived(_sources)(post)
    scored = (
        (worth + source.fitness(s) - 1.5 * (s.position in source.fragments), s)
        for s in source.sentences
        if (worth := merit(s)) > -inf
    )
    ranked = sorted(scored, key=lambda item: -item[0])
    found: list[Quote] = []
    reach = 2.0 if wants_shorter else _BEST_GAIN
    for tried, (score, sentence) in enumerate(ranked):
        is_hopeless = found and score + reach < max(quote.score for quote in found)
        if found and (tried >= _SENTENCES_TRIED or is_hopeless):
            break
        ways = source.ways(sentence, wants_shorter, most_words)
        found += [Quote(score + gain, words, cut, sentence) for gain, words, cut in ways]
    return found


class _Source:
    """What can be quoted of one post. It is asked for in its own topic, and again in others."""

    def __init__(self, wordings: Wordings, post: str) -> None:
        self.sentences = sentences = wordings.sentences(post)
        # With capitals in use, what lacks one is the end of a sentence that a listing broke.
        uses_capitals = 3 * sum(s.text[0].isupper() for s in sentences) >= 2 * len(sentences)
        self.fragments = {
            s.position for s in sentences if uses_capitals and s.is_whole and _begins_midway(s)
        }
        # Words that iCare adds, such as "link", are not the poster's.
        self._written = set(_find_words(own_text(wordings.blocks[post])[:20_000]))
        self._fitness: dict[int, float] = {}

    def fitness(self, sentence: Sentence) -> float:
        if sentence.position not in self._fitness:
            self._fitness[sentence.position] = _fitness(sentence)
        return self._fitness[sentence.position]

    def ways(
        self, sentence: Sentence, wants_shorter: bool, most_words: int
    ) -> Iterator[tuple[float, int, Cut]]:
        """Yield each way to quote it, after its gain and its number of words."""
        at = sentence.position
        near = (*self.sentences[max(at - 1, 0) : at], *self.sentences[at + 1 : at + 2])
        neighbours = [s for s in near if s.position not in self.fragments and not s.is_courtesy]
        alone = _alone(sentence, most_words, wants_shorter)
        for gain, cut in (*alone, *_with_a_neighbour(sentence, neighbours)):
            words = word_count(cut.text)
            if words <= most_words and self._written.issuperset(_find_words(cut.text)):
                yield gain, words, cut


def _sources(wordings: Wordings) -> Callable[[str], _Source]:
    return lru_cache(_POSTS_REMEMBERED)(partial(_Source, wordings))


def _begins_midway(sentence: Sentence) -> bool:
    first = sentence.text.partition(" ")[0]
    return first.islower() and first.rstrip(",?)").isalpha() and first != "i"


def _alone(sentence: Sentence, most_words: int, wants_shorter: bool) -> Iterator[tuple[float, Cut]]:
    if _is_limited(sentence):
        return
    size = word_count(sentence.text)
    stays_whole = size <= (_SHORT_SENTENCE if wants_shorter else most_words)
    stays_whole = stays_whole or current_language() is not ENGLISH
    for cut in [Cut(sentence.text)] if stays_whole else cuts(sentence.text, most_words):
        # "I can take algebra…" must not stand for "I can take algebra, but should I?".
        if cut.lacks_end and sentence.is_question and not _ASKING.match(cut.text):
            continue
        loss = 0.2 * cut.lacks_end + 0.8 * cut.lacks_start + 0.9 * cut.is_rough
        loss += 0.6 * (len(cut.text.split()) < 6 < size)
        loss += 0.5 * (cut.lacks_end and sentence.is_question)
        loss += 0.5 * sentence.following.startswith(_TURNS)
        loss += 1.5 * (1 - len(cut.text) / len(sentence.text))
        yield -loss, cut._replace(lacks_end=True) if sentence.runs_on else cut


def _is_limited(sentence: Sentence) -> bool:
    """As "You may hand it in late." is, by "But only with a note."."""
    if sentence.is_question:
        return False
    said, following = phrasings(), sentence.following
    if said.limits.match(following):
        return True
    return bool(said.leans.match(following)) and bool(
        said.hearsay.search(sentence.plain) or (is_news(following) and figures(sentence.plain))
    )


def _with_a_neighbour(chosen: Sentence, others: Sequence[Sentence]) -> Iterator[tuple[float, Cut]]:
    said = phrasings()
    for other in others:
        first, second = (other, chosen) if other.position < chosen.position else (chosen, other)
        is_adjacent = second.is_whole and not second.runs_on and first.text[0].isalnum()
        are_sentences = first.text[-1] in _ENDINGS and second.text[-1] in _ENDINGS
        if not is_adjacent or not are_sentences or _is_limited(second):
            continue
        both = Cut(f"{first.text}{' ' * (first.text[-1] not in '。！？')}{second.text}")
        # A "No." turns round the sense of what follows it, and an "It" needs what came before.
        may_be_verdict = said.verdict.match(first.plain) or not current_language().code
        if may_be_verdict and word_count(first.text) < 4:
            yield 0.5, both
        elif other is first and said.leans.match(chosen.plain):
            yield _BEST_GAIN - 0.8 * bool(first.position and said.leans.match(first.plain)), both
        elif _is_limited(first) or (other is second and second.plain.startswith(_TURNS)):
            yield 0.1, both
        elif len(chosen.keywords) < 4 and not said.aside.search(other.plain):
            yield 0.1 * min(len(other.keywords), 4), both


def _fitness(sentence: Sentence) -> float:
    text, said = sentence.text, phrasings()
    words = word_count(text)
    is_english = current_language() is ENGLISH
    return (
        0.25 * min(len(sentence.keywords), 4)
        + 0.5 / (1 + sentence.position)
        - 0.9 * (words < 4)
        - 1.5 * (words < 3 and not said.verdict.match(sentence.plain))
        - 0.5 * sentence.runs_on
        - 2.5 * sentence.is_courtesy
        - 1.3 * bool(said.aside.search(sentence.plain))
        - (1.3 if sentence.position else 0.5) * bool(said.leans.match(sentence.plain))
        - 0.4 * text.endswith(":")
        - 0.3 * (text[-1] not in _ENDINGS + ":")
        - 0.3 * (text[0].islower() and text[-1] not in _ENDINGS)
        - 1.0 * (not (text[0].isalnum() or text[0] in "¿¡") or text.count('"') % 2)
        - 1.0 * (text.count(")") != text.count("("))
        - 5.0 * (len(text) > _LONGEST_WORD * words)
        - 0.7 * bool(_MARKUP.search(text))
        - 1.5 * (is_english and sum(map(_is_plain, text.split())) < 0.6 * words)
    )


@word_memo
def _is_plain(word: str) -> bool:
    return bool(_PLAIN_WORD.fullmatch(word))
