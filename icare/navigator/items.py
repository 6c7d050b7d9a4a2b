"""Links, attachments, quotations, images, code, formulas and tables: going to and using them."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from functools import partial
from typing import NamedTuple
from urllib.parse import urljoin

from icare.navigator import asides, jumps, lists, reading, sites, topics, wording
from icare.navigator.effects import Browse, Copy, Errand
from icare.navigator.turn import EndError, RefusalError, Turn
from icare.text.blocks import Item

_WITH_ADDRESSES = ("link", "attachment", "image")


class _Spot(NamedTuple):
    post: str
    paragraph: int
    index_in_paragraph: int
    item: Item


def move_by_item(turn: Turn, by: int, kinds: tuple[str, ...]) -> None:
    topics.check_is_on_thread(turn)
    posts = _holders(turn, kinds)
    if not posts:
        raise RefusalError(f"No {kinds[0]} in this thread.")
    here = [s for s in list(_spots(turn, turn.post.id, kinds))[::by] if _is_ahead(turn, s, by)]
    others = [post for post in jumps.posts_ahead(turn, posts, by) if post != turn.post.id]
    if not (here or others):
        others = posts[::by]
        turn.say(jumps.wrap_notice(by))
    spot = here[0] if here else list(_spots(turn, others[0], kinds))[::by][0]
    if spot[:3] == (turn.post.id, turn.place.paragraph, turn.state.item):
        raise EndError(f"No other {kinds[0]} in this thread.")
    _go_to(turn, spot)


def list_items(turn: Turn, kinds: tuple[str, ...]) -> None:
    topics.check_is_on_thread(turn)
    spots = [spot for post in _holders(turn, kinds) for spot in _spots(turn, post, kinds)]
    if not spots:
        raise RefusalError(f"No {kinds[0]} in this thread.")

    def line(spot: _Spot) -> str:
        said = wording.clipped(spot.item.said.rstrip("."), 9)
        return wording.titled(said, f"from {turn.outline.posts[spot.post].speaker}")

    lists.offer(turn, [(line(spot), partial(_go_to, spot=spot)) for spot in spots])


def open_item(turn: Turn) -> None:
    item = turn.item
    if item and item.kind not in _WITH_ADDRESSES:
        asides.say_in_full(turn)
    else:
        turn.do(Browse(_address(turn)))
        turn.say("Opening it in your browser.")


def open_page(turn: Turn) -> None:
    address = page_of_post(turn) if turn.place.thread is not None else None
    if not (address or turn.board.platform):
        raise RefusalError("This board is a file, and has no page.")
    turn.do(Browse(address or turn.board.key))
    turn.say("Opening the page in your browser.")


def save_item(turn: Turn) -> None:
    def saved(turn: Turn, where: str) -> None:
        turn.say(f"Saved {where}.")

    item, address = _with_address(turn), _address(turn)
    post = turn.view.stored_post(*turn.post_key)
    names = (file.name for file in (post.attachments if post else ()) if file.address == item.exact)
    order = ["download", turn.place.board, address, next(names, "")]
    sites.run(turn, Errand(order, "Saving.", saved))


def copy_here(turn: Turn) -> None:
    topics.check_is_inside(turn)
    is_in_paragraph = turn.place.focus in ("paragraph", "sentence")
    only = turn.passage.items[0] if is_in_paragraph and len(turn.passage.items) == 1 else None
    item = turn.item or only
    if item is None:
        turn.do(Errand(["text", *turn.post_key], "Copying.", partial(_copy, what="Post")))
    elif item.kind in _WITH_ADDRESSES:
        _copy(turn, _absolute(turn, item), "Address")
    else:
        _copy(turn, item.exact, item.kind.capitalize())


def page_of_post(turn: Turn) -> str | None:
    post = turn.view.stored_post(*turn.post_key)
    return post.address if post else None


def _copy(turn: Turn, text: str, what: str) -> None:
    turn.do(Copy(text))
    turn.say(f"{what} copied.")


def _with_address(turn: Turn) -> Item:
    """The one that she is on, or her post's only one."""
    topics.check_is_inside(turn)
    found = [spot.item for spot in _spots(turn, turn.post.id, _WITH_ADDRESSES)]
    if turn.item in found:
        return turn.item
    if len(found) != 1:
        raise RefusalError("Go to a link or an attachment first.")
    return found[0]


def _absolute(turn: Turn, item: Item) -> str:
    if not item.exact:
        raise RefusalError(f"The source gives no address for this {item.kind}.")
    try:
        is_whole = ":" in item.exact.partition("/")[0]
        return item.exact if is_whole else urljoin(page_of_post(turn) or "", item.exact)
    except ValueError:
        return item.exact


def _address(turn: Turn) -> str:
    return _absolute(turn, _with_address(turn))


def _holders(turn: Turn, kinds: Collection[str]) -> list[str]:
    posts = {post for kind in kinds for post in turn.outline.holders.get(kind, ())}
    return [post for post in turn.outline.order if post in posts]


def _spots(turn: Turn, post: str, kinds: Collection[str]) -> Iterator[_Spot]:
    for paragraph, passage in enumerate(turn.outline.passages(post)):
        for index, item in enumerate(passage.items):
            if item.kind in kinds:
                yield _Spot(post, paragraph, index, item)


def _is_ahead(turn: Turn, spot: _Spot, by: int) -> bool:
    """Having just heard a post, she most likely wants what was in it."""
    if turn.state.item is not None:
        hers = turn.place.paragraph, turn.state.item
        return spot[1:3] > hers if by > 0 else spot[1:3] < hers
    if turn.place.focus in ("paragraph", "sentence"):
        return (spot.paragraph - turn.place.paragraph) * by >= 0
    return by > 0 or turn.is_on_text


def _go_to(turn: Turn, spot: _Spot) -> None:
    header: tuple[str, ...] = ()
    if not turn.is_on_text or spot.post != turn.post.id:
        header = (f"{turn.outline.posts[spot.post].speaker}:",)
    reading.stand_at(turn, turn.key_of(spot.post), spot.paragraph, spot.item.sentence)
    turn.change(item=spot.index_in_paragraph)
    turn.say(*header, spot.item.said)
