"""What the navigator remembers from one command to the next."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from icare.library.records import Place, PostKey
from icare.navigator.effects import SiteCard
from icare.search.queries import Hit, Query
from icare.settings import Settings
from icare.timeline.stretches import Timeline
from icare.utterance import Line

if TYPE_CHECKING:
    from icare.navigator.turn import Action, Chooser


class Script(NamedTuple):
    """Lines that are given one at a time: a list, the help, folded text."""

    lines: Sequence[Line]
    next: int = 0


class Recital(NamedTuple):
    """The sentences of the paragraph at her place that end the last utterance."""

    first: int
    last: int
    lead_in: int
    """How many sentences of the utterance come before them."""
    forwards: bool


Flow = Script | Literal["post", "thread"] | None
"""What is left to give: some lines, or the rest of this post or thread."""


class Question(NamedTuple):
    yes: Action
    declined: str
    """Said to a no."""
    must_say_declined: bool = False
    """It is said also when she goes on to something else."""
    enter_agrees: bool = False


class Search(NamedTuple):
    query: Query
    hits: Sequence[Hit]
    at: int = -1


class Walk(NamedTuple):
    """Her way through a timeline."""

    timeline: Timeline
    path: tuple[int, ...]
    """Which stretch she is on at each level, from the top."""
    is_open: bool = True
    left_with: tuple[Place, ...] | None = None
    """The trail just after she went from it to a post, so that `back` can return to it."""


class Round(NamedTuple):
    """Posts of one kind, across threads, fixed when she began so that none comes twice."""

    kind: str
    posts: Sequence[PostKey]
    at: int
    new: int
    """How many of them, at the start, she had not heard."""


class State(NamedTuple):
    settings: Settings
    has_voice: bool = False
    has_keys: bool = True
    place: Place = Place()
    item: int | None = None
    """The link, formula or the like that she is on, among those of her paragraph."""
    line: int | None = None
    """The line of that code, or the row of that table."""
    word: int | None = None
    """The word that she is on, in her sentence or line."""
    trail: tuple[Place, ...] = ()
    """Where each jump started, the latest last."""
    stepping: bool = False
    """She is going from post to post, and the whole run counts as one jump."""
    listed: Chooser | None = None
    """What a number chooses, until she moves."""
    flow: Flow = None
    flowing: bool = False
    """More of the flow follows without a key."""
    recital: Recital | None = None
    last_said: Sequence[Line] = ()
    cut_short: bool = False
    """The key that is being answered stopped iCare's voice."""
    answers_given: int = 0
    hints_given: frozenset[str] = frozenset()
    key_post: str | None = None
    """The last that she asked for."""
    passed: tuple[PostKey, ...] = ()
    """The new posts that `next unread` has been to, whether or not she heard them out."""
    pressing_first: bool = False
    """In this thread `next unread` is picking out the posts to her and from staff."""
    round: Round | None = None
    search: Search | None = None
    walk: Walk | None = None
    draft: PostKey | None = None
    """The one that she last wrote or heard."""
    lapsed: tuple[SiteCard, ...] = ()
    """The sites that want her to sign in again."""
    lesson: int | None = None
    strays: int = 0
    """How many other commands she has given since that lesson began."""
    question: Question | None = None
    failure: str = ""
    """Why no board could be opened, which ends the run."""
    ended: bool = False
