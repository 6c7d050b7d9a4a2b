"""The ways in which a post can be quoted in a summary, each with a score."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from icare.text.own import own_text
from icare.topics.sentences import Sentence, Wordings
from icare.topics.trimming import Cut, cuts

_SENTENCES_TRIED = 4
_BEST_GAIN = 1.2
_LEANS_ON_CONTEXT = re.compile(
    r"(?:it|its|this|that|these|those|they|he|she|and|or|but|so|then|also|otherwise|however|here"
    r"|which|where|yet|instead|both|plus|for example|e\.g|in (?:that|this) case"
    r"|(?:do|try|use) (?:that|this|it))\b",
    re.IGNORECASE,
)
_VERDICT = re.compile(r"(?:yes|no|nope|not|yeah|yep|correct|exactly|wrong|never)\b", re.IGNORECASE)
_WORD = re.compile(r"\w+")
_PLAIN_WORD = re.compile(r"(?<!\S)[\"“(]?[^\W\d_]+(?:['’-][^\W\d_]+)*[\"”).,;:?!…]*(?!\S)")
_MARKUP = re.compile(r"[<>|{}=*]")
_ENDINGS = ".?!"

Merit = Callable[[Sentence], float]


class Quote(NamedTuple):
    score: float
    words: int
    cut: Cut


def quotes(
    post: str, wordings: Wordings, merit: Merit, most_words: int, *, wants_shorter: bool
) -> list[Quote]:
    """``merit`` says how well a sentence serves; how well it stands alone is judged here.

    With ``wants_shorter``, worse quotations are given too, since they may leave room for another.
    """
    # Words that iCare adds, such as "link", are not the poster's.
    written = set(_WORD.findall(own_text(wordings.blocks[post])[:20_000]))
    sentences = [s for s in wordings.sentences(post) if written.issuperset(_WORD.findall(s.text))]
    ranked = sorted(((merit(s) + _fitness(s), s) for s in sentences), key=lambda item: -item[0])
    found: list[Quote] = []
    for tried, (score, sentence) in enumerate(ranked):
        is_hopeless = found and score + _BEST_GAIN < max(found).score
        if found and (tried >= _SENTENCES_TRIED or (is_hopeless and not wants_shorter)):
            break
        size = len(sentence.text.split())
        fits = size <= most_words and not wants_shorter
        for cut in [Cut(sentence.text)] if fits else cuts(sentence.text, most_words):
            words = len(cut.text.split())
            loss = 0.2 * cut.lacks_end + 0.5 * cut.lacks_start + 0.9 * cut.is_rough
            loss += 1.0 * (1 - words / size)
            is_open = cut.lacks_end or sentence.runs_on
            found.append(Quote(score - loss, words, cut._replace(lacks_end=is_open)))
        for gain, text in _with_a_neighbour(sentence, sentences):
            if (words := len(text.split())) <= most_words:
                found.append(Quote(score + gain, words, Cut(text)))
    return found


def _with_a_neighbour(chosen: Sentence, others: Sequence[Sentence]) -> Iterator[tuple[float, str]]:
    for other in others:
        first, second = sorted((chosen, other), key=lambda sentence: sentence.position)
        is_adjacent = (
            second.position == first.position + 1 and second.is_whole and not second.runs_on
        )
        is_adjacent = is_adjacent and first.text[0].isalnum()
        are_sentences = first.text[-1] in _ENDINGS and second.text[-1] in _ENDINGS
        if not is_adjacent or other.is_courtesy or not are_sentences:
            continue
        # A "No." turns round the sense of what follows it, and an "It" needs what came before.
        if _VERDICT.match(first.text) and len(first.text.split()) < 4:
            yield 0.5, f"{first.text} {second.text}"
        elif other is first and _LEANS_ON_CONTEXT.match(chosen.text):
            yield _BEST_GAIN, f"{first.text} {second.text}"
        elif len(chosen.keywords) < 4:
            yield 0.1 * min(len(other.keywords), 4), f"{first.text} {second.text}"


def _fitness(sentence: Sentence) -> float:
    text = sentence.text
    words = text.count(" ") + 1
    return (
        0.25 * min(len(sentence.keywords), 4)
        + 0.5 / (1 + sentence.position)
        - 0.9 * (words < 4)
        - 1.5 * (words < 3 and not _VERDICT.match(text))
        - 0.5 * sentence.runs_on
        - 2.5 * sentence.is_courtesy
        - (1.3 if sentence.position else 0.5) * bool(_LEANS_ON_CONTEXT.match(text))
        - 0.8 * text.endswith(":")
        - 0.3 * (text[-1] not in _ENDINGS)
        - 0.3 * (text[0].islower() and text[-1] not in _ENDINGS)
        - 1.0 * (not text[0].isalnum() or text.count('"') % 2)
        - 0.7 * bool(_MARKUP.search(text))
        - 1.5 * (len(_PLAIN_WORD.findall(text)) < 0.6 * words)
    )
