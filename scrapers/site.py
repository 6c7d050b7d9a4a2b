"""What a platform's module provides: a subclass of `Site`, named `SITE`."""

from __future__ import annotations

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from scrapers.errors import NotSentError, SignInError, site_name

if TYPE_CHECKING:
    from urllib.parse import SplitResult

    from scrapers.model import Post, Thread
    from scrapers.web import Answer, Client


class Forum(NamedTuple):
    """What becomes one board."""

    key: str
    """Its one address: it opens in a browser, and `Site.find` leads back to it."""
    title: str
    course: str = ""


class Found(NamedTuple):
    forums: Sequence[Forum]
    """The one that an address is in; or all of a course's; or all of hers on the site."""
    thread: str | None = None
    """The thread that the address names, if it does."""


class Head(NamedTuple):
    """A thread as a list shows it."""

    id: str
    stamp: str
    """Differs when the thread has changed, as far as the list tells. Empty if it tells nothing."""
    thread: Thread | None = None
    """The whole thread, where the list holds it."""


def stamp_of(*values: object) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:16]


class Sent(NamedTuple):
    id: str | None
    """Of the new post or thread, if the site tells."""
    note: str = ""
    """A sentence for her, such as that it awaits approval."""


class BrowserView(NamedTuple):
    """What her browser has got to, while she signs in."""

    cookies: Mapping[str, str]
    """Those that it would send to the site's root, and no others."""
    addresses: Sequence[str]
    """Each that it has gone or been redirected to, oldest first, in any scheme."""
    text: str
    """Of the page that is showing, if that is the site's own; otherwise empty."""
    storage: Mapping[str, str]
    """That page's local storage, likewise."""


class BrowserSignIn(NamedTuple):
    start: str
    """The address at which the window opens. Its origin counts as the site's own."""
    take: Callable[[BrowserView], bool]
    """Called as things change. True once it has put her secrets in the client's `secrets`."""


class Visit:
    """An address whose platform is not yet known. No secret is sent while it is examined."""

    def __init__(self, address: SplitResult, client: Client) -> None:
        self.address, self.client = address, client

    @cached_property
    def answers(self) -> list[Answer]:
        """The answer to the address itself, then to each redirect. Fetched once for all."""
        from scrapers.pages.addresses import acts, without_secrets

        # A sign-on or a private feed may well carry a token, which is no sign of acting.
        return self.client.hops(self.address.geturl(), lambda to: not acts(without_secrets(to)))


class Site(ABC):
    """One site, for one run. Every method raises `SourceError` or one of its kinds."""

    name: ClassVar[str]
    """As it is spoken."""
    terms: ClassVar[str] = ""
    """What the platform's terms mean for her, said before she signs in."""
    token_help: ClassVar[str] = ""
    """Where she gets a token. Empty if the platform has none."""
    password_user: ClassVar[str] = ""
    """What goes with a password: "user name" or "email". Empty if none is taken."""
    marks_read: bool = False
    """Fetching a thread marks it read on the site, so she is asked before the first fetch."""
    is_open_ended: ClassVar[bool] = False
    """A board can be far bigger than a course's, so only `max_threads` are fetched."""
    drops_old_threads: ClassVar[bool] = False
    """Its list holds only the latest, so one that is missing from it is not asked after."""
    always_tells_hers: ClassVar[bool] = False
    """A post that is not flagged as hers is certainly somebody else's."""

    def __init__(self, root: str, client: Client) -> None:
        """``client`` is bound to the origin of ``root``. Nothing is fetched yet."""
        self.root, self.client = root, client
        self.her_name = ""
        """As it was when she signed in, perhaps in an earlier run."""

    @classmethod
    def root_by_address(cls, address: SplitResult) -> str | None:
        """Return the root, with no final slash, if only this platform has such addresses."""
        return None

    @classmethod
    def root_by_asking(cls, visit: Visit) -> str | None:
        """Return the root if the site's answers show that it is this platform."""
        return None

    @abstractmethod
    def find(self, address: SplitResult) -> Found:
        """Say what any address on the site points at."""

    @abstractmethod
    def forums(self) -> Sequence[Forum]:
        """Return the forums of all her current courses."""

    @abstractmethod
    def heads(self, forum: str, memo: dict[str, Any]) -> Iterable[Head]:
        """List every thread, in the order for hearing, fetching each page only when it is reached.

        ``memo`` is the board's own: plain JSON, with no secret, that is stored between runs.
        """

    @abstractmethod
    def thread(self, forum: str, thread: str, memo: dict[str, Any]) -> Thread:
        """Fetch it afresh and whole, or say in `Thread.withheld` why it is not whole.

        This can be the first call of a run, with no `heads` before it.
        """

    def is_one_thread(self, forum: str) -> bool:
        """Say, with no request, whether this board is a single thread."""
        return False

    def download(self, address: str) -> Answer:
        """Fetch an attachment or an image, which may be on any site."""
        return self.client.download(address)

    @abstractmethod
    def account(self) -> str:
        """Ask the site for her name, or raise `SignInError` if it does not know her."""

    def use_token(self, token: str) -> None:
        """Take what she pasted. `account` is called next, to try it."""
        self.client.secrets.token = token

    def use_password(self, user: str, password: str) -> None:
        """Trade the password, which is never kept, for a token or cookies."""
        raise SignInError(f"{site_name(self.root)} takes no password here, so use the browser.")

    def browser_sign_in(self) -> BrowserSignIn:
        """By default, she has signed in once the site knows her by the browser's cookies."""
        tried: list[Mapping[str, str]] = [{}]

        def take(view: BrowserView) -> bool:
            if view.cookies == tried[0] or not view.text:
                return False
            tried[0] = view.cookies
            self.client.secrets.cookies = dict(view.cookies)
            try:
                self.account()
            except SignInError:
                return False
            return True

        return BrowserSignIn(self.root, take)

    def can_post(self) -> bool:
        """Say, with no request, whether the write calls are known for the way she signed in."""
        return False

    def reply(
        self, forum: str, thread: Thread, parent: Post, text: str, memo: dict[str, Any]
    ) -> Sent:
        """Post plain text so that it reads as she wrote it. Never send twice."""
        raise NotSentError(f"iCare cannot post on {self.name}.")

    def start_thread(self, forum: str, title: str, text: str, memo: dict[str, Any]) -> Sent:
        raise NotSentError(f"iCare cannot start a thread on {self.name}.")
