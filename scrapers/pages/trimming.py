"""What a site prints inside every post's own element, before or after the poster's words."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile

from scrapers.pages.outline import LONGEST_LABEL, Node, Outline
from scrapers.pages.spots import Spot
from scrapers.pages.vocabulary import Role

_NOT_LETTERS = re.compile(r"[\W\d_]+")
_WRITTEN_IN = frozenset({"p", "pre", "code", "b", "strong", "i", "em", "font"})
_MOST_AT_AN_EDGE = 60
_USUAL_SHARE = 0.8
_FEWEST_POSTS = 3
_SENTENCE = 40


def trimmings(outline: Outline, spots: Sequence[Spot]) -> list[list[Node]]:
    """Return, for each post, the texts at the edges of its body that are the site's."""
    bodies = [spot.body for spot in spots]
    tails = [
        _texts(outline.nodes[max(body.start, body.end - _MOST_AT_AN_EDGE) : body.end])[::-1]
        for body in bodies
    ]
    heads = _if_usual([_byline_above(outline, spot) for spot in spots])
    bylines = heads if any(heads) else _if_usual([_byline_below(outline, spot) for spot in spots])
    trimmed = []
    for body, byline, controls in zip(bodies, bylines, _controls(bodies, tails), strict=True):
        texts = list(dict.fromkeys(byline + controls))
        is_all = sum(len(node.words) for node in texts) >= outline.letters.inside(body)
        trimmed.append([] if is_all else texts)
    return trimmed


def _if_usual(found: list[list[Node]]) -> list[list[Node]]:
    is_usual = sum(map(bool, found)) >= max(2, _USUAL_SHARE * len(found))
    return found if is_usual else [[] for _ in found]


def _is_dated_beside(outline: Outline, spot: Spot) -> bool:
    return outline.dates.between(spot.start, spot.end) > outline.dates.inside(spot.body)


def _byline_below(outline: Outline, spot: Spot) -> list[Node]:
    """With no date beside the body, a last short element that has one is the byline."""
    parts = [part for part in outline.children(spot.body) if outline.letters.inside(part)]
    if not parts or not parts[-1].name or _is_dated_beside(outline, spot):
        return []
    is_byline = (
        outline.dates.inside(parts[-1]) and outline.letters.inside(parts[-1]) <= LONGEST_LABEL
    )
    return _texts(outline.under(parts[-1])) if is_byline else []


def _byline_above(outline: Outline, spot: Spot) -> list[Node]:
    """With no date beside the body, the labels that open it run up to the post's own."""
    body, dates = spot.body, outline.dates
    if _is_dated_beside(outline, spot):
        return []
    labels = list(takewhile(_may_be_label, _texts(outline.under(body, _MOST_AT_AN_EDGE))))
    labels = list(takewhile(lambda n: dates.inside(n) or len(n.words) < _SENTENCE, labels))
    return labels[: next((at for at, node in enumerate(labels, 1) if dates.inside(node)), 0)]


def _controls(bodies: Sequence[Node], tails: list[list[Node]]) -> Iterator[list[Node]]:
    """Words that end nearly every post, in an element of their own, are buttons and counts."""
    uses = Counter(shape for texts in tails for shape in set(map(_shape, texts)))
    least = max(_FEWEST_POSTS, _USUAL_SHARE * len(bodies))
    for body, texts in zip(bodies, tails, strict=True):
        last = 0
        for index, node in enumerate(takewhile(_may_be_label, texts)):
            words, holder = _shape(node)
            is_typed = node.parent is body or (holder in _WRITTEN_IN and not node.tag.attrs)
            if uses[words, holder] < least or (words and is_typed):
                break
            last = index + 1 if words else last
        yield texts[:last]


def _texts(nodes: list[Node]) -> list[Node]:
    return [node for node in nodes if node.words and not node.within & Role.AFTERTHOUGHT]


def _may_be_label(text: Node) -> bool:
    return len(text.words) <= LONGEST_LABEL and not text.within & Role.QUOTE


def _shape(text: Node) -> tuple[str, str]:
    return _NOT_LETTERS.sub("", text.words), text.tag.name
