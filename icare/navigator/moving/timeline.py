"""Walking a timeline, with the keys that walk a thread."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from icare.navigator import lists, wording
from icare.navigator.effects import Errand, Play
from icare.navigator.moving import asides, boards, reading, topics
from icare.navigator.state import Walk
from icare.navigator.turn import EndError, RefusalError, Turn
from icare.timeline.stretches import Stretch, Timeline
from scrapers.words import counted

_HELP = (
    "t, or next topic: the next stretch. Shift goes back.",
    "Down and Up: into its parts, and out again.",
    "z, or summary: its size and a typical post.",
    "Enter, or open: go to that post.",
    "l, or list: the stretches at this level.",
    "play curve: the timeline as a tone.",
    "Backspace, or back: leave the timeline.",
)


def open_timeline(turn: Turn, unit: str = "", of_thread: bool = False) -> None:
    if of_thread:
        topics.check_is_on_thread(turn)
    thread = turn.thread.id if of_thread or turn.board.threads == 1 else None
    turn.do(Errand(["timeline", turn.board.key, thread, unit], "Making the timeline.", _begin))


def play_curve(turn: Turn) -> None:
    """Play the whole curve, or the part for the stretch that she has gone down into."""
    walk = turn.state.walk
    if not (walk and walk.is_open):
        raise RefusalError("Open the timeline first.")
    curve = walk.timeline.curve
    if walk.path[:-1]:
        above = _stretch(walk._replace(path=walk.path[:-1]))
        curve = curve[above.start : above.end]
    turn.say("Playing the curve. A level tone is a steady topic.")
    turn.do(Play(curve))


def go_back(turn: Turn) -> None:
    walk, trail = turn.state.walk, turn.state.trail
    if walk and walk.left_with is trail and trail:
        turn.shift(**trail[-1]._asdict())
        turn.change(trail=trail[:-1], stepping=False, walk=walk)
        turn.say("Back in the timeline.")
        _go(turn, walk.path)
    else:
        boards.go_back(turn)


def _begin(turn: Turn, stored: str) -> None:
    timeline = Timeline.from_json(stored)
    if not timeline.stretches:
        raise RefusalError("There is nothing to make a timeline of.")
    turn.change(walk=Walk(timeline, ()), listed=None)
    count = len(timeline.stretches)
    turn.say(f"Timeline, {count} stretch{'es' * (count > 1)}.", *turn.hint("t for the next."))
    _go(turn, (0,))


def _walk(turn: Turn) -> Walk:
    assert turn.state.walk
    return turn.state.walk


def _level(walk: Walk) -> Sequence[Stretch]:
    level = walk.timeline.stretches
    for index in walk.path[:-1]:
        level = level[index].children
    return level


def _stretch(walk: Walk) -> Stretch:
    return _level(walk)[walk.path[-1]]


def _go(turn: Turn, path: tuple[int, ...]) -> None:
    walk = _walk(turn)._replace(path=path, is_open=True, left_with=None)
    turn.change(walk=walk, listed=None, flow=None)
    stretch = _stretch(walk)
    parts = counted(len(stretch.children), "part")
    is_worth_saying = bool(stretch.children) and parts not in stretch.said
    turn.say(stretch.said, *[f"{parts}."] * is_worth_saying)


def _move(turn: Turn, by: int) -> None:
    walk = _walk(turn)
    if not 0 <= walk.path[-1] + by < len(_level(walk)):
        level = " at this level" * bool(walk.path[:-1])
        raise EndError(f"{'Last' if by > 0 else 'First'} stretch{level}.")
    _go(turn, (*walk.path[:-1], walk.path[-1] + by))


def _choose(turn: Turn, number: int) -> None:
    walk = _walk(turn)
    topics.check_number("stretch", number, len(_level(walk)))
    _go(turn, (*walk.path[:-1], number - 1))


def _down(turn: Turn) -> None:
    if _stretch(_walk(turn)).children:
        _go(turn, (*_walk(turn).path, 0))
    else:
        _enter(turn)


def _up(turn: Turn) -> None:
    if path := _walk(turn).path[:-1]:
        _go(turn, path)
    else:
        _leave(turn)


def _leave(turn: Turn) -> None:
    turn.change(walk=None, listed=None)
    turn.say("Left the timeline.")
    asides.say_where(turn)


def _enter(turn: Turn) -> None:
    stretch = _stretch(_walk(turn))
    reading.visit(turn, (turn.place.board, stretch.thread, stretch.post))
    turn.change(walk=_walk(turn)._replace(left_with=turn.state.trail))


def _list(turn: Turn) -> None:
    level = enumerate(_level(_walk(turn)), 1)
    lists.offer(turn, [(stretch.said, partial(_choose, number=at)) for at, stretch in level])


def _say_summary(turn: Turn) -> None:
    turn.say(_stretch(_walk(turn)).summary)


def _say_where(turn: Turn) -> None:
    walk = _walk(turn)
    depth = f"level {len(walk.path)}" * bool(walk.path[:-1])
    position = wording.sentence(f"Stretch {walk.path[-1] + 1} of {len(_level(walk))}", depth)
    turn.say(position, _stretch(walk).said, f"Timeline of {wording.title_of(turn.board)}.")


def _say_help(turn: Turn) -> None:
    turn.say_in_turn([(line,) for line in _HELP])


MEANINGS: dict[str, Callable[..., None]] = {
    **dict.fromkeys(["next topic", "right"], partial(_move, by=1)),
    **dict.fromkeys(["previous topic", "left"], partial(_move, by=-1)),
    **dict.fromkeys(["open", "read", "next post"], _enter),
    **dict.fromkeys(["list", "list topics"], _list),
    "go to N": _choose,
    "go to topic N": _choose,
    "help": _say_help,
    "down": _down,
    "up": _up,
    "back": _leave,
    "summary": _say_summary,
    "where am I": _say_where,
}
"""What commands do while the timeline is open. Any other acts as usual."""
