"""The one command table. Keys, typed words, the help and the manual all come from it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from icare.navigator import asides, boards, levels, lists, points, reading, taste, topics
from icare.navigator.turn import Turn

NUMBER = "N"
_KEY_NAMES = {
    ".": "Full stop",
    "?": "Question mark",
    "+": "Plus",
    "-": "Minus",
    "]": "Right bracket",
    "[": "Left bracket",
    "*": "Star",
    "<": "Less than",
    ">": "Greater than",
}


class Command(NamedTuple):
    key: str
    """As it is typed, or the key's name. Empty if there is none."""
    phrases: tuple[str, ...]
    """The first is the one that is taught. `NUMBER` stands for a number, which `run` is given."""
    does: str
    run: Callable[..., None]

    @property
    def key_name(self) -> str:
        is_capital = len(self.key) == 1 and self.key.isupper()
        return f"Shift {self.key.lower()}" if is_capital else _KEY_NAMES.get(self.key, self.key)


def _command(key: str, phrases: str, run: Callable[..., None], does: str = "") -> Command:
    spellings = tuple(phrases.split(", "))
    return Command(key, spellings, does or spellings[0], run)


def _both_ways(key: str, noun: str, move: Callable[..., None], *others: str) -> list[Command]:
    def phrases(way: str) -> str:
        return ", ".join(f"{way} {name}" for name in (noun, *others))

    return [
        _command(key, phrases("next"), partial(move, by=1)),
        _command(key.upper(), phrases("previous"), partial(move, by=-1)),
    ]


def _list_commands(turn: Turn) -> None:
    turn.say_in_turn([(_phrase_help(command),) for command in COMMANDS])


def _say_help(turn: Turn) -> None:
    if not turn.state.has_keys:
        _list_commands(turn)
        return
    # One line on Shift stands for all the capitals, and the question explains y and n itself.
    keyed = [c for c in COMMANDS if c.key and c.key not in "yn" and c not in _STEPS[1::2]]
    lines = [f"{command.key_name}: {command.does}." for command in keyed]
    lines.insert(_PAIRS, "Shift with any of those goes back.")
    lines.append("A number, then Enter: choose from the list.")
    lines.append("Colon: type a command, such as go to topic 3, or commands for them all.")
    turn.say_in_turn([(line,) for line in lines])


def _phrase_help(command: Command) -> str:
    phrase = command.phrases[0]
    return f"{phrase}." if command.does == phrase else f"{phrase}: {command.does}."


_STEPS = [
    *_both_ways("t", "topic", topics.move_by_topic, "segment"),
    *_both_ways("h", "post", reading.move_by_post, "message", "reply"),
    *_both_ways("d", "thread", boards.move_by_thread, "discussion"),
    *_both_ways("b", "board", boards.move_by_board),
    *_both_ways("p", "paragraph", reading.move_by_paragraph),
    *_both_ways("j", "sentence", reading.move_by_sentence),
]
_PAIRS = len(_STEPS) // 2

COMMANDS = (
    *_STEPS,
    _command("Enter", "open, open thread, enter", levels.open_here, "open, or read this post"),
    _command("", "read, read post, read this, read this post", reading.read_post, "read this post"),
    _command("a", "read all, read on, say all", reading.read_all, "read all from here"),
    _command("Space", "carry on, continue, resume, more", reading.carry_on, "pause, or carry on"),
    _command("Escape", "stop, pause", asides.stop, "stop reading"),
    _command("l", "list", lists.list_here, "list the threads or topics here"),
    _command("", "list topics, topics, outline", lists.list_topics),
    _command("", "list all topics", lists.list_all_topics, "a long thread's topics, not by group"),
    _command("L", "list points, points", lists.list_points, "list a big topic's points"),
    _command("]", "next point", partial(points.move_by_point, by=1)),
    _command("[", "previous point", partial(points.move_by_point, by=-1)),
    _command("*", "key post, next key post, best reply", reading.go_to_key_post, "next best reply"),
    _command("", "list threads, threads, list discussions", lists.list_threads),
    _command("", "list boards, boards", lists.list_boards),
    _command("", "go to N, N, open N, choose N", lists.choose, "choose from the list"),
    _command("", "go to topic N, topic N, open topic N", topics.go_to_topic),
    _command("", "go to point N, point N", points.go_to_point),
    _command("", "go to thread N, thread N, open thread N", boards.go_to_thread),
    _command("", "go to board N, board N, open board N", boards.go_to_board),
    _command("", "go to post N, post N, read post N", reading.go_to_post, "a post of this topic"),
    _command("z", "summary, read summary, summarise, summarize", asides.say_summary),
    _command("", "thread summary, summary of thread", asides.say_thread_summary),
    _command("w", "where am I, where", asides.say_where),
    _command(".", "repeat, again, say again", asides.repeat),
    _command(
        "o",
        "parent post, parent, answered post, original post, what does this answer",
        reading.go_to_answered_post,
        "the post that this one answers",
    ),
    _command("Backspace", "back, go back", boards.go_back, "back to before the jump"),
    _command(
        "i",
        "in full, read in full, full text, unfold",
        asides.say_in_full,
        "the folded quotes, code, links or signature",
    ),
    _command(
        "Right",
        "right, next sibling",
        partial(levels.go_sideways, by=1),
        "next topic at this level",
    ),
    _command(
        "Left",
        "left, previous sibling",
        partial(levels.go_sideways, by=-1),
        "previous topic at this level",
    ),
    _command("Down", "down, go down, narrower topic", levels.go_down, "the topic under this one"),
    _command("Up", "up, go up, parent topic", levels.go_up, "the topic above this one"),
    _command("<", "fewer topics, less topics", partial(taste.change_detail, by=-1)),
    _command(">", "more topics", partial(taste.change_detail, by=1)),
    _command(
        "",
        "keep setting, keep this setting, keep, keep this, save setting",
        taste.keep_detail,
        "keep fewer or more topics for good",
    ),
    _command("", "start a topic here, start topic here, new topic here", taste.start_topic),
    _command(
        "",
        "join to previous topic, join previous topic, join topic",
        taste.join_topic,
        "make this topic part of the one that it grew from",
    ),
    _command("", "skip thanks", partial(taste.set_skipping_thanks, skip=True)),
    _command("", "hear thanks, read thanks", partial(taste.set_skipping_thanks, skip=False)),
    _command("+", "faster", partial(asides.change_rate, by=1)),
    _command("-", "slower", partial(asides.change_rate, by=-1)),
    _command("?", "help, keys", _say_help),
    _command("", "commands, list commands", _list_commands, "list the typed commands"),
    _command("x", "quit, exit", asides.ask_to_exit, "exit, keeping your place"),
    _command("y", "yes", partial(asides.answer_question, yes=True)),
    _command("n", "no", partial(asides.answer_question, yes=False)),
)
