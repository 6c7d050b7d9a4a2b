"""What the navigator asks the app to do for it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from icare.library.records import PostKey
from icare.library.writings import Bookmark, Draft

if TYPE_CHECKING:
    from icare.navigator.turn import Turn


class Correct(NamedTuple):
    """Remember whether a post of this thread starts a topic."""

    post: str
    starts_topic: bool | None
    """None forgets her correction."""


class Keep(NamedTuple):
    """Write settings to her config file."""

    values: Mapping[str, object]


class Mute(NamedTuple):
    """Replace this thread's mutes."""

    rulings: Mapping[str, bool]


class DropBookmark(NamedTuple):
    key: PostKey


class DropDraft(NamedTuple):
    key: PostKey


class Copy(NamedTuple):
    text: str


class Browse(NamedTuple):
    address: str


Instant = Correct | Keep | Mute | Bookmark | DropBookmark | Draft | DropDraft | Copy | Browse
"""Done before the answer is given. A bookmark or a draft is stored."""


class SiteCard(NamedTuple):
    """What she needs to know of a site to sign in to it."""

    platform: str
    root: str
    host: str
    ways: Sequence[str]
    last_way: str
    """How she signed in before, if she has."""
    terms: str
    token_help: str
    password_user: str


class Trouble(NamedTuple):
    sentence: str
    need: Literal["", "sign-in", "consent"] = ""
    site: SiteCard | None = None


class Errand(NamedTuple):
    """Slow work. ``order`` is the name of a job in `icare.app`, and its plain arguments."""

    order: list[Any]
    doing: str
    """Said if it takes a while."""
    then: Callable[[Turn, Any], None]
    otherwise: Callable[[Turn, Trouble], None] | None = None
    """Without it, the trouble is said."""


class Ask(NamedTuple):
    """Have her type one line."""

    label: str
    then: Callable[[Turn, str], None]
    is_secret: bool = False
    cancelled: Callable[[Turn], None] | None = None


class Compose(NamedTuple):
    """Have her write, saving the draft as she goes."""

    draft: Draft
    then: Callable[[Turn, Draft], None]
    in_editor: bool = False


class Listen(NamedTuple):
    kind: Literal["command", "dictation"]
    then: Callable[[Turn, str], None]


class Play(NamedTuple):
    curve: Sequence[float]


Lasting = Errand | Ask | Compose | Listen | Play
"""Begun once the answer has been given."""

Effect = Instant | Lasting
Tone = Literal["end", "news", "refusal"]
