"""Commands that leave her where she is."""

from __future__ import annotations

from icare.navigator import wording
from icare.navigator.moving import boards
from icare.navigator.state import Question
from icare.navigator.turn import RefusalError, Turn
from icare.text.controls import one_line


def say_where(turn: Turn) -> None:
    board = turn.board
    if turn.place.thread is None:
        turn.say(f"Board {boards.board_line(turn)}")
        return
    thread = turn.thread
    number = turn.view.position(board.key, thread.id) + 1
    position = f"thread {number:,} of {board.threads:,}" if board.threads > 1 else ""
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
    if item := turn.item:
        from icare.text.items import in_full

        turn.say_in_turn([(line,) for line in in_full(item)])
        return
    is_on_paragraph = turn.place.focus in ("paragraph", "sentence") or turn.state.cut_short
    folded = turn.passage.folded if is_on_paragraph else ()
    folded = folded or tuple(line for passage in turn.passages for line in passage.folded)
    if not folded:
        raise RefusalError("Nothing is folded in this post.")
    turn.say_in_turn([(line,) for line in folded])


def repeat(turn: Turn) -> None:
    turn.keeps_question = True
    turn.say_in_turn(turn.state.last_said or [("Nothing to repeat.",)])


def stop(turn: Turn) -> None:
    if turn.state.question and not turn.state.cut_short:
        answer_question(turn, yes=False)
    else:
        turn.hush("Stopped.")


def ask_to_exit(turn: Turn) -> None:
    if turn.state.question == _EXIT or not turn.state.has_keys:
        leave(turn)
    else:
        turn.ask("Exit?", _EXIT)


def answer_question(turn: Turn, yes: bool) -> None:
    question = turn.state.question
    if question is None:
        raise RefusalError("No question is open.")
    turn.change(question=None)
    if yes:
        question.yes(turn)
    else:
        turn.say(question.declined)


def leave(turn: Turn) -> None:
    turn.say("Goodbye.")
    turn.change(ended=True)


_EXIT = Question(leave, "Staying.", must_say_declined=True)
