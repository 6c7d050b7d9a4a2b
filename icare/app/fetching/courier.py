"""The jobs that reach outside the library: files, sites, signing in and sending."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from icare.app.adding import DEMO_SOURCE, find_source, store_file
from icare.app.home import Home
from icare.app.jobs import Desk, NeedError, OvertakenError, Report
from icare.library.database import LibraryError
from icare.library.mirrors import Mirrors
from icare.library.records import BoardCard, PostKey
from icare.library.writings import Writings
from icare.navigator.effects import SiteCard, Trouble
from scrapers.errors import SourceError, site_name
from scrapers.origins import origin_of
from scrapers.sources import is_address
from scrapers.waiting import checking
from scrapers.words import counted

if TYPE_CHECKING:
    from icare.app.fetching.rounds import Rounds
    from icare.app.fetching.sending import Outcome, Sender
    from icare.app.fetching.site_access import SiteAccess
    from icare.child_process import Message

_SECONDS_BEFORE_FIRST_SYNC = 1.0
_SECONDS_OF_GRACE = 0.3
_FRESH_SECONDS = 3
_LATEST_FETCHED_AGAIN = 5


class Courier(Desk):
    def __init__(
        self, home: Home, report: Report, is_overtaken: Callable[[], bool] | None = None
    ) -> None:
        super().__init__(home, report, is_overtaken)
        self._mirrors = Mirrors(home.boards)
        self._next_round: float | None = None
        self._is_busy = False
        self._told: set[str] = set()
        self._started = time.monotonic()
        self._added_at_launch: list[str] = []
        self._arriving: list[str] = []
        self._overtaken_at: float | None = None

    def attempt(self, order: Message) -> tuple[Any, Trouble | None]:
        if not self._is_overtaken():
            self._overtaken_at = None
        if order[0] == "send":  # A post cannot be called back, so she must hear how it ends.
            return super().attempt(order)
        with checking(self._give_way):
            return super().attempt(order)

    def add(self, typed: str | None) -> tuple[list[str], str | None]:
        """Return the boards and the thread that a source names. None is the demo."""
        source = DEMO_SOURCE if typed is None else find_source(typed)
        if is_address(source.key):
            return self._add_address(source.key)
        store_file(source, self.home, self._tell)
        self._report("changed", source.key, None)
        return [source.key], None

    def forums(self, board: str) -> list[str]:
        site = self.access.site_of(self._card(board))
        with self.access.using(site):
            forums = list(site.forums())
            self.access.connections.check_may_read(site)
        self._rounds.enrol(site, forums)
        keys = [forum.key for forum in forums]
        self._rounds.follow(site, site.root, keys)
        self._go_on()
        return keys or [board]

    def remove(self, board: str) -> None:
        self.home.boards.remove(board)
        self._report("changed", board, None)

    def sync(
        self, everything: bool = False, board: str = "", thread: str | None = None
    ) -> tuple[list[Trouble], list[PostKey] | None]:
        """Return what went wrong, and the posts that came; None if no board could be synced."""
        self._told.clear()
        if (card := self.home.boards.card(board)) and card.platform:
            # She is on this board, and its list may hide an edit.
            count = 0 if self.access.site_of(card).marks_read else _LATEST_FETCHED_AGAIN
            latest = self.home.boards.newest_threads(board)[:count]
            self._rounds.queue(board, again=[*latest, *filter(None, [thread])])
        self._rounds.queue_all(everything=everything)
        self._is_busy = True
        while self._rounds.pending:
            self._check_still_wanted()
            self._rounds.step()
        arrivals, self._rounds.arrivals = self._rounds.arrivals, []
        self._settle_drafts()
        self._is_busy, self._arriving = False, []
        has_failed = all(card.problem for card in self.home.boards.cards())
        return self._take_troubles(), None if has_failed else arrivals

    def refresh(self, board: str, thread: str) -> None:
        """She has just opened it, and only a fetch shows an edit."""
        card = self._card(board)
        if self._is_fresh(board, thread):
            return
        try:
            with self.access.using(self.access.site_of(card)):
                self._rounds.mirroring(card).fetch(thread)
        except NeedError as need:
            self._report_trouble(need.trouble)
        self._report_arrivals()

    def site(self, address: str) -> SiteCard:
        return self.access.card_of(self.access.site_at(address))

    def sign_in(self, platform: str, root: str, way: str, user: str, secret: str) -> str:
        site = self.access.connections.site(platform, root)
        return self.access.sign_in(site, way, user, secret, self._is_overtaken)

    def agree(self, root: str) -> None:
        self.access.vault.agree_to_mark_read(origin_of(root))

    def send(self, key: Sequence[str], text: str, insists: bool) -> Outcome:
        from icare.app.fetching.sending import Outcome
        from scrapers.site import Site

        card = self._card(key[0])
        with self.access.using(site := self.access.site_of(card)):
            if not site.can_post():
                could = type(site).reply is not Site.reply
                why = "You are not signed in to" if could else "iCare cannot post on"
                return Outcome("cannot", f"{why} {site_name(site.root)}.")
            outcome = self._sender(card).send((key[0], key[1], key[2]), text, insists)
        if not key[1]:  # A site need not say which thread it has started.
            self._rounds.queue(card.key)
            self._go_on()
        return outcome

    def download(self, board: str, address: str, name: str) -> str:
        from icare.app.fetching.downloads import download

        card = self._card(board)
        site = self.access.site_of(card) if card.platform else None
        if site is None:
            return download(self.access.connections.bare_client().download, address, name)
        with self.access.using(site):
            return download(site.download, address, name)

    def watch(self, board: str) -> None:
        """She is on this board. From now on, sync while she reads."""
        self._rounds.favourite = board
        if self._next_round is None:
            self._next_round = time.monotonic() + _SECONDS_BEFORE_FIRST_SYNC

    def seconds_until_due(self) -> float | None:
        if self._is_busy:
            return 0
        if self._next_round is None or not self.home.settings.sync.minutes:
            return None
        return max(0.0, self._next_round - time.monotonic())

    def step(self) -> None:
        if self._rounds.pending:
            self._rounds.step()
        elif self._is_busy:
            self._is_busy = False
            self._report_first_fetch()
            self._report_arrivals()
            for trouble in self._take_troubles():
                self._report_trouble(trouble)
            self._settle_drafts()
        else:
            self._is_busy = True
            self._next_round = time.monotonic() + 60 * self.home.settings.sync.minutes
            self._rounds.queue_all(leaving_out=self._added_at_launch)
            self._added_at_launch = []

    @cached_property
    def access(self) -> SiteAccess:
        from icare.app.fetching.site_access import SiteAccess

        return SiteAccess(self.home, self._tell_once, partial(self._report, "progress"))

    @cached_property
    def _rounds(self) -> Rounds:
        from icare.app.fetching.rounds import Rounds

        return Rounds(self.home, self.access, self._report)

    def _give_way(self) -> None:
        """A site that answers promptly may finish, as a board given up is listed afresh."""
        if self._is_overtaken():
            self._overtaken_at = self._overtaken_at or time.monotonic()
            if time.monotonic() - self._overtaken_at > _SECONDS_OF_GRACE:
                raise OvertakenError

    def _add_address(self, address: str) -> tuple[list[str], str | None]:
        self._told.clear()
        site = self.access.site_at(address)
        with self.access.using(site):
            self.access.connections.check_may_read(site)
            forums, thread = site.find(urlsplit(address))
        keys = [forum.key for forum in forums]
        if not keys:
            raise SourceError(
                f"{site_name(address)} shows you no forum there, so check the address."
            )
        is_new = self.home.boards.card(keys[0]) is None
        self._rounds.enrol(site, list(forums))
        try:
            if len(keys) == 1:
                self._fetch_first(keys[0], thread)
        except Exception:
            self._rounds.pending.pop(keys[0], None)
            if is_new and not self._card(keys[0]).threads:
                self.home.boards.remove(keys[0])
            raise
        if self._next_round is None:
            self._added_at_launch = keys
        if thread is None:
            self._arriving += (key for key in keys if not self._card(key).synced)
        self._mirrors.link(address, keys[0], thread)
        # It may be a course's, which gains forums. A feed's never is, and can hold a key.
        if thread is None and keys != [address] and not site.drops_old_threads:
            self._rounds.follow(site, address, keys)
        self._go_on()
        return keys, thread

    def _fetch_first(self, board: str, thread: str | None) -> None:
        """Fetch what she needs to begin; a script waits for it all."""
        from scrapers.syncing import Gone, Refused

        card = self._card(board)
        site = self.access.site_of(card)
        if thread is None or site.is_one_thread(board):
            while board in self._rounds.pending and not (
                self._is_hurried and self._card(board).threads
            ):
                self._check_still_wanted()
                self._rounds.advance(board)
        if thread is not None and not self._is_fresh(board, thread):
            with self.access.using(site):
                change = self._rounds.mirroring(card).fetch(thread)
            if isinstance(change, Refused | Gone):
                gone = "That thread has been deleted, so choose another address."
                raise SourceError(change.reason if isinstance(change, Refused) else gone)

    def _is_fresh(self, board: str, thread: str) -> bool:
        """Say whether it was fetched in this run, and only moments ago."""
        seconds = min(_FRESH_SECONDS, time.monotonic() - self._started)
        return self._mirrors.seconds_since_fetch(board, thread) < seconds

    def _go_on(self) -> None:
        self._is_busy = self._is_hurried
        while self._rounds.pending and not self._is_hurried:
            self._rounds.step()
        for trouble in () if self._is_hurried else self._take_troubles():
            self._report("trouble", trouble.sentence)

    def _settle_drafts(self) -> None:
        """Look for what was being sent when an answer was lost, or iCare was killed."""
        for draft in Writings(self.home.marks).drafts():
            card = self.home.boards.card(draft.board)
            if draft.attempt and card and not card.problem:
                with suppress(SourceError):  # The draft stays, and the next sync looks again.
                    if sentence := self._sender(card).settle(draft.key):
                        self._tell(sentence)

    def _sender(self, board: BoardCard) -> Sender:
        from icare.app.fetching.sending import Sender

        return Sender(self.home, self._rounds.mirroring(board))

    def _take_troubles(self) -> list[Trouble]:
        troubles, self._rounds.troubles = self._rounds.troubles, []
        return troubles

    def _report_trouble(self, trouble: Trouble) -> None:
        if trouble.need == "sign-in":
            self._report("lapsed", trouble.site)
        else:
            self._tell_once(trouble.sentence)

    def _report_first_fetch(self) -> None:
        cards = [card for card in self.home.boards.cards() if card.key in self._arriving]
        self._arriving = []
        if cards and all(card.synced for card in cards):
            self._tell(f"Up to date: {counted(sum(card.threads for card in cards), 'thread')}.")

    def _report_arrivals(self) -> None:
        arrivals, self._rounds.arrivals = self._rounds.arrivals, []
        if arrivals:
            self._report("arrived", arrivals)

    def _tell_once(self, sentence: str) -> None:
        if sentence not in self._told:
            self._told.add(sentence)
            self._tell(sentence)

    def _card(self, board: str) -> BoardCard:
        if card := self.home.boards.card(board):
            return card
        raise LibraryError("That board has been removed, so add it again.")
