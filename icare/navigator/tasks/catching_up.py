"""What is new: the digest, and walking the unread posts."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice, product
from typing import NamedTuple

from icare.library.records import DEMO, Brief, PostKey
from icare.navigator import lists, wording
from icare.navigator.effects import Errand
from icare.navigator.moving import reading
from icare.navigator.turn import Action, EndError, RefusalError, Turn
from icare.topics.outline import Topic
from scrapers.words import counted

_DIGEST_ITEMS = 8
_MOST_IN_ORDER = 20
"""With more new posts than this in a thread, those to her and staff's come first."""


class _Story(NamedTuple):
    """The new posts of one topic."""

    urgency: int
    lead: PostKey
    posts: int
    thread: str
    topic: str
    """Empty for the first, which has the thread's title."""
    news: str


def boards_in_view(turn: Turn, here: str) -> list[str]:
    """Hers first. The demo's fictional posts are never news beside real ones."""
    others = (card.key for card in turn.view.boards() if card.key not in (DEMO, here))
    return [here] if here == DEMO else [here, *others]


def news_beyond_demo(turn: Turn) -> list[str]:
    """The demo must not hide real news either."""
    real = turn.view.news.tally(card.key for card in turn.view.boards() if card.key != DEMO).posts
    return [f"Your own boards have {counted(real, 'new post')}; type list boards."] * bool(real)


def move_by_unread(turn: Turn, by: int) -> None:
    passed = turn.state.passed
    if by < 0:
        while passed and (passed[-1] == turn.place[:3] or not turn.view.stored_post(*passed[-1])):
            passed = passed[:-1]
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
        beyond = news_beyond_demo(turn) if turn.place.board == DEMO else []
        turn.say("No more new posts." if passed else "Nothing new.", *unfinished, *beyond)
        turn.change(passed=())
        turn.tone = "end"


def say_whats_new(turn: Turn) -> None:
    tally = turn.view.news.tally(boards_in_view(turn, turn.board.key))
    found = (_stories(turn, *thread) for thread in islice(_pressing_threads(turn), _DIGEST_ITEMS))
    stories = sorted(chain(*found), key=lambda story: -story.urgency)[:_DIGEST_ITEMS]
    choices: list[tuple[str, Action]] = []
    for at, story in enumerate(stories):
        is_named = at > 0 and stories[at - 1].lead[:2] == story.lead[:2]
        where = "same thread" if is_named else f"in {story.thread}"
        name = wording.titled(story.topic, where).removesuffix(".") if story.topic else story.thread
        choices.append((wording.titled(name, story.news), partial(reading.visit, post=story.lead)))
    rest = tally.posts - sum(story.posts for story in stories)
    after = f"And {counted(rest, 'more post')}." if rest else ""
    if turn.place.board == DEMO:
        after = " ".join([after, *news_beyond_demo(turn)]).strip()
    lists.offer(turn, choices, before=wording.news_line(tally), after=after)


def say_what_changed(turn: Turn) -> None:
    """In her post or, if that was never edited, in the next edited one that she has not heard."""
    post = turn.view.stored_post(*turn.post_key) if turn.inside_thread else None
    lead: tuple[str, ...] = ()
    if not (post and turn.view.earlier_post(turn.place.board, turn.thread.id, post, "")):
        key = next(_edited_posts(turn), None)
        if key is None:
            raise RefusalError("No post has been edited since you heard it.")
        reading.stand_at(turn, key, 0, 0)
        turn.shift(said=False)
        lead = (wording.titled(wording.title_of(turn.thread, 6), turn.post.speaker),)

    def say(turn: Turn, lines: list[str]) -> None:
        turn.say_in_turn([(*lead, lines[0]), *((line,) for line in lines[1:])])
        if turn.post.id in turn.news.edited:
            turn.mark([turn.post.id])

    turn.do(Errand(["changes", *turn.post_key], "Comparing.", say))


def _edited_posts(turn: Turn) -> Iterator[PostKey]:
    news = turn.view.news
    for board, thread in _pressing_threads(turn):
        if news.counts(board)[thread].edited:
            here = news.in_thread(board, thread)
            yield from ((board, thread, post.id) for post in here.new if post.id in here.edited)


def _next_unread(turn: Turn) -> PostKey | None:
    passed = set(turn.state.passed)
    # Until she moves she has not chosen her thread, so whatever is most pressing comes first.
    is_chosen = turn.place.thread is not None and bool(passed or turn.state.trail)
    if is_chosen and (post := _first_in(turn, turn.place.board, turn.thread.id, passed, True)):
        return post
    found = (_first_in(turn, *thread, passed, False) for thread in _pressing_threads(turn))
    return next(filter(None, found), None)


def _first_in(
    turn: Turn, board: str, thread: str, passed: set[PostKey], is_hers: bool
) -> PostKey | None:
    new = turn.view.news.in_thread(board, thread).new
    left = {post.id: post for post in new if (board, thread, post.id) not in passed}
    if not left:
        return None
    if not left.keys() & turn.view.outline(board, thread).posts.keys():
        turn.view.catch_up()
    posts = [left[id_] for id_ in turn.view.outline(board, thread).order if id_ in left]
    if not posts:
        return None
    is_inside = is_hers and turn.inside_thread
    was_picking = turn.state.pressing_first and turn.state.passed[-1:] == (turn.place[:3],)
    is_picking = was_picking if is_inside else len(posts) > _MOST_IN_ORDER
    if is_picking:
        first = max(posts, key=_urgency)
    else:
        first = min(posts, key=_distance_from_her(turn)) if is_inside else posts[0]
    turn.change(pressing_first=is_picking and _urgency(first) > 0)
    return board, thread, first.id


def _distance_from_her(turn: Turn) -> Callable[[Brief], tuple[bool, int, bool]]:
    """The rest of her topic comes first, and then the topics after it."""
    outline, here, topic = turn.outline, turn.post.id, turn.topic
    behind = set(topic.reading_order[: topic.reading_order.index(here)])
    skipped = here if turn.is_on_text else None

    def distance(post: Brief) -> tuple[bool, int, bool]:
        topics_on = (int(outline.topic_of[post.id].id) - int(topic.id)) % len(outline.topics)
        return post.id == skipped, topics_on, post.id in behind

    return distance


def _pressing_threads(turn: Turn) -> Iterator[tuple[str, str]]:
    """Those with a reply to her, then with a post from staff, then the rest; each newest first."""
    boards = boards_in_view(turn, turn.board.key)
    for urgency, board in product((2, 1, 0), boards):
        counts = turn.view.news.counts(board)
        for thread in filter(counts.__contains__, turn.view.newest_threads(board)):
            if (2 if counts[thread].to_her else bool(counts[thread].from_staff)) == urgency:
                yield board, thread


def _urgency(post: Brief) -> int:
    return 2 if post.is_to_her else int("staff" in post.flags)


def _stories(turn: Turn, board: str, thread: str) -> Iterator[_Story]:
    outline, card = turn.view.glance(board, thread), turn.view.thread(board, thread)
    title, news = wording.title_of(card, 9) if card else "", turn.view.news.in_thread(board, thread)
    new = {post.id: post for post in news.new}
    # A long thread has hundreds of topics, and only a few can make the digest.
    pressing = (post.id for post in sorted(filter(_urgency, news.new), key=_urgency, reverse=True))
    wanted: dict[str, Topic] = {}
    for post in chain(pressing, filter(new.__contains__, outline.order)):
        if len(wanted) == _DIGEST_ITEMS:
            break
        if topic := outline.topic_of.get(post):
            wanted[topic.id] = topic
    for topic in sorted(wanted.values(), key=lambda topic: int(topic.id)):
        posts = [new[id_] for id_ in topic.reading_order if id_ in new]
        lead = max(posts, key=_urgency)
        said = _what_is_in(lead, outline.posts[lead.id].speaker, len(posts), news.edited)
        name = topic.title if topic.parent else ""
        yield _Story(_urgency(lead), (board, thread, lead.id), len(posts), title, name, said)


def _what_is_in(lead: Brief, speaker: str, posts: int, edited: frozenset[str]) -> str:
    if not _urgency(lead) and posts > 1:
        return f"{posts:,} new"
    marks = {"staff": "staff" in lead.flags, "edited": lead.id in edited, "to you": lead.is_to_her}
    more = [f"and {posts - 1:,} more"] * (posts > 1)
    return ", ".join([speaker, *(mark for mark, holds in marks.items() if holds), *more])
