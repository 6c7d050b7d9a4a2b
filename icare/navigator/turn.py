"""One step of the navigator: a state and an action give a new state and what to say."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from icare.library.marks import Hearing
from icare.library.news import ThreadNews
from icare.library.records import BoardCard, Outline, Place, PostCard, PostKey, ThreadCard
from icare.library.view import View
from icare.navigator.effects import Effect, Keep, Tone
from icare.navigator.state import Question, Script, State
from icare.settings import settings_from
from icare.text.blocks import Item, Passage
from icare.topics.outline import Point, Topic
from icare.utterance import Line, Utterance

LONGEST_TRAIL = 100


class RefusalError(Exception):
    """The command cannot be done from here. Its message is the answer."""

    tone: Tone = "refusal"

    def __init__(self, reason: str, after: Turn | None = None) -> None:
        """What ``after`` has said and marked so far stands; nothing else of it does."""
        super().__init__(reason)
        self.lines, self.heard = (after.lines, after.heard) if after else ([], [])


class EndError(RefusalError):
    """There is no more in that direction."""

    tone = "end"


class Turn:
    """Collects an action's answer. It changes nothing outside itself."""

    def __init__(self, state: State, view: View) -> None:
        self.state = state
        self.view = view
        self.lines: list[Line] = []
        self.notices: list[str] = []
        """Said once all that flows from the answer has been."""
        self.heard: list[Hearing] = []
        self.silent = False
        self.tone: Tone | None = None
        self.was_flowing = state.flowing
        self.by_voice = False
        self.keeps_question = False
        self.effect: Effect | None = None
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
        is_coming = self.board.is_incomplete
        none = "Its threads have not arrived yet." if is_coming else "This board has no threads."
        raise RefusalError(self.board.problem or none)

    @property
    def outline(self) -> Outline:
        return self.view.outline(self.place.board, self.thread.id)

    @property
    def news(self) -> ThreadNews:
        return self.view.news.in_thread(self.place.board, self.thread.id)

    @property
    def post(self) -> PostCard:
        """The post that she is on or, outside a thread, the opening post."""
        outline = self.outline
        return outline.posts.get(self.place.post or "") or outline.posts[outline.order[0]]

    @property
    def post_key(self) -> PostKey:
        return self.key_of(self.post.id)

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

    @property
    def cursor(self) -> tuple[int, int]:
        """Her paragraph and sentence, or the top if the post has since been cut short."""
        paragraph, sentence = self.place.paragraph, self.place.sentence
        passage = self.passages[paragraph : paragraph + 1]
        return (paragraph, sentence) if passage and sentence < len(passage[0].sentences) else (0, 0)

    @property
    def passage(self) -> Passage:
        return self.passages[self.cursor[0]]

    @property
    def item(self) -> Item | None:
        at = self.state.item
        return next(iter(self.passage.items[at : at + 1]), None) if at is not None else None

    def key_of(self, post: str) -> PostKey:
        return self.place.board, self.thread.id, post

    def change(self, **fields: Any) -> None:
        self.state = self.state._replace(**fields)

    def shift(self, **fields: Any) -> None:
        """Move without leaving a mark to go back to."""
        walk = self.state.walk and self.state.walk._replace(is_open=False)
        place = self.place._replace(**fields)
        self.change(place=place, listed=None, flow=None, walk=walk)
        self.change(item=None, line=None, word=None)

    def jump(self, place: Place, *, stepping: bool = False) -> None:
        is_elsewhere = place[:3] != self.place[:3]
        if is_elsewhere and self.place.board and not (stepping and self.state.stepping):
            self.change(trail=(*self.state.trail[-LONGEST_TRAIL:], self.place), stepping=stepping)
        self.shift(**place._asdict())

    def mark(self, posts: Iterable[str], *, heard: bool = True) -> None:
        """Mark posts of her thread."""
        board, thread = self.place.board, self.thread.id
        versions = self.view.versions(board, thread) if heard else {}
        self.heard += [(board, thread, post, versions.get(post)) for post in posts]

    def do(self, effect: Effect, then: Action | None = None) -> None:
        """Have something done. If ``then`` is given, it words the answer afterwards."""
        self.effect, self.then = effect, then

    def set_and_keep(self, key: str, value: object) -> None:
        self.change(settings=settings_from(self.state.settings.by_key() | {key: value}))
        self.do(Keep({key: value}))

    def say(self, *sentences: str) -> None:
        """Say one line."""
        self.lines.append(sentences)

    def hint(self, sentence: str) -> list[str]:
        """Return advice about keys the first time that it applies, and after that nothing."""
        if not self.state.has_keys or sentence in self.state.hints_given:
            return []
        self.change(hints_given=self.state.hints_given | {sentence})
        return [sentence]

    def say_in_turn(self, lines: Sequence[Line]) -> None:
        """Say the first line now, and the others as each is finished."""
        self.lines.append(lines[0])
        self.change(flow=Script(lines, 1), flowing=True, last_said=lines)

    def ask(self, sentence: str, question: Question) -> None:
        self.say(f"{sentence} {'y or n' if self.state.has_keys else 'Yes or no'}.")
        self.change(question=question)

    def fail(self, sentence: str) -> None:
        if self.place.board:
            raise RefusalError(sentence)
        self.change(failure=sentence, ended=True)

    def hush(self, word: str) -> None:
        """Answer a request for quiet: falling silent is answer enough to the ear."""
        self.say(word)
        self.silent = self.keeps_question = self.state.cut_short
        if self.silent and self.state.flow is None and not self.is_on_text:
            self.change(flow=Script(self.state.last_said))


Action = Callable[[Turn], None]
Chooser = Callable[[Turn, int], None]


class Answer(NamedTuple):
    state: State
    utterance: Utterance
    notices: Sequence[str]
    heard: Sequence[Hearing]
    silent: bool
    """She asked for quiet, so the answer is only printed."""
    tone: Tone | None
    effect: Effect | None
    then: Action | None
    """Performed next, once the effect or the new settings have been applied."""


def step(state: State, action: Action, view: View) -> Answer:
    """Raises `NotAnalysedError` when the action has to wait for a thread's topics."""
    turn = Turn(state, view)
    try:
        action(turn)
    except RefusalError as refusal:
        turn = Turn(state, view)
        turn.lines, turn.heard, turn.tone = refusal.lines, refusal.heard, refusal.tone
        just_say(str(refusal))(turn)
    said = Utterance(tuple(turn.lines))
    return Answer(
        turn.state, said, turn.notices, turn.heard, turn.silent, turn.tone, turn.effect, turn.then
    )


def just_say(sentence: str) -> Action:
    return as_command(lambda turn: turn.say(sentence))


def as_command(action: Action) -> Action:
    """Make an action the start of a new answer, which `repeat` can give again."""

    def command(turn: Turn) -> None:
        asked = turn.state.question
        turn.change(flowing=False)
        _leave_what_was_deleted(turn)
        action(turn)
        if asked and turn.state.question is asked and not turn.keeps_question:
            _let_question_lapse(turn, asked)
        is_script = turn.state.flowing and isinstance(turn.state.flow, Script)
        if turn.lines and not (turn.silent or is_script):
            turn.change(last_said=tuple(turn.lines))
        turn.change(cut_short=False, answers_given=turn.state.answers_given + 1)

    return command


def _leave_what_was_deleted(turn: Turn) -> None:
    turn.view.let_go_if_edited()
    board, thread, post = turn.place[:3]
    if thread is not None and turn.view.thread(board, thread) is None:
        turn.shift(**Place(board)._asdict())
        turn.say("The thread that you were on has been deleted.")
    elif thread is not None and post is not None and post not in turn.view.versions(board, thread):
        turn.shift(**Place(board, thread, focus="thread")._asdict())
        turn.say("The post that you were on has been deleted.")


def _let_question_lapse(turn: Turn, question: Question) -> None:
    turn.change(question=None)
    if question.must_say_declined and not turn.state.ended:
        turn.lines.insert(0, (question.declined,))
        if recital := turn.state.recital:
            turn.change(recital=recital._replace(lead_in=recital.lead_in + 1))
