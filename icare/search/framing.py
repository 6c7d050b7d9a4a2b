"""Takes "jump to the part about" and the like off a request, and leaves what she is after."""

from __future__ import annotations

import re
from typing import NamedTuple

_ANYONE = re.compile(r"s?he|they|it|we|you|i|(?:some|any|every)(?:one|body)|people|others", re.I)
_PLACE = (
    r"(?:the |that |a |an |any |some |all (?:the )?)?"
    r"(?:part|bit|post|place|section|message|repl(?:y|ie)|comment|discussion|thread|topic|one"
    r"|spot|stuff|thing|anything|something|everything|mention)s?"
)
_ABOUT = r"(?:about|regarding|concerning)"
_WHO = r"(?P<who>[\w.'’-]+(?: [\w.'’-]+){0,2}?)"
_TALKS = (
    r"(?:(?:is|are|was|were|has|have|had) )?"
    rf"(?:(?:talk|ask|speak|spoke|say|said|writ|wrote|post)(?:s|e|es|ed|ing|ten)? "
    rf"(?:anything |something )?(?:{_ABOUT}|of|on)"
    r"|(?:mention|discuss|explain|say|said|ask|recommend|suggest)(?:s|es|ed|ing)?(?: that)?)"
)
_MANNERS = r"(?:(?:please|ok|okay|hey|um|uh|now|(?:can|could|would) you|i want to|i'd like to),? )*"
_MOVE = r"(?:(?:jump|go|skip|move|take me|bring me|get me)(?: back| ahead)? to)"
_SEEK = r"(?:(?:search|look|looking) for|look up)"
_VERB = rf"(?:{_MOVE}|{_SEEK}|(?:find|show|read|tell|give)(?: me)?|where(?:'s| is| was)|is there)"
_FRAMES = [
    re.compile(rf"{_MANNERS}{frame} (?=\S)", re.IGNORECASE)
    for frame in (
        rf"(?:{_VERB} )?(?:{_PLACE} )?(?:where|when|in which|what)"
        rf"(?: (?:did|does|do|has|have|was|is))? {_WHO} {_TALKS}",
        rf"(?:did|does|has) {_WHO} {_TALKS}",
        rf"(?:who|what was|what is) {_TALKS}",
        rf"(?:{_VERB} )?{_PLACE} (?:{_ABOUT}|where|(?:that|which) {_TALKS}|mentioning)",
        rf"{_VERB} {_PLACE} (?:on|of|with)",
        rf"(?:{_MOVE}|{_SEEK}|tell me about|what about)",
    )
]
_PLEASE = re.compile(r",? please[.!?]?$", re.IGNORECASE)


class Unframed(NamedTuple):
    words: str
    who: str = ""
    """The "Ana" of "what did Ana say about", or the "the syllabus" that stands in her place."""


def unframed(request: str) -> Unframed:
    for frame in _FRAMES:
        if found := frame.match(request):
            words, who = _PLEASE.sub("", request[found.end() :]), found.groupdict().get("who", "")
            return Unframed(words.rstrip(".?"), "" if _ANYONE.fullmatch(who) else who)
    return Unframed(request)
