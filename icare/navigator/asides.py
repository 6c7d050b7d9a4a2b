"""Commands that leave her where she is."""

from __future__ import annotations

from icare.navigator import reading, wording
from icare.navigator.turn import RefusalError, Turn
from icare.settings import FASTEST_RATE, SLOWEST_RATE
from icare.text.controls import one_line

RATE_STEP = 20


def say_where(turn: Turn) -> None:
    board = turn.board
    if turn.place.thread is None:
        turn.say(f"Board {wording.board_line(board, turn.view.unheard_on_board(board))}")
        return
    thread = turn.thread
    position = f"thread {thread.position + 1:,} of {board.threads:,}" if board.threads > 1 else ""
    locked = "locked" if "locked" in thread.flags else ""
    thread_place = wording.titled(wording.title_of(thread), position, locked)
    if not turn.inside_thread:
        turn.say(thread_place, wording.sentence(f"Board {wording.title_of(board)}"))
        return
    outline, topic, post = turn.outline, turn.topic, turn.post
    in_topic = wording.titled(
        topic.title if topic.parent else "", f"topic {topic.id} of {len(outline.topics)}"
    )
    point = outline.point_of.get(post.id)
    author = f"by {wording.clipped(post.author, 6)}" if post.author else ""
    turn.say(
        *[in_topic] * (len(outline.topics) > 1),
        *([wording.point_heading(point, topic)] if point else []),
        wording.titled(
            "", wording.post_position(post, outline), author, wording.when(post.created)
        ),
        f"In {thread_place}",
    )


def say_summary(turn: Turn) -> None:
    if turn.inside_thread:
        point = turn.point_in_focus
        turn.say(point.summary if point and point.summary else turn.topic.summary)
    else:
        say_thread_summary(turn)


def say_thread_summary(turn: Turn) -> None:
    if turn.place.thread is None:
        say_where(turn)
    else:
        turn.say(turn.outline.overview.summary)


def say_in_full(turn: Turn) -> None:
    if not turn.inside_thread:
        is_board = turn.place.thread is None
        turn.say(one_line(turn.board.key if is_board else turn.thread.title) or "Untitled.")
        return
    passages, place = turn.passages, turn.place
    is_on_paragraph = place.focus in ("paragraph", "sentence") or turn.state.cut_short
    folded = passages[place.paragraph].folded if is_on_paragraph else ()
    folded = folded or tuple(line for passage in passages for line in passage.folded)
    if not folded:
        raise RefusalError("Nothing is folded in this post.")
    turn.say_in_turn([(line,) for line in folded])


def repeat(turn: Turn) -> None:
    turn.say_in_turn(turn.state.last_said or [("Nothing to repeat.",)])


def stop(turn: Turn) -> None:
    turn.hush("Stopped.")


def change_rate(turn: Turn, by: int) -> None:
    if not turn.state.has_voice:
        raise RefusalError("iCare's voice is off, so set the rate in your screen reader.")
    rate = min(max(turn.state.settings.speech.rate + by * RATE_STEP, SLOWEST_RATE), FASTEST_RATE)
    limit = {SLOWEST_RATE: "slowest", FASTEST_RATE: "fastest"}.get(rate, "")
    turn.say(wording.sentence(f"Rate {rate}", limit))
    turn.set_and_keep("speech.rate", rate)
    if turn.state.cut_short and turn.state.flow:
        reading.carry_on(turn)


def ask_to_exit(turn: Turn) -> None:
    if turn.state.asked_to_exit or not turn.state.has_keys:
        leave(turn)
    else:
        turn.say("Exit? y or n.")
        turn.change(asked_to_exit=True)


def answer_question(turn: Turn, yes: bool) -> None:
    if not turn.state.asked_to_exit:
        raise RefusalError("No question is open.")
    if yes:
        leave(turn)
    else:
        turn.say("Staying.")
        turn.change(asked_to_exit=False)


def leave(turn: Turn) -> None:
    turn.say("Goodbye.")
    turn.change(ended=True)
