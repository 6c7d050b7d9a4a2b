"""What her week holds: dates, listening time, and what she has posted so far."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from icare.library.records import Brief
from icare.navigator import lists, reading, wording
from icare.navigator.effects import Errand
from icare.navigator.turn import Turn
from scrapers.words import counted


class Dated(NamedTuple):
    """A sentence that names a date."""

    thread: str
    post: str
    sentence: str
    speaker: str
    is_staff: bool
    created: str | None


def show_deadlines(turn: Turn, on_board: bool = False) -> None:
    is_wide = on_board or not turn.inside_thread or turn.board.threads == 1
    thread = None if is_wide else turn.thread.id
    said = partial(_list_dates, in_thread=not is_wide)
    turn.do(Errand(["dates", turn.board.key, thread], "Looking for dates.", said))


def say_time_left(turn: Turn) -> None:
    if turn.place.thread is None:
        new = [
            post for news in turn.view.news.on_board(turn.board.key).values() for post in news.new
        ]
        # Counted before quotations are folded.
        time = _duration(turn, sum(post.words + 3 for post in new))
        turn.say(f"At most {time} for {counted(len(new), 'new post')}." if new else "Nothing new.")
        return
    outline, unheard = turn.outline, {post.id for post in turn.news.unheard}
    ahead = outline.order[outline.order.index(turn.post.id) :]
    words = {post: outline.words[post] + 3 for post in ahead}
    if turn.is_on_text:
        words[turn.post.id] = sum(len(each.split()) for each in reading.sentences_left(turn))
    whole, fresh = sum(words.values()), sum(words[post] for post in unheard & words.keys())
    in_topic = sum(words.get(post, 0) for post in turn.topic.posts)
    times = {
        "in this topic": in_topic if turn.inside_thread and in_topic < whole else 0,
        "in the thread": whole,
        "of it new": fresh if fresh < whole else 0,
    }
    said = [f"{_duration(turn, count)} {where}" for where, count in times.items() if count]
    turn.say(wording.sentence(*said) if said else "Nothing is left in this thread.")


def say_progress(turn: Turn) -> None:
    """A graded discussion is one thread under a prompt, or else a board with a thread each."""
    board = turn.board.key
    posts = turn.view.briefs(board, turn.place.thread)
    is_one_thread = turn.place.thread is not None and any(map(_is_prompt, posts))
    posts = posts if is_one_thread else turn.view.briefs(board)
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
    times = {0: "have not posted", 1: "posted once", 2: "posted twice"}
    replied = counted(len(classmates), "classmate") if classmates else "no classmate"
    where = "You" if is_one_thread or turn.board.threads == 1 else "On this board you"
    turn.say(f"{where} {times.get(posted, f'posted {posted} times')} and replied to {replied}.")


def _is_prompt(post: Brief) -> bool:
    # "root" is the id of an opening text that the platform keeps apart from the posts.
    is_set = "staff" in post.flags or post.id == "root"
    return post.parent is None and is_set and "mine" not in post.flags


def _list_dates(turn: Turn, found: Sequence[Any], in_thread: bool) -> None:
    def line(dated: Dated) -> str:
        written = wording.when(dated.created, with_time=False)
        who = wording.sentence(dated.speaker, "staff" * dated.is_staff, written and f"on {written}")
        return f'"{dated.sentence}" {who}'

    choices = [
        (line(dated), partial(reading.visit, post=(turn.place.board, dated.thread, dated.post)))
        for dated in map(Dated._make, found)
    ]
    none = f"No dates {'in this thread' if in_thread else 'on this board'}."
    wider = "For other threads, ask for board deadlines." * in_thread
    lists.offer(turn, choices, before="" if choices else none, after=wider)


def _duration(turn: Turn, words: int) -> str:
    seconds = 60 * words / turn.state.settings.speech.rate
    if seconds < 55:
        return counted(max(5, 5 * round(seconds / 5)), "second")
    minutes = round(seconds / 60)
    return counted(minutes, "minute") if minutes < 120 else counted(round(minutes / 60), "hour")
