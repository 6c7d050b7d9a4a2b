"""Where each post begins and ends, given the elements that hold the posts' texts."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from scrapers.pages.outline import Node, Outline
from scrapers.pages.vocabulary import Role

MOST_LEVELS = 12
_MOST_SIBLINGS = 4
FEW = 3
MOST_AROUND_A_POST = 350


class Spot(NamedTuple):
    """Where a post is. All that belongs to it is numbered from ``start`` up to ``end``."""

    body: Node
    record: Node
    """The largest element that holds this post's text and no other's."""
    start: int
    end: int


class Layout:
    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._prose = outline.prose.inside
        self._mains = outline.tally(lambda node: "main" in (node.name, node.get("role")))

    def spots(self, bodies: Sequence[Node]) -> list[Spot]:
        spots = []
        for index, body in enumerate(bodies):
            after = bodies[index - 1].end if index else 0
            before = bodies[index + 1].start if index + 1 < len(bodies) else math.inf
            record = body
            for above in body.ancestors(MOST_LEVELS):
                if above.start < after or above.end > before:
                    break
                if len(bodies) == 1 and self.is_whole(record, body, above):
                    break
                if len(bodies) <= FEW and self._takes_in_the_page(record, above):
                    break
                record = above
            spot = Spot(body, record, record.start, record.end)
            is_last = index + 1 == len(bodies)
            spots.append(spot if is_last else self._up_to_reply(spot, after, bodies[index + 1]))
        lacking = sum(sum(self.byline(spot)) < 2 for spot in spots)
        return self._with_siblings(spots) if len(spots) > 1 and 2 * lacking > len(spots) else spots

    def _up_to_reply(self, spot: Spot, floor: int, following: Node) -> Spot:
        """A post's element may hold its replies too. What comes before those is the post's."""
        whole = spot.record.parent
        if whole is None or whole.start < floor or not whole.holds(following):
            return spot
        inner = list(following.ancestors(min(following.depth - whole.depth - 1, MOST_LEVELS)))
        if any((n.name, n.names[:1]) == (whole.name, whole.names[:1]) for n in inner):
            is_marked = bool(whole.names) or whole.name in ("li", "article")
            if is_marked and not all(self.byline(spot)):
                return spot._replace(start=whole.start, end=max(spot.end, inner[-1].start))
        return spot

    def is_whole(self, record: Node, body: Node, above: Node) -> bool:
        """Say where a post ends that has no neighbour to show it."""
        if above.name in ("body", "main"):
            return True
        if all(self.byline(Spot(body, record, record.start, record.end))):
            adds = self._outline.letters.inside(above) - self._outline.letters.inside(record)
            return adds > 200 or not above.roles & Role.POST
        return self._prose(above) - self._prose(record) > 300 or self._takes_in_the_page(
            record, above
        )

    def _takes_in_the_page(self, record: Node, above: Node) -> bool:
        """Two boxes at the page's edges must not borrow a name and a date from its middle."""
        gains_main = self._mains.inside(above) > self._mains.inside(record)
        added = (above.end - above.start) - (record.end - record.start)
        return gains_main or added > MOST_AROUND_A_POST

    def _with_siblings(self, spots: list[Spot]) -> list[Spot]:
        """In old layouts a post is several rows, with the name and date above or below its text."""
        nodes = self._outline.nodes
        above, below = [], []
        for index, spot in enumerate(spots):
            parent = spot.record.parent or spot.record
            floor = max(spots[index - 1].end if index else 0, parent.start + 1)
            ceiling = min(
                spots[index + 1].start if index + 1 < len(spots) else math.inf, parent.end
            )
            upward = downward = spot
            for _ in range(_MOST_SIBLINGS):
                if upward.start > floor and not all(self.byline(upward)):
                    last = nodes[upward.start - 1]
                    chain = (last, *last.ancestors(MOST_LEVELS))
                    start = next((n.start for n in chain if n.parent is parent), 0)
                    upward = (
                        upward._replace(start=start)
                        if start >= max(floor, upward.start - MOST_AROUND_A_POST)
                        else upward
                    )
                if downward.end < ceiling and not all(self.byline(downward)):
                    end = nodes[downward.end].end
                    downward = (
                        downward._replace(end=end)
                        if end <= min(ceiling, downward.end + MOST_AROUND_A_POST)
                        else downward
                    )
            above.append(upward)
            below.append(downward)
        return max(spots, above, below, key=lambda way: sum(sum(self.byline(s)) for s in way))

    def byline(self, spot: Spot, is_inside: bool = False) -> tuple[bool, bool]:
        """Say whether a date, and a name, stand beside the text."""
        dated, named = (
            tally.between(spot.start, spot.end) > (0 if is_inside else tally.inside(spot.body))
            for tally in (self._outline.dates, self._outline.authors)
        )
        return dated, named
