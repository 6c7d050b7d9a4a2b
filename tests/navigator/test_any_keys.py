"""Whatever she presses or types, and wherever she cuts the voice off, she gets an answer."""

import json
from functools import partial
from pathlib import Path

import pytest
from course import ADVICE, BOOTS, POND
from hypothesis import given
from hypothesis import strategies as st

from icare.app.adding import DEMO_SOURCE, find_source, store_source
from icare.app.home import Home
from icare.app.language_model import LanguageModel
from icare.app.outliner import Outliner
from icare.app.session import Session
from icare.library.boards import Boards
from icare.library.view import View
from icare.navigator import boards as on_boards
from icare.navigator import reading
from icare.navigator.commands import COMMANDS, NUMBER
from icare.navigator.requests import action_for_key, action_for_words
from icare.navigator.state import State
from icare.navigator.turn import as_command
from icare.settings import load_settings
from icare.text.controls import without_controls

PHRASES = [phrase for command in COMMANDS for phrase in command.phrases]
KEYS = [command.key for command in COMMANDS if command.key]
REQUESTS = st.one_of(
    st.sampled_from(KEYS).map(action_for_key),
    st.sampled_from(["h", "t", "j", "J", "p", "P", "Space", "Backspace"]).map(action_for_key),
    st.builds(
        lambda phrase, number: action_for_words(phrase.replace(NUMBER, str(number))),
        st.sampled_from(PHRASES),
        st.integers(0, 5),
    ),
    st.text(max_size=5).map(action_for_words),
)


@pytest.fixture(scope="module")
def start(tmp_path_factory):
    folder = tmp_path_factory.mktemp("library")
    file = folder / "board.jsonl"
    file.write_text("\n".join(map(json.dumps, [ADVICE, POND, BOOTS])))
    settings, boards = load_settings(None, ["topics.embeddings=false"]), Boards(folder)
    for source in (find_source(str(file)), DEMO_SOURCE):
        store_source(source, boards, settings, print)

    def start(has_voice):
        home = Home(folder, None, [])
        home.visit_only()
        outliner = Outliner(boards, home.marks, settings, LanguageModel(settings, print))

        def analyse(board, thread):
            outliner.settings = session.state.settings
            outliner.ensure(board, thread, lambda done, total: None)

        view = View(boards, home.marks, settings, analyse)
        session = Session(State(settings, has_voice), view, home, pytest.fail)
        session.perform(as_command(partial(on_boards.begin, board=None)))
        return session

    return start


@given(
    st.booleans(),
    st.lists(st.tuples(REQUESTS, st.integers(0, 3), st.none() | st.integers(0, 4)), min_size=40),
)
def test_every_request_is_answered_in_printable_words(start, has_voice, requests):
    session = start(has_voice)
    for action, pieces_heard, cut_at in requests:
        printed = session.perform(action).utterance.printed
        assert printed
        assert all(line.strip() and without_controls(line) == line for line in printed)
        for _ in range(pieces_heard):
            if session.state.flowing:
                session.note_how_far(None)
                session.perform(reading.flow_on)
        session.note_how_far(cut_at)


@pytest.mark.parametrize("phrase", PHRASES)
def test_each_phrase_in_the_table_is_understood(start, phrase):
    [line, *_] = (
        start(True).perform(action_for_words(phrase.replace(NUMBER, "1"))).utterance.printed
    )
    assert not line.startswith("No command")


def test_no_key_or_phrase_has_two_meanings():
    assert len(set(KEYS)) == len(KEYS)
    assert len(set(PHRASES)) == len(PHRASES)


def test_the_manual_has_the_command_table():
    manual = (Path(__file__).parents[2] / "docs/using.md").read_text(encoding="utf-8")
    rows = [f"| {c.key_name} | {', '.join(c.phrases)} | {c.does} |" for c in COMMANDS]
    assert "\n".join(rows) in manual, "Put these rows in the manual:\n" + "\n".join(rows)
