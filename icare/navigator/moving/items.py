"""Links, attachments, quotations, images, code, formulas and tables: going to and using them."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from functools import partial
from typing import NamedTuple
from urllib.parse import urljoin

from icare.navigator import lists, wording
from icare.navigator.effects import Browse, Copy, Errand
from icare.navigator.moving import asides, jumps, letters, reading, topics
from icare.navigator.tasks import sites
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
    others = [post for post in jumps.posts_ahead(turn, posts, by)[:2] if post != turn.post.id]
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

    posts = turn.outline.posts

    def line(at: int) -> str:
        said = wording.clipped(spots[at].item.said.rstrip("."), 9)
        return wording.titled(said, f"from {posts[spots[at].post].speaker}")

    def go(turn: Turn, at: int) -> None:
        if spots[at].post not in turn.outline.posts or spots[at] not in _spots(
            turn, spots[at].post, kinds
        ):
            raise RefusalError("That post has changed, so ask for the list again.")
        _go_to(turn, spots[at])

    lists.offer_many(turn, len(spots), line, go)


def open_item(turn: Turn) -> None:
    if turn.item and turn.item.kind not in _WITH_ADDRESSES:
        asides.say_in_full(turn)
    else:
        open_link(turn)


def open_link(turn: Turn) -> None:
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

    item, address = _item_here(turn), _address(turn)
    post = turn.view.stored_post(*turn.post_key)
    names = (file.name for file in (post.attachments if post else ()) if file.address == item.exact)
    order = ["download", turn.place.board, address, next(names, "")]
    sites.run(turn, Errand(order, "Saving.", saved))


def copy_here(turn: Turn) -> None:
    topics.check_is_inside(turn)
    is_in_paragraph = turn.place.focus in ("paragraph", "sentence")
    only = turn.passage.items[0] if is_in_paragraph and len(turn.passage.items) == 1 else None
    if item := turn.item or only:
        _copy_item(turn, item)
    else:
        copy_post(turn)


def copy_post(turn: Turn) -> None:
    topics.check_is_inside(turn)
    turn.do(Errand(["text", *turn.post_key], "Copying.", partial(_copy, what="Post")))


def copy_kind(turn: Turn, kinds: tuple[str, ...]) -> None:
    _copy_item(turn, _item_here(turn, kinds))


def page_of_post(turn: Turn) -> str | None:
    post = turn.view.stored_post(*turn.post_key)
    return post.address if post else None


def _copy_item(turn: Turn, item: Item) -> None:
    if item.kind in _WITH_ADDRESSES:
        _copy(turn, _absolute(turn, item), "Address")
    else:
        _copy(turn, item.exact, item.kind.capitalize())


def _copy(turn: Turn, text: str, what: str) -> None:
    if not text:
        raise RefusalError(f"This {what.lower()} has no text to copy.")
    turn.do(Copy(text))
    turn.say(f"{what} copied.")


def _item_here(turn: Turn, kinds: tuple[str, ...] = _WITH_ADDRESSES) -> Item:
    """The one that she is on, or her post's only one."""
    topics.check_is_inside(turn)
    found = [spot.item for spot in _spots(turn, turn.post.id, kinds)]
    if turn.item in found:
        return turn.item
    if len(found) != 1:
        several = f"This post has {len(found)}, so ask for next {kinds[0]} first."
        raise RefusalError(several if found else f"No {kinds[0]} in this post.")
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
    return _absolute(turn, _item_here(turn))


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
    if spot.item.kind in letters.IN_LINES and "\n" in spot.item.exact:
        turn.lines[-1] += tuple(turn.hint("j steps through it; i reads it all."))
