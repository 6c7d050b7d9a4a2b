"""What is new: the digest, and walking the unread posts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from icare.library.records import DEMO, Brief, Outline, PostKey
from icare.navigator import lists, reading, wording
from icare.navigator.effects import Errand
from icare.navigator.turn import Action, EndError, RefusalError, Turn
from icare.topics.outline import Topic
from scrapers.words import counted

_DIGEST_ITEMS = 8
_MOST_IN_ORDER = 20
"""With more new posts than this in a thread, those to her and staff's come first."""


def boards_in_view(turn: Turn, here: str) -> list[str]:
    """Hers first. The demo's fictional posts are never news beside real ones."""
    others = (card.key for card in turn.view.boards() if card.key not in (DEMO, here))
    return [here] if here == DEMO else [here, *others]


def move_by_unread(turn: Turn, by: int) -> None:
    passed = turn.state.passed
    if by < 0:
        passed = passed[:-1] if passed[-1:] == (turn.place[:3],) else passed
        if not passed:
            raise EndError("No new post before this.")
        reading.visit(turn, passed[-1], stepping=True)
        turn.change(passed=passed)
    elif post := _next_unread(turn):
        reading.visit(turn, post, stepping=True)
        turn.change(passed=(*passed, post))
    else:
        left = turn.view.news.tally(boards_in_view(turn, turn.board.key)).posts
        unfinished = [f"{left:,} not heard to the end; ask again for those."] * bool(left)
        turn.say("No more new posts." if passed else "Nothing new.", *unfinished)
        turn.change(passed=())
        turn.tone = "end"


def say_whats_new(turn: Turn) -> None:
    tally = turn.view.news.tally(boards_in_view(turn, turn.board.key))
    items: list[tuple[int, str, int, Action]] = []
    for board, thread, new in islice(_pressing_threads(turn), _DIGEST_ITEMS):
        outline, card = turn.view.glance(board, thread), turn.view.thread(board, thread)
        for topic, posts in _by_topic(outline, new).items():
            title = wording.title_of(card, 6) if card else ""
            name = f"{topic.title}, in {title}" if topic.parent else title
            first = board, thread, posts[0].id
            line = wording.titled(name, _what_is_in(posts, outline))
            items.append((_urgency(posts), line, len(posts), partial(_start_at, post=first)))
    items = sorted(items, key=lambda item: -item[0])[:_DIGEST_ITEMS]
    rest = tally.posts - sum(item[2] for item in items)
    lists.offer(
        turn,
        [(line, action) for _, line, _, action in items],
        before=wording.news_line(tally),
        after=f"And {counted(rest, 'more post')}." if rest else "",
    )


def say_what_changed(turn: Turn) -> None:
    if not turn.inside_thread:
        raise RefusalError("Go to a post first.")

    def say(turn: Turn, lines: list[str]) -> None:
        turn.say_in_turn([(line,) for line in lines])

    turn.do(Errand(["changes", *turn.post_key], "Comparing.", say))


def _start_at(turn: Turn, post: PostKey) -> None:
    reading.visit(turn, post)
    turn.change(passed=(post,))


def _next_unread(turn: Turn) -> PostKey | None:
    passed = set(turn.state.passed)
    # On launch she has not chosen her thread, so whatever is most pressing comes first.
    if turn.place.thread is not None and (passed or turn.state.answers_given > 1):
        board, thread = turn.place.board, turn.thread.id
        if post := _first_in(turn, board, thread, turn.news.new, passed):
            return post
    found = (_first_in(turn, *thread, passed) for thread in _pressing_threads(turn))
    return next(filter(None, found), None)


def _first_in(
    turn: Turn, board: str, thread: str, new: Sequence[Brief], passed: set[PostKey]
) -> PostKey | None:
    left = {post.id: post for post in new if (board, thread, post.id) not in passed}
    if not left:
        return None
    if not left.keys() & turn.view.outline(board, thread).posts.keys():
        turn.view.catch_up()
    posts = [left[id_] for id_ in turn.view.outline(board, thread).order if id_ in left]
    if len(posts) > _MOST_IN_ORDER:
        posts = [max(posts, key=_urgency_of)]
    return (board, thread, posts[0].id) if posts else None


def _pressing_threads(turn: Turn) -> Iterator[tuple[str, str, Sequence[Brief]]]:
    """Those with a reply to her, then with a post from staff, then the rest; each newest first."""
    threads: list[tuple[str, str, Sequence[Brief]]] = []
    for board in boards_in_view(turn, turn.board.key):
        if news := turn.view.news.on_board(board):
            newest = turn.view.newest_threads(board)
            threads += [(board, id_, news[id_].new) for id_ in newest if id_ in news]
    for urgency in (2, 1, 0):
        yield from (each for each in threads if each[2] and _urgency(each[2]) == urgency)


def _urgency(posts: Sequence[Brief]) -> int:
    return max(map(_urgency_of, posts))


def _urgency_of(post: Brief) -> int:
    return 2 if post.is_to_her else int("staff" in post.flags)


def _by_topic(outline: Outline, new: Sequence[Brief]) -> dict[Topic, list[Brief]]:
    by_id = {post.id: post for post in new}
    found = {t: [by_id[id_] for id_ in t.reading_order if id_ in by_id] for t in outline.topics}
    return {topic: posts for topic, posts in found.items() if posts}


def _what_is_in(posts: Sequence[Brief], outline: Outline) -> str:
    lead = max(posts, key=_urgency_of)
    who = outline.posts[lead.id].speaker + ", staff" * ("staff" in lead.flags)
    if not _urgency_of(lead):
        return f"{len(posts):,} new"
    who += ", to you" * lead.is_to_her
    return who + (f", and {len(posts) - 1:,} more" if posts[1:] else "")
