"""What her words, said or typed, are taken to mean."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from icare.navigator.commands import COMMANDS
from icare.navigator.phrases.phrasing import match
from icare.navigator.phrases.understanding import exact_line, overheard, spoken_phrases, understand


def test_every_phrase_names_its_own_command_whether_said_or_typed():
    for command in COMMANDS:
        for phrase in command.phrases:
            said = phrase.replace("WORDS", "pond life").replace("N", "twenty one")
            assert match(said).command == command, phrase
            assert match(understand(f"{said.capitalize()}.")).command == command, phrase


def test_all_that_is_listened_for_is_a_command():
    assert [phrase for phrase in spoken_phrases() if not exact_line(phrase)] == []


@pytest.mark.parametrize(
    ("heard", "line"),
    [
        ("Could you read the summary, please?", "summary"),
        ("OK, take me to the next topic. Thanks.", "next topic"),
        ("Go to topic number twenty-one.", "go to topic 21"),
        ("Go to post a hundred and six", "go to post 106"),
        ("Go to the third topic", "go to topic 3"),
        ("Topic for.", "go to topic 4"),
        ("Go to topic to", "go to topic 2"),
        ("Read this summary", "summary"),
        ("What is new?", "what's new"),
        ("Speak a bit faster", "faster"),
        ("Red all", "read all"),
        ("Next topics", "next topic"),
        ("Jump to the part about the exam room.", "find the exam room"),
        ("Can you search for supply and demand?", "find supply and demand"),
        ("What is the next topic after recursion?", "find What is the next topic after recursion"),
        ("How do I quit the editor?", "find How do I quit the editor"),
        ("Stop words.", "find Stop words"),
        ("", None),
        ("Um, hmm.", None),
        ("Thank you.", None),
    ],
)
def test_said(heard, line):
    assert understand(heard) == line


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("  NEXT   Topic ", "next topic"),
        ("go to post 1,204", "go to post 1204"),
        ("topic ３", "go to topic 3"),
        ("find The C++ x<3, please", "find The C++ x<3, please"),
        ("topic for", None),
        ("next topics", None),
        ("topic -1", None),
        ("topic 1.5", None),
        ("topic " + "9" * 5000, None),
        ("please " * 20_000, None),
    ],
    ids=lambda value: str(value)[:20],
)
def test_typed_words_are_never_guessed_at(typed, line):
    assert exact_line(typed) == line


@pytest.mark.parametrize(
    "talk",
    ["Right.", "Go to bed.", "Help me with this.", "Is the exam on Monday?", "I care about it."],
)
def test_talk_in_the_room_does_nothing(talk):
    assert overheard(talk) is None


def test_hands_free_needs_the_name_only_where_a_screen_reader_talks():
    assert overheard("Next topic.") == "next topic"
    assert overheard("Find the exam room.") == "find the exam room"
    assert overheard("I care, right.") == "right"
    assert overheard("Next topic.", needs_name=True) is None
    assert overheard("I care, next topic.", needs_name=True) == "next topic"


@given(st.text())
def test_whatever_is_understood_can_be_typed(heard):
    line = understand(heard)
    assert line is None or match(line)
