"""Going to the next post of a kind: staff's, hers, to her, by someone, unanswered."""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import partial

from icare.library.records import Brief, PostKey
from icare.navigator import catching_up, reading, topics, wording
from icare.navigator.state import Round
from icare.navigator.turn import EndError, RefusalError, Turn

_ANSWERS = {"staff", "accepted", "endorsed"}


def move_by_answer(turn: Turn, by: int) -> None:
    if turn.place.thread is None or _is_in_round(turn, "staff post"):
        _go_round(turn, by, "staff post", lambda post: "staff" in post.flags, [turn.board.key])
        return
    replies = (post for post in turn.outline.posts.values() if post.parent is not None)
    _go_in_thread(turn, by, "staff answer", {p.id for p in replies if _ANSWERS & set(p.flags)})


def move_by_reply_to_her(turn: Turn, by: int) -> None:
    _go_round(turn, by, "reply to you", lambda post: post.is_to_her, _all_boards(turn))


def move_by_her_post(turn: Turn, by: int) -> None:
    _go_round(turn, by, "post of yours", lambda post: "mine" in post.flags, _all_boards(turn))


def move_by_author(turn: Turn, name: str = "", *, by: int) -> None:
    """With no name, it is the author of the post that she is on."""
    topics.check_is_on_thread(turn)
    posts = turn.outline.posts.values()
    names = _names_like(name, {post.author for post in posts}) if name else {turn.post.author}
    who = wording.clipped(name, 4) or turn.post.speaker
    _go_in_thread(turn, by, f"post by {who}", {post.id for post in posts if post.author in names})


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
        turn.say(f"Skipped {skipped:,}.")
    reading.visit(turn, turn.key_of(later[skipped]))


def posts_ahead(turn: Turn, posts: Collection[str], by: int) -> list[str]:
    """Return those after hers, or before it, nearest first. Hers is ahead until she reads it."""
    order = turn.outline.order[::by]
    start = order.index(turn.post.id) + (turn.is_on_text or by < 0)
    return [post for post in order[start:] if post in posts]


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


def _go_round(
    turn: Turn, by: int, kind: str, fits: Callable[[Brief], bool], boards: list[str]
) -> None:
    going = turn.state.round
    if not (going and _is_in_round(turn, kind)):
        posts = _unheard_first(turn, fits, boards)
        if not posts:
            raise RefusalError(f"No {kind} yet.")
        going = Round(kind, posts, -1 if by > 0 else len(posts))
    if not 0 <= going.at + by < len(going.posts):
        raise EndError(f"That was the {'last' if by > 0 else 'first'} {kind}.")
    reading.visit(turn, going.posts[going.at + by], stepping=True)
    turn.change(round=going._replace(at=going.at + by))


def _unheard_first(turn: Turn, fits: Callable[[Brief], bool], boards: list[str]) -> list[PostKey]:
    """After that, her own thread's, and then the newest threads'."""
    ranked: list[tuple[bool, bool, int, PostKey]] = []
    for board in boards:
        if posts := list(filter(fits, turn.view.briefs(board))):
            age = {thread: at for at, thread in enumerate(turn.view.newest_threads(board))}
            unheard = {
                post for news in turn.view.news.on_board(board).values() for post in news.new
            }
            for post in posts:
                key = board, post.thread, post.id
                is_far = key[:2] != turn.place[:2]
                ranked.append((post not in unheard, is_far, age.get(post.thread, 0), key))
    return [each[3] for each in sorted(ranked, key=lambda each: each[:3])]


def _all_boards(turn: Turn) -> list[str]:
    return catching_up.boards_in_view(turn, turn.board.key)


def _names_like(typed: str, authors: set[str]) -> set[str]:
    """Her spelling, or the recogniser's, need only be near a name or a part of it."""
    from rapidfuzz import fuzz, utils

    likeness = partial(fuzz.ratio, typed, processor=utils.default_process)
    scores = {name: max(map(likeness, [name, *name.split()])) for name in authors}
    best = max(*scores.values(), 70)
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
