"""Bending the topics, and what is read, to her own taste."""

from __future__ import annotations

from functools import partial
from math import exp, log

from icare.navigator import wording
from icare.navigator.effects import Correct, Keep
from icare.navigator.moving import topics
from icare.navigator.turn import Action, RefusalError, Turn
from icare.settings import Settings, settings_from
from icare.topics.thresholds import keyed_thresholds
from scrapers.words import counted

_STEP_IN_LOG_ODDS = 0.4
_SMALLEST_SCORE = 0.03
_PAPER_STEP = 0.05


def change_detail(turn: Turn, by: int) -> None:
    """Move the thresholds until this thread has more topics, or with ``by`` at -1 fewer."""
    topics.check_is_on_thread(turn)
    before = len(turn.outline.topics)
    if by < 0 and before == 1:
        raise RefusalError("This thread is one topic already.")
    _step_further(turn, by, before, turn.state.settings)


def keep_detail(turn: Turn) -> None:
    turn.do(Keep(keyed_thresholds(turn.state.settings)), then=lambda turn: turn.say("Kept."))


def start_topic(turn: Turn) -> None:
    topics.check_is_inside(turn)
    if turn.post.id == turn.topic.posts[0]:
        raise RefusalError("A topic starts here already.")
    _correct(turn, turn.post.id, True, lambda turn: topics.arrive(turn, turn.topic))


def join_topic(turn: Turn) -> None:
    topics.check_is_inside(turn)
    if turn.topic.parent is None:
        raise RefusalError("This is the first topic.")
    _correct(turn, turn.topic.posts[0], False, _say_joined)


def _correct(turn: Turn, post: str, starts_topic: bool, say_so: Action) -> None:
    """To undo a correction is to forget it, so that tuning does not learn from it."""
    if (turn.outline.topic_of[post].posts[0] == post) == starts_topic:
        say_so(turn)
        return
    is_undoing = post in turn.view.corrections(turn.place.board, turn.thread.id)
    again = partial(_correct, post=post, starts_topic=starts_topic, say_so=say_so)
    turn.do(Correct(post, None if is_undoing else starts_topic), again if is_undoing else say_so)


def _step_further(turn: Turn, by: int, before: int, original: Settings) -> None:
    count, settings = len(turn.outline.topics), turn.state.settings
    if (count - before) * by > 0:
        turn.say(f"{counted(count, 'topic')}.", *turn.hint("To keep this, type keep setting."))
        turn.change(listed=None)
        return
    moved = {key: _moved(key, value, by) for key, value in keyed_thresholds(settings).items()}
    further = settings_from(settings.by_key() | moved)
    if further == settings:
        turn.change(settings=original)
        turn.say(f"This thread cannot have {'more' if by > 0 else 'fewer'} topics.")
    else:
        turn.change(settings=further)
        turn.then = partial(_step_further, by=by, before=before, original=original)


def _moved(key: str, value: float, by: int) -> float:
    """Move a threshold one step towards more topics, or with ``by`` at -1 towards fewer."""
    if key.startswith("paper."):
        # The paper's step I is a least similarity, so it runs the other way.
        step = _PAPER_STEP * (by if key == "paper.new_threshold" else -by)
        return round(min(max(value + step, 0), 1), 2)
    if by < 0 and value >= 1 - _SMALLEST_SCORE:
        return 1.0
    if by > 0 and value <= _SMALLEST_SCORE:
        return value
    within = min(max(value, _SMALLEST_SCORE), 1 - _SMALLEST_SCORE)
    return round(1 / (1 + exp(by * _STEP_IN_LOG_ODDS - log(within / (1 - within)))), 2)


def _say_joined(turn: Turn) -> None:
    turn.change(listed=None)
    count = counted(len(turn.outline.topics), "topic")
    turn.say(wording.sentence(f"Joined to {turn.topic.title}"), f"{count}.")
