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
            if block.kind is Kind.ATTRIBUTION:
                attributed = True
            elif block.kind is not Kind.QUOTE:
                # In mail one attribution serves every quotation; in markup, only its own.
                attributed = attributed and (post.format == "text" or not is_own(block))
            elif block.target in self._posts:
                blocks[index] = self._from(block.target, block, post)
            elif left and (block.depth == 1 or block.answered):
                left -= 1
                blocks[index] = self._traced(block, position, attributed)
            elif block.target:
                blocks[index] = block._replace(target="")

    def _traced(self, quote: Block, position: int, attributed: bool) -> Block:
        post = self._thread.posts[position]
        source = self._source(quote.text, position)
        if source is None:
            # A post that is all quotation has nothing else to say, whoever it names.
            wanted = not attributed or not any(map(is_own, self._blocks[post.id]))
            return quote._replace(
                target="", outside=wanted and not self._is_requoted(quote.text, post)
            )
        # People also set their own rewording of a passage as a quotation.
        reworded = (
            not attributed
            and post.format != "text"
            and not all(probe in self._own_letters(source) for probe in probes(letters(quote.text)))
        )
        return self._from(source.id, quote, post, reworded)

    def _from(self, source: str, quote: Block, post: Post, outside: bool = False) -> Block:
        depth = self._distance(post, source) or quote.depth
        return Block(Kind.QUOTE, quote.text, quote.inline, depth, quote.answered, source, outside)

    def _source(self, quoted: str, position: int) -> Post | None:
        sought = probes(letters(quoted[:_SAMPLE]))
        posts = self._thread.posts
        before = reversed(posts[max(0, position - _NEIGHBOURS) : position])

        def matches(post: Post) -> int:
            own = self._own_letters(post)
            return sum(probe in own for probe in sought)

        if ancestor := next(filter(matches, self._ancestors(posts[position])), None):
            return ancestor
        # An answer often repeats part of its question, so the nearest match may not be the best.
        others = filter(matches, chain(before, posts[: min(position, 1)]))
        return max(others, key=matches, default=None)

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
