"""The sentences of a post that are worth quoting: no greetings, thanks or signing off."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from icare.text.blocks import Block
from icare.text.own import prose_text
from icare.text.reading import prose_sentences
from icare.topics.keywords import keywords

MOST_SENTENCES = 14
_MOST_CHARACTERS = 2000
_LONGEST_SENTENCE = 1000

_GREETING = re.compile(
    r"(?:hi|hello|hey|hiya|dear|greetings|good (?:morning|afternoon|evening|day))\b"
    r"(?:(?: [\w.'@-]+){0,3}[,:;!]+|(?: [\w'@-]+){0,3}\.?$)\s*",
    re.IGNORECASE,
)
_OPENER = re.compile(
    r"(?:(?:oh|well|ok|okay|so|hmm+|um+|ah|lol|haha|also|anyway|btw|fwiw|honestly|edit)[,:.!]+ )+"
    r"|(?:many )?thanks?(?: you)?(?: [\w'@-]+){0,5}[,!.] (?=\w)",
    re.IGNORECASE,
)
_COURTESY = re.compile(
    r"\b(?:thanks?|thx|tia|appreciated?|grateful|regards|cheers|sincerely|best wishes|good luck"
    r"|hope (?:this|that|it) helps|hth|any (?:help|advice|ideas?|suggestions?|thoughts|pointers)"
    r"|any ?(?:one|body) (?:\w+ )?help|please help|help me|sorry|apolog\w+|you'?re welcome"
    r"|i(?: a|'|’)m (?:\w+ )?new (?:to|here|in)|(?:a|quick|one) question)\b",
    re.IGNORECASE,
)


class Sentence(NamedTuple):
    text: str
    keywords: frozenset[str]
    position: int
    """Among all of the post's sentences."""

    @property
    def is_question(self) -> bool:
        return "?" in self.text[-3:]

    @property
    def is_courtesy(self) -> bool:
        return bool(_COURTESY.search(self.text))


class Wordings:
    """Each post's sentences and keywords, worked out when they are first asked for."""

    def __init__(self, blocks: Mapping[str, Sequence[Block]]) -> None:
        self.blocks = blocks
        self._sentences: dict[str, list[Sentence]] = {}
        self._keywords: dict[str, frozenset[str]] = {}

    def sentences(self, post: str) -> list[Sentence]:
        if post not in self._sentences:
            texts = map(_without_greeting, prose_sentences(self.blocks[post]))
            self._sentences[post] = [
                Sentence(text, frozenset(keywords(text)), position)
                for position, text in enumerate(islice(texts, MOST_SENTENCES))
                if len(text) <= _LONGEST_SENTENCE and any(map(str.isalnum, text))
            ]
        return self._sentences[post]

    def start(self, post: str) -> str:
        return prose_text(self.blocks[post])[:_MOST_CHARACTERS]

    def keywords(self, post: str) -> frozenset[str]:
        if post not in self._keywords:
            self._keywords[post] = frozenset(keywords(self.start(post)))
        return self._keywords[post]


def is_thanks(text: str) -> bool:
    return bool(_COURTESY.search(text[:80]))


def _without_greeting(text: str) -> str:
    for pattern in (_GREETING, _OPENER):
        # "Thanks, but it did not work" loses only its thanks; "Hi, not urgent," must keep its not.
        if (found := pattern.match(text)) and not re.search(r"\d|\bno[t\W]|n['’]t", found[0]):
            text = text[found.end() :]
    return text
