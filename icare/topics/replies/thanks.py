"""Finds the posts that only say thanks or +1. She may skip them, so any doubt rules a post out."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from icare.text.blocks import Block, Kind, is_own
from icare.text.stock_words import THANKS
from scrapers.model import Post, Thread

_LONGEST = 160
_THANKS = frozenset(THANKS).union(
    """+1 thank thankyou tysm cheers agree agreed seconded
    ditto lol lmao haha hahaha congrats congratulations gracias danke dank merci спасибо
    谢谢 ありがとう    ありがとうございます شكرا धन्यवाद 👍 🙏""".split()
)
_WHOLE_PHRASES = re.compile(
    r"(?:same|same here|me too|this|so true|i second (?:this|that)|good point|well said|noted"
    r"|you're welcome|no problem|good luck|following)"
)
_FILLERS = frozenset(
    """a advice again all alright amazing and answer answers anyway awesome best brilliant bunch
    clarification clarifying completely cool dear everybody everyone excellent explanation feedback
    for good got great greatly guys hello help helped helpful helps hey hi i i'll idea info
    information input insight is it it's kind know lot makes man many much nice of oh ok okay omg
    perfect prof professor quick really regards replies reply response responses sense sharing so
    sounds suggestion suggestions super that that's the this tip tips to too totally try u useful
    very was will with wow you your
    beaucoup bien dir euch ihnen la mil muchas por respuesta schön sehr vielen""".split()
)
_WORD = re.compile(r"\+1|\w+(?:'\w+)?|[?？👍🙏]")


def thanks_only(thread: Thread, blocks: Mapping[str, Sequence[Block]]) -> frozenset[str]:
    short = [(post, words) for post in thread.posts if (words := _few_words(post, blocks[post.id]))]
    if not short:
        return frozenset()
    authors = " ".join({post.author or "" for post in thread.posts}).casefold()
    harmless = _FILLERS | _THANKS | set(_WORD.findall(authors))
    return frozenset(
        post.id
        for post, words in short
        if _WHOLE_PHRASES.fullmatch(" ".join(words))
        or (harmless.issuperset(words) and not _THANKS.isdisjoint(words))
    )


def _few_words(post: Post, blocks: Sequence[Block]) -> list[str]:
    # A teacher's "Agreed" settles a matter.
    if post.parent is None or post.flags or post.attachments:
        return []
    own = [block for block in blocks if is_own(block)]
    is_prose = all(block.kind is Kind.PROSE or block.text.strip() == "+1" for block in own)
    if not is_prose or sum(len(block.text) for block in own) > _LONGEST:
        return []
    return _WORD.findall(" ".join(block.text for block in own).casefold().replace("’", "'"))
