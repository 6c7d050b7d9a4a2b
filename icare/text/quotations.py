"""Works out which post a quotation is from, and whether the reply answers it."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain

from icare.text.blocks import Block, Kind, is_own, joined
from icare.text.earlier import Earlier, letters, probes
from icare.text.signatures import is_sign_off
from scrapers.model import Post, Thread

# These bounds keep the search linear in a thread of any depth or length.
_ANCESTORS = 12
_NEIGHBOURS = 40
_TRACED_A_POST = 100
_SEARCHED = 100_000
_SAMPLE = 400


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

    def __init__(self, thread: Thread, blocks: dict[str, list[Block]]) -> None:
        self._thread = thread
        self._blocks = blocks
        self._posts: dict[str | None, Post] = {post.id: post for post in thread.posts}
        self._letters: dict[str, str] = {}

    def trace(self, position: int) -> None:
        """Give the quotations of one post their source, and their distance from it."""
        post = self._thread.posts[position]
        blocks = self._blocks[post.id]
        attributed = False
        left = _TRACED_A_POST
        for index, block in enumerate(blocks):
            attributed = attributed or block.kind is Kind.ATTRIBUTION
            if block.kind is not Kind.QUOTE:
                continue
            source = block.target if block.target in self._posts else ""
            outside = False
            if not source and left and (block.depth == 1 or block.answered):
                left -= 1
                source = self._source(block.text, position)
                # A post that is all quotation has nothing else to say, whoever it names.
                wanted = not source and not (attributed and any(map(is_own, blocks)))
                outside = wanted and not self._is_requoted(block.text, post)
            if source or outside or block.target:
                depth = self._distance(post, source) or block.depth
                blocks[index] = Block(
                    Kind.QUOTE, block.text, block.inline, depth, block.answered, source, outside
                )

    def _source(self, quoted: str, position: int) -> str:
        sought = probes(letters(quoted[:_SAMPLE]))
        posts = self._thread.posts
        before = reversed(posts[max(0, position - _NEIGHBOURS) : position])
        for post in chain(self._ancestors(posts[position]), before, posts[: min(position, 1)]):
            own = self._own_letters(post)
            for probe in sought:
                if probe in own:
                    return post.id
        return ""

    def _distance(self, post: Post, source: str) -> int:
        """Return how many replies up the source is, or 0 if it is on another branch."""
        ancestors = enumerate(self._ancestors(post), 1)
        return next((steps for steps, ancestor in ancestors if ancestor.id == source), 0)

    def _is_requoted(self, quoted: str, post: Post) -> bool:
        """Say whether the parent has these words too, though not as its author's."""
        parent = self._posts.get(post.parent)
        return bool(parent and Earlier(parent.body[:_SEARCHED]).repeats(quoted[:_SAMPLE]))

    def _ancestors(self, post: Post) -> Iterator[Post]:
        for _ in range(_ANCESTORS):
            if post.parent is None:
                return
            yield (post := self._posts[post.parent])

    def _own_letters(self, post: Post) -> str:
        if post.id not in self._letters:
            title = self._thread.title if post.parent is None else ""
            own = joined(filter(is_own, self._blocks[post.id]))
            self._letters[post.id] = letters(title + own[:_SEARCHED])
        return self._letters[post.id]
