"""One step of the navigator: a state and an action give a new state and what to say."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from icare.library.records import BoardCard, Outline, Place, PostCard, ThreadCard
from icare.library.view import View
from icare.navigator.state import Correct, Keep, PostKey, Script, State
from icare.settings import settings_from
from icare.text.blocks import Passage
from icare.topics.outline import Point, Topic
from icare.utterance import Line, Utterance

LONGEST_TRAIL = 100


class RefusalError(Exception):
    """The command cannot be done from here. Its message is the answer."""

    def __init__(self, reason: str, after: Turn | None = None) -> None:
        """What ``after`` has said and marked so far stands; nothing else of it does."""
        super().__init__(reason)
        self.lines, self.heard = (after.lines, after.heard) if after else ([], [])


class Turn:
    """Collects an action's answer. It changes nothing outside itself."""

    def __init__(self, state: State, view: View) -> None:
        self.state = state
        self.view = view
        self.lines: list[Line] = []
        self.heard: list[PostKey] = []
        self.silent = False
        self.was_flowing = state.flowing
        self.effect: Correct | Keep | None = None
        self.then: Action | None = None

    @property
    def place(self) -> Place:
        return self.state.place

    @property
    def inside_thread(self) -> bool:
        return self.place.post is not None

    @property
    def is_on_text(self) -> bool:
        return self.place.focus in ("post", "paragraph", "sentence")

    @property
    def board(self) -> BoardCard:
        if board := self.view.board(self.place.board):
            return board
        raise RefusalError("No board is open.")

    @property
    def thread(self) -> ThreadCard:
        """The thread that she is on or, before she has named one, the board's first."""
        named = self.view.thread(self.place.board, self.place.thread)
        if thread := named or self.view.thread_at(self.board.key, 0):
            return thread
        raise RefusalError("This board has no threads.")

    @property
    def outline(self) -> Outline:
        return self.view.outline(self.place.board, self.thread.id)

    @property
    def post(self) -> PostCard:
        """The post that she is on or, outside a thread, the opening post."""
        outline = self.outline
        return outline.posts.get(self.place.post or "") or outline.posts[outline.order[0]]

    @property
    def topic(self) -> Topic:
        return self.outline.topic_of[self.post.id]

    @property
    def point_in_focus(self) -> Point | None:
        """The point whose summary she is on."""
        return self.outline.point_of.get(self.post.id) if self.place.focus == "point" else None

    @property
    def passages(self) -> list[Passage]:
        return self.outline.passages(self.post.id)

    def change(self, **fields: Any) -> None:
        self.state = self.state._replace(**fields)

    def shift(self, **fields: Any) -> None:
        """Move without leaving a mark to go back to."""
        self.change(place=self.place._replace(**fields), listed=None, flow=None)

    def jump(self, place: Place, *, stepping: bool = False) -> None:
        is_elsewhere = place[:3] != self.place[:3]
        if is_elsewhere and self.place.board and not (stepping and self.state.stepping):
            self.change(trail=(*self.state.trail[-LONGEST_TRAIL:], self.place), stepping=stepping)
        self.shift(**place._asdict())

    def mark_heard(self, *posts: str) -> None:
        """Mark these posts, or else the one that she is on."""
        self.heard += [(self.place.board, self.thread.id, post) for post in posts or [self.post.id]]

    def do(self, effect: Correct | Keep, then: Action | None = None) -> None:
        """Have something stored. If ``then`` is given, it words the answer afterwards."""
        self.effect, self.then = effect, then

    def set_and_keep(self, key: str, value: object) -> None:
        self.change(settings=settings_from(self.state.settings.by_key() | {key: value}))
        self.do(Keep({key: value}))

    def say(self, *sentences: str) -> None:
        """Say one line."""
        self.lines.append(sentences)

    def say_in_turn(self, lines: Sequence[Line]) -> None:
        """Say the first line now, and the others as each is finished."""
        self.lines.append(lines[0])
        self.change(flow=Script(lines, 1), flowing=True, last_said=lines)

    def hush(self, word: str) -> None:
        """Answer a request for quiet: falling silent is answer enough to the ear."""
        self.say(word)
        self.silent = self.state.cut_short
        if self.silent and self.state.flow is None and not self.is_on_text:
            self.change(flow=Script(self.state.last_said))


Action = Callable[[Turn], None]


class Answer(NamedTuple):
    state: State
    utterance: Utterance
    heard: tuple[PostKey, ...]
    silent: bool
    """She asked for quiet, so the answer is only printed."""
    effect: Correct | Keep | None
    then: Action | None
    """Performed next, once the effect or the new settings have been applied."""


def step(state: State, action: Action, view: View) -> Answer:
    """Raises `NotAnalysedError` when the action has to wait for a thread's topics."""
    turn = Turn(state, view)
    try:
        action(turn)
    except RefusalError as refusal:
        turn = Turn(state, view)
        turn.lines, turn.heard = refusal.lines, refusal.heard
        just_say(str(refusal))(turn)
    utterance = Utterance(tuple(turn.lines))
    return Answer(turn.state, utterance, tuple(turn.heard), turn.silent, turn.effect, turn.then)


def just_say(sentence: str) -> Action:
    return as_command(lambda turn: turn.say(sentence))


def as_command(action: Action) -> Action:
    """Make an action the start of a new answer, which `repeat` can give again."""

    def command(turn: Turn) -> None:
        was_asked = turn.state.asked_to_exit
        turn.change(flowing=False)
        action(turn)
        if was_asked and turn.state.asked_to_exit and not turn.state.ended:
            turn.lines.insert(0, ("Staying.",))
            if recital := turn.state.recital:
                turn.change(recital=recital._replace(lead_in=recital.lead_in + 1))
        if not (turn.silent or (turn.state.flowing and isinstance(turn.state.flow, Script))):
            turn.change(last_said=tuple(turn.lines))
        turn.change(
            cut_short=False,
            answers_given=turn.state.answers_given + 1,
            asked_to_exit=turn.state.asked_to_exit and not was_asked,
        )

    return command
