"""The sentences of a post that are worth quoting: no greetings, thanks or signing off."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice, pairwise
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar
from weakref import proxy

from icare.text.blocks import Block, Kind
from icare.text.own import prose_text
from icare.text.reading import prose_sentences
from icare.text.stock_words import GREETINGS
from icare.topics.language.keywords import keywords
from icare.topics.language.languages import ENGLISH, current_language
from icare.topics.language.phrasings import phrasings, plain
from icare.topics.meaning.meanings import Embeds, text_to_embed
from icare.topics.telling.facts import are_rivals
from icare.topics.telling.trimming import NEGATION
from scrapers.model import Post, Thread

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Derived = TypeVar("Derived")

MOST_SENTENCES = 14
_SENTENCES_SEARCHED = 60
_MOST_CHARACTERS = 2000
_QUESTION_MARKS = ("?", "？", "؟")
_AFTER_A_MARK = "!！\"'’”»」) "
_STOP = re.compile(r"[.!,\n]\s+")
_STRUCK_OUT = "(struck out:"

_GREETING = re.compile(
    rf"(?:{GREETINGS}|hiya|greetings|good (?:morning|afternoon|evening|day))\b"
    r"(?:(?: [\w.'@-]+){0,3}[,:;!]+|(?: [\w'@-]+){0,3}\.?$)\s*",
    re.IGNORECASE,
)
_OPENER = re.compile(
    r"(?:(?:oh|well|ok|okay|so|hmm+|um+|ah|lol|haha|also|anyways?|btw|by the way|fwiw|honestly"
    r"|edit(?: for \w+)?|sorry|oops|(?:\w+ )?(?:\w+ )?(?:general|quick|related|my) question"
    r"|p\.?s|tl;?dr|fun fact|basically|personally|in my (?:opinion|experience)|to be honest"
    r"|(?:slightly )?off.topic|late to this|out of curiosity|just curious"
    r"|on a (?:different|separate|related|side) note|more generally|unrelated)[,:.!]+ (?:but )?)+"
    r"|sorry (?:for|about) the \w+(?: \w+)?(?:[,:]| [-–—]) (?:but )?"
    r"|(?:many )?thanks?(?: you)?(?: [\w'@-]+){0,5}[,!.] (?=\w)"
    r"|(?:@[\w.-]+[,:] )+|(?:@[\w.-]+ )+(?-i:(?=[A-Z]))|\d\d?[.)] (?=\w+ \w)",
    re.IGNORECASE,
)


class Sentence(NamedTuple):
    text: str
    plain: str
    """In lower case, for the phrasings."""
    keywords: frozenset[str]
    position: int
    """Its place in the post's list of sentences."""
    is_whole: bool
    """No greeting or opening word was taken off it."""
    is_courtesy: bool
    is_question: bool
    is_edit: bool
    """It begins with "Edit:" or the like."""
    runs_on: bool
    """What follows it may finish it: a listing, or words after a stray stop."""
    following: str
    """The next sentence, in lower case."""


class Wordings:
    """Each post's sentences and keywords, worked out when they are first asked for."""

    def __init__(
        self, thread: Thread, blocks: Mapping[str, Sequence[Block]], embedder: Embeds | None
    ) -> None:
        self.thread, self.blocks, self.embedder = thread, blocks, embedder
        self._sentences: dict[str, list[Sentence]] = {}
        self._prose: dict[str, str] = {}
        self._keywords: dict[str, frozenset[str]] = {}
        self._derived: dict[object, Any] = {}

    def derived(self, make: Callable[[Wordings], Derived]) -> Derived:
        """Make something of the whole thread once. It is freed together with these wordings."""
        if make not in self._derived:
            self._derived[make] = make(proxy(self))
        made: Derived = self._derived[make]
        return made

    @cached_property
    def posts(self) -> dict[str | None, Post]:
        return {post.id: post for post in self.thread.posts}

    def sentences(self, post: str) -> list[Sentence]:
        """Without those that the author has since struck out or taken back."""
        if post not in self._sentences:
            blocks = self.blocks[post]
            is_edited = any(map(phrasings().edit.match, self._lines(post)))
            most = _SENTENCES_SEARCHED if is_edited else MOST_SENTENCES + 1
            texts = list(_not_struck_out(islice(prose_sentences(blocks), most)))
            ending = "Code" if any(block.kind is Kind.CODE for block in blocks) else ""
            found = [
                _sentence(at, *pair)
                for at, pair in enumerate(islice(pairwise([*texts, ending]), most - 1))
            ]
            standing = (s for s in found[_first_standing(found) :] if any(map(str.isalnum, s.text)))
            self._sentences[post] = [
                s if s.position == at else s._replace(position=at) for at, s in enumerate(standing)
            ]
        return self._sentences[post]

    def vectors(self, posts: Sequence[Post]) -> NDArray[np.float32] | None:
        """The embeddings that the topics were found by, so they cost nothing more."""
        if self.embedder is None:
            return None
        return self.embedder.embed(
            [text_to_embed(self.thread, p, self.blocks[p.id]) for p in posts]
        )

    def start(self, post: str) -> str:
        return self._whole(post)[:_MOST_CHARACTERS]

    def keywords(self, post: str) -> frozenset[str]:
        if post not in self._keywords:
            self._keywords[post] = frozenset(keywords(self.start(post)))
        return self._keywords[post]

    def _whole(self, post: str) -> str:
        if post not in self._prose:
            self._prose[post] = prose_text(self.blocks[post])
        return self._prose[post]

    def _lines(self, post: str) -> list[str]:
        return [plain(line[:20]) for line in self._whole(post)[:20_000].split("\n") if line]


def may_ask(text: str) -> bool:
    """A quick test that spares cutting most posts into sentences."""
    if not text.isascii() or "?" in text:
        return True
    return any(map(phrasings().asks.match, _STOP.split(plain(text))))


def _sentence(position: int, whole: str, following: str) -> Sentence:
    text, said = whole, phrasings()
    if current_language() is ENGLISH:
        for pattern in (_GREETING, _OPENER):
            if (found := pattern.match(text)) and not NEGATION.search(found[0]):
                text = text[found.end() :]
    lower = plain(text)
    is_unended = whole[-1].isalnum() or whole[-1] in ",;"
    is_misread = whole[0].isupper() and following[:1].islower() and whole.count("?") > 1
    return Sentence(
        text,
        lower,
        frozenset(keywords(text)),
        position,
        is_whole=text == whole,
        is_courtesy=bool(said.courtesy.search(lower) and not said.date.search(lower)),
        is_question=text.rstrip(_AFTER_A_MARK).endswith(_QUESTION_MARKS) or _lacks_its_mark(lower),
        is_edit=bool(said.edit.match(plain(whole[:20]))),
        runs_on=bool(following) and (is_unended or is_misread),
        following=plain(following),
    )


def _lacks_its_mark(lower: str) -> bool:
    asks = phrasings().asks
    return bool(asks.match(lower) if lower.isascii() else asks.search(lower))


def _not_struck_out(texts: Iterable[str]) -> Iterator[str]:
    is_struck = False
    for text in texts:
        if is_struck or text.startswith(_STRUCK_OUT):
            _, end, text = text.partition(")")
            is_struck = not end
        elif _STRUCK_OUT in text:
            is_struck = text.count("(") > text.count(")")
        if not is_struck and text.strip():
            yield text.strip()


def _first_standing(sentences: Sequence[Sentence]) -> int:
    """An edit that takes something back, or gives another date, replaces all that is above it."""
    said = phrasings()
    for at in range(len(sentences) - 1, 0, -1):
        if not sentences[at].is_edit:
            continue
        edit = " ".join(sentence.plain for sentence in sentences[at : at + 2])
        above = " ".join(sentence.plain for sentence in sentences[:at])
        # "I first wrote 3 May" tells of a mistake that is no longer there.
        is_mended = re.search(r"\b(?:first|originally|had) (?:wrote|said|written)|typo", edit)
        takes_back = said.retracts.search(edit) or said.corrects.search(edit)
        moves = are_rivals(above, edit) and (said.date.search(edit) or said.objects.search(edit))
        if (takes_back or moves) and not is_mended and not any(s.is_question for s in sentences):
            return at
    return 0
