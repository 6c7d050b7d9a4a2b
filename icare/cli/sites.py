"""``icare add``, ``sync``, ``login``, ``logout`` and ``forums``: bringing boards in."""

from __future__ import annotations

import sys
from argparse import Namespace
from functools import partial
from getpass import getpass

from icare.app import desktop
from icare.app.adding import find_source
from icare.app.analysing.analyst import Analyst
from icare.app.fetching.courier import Courier
from icare.app.home import Home
from icare.app.jobs import NeedError
from icare.cli.output import show, tell
from icare.library.news import News
from icare.library.records import DEMO
from icare.navigator import wording
from icare.navigator.tasks import sites
from scrapers.detection import LAST_RESORT
from scrapers.errors import SourceError, site_name
from scrapers.origins import origin_of
from scrapers.sources import board_key, is_address


class _Reports:
    def __init__(self) -> None:
        self.had_trouble = False

    def __call__(self, kind: str, *values: str) -> None:
        self.had_trouble |= kind == "trouble"
        if kind in ("notice", "progress", "trouble"):
            tell(values[0])


def add(home: Home, arguments: Namespace) -> int:
    courier = Courier(home, reports := _Reports())
    known = {card.key for card in home.boards.cards()}
    if is_address(address := find_source(arguments.source).key):
        _prepare_site(courier, address, arguments)
    try:
        keys, _ = courier.add(arguments.source)
    except NeedError as need:
        site = need.trouble.site
        if not (site and need.trouble.need == "consent" and _agrees(sites.consent_notice(site))):
            raise
        courier.agree(site.root)
        keys, _ = courier.add(arguments.source)
    Analyst(home, reports).prepare(keys)
    for card in filter(None, map(home.boards.card, keys)):
        if card.threads or not card.problem:
            show(f"{'Updated' if card.key in known else 'Added'} {wording.board_line(card)}")
    return int(reports.had_trouble)


def sync(home: Home, arguments: Namespace) -> int:
    courier, cards = Courier(home, reports := _Reports()), home.boards.cards()
    if not cards:
        show("No boards yet. Run icare add with a file or an address.")
        return 0
    at_site = {card.root: card.key for card in cards if card.platform}
    if way := _way(arguments):
        at_site = {root: key for root, key in at_site.items() if way in courier.site(key).ways}
        if len(at_site) != 1:
            raise SourceError(
                "It is unclear which site that sign-in is for, so use icare add with its address."
            )
    for board in at_site.values():
        _prepare_site(courier, board, arguments)
    troubles, arrivals = courier.sync(arguments.all)
    keys = [card.key for card in home.boards.cards()]
    Analyst(home, reports).prepare(keys)
    for trouble in troubles:
        tell(trouble.sentence)
    if arrivals is not None:
        real = [key for key in keys if key != DEMO] or keys
        show(sites.sync_line(News(home.boards, home.marks), real, arrivals))
    return int(bool(troubles))


def log_in(home: Home, arguments: Namespace) -> int:
    way = _way(arguments)
    if sys.stdin.isatty():
        from icare.cli.navigate import navigate

        first = partial(sites.log_in, address=arguments.address, way=way, user=arguments.user or "")
        return navigate(home, lambda: first)
    if not way:
        raise SourceError("There is no terminal to ask in, so give --token, --user or --browser.")
    courier = Courier(home, _Reports())
    show(_sign_in(courier, arguments.address, arguments))
    if courier.access.unkept:
        tell(f"Give --{'user' if way == 'password' else way} to icare add or icare sync instead.")
    return 0


def log_out(home: Home, arguments: Namespace) -> None:
    vault = home.vault(tell)
    origins = [each.origin for each in vault.sign_ins()]
    if arguments.address:
        named = origin_of(board_key(arguments.address))
        if named not in origins:
            # Some platforms keep her sign-in for a host other than the one in her browser.
            named = Courier(home, _Reports()).access.site_at(arguments.address).client.origin
        origins = [named]
    for origin in origins:
        outcome = "Signed out of" if vault.forget(origin) else "You were not signed in to"
        show(f"{outcome} {site_name(origin)}.")
    if not origins:
        show("You are not signed in anywhere.")


def list_forums(home: Home, arguments: Namespace) -> None:
    courier = Courier(home, _Reports())
    _prepare_site(courier, arguments.address, arguments)
    with courier.access.using(site := courier.access.site_at(arguments.address)):
        forums = site.forums()
    for forum in forums:
        show(f"{wording.sentence(forum.title, forum.course)} {forum.key}")
    if not forums:
        show(f"{site_name(site.root)} lists no forums for you.")


def _prepare_site(courier: Courier, address: str, arguments: Namespace) -> None:
    if _way(arguments):
        tell(_sign_in(courier, address, arguments))
    if arguments.mark_read:
        courier.agree(courier.site(address).root)


def _agrees(notice: str) -> bool:
    tell(f"{notice} Go on? Yes or no.")
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def _way(arguments: Namespace) -> str:
    chosen = {"token": arguments.token, "password": arguments.user, "browser": arguments.browser}
    return next((way for way, is_chosen in chosen.items() if is_chosen), "")


def _sign_in(courier: Courier, address: str, arguments: Namespace) -> str:
    site, way, secret = courier.site(address), _way(arguments), ""
    if site.terms:
        tell(site.terms)
    if way != "browser":
        secret = getpass(f"{way.capitalize()}: ") if sys.stdin.isatty() else sys.stdin.read()
        # Windows' classic console hands over Control+V itself.
        if sys.platform == "win32" and "\x16" in secret:
            secret = secret.replace("\x16", desktop.pasted().strip())
    said = courier.sign_in(site.platform, site.root, way, arguments.user or "", secret)
    if site.platform == LAST_RESORT and not sys.stdin.isatty():
        # Whether an unknown forum does so is only a guess, and there is nobody to ask.
        tell(f"{site.host} may mark as read whatever iCare fetches while you are signed in.")
        courier.agree(site.root)
    return said
