"""Whatever she presses or types, and whatever changes under her, she gets an answer."""

import json
from functools import partial
from itertools import count
from shutil import copytree

import pytest
from course import ADVICE, BOOTS, CLINIC, POND, edited, grown, post
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from icare.app import desktop
from icare.app.adding import DEMO_SOURCE, find_source, store_file
from icare.app.home import Home
from icare.app.jobs import desk_for, open_desk
from icare.app.session import Session, after_errand, continuation
from icare.library.view import View
from icare.navigator import launch
from icare.navigator.commands import COMMANDS
from icare.navigator.effects import Ask, Compose, Errand, Listen, Trouble
from icare.navigator.moving import reading
from icare.navigator.phrases.phrasing import match
from icare.navigator.requests import action_for_key, action_for_speech, action_for_words
from icare.navigator.state import State
from icare.navigator.table import NUMBER, TEXT
from icare.navigator.turn import as_command
from icare.text.controls import without_controls

PHRASES = [phrase for command in COMMANDS for phrase in command.phrases]
KEYS = [command.key for command in COMMANDS if command.key]
WORDS = ["pond", "Ana", "j to next post", "pond as lake", "as text", "\x1b[2J<b>"]
BOARDS = [
    [CLINIC, POND, ADVICE, BOOTS],
    [edited(edited(CLINIC, "1", "Short."), "5", "Gone."), edited(POND, "1", ""), ADVICE],
    [CLINIC | {"posts": CLINIC["posts"][:2]}, POND | {"posts": POND["posts"][2:]}],
    [BOOTS, grown(CLINIC, post("7", "2", None, "```\nx\n```"))],
    [BOOTS],
]


def filled(phrase, number=1, words="pond"):
    return phrase.replace(NUMBER, str(number)).replace(TEXT, words)


LINES = st.builds(
    filled,
    st.sampled_from([command.phrases[0] for command in COMMANDS]),
    st.integers(0, 4),
    st.sampled_from(WORDS),
)
STEPS = st.one_of(
    st.sampled_from(KEYS).map(action_for_key),
    st.sampled_from([*"hjJp)(;uUmckey", "Space", "Backspace", "Enter"]).map(action_for_key),
    st.sampled_from(["1", "2", "yes", "", "\x07?"]).map(action_for_words),
    LINES.map(action_for_words),
    LINES.map(action_for_speech),
    st.tuples(st.sampled_from(BOARDS)),
)


class Run:
    """The navigator over a real library, with its errands done on the spot."""

    def __init__(self, folder, file, has_voice):
        self.home, self.file = Home(folder, None, ["topics.method=paper"]), file
        self.desks = {
            name: open_desk(name, self.home, self.take) for name in ("analyst", "courier")
        }
        self.view = View(self.home.boards, self.home.marks, self.home.settings, self.analyse)
        self.session = Session(State(self.home.settings, has_voice), self.view, self.home, print)
        self.change_board(BOARDS[0])

    def change_board(self, threads):
        self.file.write_text("\n".join(map(json.dumps, threads)))
        store_file(source := find_source(str(self.file)), self.home, print)
        self.view.note_change(source.key, None)

    def take(self, kind, *values):
        if kind == "changed":
            self.view.note_change(*values)

    def analyse(self, board, thread):
        self.attempt(["outline", board, thread])

    def attempt(self, order):
        if order[0] == "add" and order[1]:
            return None, Trouble("No such source.")
        self.home.settings = self.session.state.settings
        value, trouble = self.desks[desk_for(order[0])].attempt(order)
        assert "fault of its own" not in (trouble.sentence if trouble else "")
        return json.loads(json.dumps(value)), trouble

    def answer(self, action, words="pond"):
        """Return what is printed once every lasting effect has ended."""
        answer = self.session.perform(action)
        printed = [*answer.utterance.printed, *answer.notices]
        match effect := answer.effect:
            case Errand(order):
                return printed + self.answer(after_errand(effect, *self.attempt(order)), words)
            case Ask(_, then) | Listen(_, then):
                return printed + self.answer(continuation(then, words), words)
            case Compose(draft, then):
                return printed + self.answer(continuation(then, draft._replace(text=words)), words)
        return printed


@pytest.fixture(scope="module")
def start(tmp_path_factory):
    folder, numbers = tmp_path_factory.mktemp("library"), count()
    first = Run(folder / "first", folder / "board.jsonl", False)
    store_file(DEMO_SOURCE, first.home, print)
    first.attempt(["prepare", [card.key for card in first.view.boards()]])
    first.home.close()

    def start(has_voice):
        run = Run(copytree(folder / "first", folder / str(next(numbers))), first.file, has_voice)
        run.answer(as_command(partial(launch.begin, board=None)))
        return run

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_DOWNLOAD_DIR", str(folder))
        patch.setattr("icare.app.fetching.downloads.download", lambda *_: "nowhere")
        patch.setattr(
            "icare.app.analysing.language_model.LanguageModel.embedder", lambda *_, **__: None
        )
        patch.setattr(desktop, "copy", print)
        patch.setattr(desktop, "browse", print)
        yield start


@settings(max_examples=25, phases=[Phase.generate])
@given(
    st.booleans(),
    st.sampled_from(WORDS),
    st.lists(st.tuples(STEPS, st.integers(0, 3), st.none() | st.integers(0, 4)), min_size=60),
)
def test_every_request_is_answered_in_printable_words(start, has_voice, words, steps):
    run = start(has_voice)
    for action, pieces_heard, cut_at in steps:
        if run.session.state.ended:
            break
        if isinstance(action, tuple):
            run.change_board(*action)
        else:
            printed = run.answer(action, words)
            assert printed
            assert all(line.strip() and without_controls(line) == line for line in printed)
        for _ in range(pieces_heard):
            if run.session.state.flowing:
                run.session.note_how_far(None)
                run.session.perform(reading.flow_on)
        run.session.note_how_far(cut_at)


@pytest.mark.parametrize("way_there", ["where am I", "next thread", "go to thread 1", "next link"])
def test_every_command_is_answered_from_every_kind_of_place(start, way_there):
    run = start(True)
    for command in COMMANDS:
        for words in "go to board 1", *["next thread"] * ("link" in way_there), way_there:
            run.answer(action_for_words(words))
        printed = run.answer(action_for_words(filled(command.phrases[0])))
        assert not printed[0].startswith('No command "')


def test_dictation_adds_to_the_draft_and_is_read_back(start):
    run = start(True)
    run.answer(action_for_words("go to thread 1"))
    run.answer(action_for_speech("reply"), "First thought.")
    assert "Reply to Ana: First thought. Second." in run.answer(
        action_for_speech("reply"), "Second."
    )
    assert [draft.text for draft in run.view.drafts()] == ["First thought. Second."]


def test_each_phrase_leads_to_its_own_row():
    for command in COMMANDS:
        assert [match(filled(p)).command for p in command.phrases] == [command] * len(
            command.phrases
        )


def test_no_key_or_phrase_has_two_meanings():
    assert len(set(KEYS)) == len(KEYS)
    assert len(set(PHRASES)) == len(PHRASES)
