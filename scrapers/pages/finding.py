"""Finds the posts of a page: a repeated element full of prose, with a name and a date beside it."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from statistics import fmean as mean
from typing import NamedTuple
from urllib.parse import urlsplit

from scrapers.pages.addresses import looks_like_forum, looks_like_thread
from scrapers.pages.letters import letters_of, text_of
from scrapers.pages.linked_data import stated_posts
from scrapers.pages.outline import LONGEST_LABEL, Node, Tally
from scrapers.pages.page import Page
from scrapers.pages.vocabulary import PROFILE_ADDRESS, Role
from scrapers.pages.written_dates import has_clock, is_date

_HOLDERS = frozenset(
    "div td article section li dd blockquote span p font pre main tr table dl ul fieldset".split()
)
_NOT_TEXT = Role.FURNITURE | Role.AFTERTHOUGHT | Role.CHROME
_REPLY_TITLE = re.compile(r"(?:re|aw|r|sv|antw)\b|#|(?:post|reply|comment) #?\d", re.IGNORECASE)
_REPLYING = re.compile(r"\b(?:reply|replies|antworten|répondre|responder|rispondi)\b", re.I)
_REPLIES = re.compile(r"comments|repl(?:y|ies)|answer|(?:^|-)resp(?:onse)?s?(?:-|$)")
_NOTICE = re.compile(r"notice|alert|banner|guest|poll|warning|rules|announce|promo")
_SHORTEST_OPENING = 60
_MOST_LEVELS = 12
_MOST_SIBLINGS = 4
_FEW = 3
_MOST_TRIED = 20
_MOST_AROUND_A_POST = 350
_NEXT_TO = 100
_MOST_DATES = 6
_SHORTEST_LONE_POST = 12


class Spot(NamedTuple):
    """Where a post is. All that belongs to it is numbered from ``start`` up to ``end``."""

    body: Node
    record: Node
    """The largest element that holds this post's text and no other's."""
    start: int
    end: int


def find_spots(page: Page) -> list[Spot]:
    """Return the posts in the page's order, or none if it shows no discussion."""
    finder = _Finder(page)
    chosen = _outermost(page.chosen(page.selectors.body))
    return finder.spots(chosen) if chosen else finder.find()


class _Finder:
    def __init__(self, page: Page) -> None:
        self._page, self._outline = page, page.outline
        self._prose = page.outline.prose.inside
        self._headlines = page.outline.tally(self._leads_elsewhere)
        self._threads = page.outline.tally(self._names_a_thread)
        self._profiles = page.outline.tally(lambda node: bool(PROFILE_ADDRESS.search(node.href)))
        self._mains = page.outline.tally(lambda node: "main" in (node.name, node.get("role")))
        self._groups = _groups(page.outline.nodes)

    def find(self) -> list[Spot]:
        ranked = sorted(map(self.spots, self._groups), key=self._score, reverse=True)
        for rough in ranked[:5]:
            if spots := self._discussion(rough):
                return self._with_unlike_posts(spots, ranked)
        return []

    def _discussion(self, rough: list[Spot]) -> list[Spot]:
        """Return the posts among elements that are marked up alike, if they are posts at all."""
        if wholes := _paragraphs_joined([spot.body for spot in rough]):
            rough = self.spots(wholes)
        bodies = self._narrowed([spot.body for spot in self._alike(rough)])
        bodies = _outermost(map(self._with_other_pieces, self._without_strays(bodies)))
        spots = self.spots(bodies)
        return spots if spots and self._is_discussion(spots) else []

    def spots(self, bodies: Sequence[Node]) -> list[Spot]:
        spots = []
        for index, body in enumerate(bodies):
            after = bodies[index - 1].end if index else 0
            before = bodies[index + 1].start if index + 1 < len(bodies) else math.inf
            record = body
            for above in body.ancestors(_MOST_LEVELS):
                if above.start < after or above.end > before:
                    break
                if len(bodies) == 1 and self._is_whole(record, body, above):
                    break
                if len(bodies) <= _FEW and self._takes_in_the_page(record, above):
                    break
                record = above
            spot = Spot(body, record, record.start, record.end)
            is_last = index + 1 == len(bodies)
            spots.append(spot if is_last else self._up_to_reply(spot, after, bodies[index + 1]))
        lacking = sum(sum(self._byline(spot)) < 2 for spot in spots)
        return self._with_siblings(spots) if len(spots) > 1 and 2 * lacking > len(spots) else spots

    def _up_to_reply(self, spot: Spot, floor: int, following: Node) -> Spot:
        """A post's element may hold its replies too. What comes before those is the post's."""
        whole = spot.record.parent
        if whole is None or whole.start < floor or not whole.holds(following):
            return spot
        inner = list(following.ancestors(min(following.depth - whole.depth - 1, _MOST_LEVELS)))
        if any((n.name, n.names[:1]) == (whole.name, whole.names[:1]) for n in inner):
            is_marked = bool(whole.names) or whole.name in ("li", "article")
            if is_marked and not all(self._byline(spot)):
                return spot._replace(start=whole.start, end=max(spot.end, inner[-1].start))
        return spot

    def _is_whole(self, record: Node, body: Node, above: Node) -> bool:
        """Say where a post ends that has no neighbour to show it."""
        if above.name in ("body", "main"):
            return True
        if all(self._byline(Spot(body, record, record.start, record.end))):
            adds = self._outline.letters.inside(above) - self._outline.letters.inside(record)
            return adds > 200 or not above.roles & Role.POST
        return self._prose(above) - self._prose(record) > 300 or self._takes_in_the_page(
            record, above
        )

    def _takes_in_the_page(self, record: Node, above: Node) -> bool:
        """Two boxes at the page's edges must not borrow a name and a date from its middle."""
        gains_main = self._mains.inside(above) > self._mains.inside(record)
        added = (above.end - above.start) - (record.end - record.start)
        return gains_main or added > _MOST_AROUND_A_POST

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
                if upward.start > floor and not all(self._byline(upward)):
                    last = nodes[upward.start - 1]
                    chain = (last, *last.ancestors(_MOST_LEVELS))
                    start = next((n.start for n in chain if n.parent is parent), 0)
                    upward = (
                        upward._replace(start=start)
                        if start >= max(floor, upward.start - _MOST_AROUND_A_POST)
                        else upward
                    )
                if downward.end < ceiling and not all(self._byline(downward)):
                    end = nodes[downward.end].end
                    downward = (
                        downward._replace(end=end)
                        if end <= min(ceiling, downward.end + _MOST_AROUND_A_POST)
                        else downward
                    )
            above.append(upward)
            below.append(downward)
        return max(spots, above, below, key=lambda way: sum(sum(self._byline(s)) for s in way))

    def _byline(self, spot: Spot, is_inside: bool = False) -> tuple[bool, bool]:
        """Say whether a date, and a name, stand beside the text."""
        dated, named = (
            tally.between(spot.start, spot.end) > (0 if is_inside else tally.inside(spot.body))
            for tally in (self._outline.dates, self._outline.authors)
        )
        return dated, named

    def _leads_elsewhere(self, node: Node) -> bool:
        """Say whether it is a headline, as a list of threads has and a post has not."""
        if node.name != "a" or not node.href or "#" in node.href or node.parent is None:
            return False
        if node.within & (Role.AFTERTHOUGHT | Role.QUOTE | Role.AUTHOR | Role.NAME):
            return False
        roles = node.roles | node.parent.roles
        letters = self._outline.letters
        is_alone = letters.inside(node.parent) == letters.inside(node) > _SHORTEST_LONE_POST
        is_cell = node.parent.name == "td" or any(a.name == "th" for a in node.ancestors(4))
        is_listed = is_alone and is_cell and looks_like_thread(node.href)
        if not (roles & Role.TITLE or is_listed) or roles & (Role.AUTHOR | Role.NAME):
            return False
        # A word or two in a heading is as often a poster's name.
        is_address = looks_like_thread(node.href) or looks_like_forum(node.href)
        return (is_address or self._outline.label(node).count(" ") > 1) and self._is_foreign(node)

    def _names_a_thread(self, node: Node) -> bool:
        """Say whether it links to another thread by its title, however it is marked up."""
        if node.name != "a" or "#" in node.href or node.within & (Role.AFTERTHOUGHT | Role.QUOTE):
            return False
        is_listed = looks_like_thread(node.href) and self._outline.label(node).count(" ") > 1
        return is_listed and not node.roles & (Role.AUTHOR | Role.NAME) and self._is_foreign(node)

    def _is_foreign(self, node: Node) -> bool:
        label = self._outline.label(node)
        path = urlsplit(self._page.address).path.rstrip("/")
        if looks_like_thread(path) and f"{path}/" in node.href:
            return False  # A post's own title may link to its place in this thread.
        is_own = label[:20] in self._page.title or (self._page.title[:20] or "\0") in label
        is_person = PROFILE_ADDRESS.search(node.href)
        is_label = self._outline.is_repeated(self._outline.nodes[node.end - 1]) or is_date(label)
        return not (is_own or is_person or is_label or _REPLY_TITLE.match(label))

    def _is_teaser(self, spot: Spot) -> bool:
        if self._describes_a_forum(spot.body):
            return True
        own = self._headlines.inside(spot.body) if spot.body.roles & Role.BODY else 0
        is_headed = not spot.body.roles & Role.BODY and self._threads.between(
            spot.start, spot.body.start
        )
        return bool(is_headed) or self._headlines.between(spot.start, spot.end) > own

    def _describes_a_forum(self, body: Node) -> bool:
        """An index has, in one cell of each row, a forum's linked name and its description."""
        cell = body if body.name == "td" else body.parent
        if cell is None or cell.name != "td" or body.roles & Role.BODY:
            return False
        first = next((node for node in self._outline.under(cell, 8) if node.words), None)
        if first is None or "#" in first.href or not looks_like_forum(first.href):
            return False
        return first.parent is not None and self._is_foreign(first.parent)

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
            if len(inner) == len(bodies) > _FEW and inner[0].name == "div" and inner[0].names:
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
        shared = next((n for n in model.ancestors(_MOST_LEVELS) if n.holds(spots[0].body)), None)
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
        return self.spots(
            [
                spot.body
                for spot in self.spots(bodies)
                if spot.body.start in known
                or (all(self._byline(spot)) and not self._is_teaser(spot))
            ]
        )

    def _replies_to(self, opening: Spot, ranked: list[list[Spot]]) -> list[Spot]:
        """A long opening post can outweigh all of its replies together."""
        for group in ranked[:_MOST_TRIED]:
            later = [spot.body for spot in group if spot.body.start >= opening.body.end]
            replies = self._discussion(self.spots(later)) if len(later) > 1 else []
            if len(replies) < 2:
                continue
            is_next = len(replies) > 2 and replies[0].start - opening.body.end < _NEXT_TO
            if mean(sum(self._byline(spot)) for spot in replies) >= (1 if is_next else 1.5):
                return replies
        return []

    def _joined(self, spots: list[Spot], others: list[Node]) -> list[Spot] | None:
        """Take later ones in as well, if each post then still has a name and a date of its own."""
        others = [body for body in others if body.start >= spots[0].body.end]
        if not others or self._holds_byline(others[0]):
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
        joined = self.spots(bodies)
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
        before = self._outline.nodes[max(0, body.start - _MOST_AROUND_A_POST) : body.start]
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
            for above in body.ancestors(_MOST_LEVELS):
                if self._is_whole(record, body, above):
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


def _paragraphs_joined(bodies: list[Node]) -> list[Node]:
    """If they are paragraphs, and some post has several, return the elements that hold them."""
    parents = {p.parent.start: p.parent for p in bodies if p.name == "p" and p.parent}
    are_parts = all(body.name == "p" for body in bodies) and 1 < len(parents) < len(bodies)
    wholes = _outermost(parents[start] for start in sorted(parents))
    return wholes if are_parts and len(wholes) == len(parents) else []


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
        if node.name == "td":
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
