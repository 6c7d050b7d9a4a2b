"""Adding boards and syncing them, and stopping for a sign-in or her consent on the way."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

from icare.library.news import News, Tally
from icare.navigator import launch, lists, wording
from icare.navigator.effects import Ask, Errand, SiteCard, Trouble
from icare.navigator.moving import boards
from icare.navigator.state import Question
from icare.navigator.tasks import catching_up
from icare.navigator.tasks.signing_in import SigningIn
from icare.navigator.turn import Action, RefusalError, Turn
from scrapers.words import counted


def run(turn: Turn, errand: Errand) -> None:
    """Run an errand on a site, and again once she has signed in or agreed, if that is needed."""

    def otherwise(turn: Turn, trouble: Trouble) -> None:
        again = partial(run, errand=errand)
        if trouble.site and trouble.need == "consent":
            _ask_consent(turn, trouble.site, again)
        elif trouble.site and turn.state.has_keys:
            signing_in = SigningIn(trouble.site, again, errand.otherwise)
            signing_in.offer_ways(turn, f"{trouble.site.host} needs you to sign in.")
        elif errand.otherwise:
            errand.otherwise(turn, trouble)
        else:
            turn.fail(trouble.sentence)

    turn.do(errand._replace(otherwise=otherwise))


def ask_for_source(turn: Turn) -> None:
    turn.do(Ask("Address or file", add))


def add(turn: Turn, source: str, stored: str | None = None) -> None:
    """``stored`` is the board to open if the source cannot be read."""

    def added(turn: Turn, found: Sequence[Any]) -> None:
        keys, thread = found
        if len(keys) == 1:
            launch.begin(turn, keys[0], thread)
        else:
            _list_forums(turn, keys)

    def open_stored(turn: Turn, trouble: Trouble) -> None:
        turn.notices.append(f"{trouble.sentence} Opening the copy that iCare stored.")
        launch.begin(turn, stored)

    run(turn, Errand(["add", source], "Reading the board.", added, open_stored if stored else None))


def add_all_forums(turn: Turn) -> None:
    if not turn.board.platform:
        raise RefusalError("This board is a file, and belongs to no site.")
    run(turn, Errand(["forums", turn.board.key], "Finding your forums.", _list_forums))


def remove_board(turn: Turn) -> None:
    board = turn.board

    def removed(turn: Turn, _: None) -> None:
        turn.say("Removed.")
        turn.change(trail=())
        launch.begin(turn, None)

    def agreed(turn: Turn) -> None:
        turn.do(Errand(["remove", board.key], "Removing.", removed))

    turn.ask(f"Remove {wording.title_of(board)} from iCare?", Question(agreed, "Kept.", True))


def sync(turn: Turn) -> None:
    def synced(turn: Turn, outcome: Sequence[Any]) -> None:
        troubles, arrivals = outcome
        turn.view.catch_up()
        for sentence, need, site in troubles:
            is_lapse = need == "sign-in" and turn.state.has_keys
            turn.say(_lapse(turn, SiteCard(*site)) if is_lapse else sentence)
        if arrivals is not None:
            in_view = catching_up.boards_in_view(turn, turn.board.key)
            turn.say(sync_line(turn.view.news, in_view, arrivals))

    turn.do(Errand(["sync", False, *turn.place[:2]], "Syncing.", synced))


def sync_line(news: News, in_view: Sequence[str], arrivals: Sequence[Sequence[str]]) -> str:
    came, unheard = _tally_of(news, arrivals), news.tally(in_view).posts
    return (
        wording.news_line(came) if came.posts else "Nothing arrived."
    ) + f" {unheard:,} unheard in all." * (unheard > came.posts)


def note_arrivals(turn: Turn, posts: Sequence[Sequence[str]]) -> None:
    """Leave out what she has muted, or has heard since."""
    tally = _tally_of(turn.view.news, posts)
    if tally.posts:
        turn.notices.append(f"Just in: {wording.news_line(tally)}")
        turn.tone = "news"


def note_lapse(turn: Turn, site: SiteCard) -> None:
    if site.root not in (each.root for each in turn.state.lapsed):
        turn.notices.append(_lapse(turn, site))


def renew(turn: Turn) -> None:
    if turn.state.lapsed:
        SigningIn(turn.state.lapsed[0], sync).as_before(turn)
    elif turn.board.platform:
        log_in(turn, turn.board.key, then=sync)
    else:
        raise RefusalError("This board is a file, and needs no sign-in.")


def log_in(
    turn: Turn, address: str, way: str = "", user: str = "", then: Action | None = None
) -> None:
    def found(turn: Turn, card: Sequence[Any]) -> None:
        SigningIn(SiteCard(*card), then).begin(turn, way, user)

    if not turn.state.has_keys:
        raise RefusalError("A script signs in with icare login.")
    turn.do(Errand(["site", address], "Finding the site.", found))


def consent_notice(site: SiteCard) -> str:
    return f"Fetching threads from {site.host} marks them as read there."


def _tally_of(news: News, posts: Sequence[Sequence[str]]) -> Tally:
    keys = {(board, thread, post) for board, thread, post in posts}
    return news.tally({board for board, _, _ in keys}, among=keys)


def _lapse(turn: Turn, site: SiteCard) -> str:
    others = (each for each in turn.state.lapsed if each.root != site.root)
    turn.change(lapsed=(site, *others))
    return f"{site.host} needs you to sign in again, so press Shift r."


def _list_forums(turn: Turn, keys: Sequence[str]) -> None:
    cards = [card for card in turn.view.boards() if card.key in keys]
    if not turn.place.board:
        turn.shift(board=cards[0].key)
    choices = [
        (wording.sentence(wording.title_of(card)), partial(boards.arrive_on_board, board=card))
        for card in cards
    ]
    how = turn.hint("Type a number and Enter to go to one.")
    lists.offer(turn, choices, before=f"{counted(len(cards), 'forum')}.", after="".join(how))


def _ask_consent(turn: Turn, site: SiteCard, then: Action) -> None:
    def agreed(turn: Turn) -> None:
        turn.do(Errand(["agree", site.root], "Saving.", lambda turn, _: then(turn)))

    turn.say(consent_notice(site))
    turn.ask("Go on?", Question(agreed, "Nothing was fetched."))
