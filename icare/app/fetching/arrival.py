"""Tells whether a post on a site is the one that she sent."""

from __future__ import annotations

from collections.abc import Collection
from typing import Literal, NamedTuple

from rapidfuzz import fuzz

from icare.text.own import own_text
from icare.text.parse import parse_body
from scrapers.model import Post, Thread
from scrapers.pages.letters import letters_of, text_of

Verdict = Literal["yes", "perhaps", "no"]

_LETTERS_COMPARED = 2_000
_ALIKE, _ALL_BUT_THE_SAME = 50, 90


class Sought(NamedTuple):
    text: str
    parents: Collection[str | None]
    """Where the site may have put it."""
    account: str
    """Her name there, if it is known."""
    is_always_flagged: bool
    """The site never fails to say which posts are hers."""

    def is_hers(self, post: Post) -> bool:
        is_named = bool(self.account) and post.author == self.account
        return "mine" in post.flags or (is_named and not self.is_always_flagged)

    def verdict(self, post: Post) -> Verdict:
        """A wrong yes loses her post and a wrong no doubles it, so she is asked about the rest."""
        is_hers, is_in_place = self.is_hers(post), post.parent in self.parents
        if "deleted" in post.flags or (self.is_always_flagged and not is_hers):
            return "no"
        wanted, forms = letters_of(self.text), _forms_of(post)
        if is_hers and is_in_place and wanted in forms:
            return "yes"
        starts = (form[:_LETTERS_COMPARED] for form in forms)
        likeness = max(fuzz.ratio(start, wanted[:_LETTERS_COMPARED]) for start in starts)
        if is_hers:
            # A site can turn much of a post into pictures and previews.
            return "perhaps" if is_in_place or likeness > _ALIKE else "no"
        return "perhaps" if likeness > _ALL_BUT_THE_SAME else "no"


def post_and_ancestors(thread: Thread, post: str) -> set[str | None]:
    """Sites that limit depth hang a reply further up."""
    parents = {each.id: each.parent for each in thread.posts}
    found: set[str | None] = set()
    at: str | None = post
    while at is not None:
        found.add(at)
        at = parents.get(at)
    return found


def _forms_of(post: Post) -> set[str]:
    """Its letters: all of them, and without a quotation or signature that the site has added."""
    whole = post.body if post.format == "text" else text_of(post.body)
    return {letters_of(whole), letters_of(own_text(parse_body(post.body, post.format)))}
