"""Finds the posts of a page: a repeated element full of prose, with a name and a date beside it."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from statistics import fmean as mean

from scrapers.pages.addresses import looks_like_thread
from scrapers.pages.letters import letters_of, text_of
from scrapers.pages.linked_data import stated_posts
from scrapers.pages.outline import LONGEST_LABEL, Node, Tally
from scrapers.pages.page import Page
from scrapers.pages.spots import FEW, MOST_AROUND_A_POST, MOST_LEVELS, Layout, Spot
from scrapers.pages.teasers import Teasers
from scrapers.pages.vocabulary import PROFILE_ADDRESS, Role
from scrapers.pages.written_dates import has_clock

_HOLDERS = frozenset(
    "div td article section li dd blockquote span p font pre main tr table dl ul fieldset".split()
)
_GRIDS = ("tr", "table")
_NOT_TEXT = Role.FURNITURE | Role.AFTERTHOUGHT | Role.CHROME
_REPLYING = re.compile(r"\b(?:reply|replies|antworten|répondre|responder|rispondi)\b", re.I)
_REPLIES = re.compile(r"comments|repl(?:y|ies)|answer|(?:^|-)resp(?:onse)?s?(?:-|$)")
_NOTICE = re.compile(r"notice|alert|banner|guest|poll|warning|rules|announce|promo")
_SHORTEST_OPENING = 60
_MOST_TRIED = 20
_NEXT_TO = 100
_MOST_DATES = 6
_SHORTEST_LONE_POST = 12


def find_spots(page: Page) -> list[Spot]:
    """Return the posts in the page's order, or none if it shows no discussion."""
    chosen = _outermost(page.chosen(page.selectors.body))
    return Layout(page.outline).spots(chosen) if chosen else _Finder(page).find()


class _Finder:
    def __init__(self, page: Page) -> None:
        self._page, self._outline = page, page.outline
        self._prose = page.outline.prose.inside
        self._layout = Layout(page.outline)
        self._spots, self._byline = self._layout.spots, self._layout.byline
        self._is_teaser = Teasers(page).is_teaser
        self._profiles = page.outline.tally(lambda node: bool(PROFILE_ADDRESS.search(node.href)))
        self._groups = _groups(page.outline.nodes)

    def find(self) -> list[Spot]:
        ranked = sorted(map(self._spots, self._groups), key=self._score, reverse=True)
        for rough in ranked[:5]:
            if spots := self._discussion(rough):
                return self._with_unlike_posts(spots, ranked)
        return self._titled_posts(ranked) if looks_like_thread(self._page.address) else []

    def _titled_posts(self, ranked: list[list[Spot]]) -> list[Spot]:
        """Posts that each have a linked title pass for a list, but the address says otherwise."""
        for rough in ranked[:_MOST_TRIED]:
            are_named = all(s.body.roles & Role.BODY and s.body.within & Role.TALK for s in rough)
            if len(rough) > 1 and are_named and all(all(self._byline(s)) for s in rough):
                return self._spots(self._narrowed([spot.body for spot in rough]))
        return []

    def _discussion(self, rough: list[Spot]) -> list[Spot]:
        """Return the posts among elements that are marked up alike, if they are posts at all."""
        if wholes := self._paragraphs_joined([spot.body for spot in rough]):
            rough = self._spots(wholes)
        bodies = self._narrowed([spot.body for spot in self._alike(rough)])
        bodies = _outermost(map(self._with_other_pieces, self._without_strays(bodies)))
        spots = self._spots(bodies)
        return spots if spots and self._is_discussion(spots) else []

    def _paragraphs_joined(self, bodies: list[Node]) -> list[Node]:
        """If they are paragraphs, and some post has several, return the elements that hold them."""
        parents = {body.parent.start: body.parent for body in bodies if body.parent}
        wholes = _outermost(parents[start] for start in sorted(parents))
        if any(body.name != "p" for body in bodies) or not 1 < len(wholes) == len(parents):
            return []
        look = "p", bodies[0].names
        counts = (
            sum((part.name, part.names) == look for part in self._outline.children(whole))
            for whole in wholes
        )
        return wholes if max(counts) > 1 else []

    def _worth(self, spot: Spot) -> float:
        beside, anywhere = sum(self._byline(spot)), sum(self._byline(spot, is_inside=True))
        evidence = (0.03, 0.45, 1.0)[beside] + 0.15 * (anywhere - beside)
        roles = spot.body.roles
        name = 1.6 if roles & Role.BODY else 1.25 if roles & Role.TEXT else 1.0
        place = 1.0 if spot.body.within & Role.TALK else 0.7
        if self._is_teaser(spot):
            place *= 0.2
        return math.sqrt(min(self._prose(spot.body), 1500)) * evidence * name * place

    def _score(self, spots: list[Spot]) -> float:
        return sum(map(self._worth, spots)) * (0.6 if len(spots) == 1 else 1.0)

    def _alike(self, spots: list[Spot]) -> list[Spot]:
        """Leave out what only shares the posts' class, such as an advertisement or a notice."""
        places = [_place(spot.body) for spot in spots]
        worth: Counter[object] = Counter()
        for spot, place in zip(spots, places, strict=True):
            worth[place] += round(1 + self._worth(spot))
        usual = worth.most_common(1)[0][0]
        bylines = [self._byline(spot, is_inside=True) for spot in spots]
        typical = [line for line, place in zip(bylines, places, strict=True) if place == usual]
        are_dated = mean(dated for dated, _ in typical) >= 0.66
        are_signed = mean(map(any, typical)) >= 0.66
        return [
            spot
            for spot, place, (dated, named) in zip(spots, places, bylines, strict=True)
            if (dated or not are_dated or (place == usual and self._links_its_author(spot)))
            and (dated or named or not are_signed)
            and (place == usual or ((dated or named) and not self._is_teaser(spot)))
        ]

    def _links_its_author(self, spot: Spot) -> bool:
        return bool(self._profiles.between(spot.start, spot.body.start))

    def _narrowed(self, bodies: list[Node]) -> list[Node]:
        """Go in to the smallest element of each that still holds what was written."""
        owner = {inner.start: body for body in bodies for inner in self._inside(body)}
        best, best_rank = bodies, (False, False, -1.0)
        for group in self._groups:
            inner = [node for node in group if node.start in owner]
            found = {owner[node.start].start: node for node in inner}
            if not inner or len(found) < max(len(inner), 0.8 * len(bodies)):
                continue
            is_named = all(node.roles & Role.BODY for node in inner)
            is_text = all(node.roles & Role.TEXT for node in inner)
            is_part = inner[0].name in ("p", "pre", "ul") or inner[0].roles & Role.QUOTE
            if is_part and not is_named and not (is_text and inner[0].name == "p"):
                continue
            kept = mean((self._prose(n) + 1) / (self._prose(owner[n.start]) + 1) for n in inner)
            is_bare = mean(map(self._holds_byline, inner)) < 0.7
            rank = (is_bare, is_named, mean(node.depth for node in inner))
            enough = 0.4 if is_named else 0.55 if is_text else 0.85 if len(bodies) < 3 else 0.75
            if len(inner) == len(bodies) > FEW and inner[0].name == "div" and inner[0].names:
                enough = min(enough, 0.55)  # Every post has one, so the rest is a signature.
            if kept >= enough and rank > best_rank and not self._loses_quotes(inner, owner):
                best, best_rank = [found.get(body.start, body) for body in bodies], rank
        return best

    def _without_strays(self, bodies: list[Node]) -> list[Node]:
        """A box with no words of its own is a post only if it is marked up just like one."""
        looks = {body.names[:1] for body in bodies if self._has_own_words(body)}
        return [body for body in bodies if body.names[:1] in looks or not looks]

    def _with_other_pieces(self, body: Node) -> Node:
        """A span cannot hold a quotation's box, so old programs cut the text into several."""
        cell = body.parent
        if body.name != "span" or cell is None or cell.name != "td":
            return body
        others = [n for n in islice(self._outline.children(cell), 200) if n.names != body.names]
        is_text = all(n.name == "table" or not self._outline.letters.inside(n) for n in others)
        return cell if is_text and not any(map(self._outline.dates.inside, others)) else body

    def _holds_byline(self, node: Node) -> bool:
        return bool(self._outline.dates.inside(node) and self._outline.authors.inside(node))

    def _inside(self, body: Node) -> list[Node]:
        return self._outline.nodes[body.start : body.end]

    def _loses_quotes(self, inner: Iterable[Node], owner: dict[int, Node]) -> bool:
        quotes, above = self._quotes
        return any(
            quotes.inside(owner[body.start]) + above[owner[body.start].start]
            > quotes.inside(body) + above[body.start]
            for body in inner
        )

    @cached_property
    def _quotes(self) -> tuple[Tally, list[int]]:
        """The quotations inside each node, and the number that are around it."""

        def is_quote(node: Node) -> bool:
            is_text = node.within & (_NOT_TEXT | Role.QUOTE) == Role.QUOTE
            return node.name == "blockquote" and is_text

        above: list[int] = []
        for node in self._outline.nodes:
            above.append(above[node.parent.start] + is_quote(node.parent) if node.parent else 0)
        return self._outline.tally(is_quote), above

    def _is_discussion(self, spots: list[Spot]) -> bool:
        if mean(map(self._is_teaser, spots)) > 0.6:
            return False
        bodies = [spot.body for spot in spots]
        is_named = mean(bool(body.roles & Role.BODY) for body in bodies) > 0.5
        is_talk = any(body.within & Role.TALK for body in bodies)
        if not is_named and not any(map(self._has_own_words, bodies)):
            return False
        evidence = mean(sum(self._byline(spot, is_inside=len(spots) > 1)) for spot in spots)
        if len(spots) > 1:
            is_post = any(map(_is_in_post, spots))
            are_timed = len(spots) > 2 and all(map(self._is_timed, spots))
            is_likely = is_talk or is_post or are_timed or self._invites_replies()
            if is_named and is_talk and is_post and self._has_own_words(bodies[0]):
                return evidence >= 0.8 or (len(spots) > 2 and self._invites_replies())
            return evidence >= (0.8 if is_likely else 1.5)
        is_text = any(
            node.roles & (Role.BODY | Role.TEXT) for node in self._outline.under(bodies[0], 2)
        )
        is_text = is_text or bool(spots[0].record.roles & Role.POST)
        return evidence == 2 and (is_talk or self._invites_replies()) and is_text

    def _is_timed(self, spot: Spot) -> bool:
        before = self._outline.nodes[spot.start : spot.body.start]
        return any(has_clock(node.words[:LONGEST_LABEL]) for node in before)

    def _has_own_words(self, body: Node) -> bool:
        return any(
            node.words and self._prose(node) >= min(len(node.words), _SHORTEST_LONE_POST) > 3
            for node in self._inside(body)
        )

    def _invites_replies(self) -> bool:
        links = self._page.links
        return any(_REPLYING.search(f"{n.href} {self._outline.label(n)[:30]}") for n in links)

    def _with_unlike_posts(self, spots: list[Spot], ranked: list[list[Spot]]) -> list[Spot]:
        """Many forums mark up the opening post, the replies and their replies each in its way."""
        if len(spots) == 1:
            if replies := self._replies_to(spots[0], ranked):
                end = max(spots[0].body.end, min(spots[0].end, replies[0].start))
                spots = [spots[0]._replace(end=end), *replies]
        else:
            spots = self._with_cousins(spots)
        for group in ranked[:_MOST_TRIED]:
            spots = self._joined(spots, [spot.body for spot in group]) or spots
        bodies = {spot.body.start: spot.body for group in ranked for spot in group}.values()
        start = spots[0].start
        around = (spots[0].record, *spots[0].record.ancestors(2))
        are_replies = any(_REPLIES.search(name) for node in around for name in node.names)
        opening = self._lone_post([b for b in bodies if b.end <= start], start, are_replies)
        return [opening, *spots] if opening else spots

    def _with_cousins(self, spots: list[Spot]) -> list[Spot]:
        """Staff's posts, or every other one, may differ from the rest in their names alone."""
        known = {spot.body.start: spot.body for spot in spots}
        model = spots[-1].body
        shared = next((n for n in model.ancestors(MOST_LEVELS) if n.holds(spots[0].body)), None)
        if shared is None:
            return spots
        # The last step up is to the post's own place in the list, which differs.
        levels = model.depth - shared.depth - 1
        path = _path(model, levels)
        cousins = [
            node
            for node in self._inside(shared)
            if (node.depth, node.name) == (model.depth, model.name)
            and node.start not in known
            and not node.within & (_NOT_TEXT | Role.QUOTE)
            and _path(node, levels) == path
            and self._has_own_words(node)
        ]
        if not levels or not cousins:
            return spots
        bodies = _outermost(sorted([*known.values(), *cousins], key=lambda body: body.start))
        return self._spots(
            [
                spot.body
                for spot in self._spots(bodies)
                if spot.body.start in known
                or (all(self._byline(spot)) and not self._is_teaser(spot))
            ]
        )

    def _replies_to(self, opening: Spot, ranked: list[list[Spot]]) -> list[Spot]:
        """A long opening post can outweigh all of its replies together."""
        for group in ranked[:_MOST_TRIED]:
            later = [spot.body for spot in group if spot.body.start >= opening.body.end]
            replies = self._discussion(self._spots(later)) if len(later) > 1 else []
            if len(replies) < 2 or replies[0].body.name in _GRIDS:
                continue
            is_next = len(replies) > 2 and replies[0].start - opening.body.end < _NEXT_TO
            if mean(sum(self._byline(spot)) for spot in replies) >= (1 if is_next else 1.5):
                return replies
        return []

    def _joined(self, spots: list[Spot], others: list[Node]) -> list[Spot] | None:
        """Take later ones in as well, if each post then still has a name and a date of its own."""
        others = [body for body in others if body.start >= spots[0].body.end]
        if not others or others[0].name in _GRIDS or self._holds_byline(others[0]):
            return None
        if not (others[0].within & Role.TALK or (len(spots) == 1 and others[0].roles & Role.BODY)):
            return None
        if not others[0].roles & Role.BODY and len(spots) > 1:
            return None
        others = self._narrowed(others)
        known = [spot.body for spot in spots]
        bodies = _outermost(sorted(known + others, key=lambda body: body.start))
        if len(bodies) < len(known) + len(others) or not any(map(self._has_own_words, others)):
            return None
        joined = self._spots(bodies)
        are_posts = all(
            all(self._byline(spot))
            and not self._is_teaser(spot)
            and (spot.body.roles & Role.BODY or self._is_one_post(spot))
            for spot in joined[len(spots) == 1 :]
        )
        return joined if are_posts else None

    def _is_one_post(self, spot: Spot) -> bool:
        dates = self._outline.dates.between(spot.start, spot.end)
        return dates <= _MOST_DATES and _is_in_post(spot)

    def _is_described(self, body: Node) -> bool:
        """A page's description is very often the start of its opening post."""
        start = letters_of(self._outline.label(body)[:400])
        is_text = body.within & Role.TALK and not body.roles & Role.TITLE
        return bool(is_text) and any(start.startswith(each) for each in self._descriptions)

    @cached_property
    def _descriptions(self) -> list[str]:
        marks = ("name=description", "property='og:description'")
        stated = [self._page.attribute(f"meta[{mark}]", "content") for mark in marks]
        stated += [text_of(post.body) for post in stated_posts(self._page)[:1]]
        title = letters_of(self._page.title)
        starts = (letters_of(text[:200])[:40] for text in stated)
        return [start for start in starts if len(start) > 25 and start[:20] not in title]

    def _follows_title(self, body: Node, is_dated: bool) -> bool:
        """Say whether it is a long text that comes soon after the thread's own heading."""
        before = self._outline.nodes[max(0, body.start - MOST_AROUND_A_POST) : body.start]
        around = (body, *body.ancestors(2))
        return (
            self._prose(body) > _SHORTEST_OPENING
            and (is_dated or any(node.roles & (Role.BODY | Role.TEXT) for node in around))
            and not any(_NOTICE.search(name) for node in around for name in node.names)
            and any(
                n.name in ("h1", "h2") and self._page.title in self._outline.label(n)
                for n in before
            )
        )

    def _lone_post(self, bodies: list[Node], end: int, is_expected: bool) -> Spot | None:
        candidates = []
        for body in bodies:
            is_named = body.roles & Role.BODY
            is_short = self._prose(body) < _SHORTEST_LONE_POST * (1 if is_named else 3)
            if is_short or not self._has_own_words(body):
                continue
            record = body
            for above in body.ancestors(MOST_LEVELS):
                if self._layout.is_whole(record, body, above):
                    break
                record = above
                if above.end > end:
                    break
            spot = Spot(body, record, record.start, min(record.end, end))
            is_text = body.roles & Role.TEXT or body.name in ("div", "td", "p")
            dated, named = self._byline(spot)
            evidence = dated + named + 2 * self._is_described(body)
            if evidence == 1 and (is_expected or dated or body.roles & Role.BODY):
                evidence += self._follows_title(body, dated)
            if is_text and evidence >= 2 and not self._is_teaser(spot):
                candidates.append(spot)
        if not (best := max(candidates, key=self._worth, default=None)):
            return None
        return best._replace(body=self._narrowed([best.body])[0])


def _is_in_post(spot: Spot) -> bool:
    around = spot.body.ancestors(spot.body.depth - spot.record.depth)
    return any(node.roles & Role.POST for node in (spot.record, *around))


def _path(node: Node, levels: int) -> list[tuple[str, int]]:
    return [(each.name, each.place) for each in (node, *node.ancestors(levels))][:levels]


def _place(node: Node) -> tuple[str, ...]:
    return tuple(above.name for above in node.ancestors(3))


def _groups(nodes: Iterable[Node]) -> list[list[Node]]:
    """Return each set of elements that are marked up alike, and that could be posts' texts."""
    groups: dict[object, list[Node]] = {}
    for node in nodes:
        if node.name in _HOLDERS or "-" in node.name or (node.name and node.roles & Role.BODY):
            is_quoted = node.parent and node.parent.within & Role.QUOTE
            if not node.within & _NOT_TEXT and not is_quoted and node.end > node.start + 1:
                for key in _keys(node):
                    groups.setdefault(key, []).append(node)
    distinct = {tuple(n.start for n in group): group for group in map(_outermost, groups.values())}
    return list(distinct.values())


def _keys(node: Node) -> Iterator[object]:
    parent = node.parent or node
    context = [(above.name, above.names[:1]) for above in node.ancestors(2)]
    if node.roles & Role.BODY and node.get("itemprop"):
        yield "marked"
    for name in node.names:
        yield node.name, name
        yield node.name, name, *context
        # Cells and columns of different widths share a name once its number is dropped.
        if node.name == "td" or name.startswith(("col", "span", "grid")):
            yield node.name, name, node.place
    if not node.names:
        look = [
            node.get(attribute) for attribute in ("width", "valign", "colspan", "style", "size")
        ]
        yield node.name, *look, *context
        yield node.name, *look, parent.name, node.depth, node.end == parent.end


def _outermost(nodes: Iterable[Node]) -> list[Node]:
    kept: list[Node] = []
    for node in nodes:
        if not kept or not kept[-1].holds(node):
            kept.append(node)
    return kept
