"""What the wording of an English reply says about the turn that it takes."""

import re
from itertools import pairwise
from math import log1p
from typing import NamedTuple

from icare.text.stock_words import THANKS
from icare.topics.language.words import run_finder
from icare.topics.tree import Label

_PHRASES = {
    "thanks": ", ".join([*THANKS, "thank you", "cheers"]),
    "agrees": "agree, agreed, exactly, true, same here, me too, you're right, good point, yep, yes",
    "resolved": "works, worked, solved, fixed, makes sense, that helps, got it, will try, i'll try",
    "advises": "try, you can, you could, you should, you need, recommend, suggest, hope this, "
    "good luck, make sure",
    "wonders": "curious, curiosity, wonder, wondering, wondered, like to know, interested in",
    "asks": "is there, are there, does anyone, anyone know, do you know, how do, how can, "
    "how would, how does, how did, can i, should i, do i, is it possible, any idea, any advice, "
    "any tips, any suggestions, do you think, would it, why is, why do, why does, what is, "
    "what are",
    "clarifies": "do you mean, did you mean, have you tried, did you try, are you sure, i meant, "
    "i mean, to clarify",
    "question": "question, questions",
    "aside": "by the way, btw, unrelated, off topic, offtopic, side note, sidenote, aside, "
    "tangent, speaking of, reminds me, incidentally, fun fact, while we're, this thread",
    "adds": "also, another, one thing, one more, additionally, further, as well",
    "contrasts": "but, however, though, although, disagree, actually, instead",
    "narrows": "regarding, as for, specifically, in particular, what about, you mention, "
    "you mentioned, you said, you say, the part",
    "widens": "in general, generally, broader, people, society, everyone, always, the real, "
    "the whole, these days, at all",
    "proposes": "we could, we should, we can, what if, idea, would be, could be, interesting",
    "laughs": "lol, lmao, haha, hahaha",
    "me": "i, i'm, i've, my, me",
    "you": "you, your, you're",
}
_CUE_OF = {phrase: cue for cue, phrases in _PHRASES.items() for phrase in phrases.split(", ")}
_COUNT_NAMES, _EARLY_NAMES = ([f"{kind}_{cue}" for cue in _PHRASES] for kind in ("cue", "early"))
_COURTESIES = ("thanks", "agrees", "resolved", "laughs")
_COURTESY_WORDS = 15
_EARLY_WORDS = 8
_MAX_CHARACTERS = 3000

_find_words = run_finder(re.compile(r"[\w']+"))
_LINE_WRAP = re.compile(r"(?<!\n)\n(?!\n)")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[!?.]{2})(?=\w)|\n")
_OPEN_QUESTION = re.compile(r"\b(?:what|why|how|when|where|which|who)\b")

_LEAD_IN = (
    r"(?:(?:and|but|also|oh|ok|okay|so|now|yes|hi|hey|all|everyone|thanks|sorry|apologies|if|i|"
    r"know|have|had|ask|just|a|an|one|the|bit|little|kind|kinda|sort|of|slightly|somewhat|much|"
    r"totally|completely|quick|to|for|go|going|on|as|at|looking|thinking|speaking|let's|"
    r"(?:this|that|which) (?:all |also )?(?:raises|brings up|points to)|"
    r"there's|there is|here's)\W+){0,7}"
)
_PAUSE = r"(?=\s*(?:[,:;.!(–—-]|but\b|here\b))"
_UNRELATED = r"(?:unrelated|not (?:really )?related|off[ -]?topic)(?: to(?: \w+){1,3}?)?"
_ANNOUNCEMENTS: dict[Label, tuple[str, ...]] = {
    "new": (
        _UNRELATED + _PAUSE,
        # Without the "but", it may be an answer: "this is unrelated, the fault is elsewhere".
        rf"(?:this is|it's|this may be|this might be|maybe) {_LEAD_IN}{_UNRELATED},? but\b",
        r"(?:unrelated|off[ -]?topic|different|separate|random) (?:question|topic|subject|note)\b",
        rf"(?:(?:another|new) (?:topic|subject|note)|(?:different|separate) (?:thing|matter)"
        rf"|separately|tangent){_PAUSE}",
        r"(?:chang(?:e|ing)|switch(?:ing)?) (?:of |the )?(?:subjects?|topics?|gears)"
        rf"(?: a bit| slightly| completely)?{_PAUSE}",
        r"hijack(?:ing)? (?:this|the|your) thread\b",
        r"(?:by the way|btw|side ?note|side question|while (?:we're|i'm) (?:here|at it))\b.*\?",
    ),
    "general": (
        r"(?:more (?:generally|broadly)(?: speaking)?|(?:step(?:ping)?|tak(?:e|ing) a step) back"
        rf"|zoom(?:ing)? out|big(?:ger)? picture)(?: a bit| for a (?:moment|second))?{_PAUSE}",
        r"more (?:generally|broadly)\b.*\?",
        r"(?:more general|broader|bigger|wider|larger) (?:question|point|issue|note)\b",
        r"in general,.*\?",
    ),
    "specific": (
        r"(?:follow[ -]?up|more specific|narrower) question\b",
        rf"zoom(?:ing)? in(?: on\b|{_PAUSE})",
        r"more specifically\b.*\?",
    ),
}
_ANNOUNCEMENT = re.compile(
    rf"\W*{_LEAD_IN}(?:"
    + "|".join(f"(?P<{label}>{'|'.join(ways)})" for label, ways in _ANNOUNCEMENTS.items())
    + ")"
)


class Wording(NamedTuple):
    cues: dict[str, float]
    questions: str
    """The sentences that end in a question mark."""
    announces: Label | None
    """The turn that the author names outright, as in "Unrelated, but"; "same" for mere thanks."""


def read_wording(prose: str) -> Wording:
    text = start_and_end(prose)
    text = _LINE_WRAP.sub(" ", text.lower().replace("’", "'").replace("？", "? ").replace("؟", "?"))
    words = _find_words(text)
    counts, early = _count_cues(words)
    sentences = list(filter(None, map(str.strip, _SENTENCE_END.split(text))))
    asked = [sentence for sentence in sentences if "?" in sentence[-3:]]
    questions = " ".join(asked)
    cues = dict(zip(_COUNT_NAMES, map(log1p, counts.values()), strict=True))
    cues |= zip(_EARLY_NAMES, map(early.__contains__, counts), strict=True)
    cues |= {
        "words": log1p(len(words)),
        "asks": bool(asked),
        "questions": log1p(len(asked)),
        "question_share": len(questions) / (len(text) + 1),
        "question_words": log1p(questions.count(" ")),
        "opens_asking": bool(asked) and asked[0] is sentences[0],
        "ends_asking": bool(asked) and asked[-1] is sentences[-1],
        "open_question": bool(_OPEN_QUESTION.search(questions)),
        "exclaims": "!" in text,
    }
    inquires = "?" in text or counts["asks"] or counts["wonders"]
    courteous = len(words) <= _COURTESY_WORDS and any(counts[cue] for cue in _COURTESIES)
    announces = _announced(sentences, len(text)) or ("same" if courteous and not inquires else None)
    return Wording(cues, questions, announces)


def start_and_end(prose: str) -> str:
    """Leave out the middle of a long post."""
    half = _MAX_CHARACTERS // 2
    return prose if len(prose) <= _MAX_CHARACTERS else f"{prose[:half]} {prose[-half:]}"


def _count_cues(words: list[str]) -> tuple[dict[str, int], set[str]]:
    """Return how often each cue occurs, and which ones are among the first words."""
    counts = dict.fromkeys(_PHRASES, 0)
    early = set()
    pairs = list(map(" ".join, pairwise(words)))
    triples = map(" ".join, zip(pairs, words[2:], strict=False))
    for phrases in (words, pairs, triples):
        for at, cue in enumerate(map(_CUE_OF.get, phrases)):
            if cue:
                counts[cue] += 1
                if at < _EARLY_WORDS:
                    early.add(cue)
    return counts, early


def _announced(sentences: list[str], length: int) -> Label | None:
    """An afterthought does not count: a reply is judged by what most of its words take up."""
    before = 0
    for sentence in sentences:
        if before > length / 2:
            break
        if found := _ANNOUNCEMENT.match(sentence):
            return next(label for label in _ANNOUNCEMENTS if found[label])
        before += len(sentence)
    return None
