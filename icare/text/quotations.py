"""Works out which post a quotation is from, and whether the reply answers it."""

from __future__ import annotations

import string
from collections.abc import Iterator, Sequence
from itertools import chain

from icare.text.blocks import Block, Kind, is_own
from icare.text.signatures import is_sign_off
from scrapers.model import Post

_NOT_LETTERS = bytes(set(range(256)) - set((string.ascii_letters + string.digits).encode()))
_PROBE = 24
_SHORTEST_PROBE = 10
# These bounds keep the search linear in a thread of any depth or length.
_ANCESTORS = 12
_NEIGHBOURS = 40
_TRACED_A_POST = 100
_SEARCHED = 100_000


def letters(text: str) -> str:
    """Return what survives quoting: wrapping, marks and accents are often changed on the way."""
    kept = text.encode("ascii", "ignore").translate(None, _NOT_LETTERS).decode()
    # Other alphabets have nothing left by then.
    return (
        kept if text.isascii() or 3 * len(kept) > len(text) else "".join(filter(str.isalnum, text))
    )


def repeats(line: str, source: str) -> bool | None:
    """Say whether a line is in `source`, which is `letters`; None if it is too short to tell."""
    sought = letters(line)
    if len(sought) < _SHORTEST_PROBE:
        return None
    return any(source.find(probe, 0, _SEARCHED) >= 0 for probe in _probes(sought))


def _probes(sought: str) -> set[str]:
    middle = max(0, (len(sought) - _PROBE) // 2)
    return {sought[:_PROBE], sought[middle : middle + _PROBE], sought[-_PROBE:]}


def mark_answered(blocks: list[Block], author: str) -> None:
    """Mark each quotation with words of the author's under it, other than a last sign-off."""
    own = [index for index, block in enumerate(blocks) if is_own(block)]
    if len(own) > 1 and is_sign_off(blocks[own[-1]].text, author):
        own.pop()
    for index in range(own[-1] if own else 0):
        block = blocks[index]
        if block.kind is Kind.QUOTE:
            blocks[index] = Block(
                Kind.QUOTE, block.text, block.inline, block.depth, True, block.target
            )


class Sources:
    """The posts of a thread, as what its quotations may repeat."""

    def __init__(self, posts: Sequence[Post], blocks: dict[str, list[Block]]) -> None:
        self._posts = posts
        self._blocks = blocks
        self._parents = {post.id: post.parent for post in posts}
        self._letters: dict[str, str] = {}

    def trace(self, position: int) -> None:
        """Give the quotations of one post their source, and their distance from it."""
        post = self._posts[position]
        blocks = self._blocks[post.id]
        attributed = False
        left = _TRACED_A_POST
        for index, block in enumerate(blocks):
            attributed = attributed or block.kind is Kind.ATTRIBUTION
            if block.kind is not Kind.QUOTE or not left or (block.depth > 1 and not block.answered):
                continue
            left -= 1
            named = block.target if block.target in self._parents else ""
            source = named or self._source(block.text, position)
            distance = next(
                (steps for steps, id in enumerate(self._ancestors(post.id), 1) if id == source), 0
            )
            blocks[index] = Block(
                Kind.QUOTE,
                block.text,
                block.inline,
                distance or block.depth,
                block.answered,
                source,
                outside=not source and not attributed and not self._is_requoted(block.text, post),
            )

    def _source(self, quoted: str, position: int) -> str:
        probes = _probes(letters(quoted[:400])) - {""}
        before = self._posts[max(0, position - _NEIGHBOURS) : position]
        nearby = (post.id for post in chain(reversed(before), self._posts[: min(position, 1)]))
        for id in chain(self._ancestors(self._posts[position].id), nearby):
            own = self._own_letters(id)
            for probe in probes:
                if probe in own:
                    return id
        return ""

    def _is_requoted(self, quoted: str, post: Post) -> bool:
        """Say whether the parent has these words too, though not as its author's."""
        parent = self._blocks.get(post.parent or "", ())
        theirs = "".join([block.text for block in parent if not is_own(block)])
        return bool(repeats(quoted[:400], letters(theirs[:_SEARCHED])))

    def _ancestors(self, id: str) -> Iterator[str]:
        for _ in range(_ANCESTORS):
            parent = self._parents[id]
            if parent is None:
                return
            yield (id := parent)

    def _own_letters(self, id: str) -> str:
        if id not in self._letters:
            own = "".join([block.text for block in self._blocks[id] if is_own(block)])
            self._letters[id] = letters(own[:_SEARCHED])
        return self._letters[id]
