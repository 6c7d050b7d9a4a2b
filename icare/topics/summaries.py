"""A topic's summary: what its first post raises and its best reply, in the posters' own words."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from math import sqrt

from icare.text.blocks import Kind
from icare.text.own import own_text
from icare.topics.key_posts import rank_replies
from icare.topics.outline import Extract
from icare.topics.sentences import Sentence, Wordings
from icare.topics.trimming import Cut, trim
from scrapers.model import Post

MOST_WORDS = 30
_ROOM_FOR_A_REPLY = 11
_REPLIES_TRIED = 3
_LEANS_ON_CONTEXT = re.compile(
    r"(?:it|its|this|that|these|those|they|he|she|and|or|but|so|then|also|otherwise|however|here"
    r"|which|where|for example|e\.g)\b",
    re.IGNORECASE,
)
_STATES_A_NEED = re.compile(
    r"\b(?:how (?:do|can|to|would|should)|is there|i(?: would|['’]d) like|i (?:need|want)"
    r"|(?:am|['’]m) (?:trying|looking)|wonder\w*|problem|error|fails?)\b",
    re.IGNORECASE,
)
_GIVES_AN_ANSWER = re.compile(
    r"^(?:yes|no|use|try|just|go|ask|talk|take|do|don['’]t|make|check|see|set|get|email)\b"
    r"|\b(?:you (?:can|could|should|need|must|have to|may|might)|recommend|suggest|because"
    r"|the (?:problem|reason|answer|fix|solution|deadline)|due)\b",
    re.IGNORECASE,
)
_WORD = re.compile(r"\w+")
_CONTENTS = {
    Kind.CODE: "code",
    Kind.IMAGE: "an image",
    Kind.TABLE: "a table",
    Kind.MATHS: "a formula",
    Kind.LINK: "a link",
    Kind.SPOILER: "a spoiler",
}

Merit = Callable[[Sentence], float]


def summarise(
    posts: Sequence[Post],
    wordings: Wordings,
    speakers: Mapping[str | None, str],
    title: frozenset[str],
) -> tuple[str, tuple[Extract, ...]]:
    """``posts`` start with the entry point, and ``title`` holds the title's keywords."""
    entry = posts[0]
    replies = rank_replies(entry, posts[1:], wordings)[:_REPLIES_TRIED]
    taken_up = Counter(word for post in posts[1:] for word in wordings.keywords(post.id))

    def lead_merit(sentence: Sentence) -> float:
        echoes = sum(min(taken_up[word], 3) for word in sentence.keywords) / 3
        asks = 1.0 * sentence.is_question + 0.6 * bool(_STATES_A_NEED.search(sentence.text))
        return asks + _share(echoes + len(sentence.keywords & title), sentence)

    def answer_merit(sentence: Sentence) -> float:
        on_point = len(sentence.keywords & (wordings.keywords(entry.id) | title))
        answers = 0.7 * bool(_GIVES_AN_ANSWER.search(sentence.text)) - 1.0 * sentence.is_question
        return answers + 0.6 * _share(on_point, sentence) - 0.1 * sentence.position

    who = _credit(entry, speakers)
    room = MOST_WORDS - len(who.split())
    saved = _ROOM_FOR_A_REPLY if replies else 0
    lead = _quote(entry, wordings, lead_merit, room - saved, aim=room // 2 if replies else 18)
    lead = lead or _quote(entry, wordings, lead_merit, room, aim=0)
    if lead:
        summary, extracts = f'{who}: "{lead.spoken}"', [Extract(entry.id, lead.text)]
    else:
        summary, extracts = f"{who}: {_describe(entry, wordings)}", []

    authors = {post.id: post.author for post in posts}
    for reply in replies:
        # Without this, a reply to someone else would pass for an answer to the first post.
        asked = authors.get(reply.parent or "")
        who = _credit(reply, speakers, speakers[asked] if asked != entry.author else "")
        room = MOST_WORDS - len(summary.split()) - len(who.split())
        if answer := _quote(reply, wordings, answer_merit, room, aim=room):
            return f'{summary} {who}: "{answer.spoken}"', (
                *extracts,
                Extract(reply.id, answer.text),
            )
        if reply.flags & {"accepted", "staff"} and room > 0:
            # A classmate's guess must not stand in for the answer that could not be shortened.
            return f"{summary} {who.replace(', staff', ', staff,', 1).rstrip(',')} replied.", (
                *extracts,
            )
    return summary, tuple(extracts)


def _credit(post: Post, speakers: Mapping[str | None, str], to: str = "") -> str:
    marks = {"staff": "staff", "private": "privately", "accepted": "accepted"}
    who = ", ".join([speakers[post.author], *(marks[flag] for flag in marks if flag in post.flags)])
    return f"{who}{',' * (',' in who)} to {to}" if to else who


def _quote(post: Post, wordings: Wordings, merit: Merit, room: int, aim: int) -> Cut | None:
    """Choose the best sentence that fits, and add its neighbours while it is short of ``aim``."""
    sentences = wordings.sentences(post.id)
    ranked = sorted(sentences, key=lambda sentence: merit(sentence) + _fitness(sentence, room))
    best: tuple[float, Sentence, Cut] | None = None
    written = None
    for sentence in reversed(ranked):
        score = merit(sentence) + _fitness(sentence, room)
        if best and best[0] >= score:
            break
        if cut := trim(sentence.text, room):
            written = written or set(_WORD.findall(own_text(wordings.blocks[post.id])))
            # Words that iCare adds, such as "link", are not the poster's.
            if written.issuperset(_WORD.findall(cut.text)):
                score -= 0.0 if cut.is_clean else 0.5
                best = (score, sentence, cut) if not best or score > best[0] else best
    if best is None:
        return None
    _, sentence, cut = best
    if cut.text != sentence.text:
        return cut
    usable = [s for s in sentences if (written or set()).issuperset(_WORD.findall(s.text))]
    return Cut(_with_neighbours(sentence, usable, room, aim))


def _with_neighbours(chosen: Sentence, sentences: Sequence[Sentence], room: int, aim: int) -> str:
    texts = {s.position: s.text for s in sentences if not s.is_courtesy and s.text[-1] in ".?!"}
    text = chosen.text
    if chosen.text[-1] not in ".?!":
        return text
    before = texts.get(chosen.position - 1)
    needs_context = _LEANS_ON_CONTEXT.match(text) or len(chosen.keywords) < 2
    # "No." or "Not quite." turns round the sense of what follows it.
    is_verdict = before is not None and chosen.position == 1 and len(before.split()) <= 3
    if before and len(f"{before} {text}".split()) <= (room if needs_context or is_verdict else 0):
        text = f"{before} {text}"
    position = chosen.position + 1
    while (after := texts.get(position)) and len(f"{text} {after}".split()) <= aim:
        text, position = f"{text} {after}", position + 1
    return text


def _fitness(sentence: Sentence, room: int) -> float:
    """How well a sentence stands alone, whatever it is about."""
    words = sentence.text.split()
    plain = sum(
        word.strip(".,;:?!\"'()").replace("'", "").replace("’", "").isalpha() for word in words
    )
    return (
        0.25 * min(len(sentence.keywords), 4)
        + 0.5 / (1 + sentence.position)
        - 0.4 * (len(words) > room)
        - 0.8 * (len(words) < 4)
        - 2.5 * sentence.is_courtesy
        - 0.5 * bool(_LEANS_ON_CONTEXT.match(sentence.text))
        - 0.7 * sentence.text.endswith(":")
        - 0.4 * (sentence.text[-1] not in ".?!")
        - 1.5 * (plain < 0.6 * len(words))
    )


def _share(hits: float, sentence: Sentence) -> float:
    return min(hits / sqrt(len(sentence.keywords) + 2), 1.5)


def _describe(post: Post, wordings: Wordings) -> str:
    """Say what a post holds when none of it can be quoted."""
    blocks = wordings.blocks[post.id]
    if "deleted" in post.flags:
        return "deleted."
    if (words := len(own_text([b for b in blocks if b.kind is Kind.PROSE]).split())) > 12:
        return f"a post of {words:,} words."
    held = [name for kind, name in _CONTENTS.items() if any(b.kind is kind for b in blocks)]
    held += ["an attachment"] * bool(post.attachments)
    return f"{' and '.join(held[:2]) or ('a short post' if words else 'no words of their own')}."
