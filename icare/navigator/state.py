"""What the navigator remembers from one command to the next."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from icare.library.records import Place
from icare.settings import Settings
from icare.utterance import Line

Level = Literal["board", "thread", "group", "topic", "point"]
PostKey = tuple[str, str, str]
"""Board, thread and post."""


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


class State(NamedTuple):
    settings: Settings
    has_voice: bool = False
    has_keys: bool = True
    place: Place = Place()
    trail: tuple[Place, ...] = ()
    """Where each jump started, the latest last."""
    stepping: bool = False
    """She is going from post to post, and the whole run counts as one jump."""
    listed: Level | None = None
    """What a number chooses, until she moves."""
    flow: Flow = None
    flowing: bool = False
    """More of the flow follows without a key."""
    recital: Recital | None = None
    last_said: Sequence[Line] = ()
    cut_short: bool = False
    """The key that is being answered stopped iCare's voice."""
    answers_given: int = 0
    knows_how_to_keep: bool = False
    key_post: str | None = None
    """The last that she asked for."""
    knows_points: bool = False
    asked_to_exit: bool = False
    ended: bool = False


class Correct(NamedTuple):
    """Remember whether a post of this thread starts a topic."""

    post: str
    starts_topic: bool | None
    """None forgets her correction."""


class Keep(NamedTuple):
    """Write settings to her config file."""

    values: Mapping[str, object]
