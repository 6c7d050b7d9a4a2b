"""Her way into sites: her sign-ins, and what is to be asked of her when one is lacking."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import cast
from urllib.parse import urlsplit

from icare.app.adding import limits_of
from icare.app.home import Home
from icare.app.jobs import NeedError
from icare.library.records import BoardCard
from icare.navigator.effects import SiteCard, Trouble
from icare.text.controls import one_line
from scrapers.connections import Connections
from scrapers.contract import Progress
from scrapers.detection import name_of
from scrapers.errors import ConsentError, SignInError, SourceError, site_name
from scrapers.signing_in.records import SignIn
from scrapers.signing_in.ways import Way, sign_in, ways_of
from scrapers.site import Site
from scrapers.sources import board_key, is_address
from scrapers.words import brief


class SiteAccess:
    def __init__(self, home: Home, tell: Progress, waiting: Progress) -> None:
        self._home, self._tell, self._waiting = home, tell, waiting
        self.vault = home.vault(tell)
        self.unkept: dict[str, SignIn] = {}
        """Those that no keyring holds, by origin."""
        self.start_afresh()

    def start_afresh(self) -> None:
        """Platforms remember who she is, and the like, for as long as they live."""
        limits = limits_of(self._home.settings)
        self.connections = Connections(limits, self._tell, self.vault, self._waiting)

    def site_of(self, board: BoardCard) -> Site:
        site = self.connections.site(board.platform, board.root)
        site.her_name = self.sign_in_at(site).account
        return site

    def site_at(self, typed: str) -> Site:
        address = board_key(typed)
        if not is_address(address):
            raise SourceError("That is no web address, so give one that starts with https.")
        if board := self._home.boards.card(address):
            return self.site_of(board)
        return self.connections.site_at(urlsplit(address))

    @contextmanager
    def using(self, site: Site) -> Iterator[None]:
        try:
            yield
        except (SignInError, ConsentError) as error:
            sentence = one_line(str(error))
            if isinstance(error, ConsentError):
                raise NeedError(Trouble(sentence, "consent", self.card_of(site))) from None
            raise NeedError(Trouble(sentence, "sign-in", self.card_of(site))) from None
        finally:
            self.vault.save_changes()

    def card_of(self, site: Site) -> SiteCard:
        return SiteCard(
            *(name_of(site), site.root, site_name(site.root), ways_of(site)),
            *(self.sign_in_at(site).way, site.terms, site.token_help, site.password_user),
        )

    def sign_in_at(self, site: Site) -> SignIn:
        origin = site.client.origin
        kept = (each for each in self.vault.sign_ins() if each.origin == origin)
        return self.unkept.get(origin) or next(kept, SignIn(origin))

    def sign_in(
        self, site: Site, way: str, user: str, secret: str, cancelled: Callable[[], bool]
    ) -> str:
        """Return the sentence that tells her how it went."""
        name = brief(sign_in(site, cast("Way", way), user, secret, cancelled))
        origin, said = site.client.origin, f"Signed in as {name}." if name else "Signed in."
        if not self.vault.keep(name_of(site), site.root, name, way):
            self.unkept[origin] = SignIn(origin, account=name, way=way)
            said += " There is no keyring to keep that in, so it lasts for this run only."
        self.start_afresh()
        return said
