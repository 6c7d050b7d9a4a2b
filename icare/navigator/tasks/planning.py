"""What her week holds: dates, listening time, and what she has posted so far."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from icare.library.records import Brief
from icare.navigator import lists, wording
from icare.navigator.effects import Errand
from icare.navigator.moving import reading
from icare.navigator.tasks import catching_up
from icare.navigator.turn import RefusalError, Turn
from scrapers.words import counted

_HEADER_WORDS = 3


class Dated(NamedTuple):
    """A sentence that names a date."""

    thread: str
    post: str
    sentence: str
    speaker: str
    is_staff: bool
    created: str | None


def show_deadlines(turn: Turn, scope: Literal["here", "board", "all"] = "here") -> None:
    """Her thread's or, if it has none, the board's."""
    board = turn.board.key
    is_narrow = scope == "here" and turn.inside_thread and turn.board.threads > 1
    boards = catching_up.boards_in_view(turn, board) if scope == "all" else [board]
    _look_for_dates(turn, boards, turn.thread.id if is_narrow else None, [])


def say_time_left(turn: Turn) -> None:
    if turn.place.thread is None:
        counts = turn.view.news.counts(turn.board.key).values()
        new = sum(count.posts for count in counts)
        # Counted before quotations are folded.
        time = _duration(turn, sum(count.words for count in counts) + _HEADER_WORDS * new)
        turn.say(f"At most {time} for {counted(new, 'new post')}." if new else "Nothing new.")
        return
    outline, unheard = turn.outline, {post.id for post in turn.news.unheard}
    ahead = outline.order[outline.order.index(turn.post.id) :]
    words = {post: outline.words[post] + _HEADER_WORDS for post in ahead}
    if turn.is_on_text:
        words[turn.post.id] = sum(len(each.split()) for each in reading.sentences_left(turn))
    whole, fresh = sum(words.values()), sum(words[post] for post in unheard & words.keys())
    in_topic = sum(words.get(post, 0) for post in turn.topic.posts)
    times = {
        "in this topic": in_topic if turn.inside_thread and in_topic < whole else 0,
        "in the thread": whole,
        "of it new": fresh if _duration(turn, fresh) != _duration(turn, whole) else 0,
        "new before this": sum(outline.words.get(post, 0) for post in unheard - words.keys()),
    }
    said = [f"{_duration(turn, count)} {where}" for where, count in times.items() if count]
    turn.say(wording.sentence(*said) if said else "Nothing is left in this thread.")


def say_progress(turn: Turn) -> None:
    """A graded discussion is one thread under a prompt, or else a board with a thread each."""
    board = turn.board.key
    posts = turn.view.briefs(board, turn.place.thread) if turn.place.thread is not None else []
    if not (is_one_thread := any(map(_is_prompt, posts))):
        hers = {thread for thread, _ in turn.view.census.of_kind(board, "mine")}
        posts = [post for thread in hers for post in turn.view.briefs(board, thread)]
    by_key = {post[:2]: post for post in posts}
    posted, classmates = 0, set()
    for post in posts:
        if "mine" in post.flags and "deleted" not in post.flags:
            parent = by_key.get((post.thread, post.parent or ""))
            if parent is None or _is_prompt(parent):
                posted += 1
            elif not {"mine", "staff"} & set(parent.flags.split()):
                answered = turn.view.stored_post(board, *parent[:2])
                classmates.add((answered and answered.author) or str(parent[:2]))
    where = "You" if is_one_thread or turn.board.threads == 1 else "On this board you"
    turn.say(f"{where} {_deeds(posted, len(classmates))}.")


def _deeds(posts: int, classmates: int) -> str:
    posted = "posted " + {1: "once", 2: "twice"}.get(posts, f"{posts} times")
    replied = f"replied to {counted(classmates, 'classmate')}"
    if posts:
        return f"{posted} and {replied if classmates else 'have not replied to a classmate'}"
    return f"{replied}, and have no post of your own" if classmates else "have not posted yet"


def _is_prompt(post: Brief) -> bool:
    # "root" is the id of an opening text that the platform keeps apart from the posts.
    is_set = "staff" in post.flags or post.id == "root"
    return post.parent is None and is_set and "mine" not in post.flags


def _look_for_dates(
    turn: Turn, boards: list[str], thread: str | None, so_far: list[tuple[str, Dated]]
) -> None:
    def looked(turn: Turn, rows: Sequence[Any]) -> None:
        found = so_far + [(boards[0], Dated(*row)) for row in rows]
        if thread and not found:
            _look_for_dates(turn, boards, None, [])
        elif boards[1:]:
            _look_for_dates(turn, boards[1:], None, found)
        else:
            _list_dates(turn, found, in_thread=thread is not None)

    turn.do(Errand(["dates", boards[0], thread], "Looking for dates.", looked))


def _list_dates(turn: Turn, found: list[tuple[str, Dated]], in_thread: bool) -> None:
    found.sort(key=lambda each: (each[1].is_staff, each[1].created or ""), reverse=True)
    keys = [(board, dated.thread, dated.post) for board, dated in found]
    view, start = turn.view, turn.place[:2]

    def line(at: int) -> str:
        # "It is due on Friday" means nothing without its thread.
        is_named = keys[at][:2] == (keys[at - 1][:2] if at else start)
        thread, dated = None if is_named else view.thread(*keys[at][:2]), found[at][1]
        written = wording.when(dated.created, with_time=False)
        source = wording.sentence(
            dated.speaker,
            "staff" * dated.is_staff,
            written and f"written {written}",
            f"in {wording.title_of(thread, 6)}" if thread else "",
        )
        return f'"{dated.sentence}" {source}'

    if not found:
        raise RefusalError("No dates found.")
    wider = turn.hint("For other threads, type all deadlines.") if in_thread else []
    lists.offer_many(turn, len(found), line, lambda turn, at: reading.visit(turn, keys[at]))
    turn.notices += wider


def _duration(turn: Turn, words: int) -> str:
    seconds = 60 * words / turn.state.settings.speech.rate
    if seconds < 55:
        return counted(max(5, 5 * round(seconds / 5)), "second")
    minutes = round(seconds / 60)
    return counted(minutes, "minute") if minutes < 120 else counted(round(minutes / 60), "hour")
