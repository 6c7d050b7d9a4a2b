"""Going to the next post of a kind: staff's, hers, to her, by someone, unanswered."""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import partial
from operator import itemgetter

from icare.library.records import PostKey
from icare.navigator import wording
from icare.navigator.moving import reading, topics
from icare.navigator.state import Round
from icare.navigator.tasks import catching_up
from icare.navigator.turn import EndError, RefusalError, Turn
from scrapers.words import counted

_ANSWERS = {"staff", "accepted", "endorsed"}
_HERS = "post of yours"
_Finder = Callable[[str], list[tuple[str, str]]]
"""Gives a board's posts of some kind, each by its thread and id."""


def move_by_answer(turn: Turn, by: int) -> None:
    if turn.place.thread is None or _is_in_round(turn, "staff post"):
        find = partial(turn.view.census.of_kind, kind="staff")
        _go_round(turn, by, "staff post", find, [turn.board.key])
        return
    replies = (post for post in turn.outline.posts.values() if post.parent is not None)
    _go_in_thread(turn, by, "staff answer", {p.id for p in replies if _ANSWERS & set(p.flags)})


def move_by_reply_to_her(turn: Turn, by: int) -> None:
    find = partial(turn.view.census.of_kind, kind="to her")
    _go_round(turn, by, "reply to you", find, _all_boards(turn))


def move_by_her_post(turn: Turn, by: int) -> None:
    find = partial(turn.view.census.of_kind, kind="mine")
    _go_round(turn, by, _HERS, find, _all_boards(turn))


def move_by_author(turn: Turn, name: str = "", *, by: int) -> None:
    """In her thread if they wrote there, or else on the board. No name means this post's author."""
    if not name:
        topics.check_is_on_thread(turn)
    noun = f"post by {wording.clipped(name, 4) or turn.post.speaker}"
    if turn.place.thread is not None and not _is_in_round(turn, noun):
        posts = turn.outline.posts.values()
        names = _names_like(name, {post.author for post in posts}) if name else {turn.post.author}
        if names:
            _go_in_thread(turn, by, noun, {post.id for post in posts if post.author in names})
            return

    def find(board: str) -> list[tuple[str, str]]:
        census = turn.view.census
        names = sorted(_names_like(name, census.authors(board)))
        return [post for author in names for post in census.written_by(board, author)]

    _go_round(turn, by, noun, find, [turn.board.key])


def move_by_unanswered(turn: Turn, by: int) -> None:
    """Go through this thread's unanswered questions, and then the board's unanswered threads."""
    if turn.inside_thread and (ahead := posts_ahead(turn, _open_questions(turn), by)):
        reading.visit(turn, turn.key_of(ahead[0]))
        return
    board, waiting = turn.board.key, set(turn.view.unanswered_threads(turn.place.board))
    order = list(turn.view.order(board))[::by]
    start = order.index(turn.place.thread) + turn.inside_thread if turn.place.thread in order else 0
    for thread in filter(waiting.__contains__, order[start:]):
        reading.visit(turn, (board, thread, turn.view.outline(board, thread).order[0]))
        return
    raise EndError(wording.no_more("unanswered question", by))


def go_past(turn: Turn) -> None:
    """Leave the quotation, code or table that she is in, or else the branch."""
    topics.check_is_inside(turn)
    is_in_paragraph = turn.place.focus != "post" or turn.state.cut_short
    is_in_block = any(item.kind in ("quotation", "code", "table") for item in turn.passage.items)
    if turn.is_on_text and is_in_paragraph and is_in_block:
        reading.read_after_paragraph(turn)
        return
    outline, top = turn.outline, turn.post
    branch = _branch(turn, top.id)
    if len(branch) == 1 and top.parent and outline.posts[top.parent].parent is not None:
        branch = _branch(turn, top.parent)
    later = outline.order[outline.order.index(top.id) + 1 :]
    skipped = next((at for at, post in enumerate(later) if post not in branch), None)
    if skipped is None:
        raise EndError("This branch runs to the end of the thread.")
    if skipped:
        turn.say(f"Skipped {counted(skipped, 'post')}.")
    reading.visit(turn, turn.key_of(later[skipped]))


def posts_ahead(turn: Turn, posts: Collection[str], by: int) -> list[str]:
    """Return those after hers, or before it, nearest first. Hers is ahead until she reads it."""
    order = turn.outline.order[::by]
    start = order.index(turn.post.id) + (turn.is_on_text or by < 0)
    return list(filter(set(posts).__contains__, order[start:]))


def wrap_notice(by: int) -> str:
    return "From the top." if by > 0 else "From the end."


def _go_in_thread(turn: Turn, by: int, noun: str, posts: Collection[str]) -> None:
    if not posts:
        reason = turn.thread.withheld
        raise RefusalError(f"No {noun} in this thread. {reason}".strip())
    ahead = posts_ahead(turn, posts, by)
    if not ahead:
        ahead = [post for post in turn.outline.order[::by] if post in posts]
        if ahead == [turn.post.id]:
            raise EndError(f"No other {noun} in this thread.")
        turn.say(wrap_notice(by))
    reading.visit(turn, turn.key_of(ahead[0]))


def _is_in_round(turn: Turn, kind: str) -> bool:
    going = turn.state.round
    return bool(going and going.kind == kind and going.posts[going.at] == turn.place[:3])


def _go_round(turn: Turn, by: int, kind: str, find: _Finder, boards: list[str]) -> None:
    going = turn.state.round if _is_in_round(turn, kind) else None
    at = _next_in(turn, going, by) if going else None
    if going is None or at is None:
        begun = _unheard_first(turn, kind, find, boards, by)
        # At the end of a round, she goes on only to what has arrived since it began.
        known = set(going.posts if going else ())
        arrived = [post for post in begun.posts[: begun.new] if post not in known and by > 0]
        if going and not arrived:
            raise EndError(f"That was the {'last' if by > 0 else 'first'} {kind}.")
        going = Round(kind, arrived, -1, len(arrived)) if going else begun
        at = _next_in(turn, going, by)
    if at is None:
        raise RefusalError(f"No {kind} {'on this board' if kind.startswith('post by') else 'yet'}.")
    if by > 0 and at == going.new and kind != _HERS:
        turn.say("Heard before:")
    reading.visit(turn, going.posts[at], stepping=True)
    turn.change(round=going._replace(at=at))


def _next_in(turn: Turn, going: Round, by: int) -> int | None:
    ahead = range(going.at + by, len(going.posts) if by > 0 else -1, by)
    return next((at for at in ahead if turn.view.stored_post(*going.posts[at])), None)


def _unheard_first(turn: Turn, kind: str, find: _Finder, boards: list[str], by: int) -> Round:
    """After that, her own thread's, and then the newest threads'."""
    ranked: list[tuple[bool, bool, PostKey]] = []
    for board in boards:
        posts = find(board)
        new = set() if kind == _HERS else turn.view.news.new_among(board, posts)
        hers = turn.place.thread if board == turn.place.board else None
        ranked += [(post not in new, post[0] != hers, (board, *post)) for post in posts]
    ranked.sort(key=itemgetter(0, 1))
    new_posts = sum(not is_heard for is_heard, _, _ in ranked)
    return Round(kind, [each[2] for each in ranked], -1 if by > 0 else len(ranked), new_posts)


def _all_boards(turn: Turn) -> list[str]:
    return catching_up.boards_in_view(turn, turn.board.key)


def _names_like(typed: str, authors: set[str]) -> set[str]:
    """Her spelling, or the recogniser's, need only be near a name or a part of it."""
    from rapidfuzz import fuzz, utils

    likeness = partial(fuzz.ratio, typed, processor=utils.default_process)
    scores = {name: max(map(likeness, [name, *name.split()])) for name in authors}
    best = max([*scores.values(), 70])
    return {name for name, score in scores.items() if score == best}


def _open_questions(turn: Turn) -> set[str]:
    posts = turn.outline.posts
    answered = {p.parent for p in posts.values() if p.parent and posts[p.parent].author != p.author}
    asking = turn.outline.holders.get("question", ())
    return {id_ for id_ in asking if id_ not in answered and "staff" not in posts[id_].flags}


def _branch(turn: Turn, top: str) -> set[str]:
    replies: dict[str | None, list[str]] = {}
    for post in turn.outline.posts.values():
        replies.setdefault(post.parent, []).append(post.id)
    branch = [top]
    for post_id in branch:
        branch += replies.pop(post_id, [])
    return set(branch)
