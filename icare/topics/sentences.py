"""The sentences of a post that are worth quoting: no greetings, thanks or signing off."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from itertools import islice, pairwise
from typing import TYPE_CHECKING, NamedTuple

from icare.text.blocks import Block, Kind
from icare.text.own import prose_text
from icare.text.reading import prose_sentences
from icare.topics.keywords import keywords
from icare.topics.meanings import Embeds, text_to_embed
from icare.topics.trimming import NEGATION
from scrapers.model import Post, Thread

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

MOST_SENTENCES = 14
_MOST_CHARACTERS = 2000
_LONGEST_SENTENCE = 1000

_GREETING = re.compile(
    r"(?:hi|hello|hey|hiya|dear|greetings|good (?:morning|afternoon|evening|day))\b"
    r"(?:(?: [\w.'@-]+){0,3}[,:;!]+|(?: [\w'@-]+){0,3}\.?$)\s*",
    re.IGNORECASE,
)
_OPENER = re.compile(
    r"(?:(?:oh|well|ok|okay|so|hmm+|um+|ah|lol|haha|also|anyways?|btw|by the way|fwiw|honestly"
    r"|edit(?: for \w+)?"
    r"|p\.?s|tl;?dr|fun fact|basically|personally|in my (?:opinion|experience)|to be honest"
    r"|on a (?:different|separate|related|side) note|more generally|unrelated)[,:.!]+ (?:but )?)+"
    r"|(?:many )?thanks?(?: you)?(?: [\w'@-]+){0,5}[,!.] (?=\w)"
    r"|(?:@[\w.-]+[,:] )+|(?:@[\w.-]+ )+(?-i:(?=[A-Z]))|\d\d?[.)] (?=\w+ \w)",
    re.IGNORECASE,
)
_COURTESY = re.compile(
    r"\b(?:thanks?|thx|tia|appreciated?|grateful|regards|cheers|sincerely|best wishes|good luck"
    r"|hope (?:this|that|it) helps|hth|any (?:help|advice|ideas?|suggestions?|thoughts|pointers)"
    r"|any ?(?:one|body) (?:\w+ )?help|please help|help me|sorry|apolog\w+|you'?re welcome"
    r"|i(?: a|'|’)m (?:\w+ )?new (?:to|here|in)"
    r"|(?:a|quick|one|good|great) question|what a \w+ question)\b",
    re.IGNORECASE,
)


class Sentence(NamedTuple):
    text: str
    keywords: frozenset[str]
    position: int
    """Among all of the post's sentences."""
    is_whole: bool
    """No greeting or opening word was taken off it."""
    is_courtesy: bool
    runs_on: bool
    """What follows it may finish it: a listing, or words after a stray stop."""

    @property
    def is_question(self) -> bool:
        return "?" in self.text[-3:]


class Wordings:
    """Each post's sentences and keywords, worked out when they are first asked for."""

    def __init__(
        self, thread: Thread, blocks: Mapping[str, Sequence[Block]], embedder: Embeds | None
    ) -> None:
        self.thread, self.blocks, self.embedder = thread, blocks, embedder
        self._sentences: dict[str, list[Sentence]] = {}
        self._starts: dict[str, str] = {}
        self._keywords: dict[str, frozenset[str]] = {}

    def sentences(self, post: str) -> list[Sentence]:
        if post not in self._sentences:
            blocks = self.blocks[post]
            texts = list(islice(prose_sentences(blocks), MOST_SENTENCES))
            ending = "Code" if any(block.kind is Kind.CODE for block in blocks) else ""
            found = (
                _sentence(text, at, following)
                for at, (text, following) in enumerate(pairwise([*texts, ending]))
                if len(text) <= _LONGEST_SENTENCE
            )
            self._sentences[post] = [s for s in found if any(map(str.isalnum, s.text))]
        return self._sentences[post]

    def vectors(self, posts: Sequence[Post]) -> NDArray[np.float32] | None:
        """The embeddings that the topics were found by, so they cost nothing more."""
        if self.embedder is None:
            return None
        return self.embedder.embed(
            [text_to_embed(self.thread, p, self.blocks[p.id]) for p in posts]
        )

    def start(self, post: str) -> str:
        if post not in self._starts:
            self._starts[post] = prose_text(self.blocks[post])[:_MOST_CHARACTERS]
        return self._starts[post]

    def keywords(self, post: str) -> frozenset[str]:
        if post not in self._keywords:
            self._keywords[post] = frozenset(keywords(self.start(post)))
        return self._keywords[post]


def is_thanks(text: str) -> bool:
    return bool(_COURTESY.search(text[:80]))


def _sentence(whole: str, position: int, following: str) -> Sentence:
    text = whole
    for pattern in (_GREETING, _OPENER):
        if (found := pattern.match(text)) and not NEGATION.search(found[0]):
            text = text[found.end() :]
    is_courtesy = bool(_COURTESY.search(text))
    is_unended = whole[-1].isalnum() or whole[-1] in ",;"
    is_misread = whole[0].isupper() and following[:1].islower() and whole.count("?") > 1
    runs_on = bool(following) and (is_unended or is_misread)
    return Sentence(text, frozenset(keywords(text)), position, text == whole, is_courtesy, runs_on)
