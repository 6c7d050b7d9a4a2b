"""The few posts that each post is compared with. Bounding them keeps the work linear."""

from math import inf
from typing import NamedTuple

from scrapers.model import Post
from scrapers.trees import posted_at

MAX_ANCESTORS = 6
MAX_DESCENDANTS = 8
MAX_BEFORE, MAX_AFTER = 20, 10


class Neighbours(NamedTuple):
    """Posts are named by their places in top-down order. The opening post, 0, is its own parent."""

    parent: int
    depth: int
    older_siblings: int
    ancestors: list[int]
    """The nearest first, and always the opening post."""
    children: list[int]
    descendants: list[int]
    """The children first."""
    elsewhere: list[int]
    """Posts close by in reading order that are neither above nor below it."""
    earlier: list[int]
    """Those of all these posts that were written before it, oldest first."""
    later: list[int]


def find_neighbours(top_down: list[Post]) -> list[Neighbours]:
    place = {post.id: at for at, post in enumerate(top_down)}
    found = [Neighbours(0, 0, 0, [0], [], [], [], [], [])]
    for at, post in enumerate(top_down[1:], 1):
        parent = place[post.parent or ""]
        above = found[parent]
        ancestors = [parent, *above.ancestors] if parent else [0]
        del ancestors[MAX_ANCESTORS - 1 : -1]
        found.append(
            Neighbours(parent, above.depth + 1, len(above.children), ancestors, [], [], [], [], [])
        )
        above.children.append(at)
    ends = list(range(1, len(found) + 1))
    for at, near in reversed(list(enumerate(found))):
        if near.children:
            ends[at] = ends[near.children[-1]]
        del near.children[MAX_DESCENDANTS:]
        below = [post for child in near.children for post in found[child].descendants]
        near.descendants.extend((near.children + below)[:MAX_DESCENDANTS])
    for at, near in enumerate(found):
        before = range(max(0, at - MAX_BEFORE), at)
        near.elsewhere.extend(post for post in before if ends[post] <= at)
        near.elsewhere.extend(range(ends[at], min(len(found), ends[at] + MAX_AFTER)))
    _add_earlier_and_later(top_down, found)
    return found


def _add_earlier_and_later(top_down: list[Post], found: list[Neighbours]) -> None:
    """An undated post, or one dated before its parent, counts as written just after its parent."""
    moments: list[tuple[float, int]] = []
    for at, (post, near) in enumerate(zip(top_down, found, strict=True)):
        floor = moments[near.parent][0] if at else -inf
        time = posted_at(post)
        moments.append((floor if time == inf else max(time, floor), at))
    for at, near in enumerate(found):
        others = near.ancestors + near.elsewhere + near.descendants
        for other in sorted(others, key=moments.__getitem__):
            (near.later if moments[other] > moments[at] else near.earlier).append(other)
