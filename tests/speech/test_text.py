"""A post's text reaches the engine as words, whole, in phrases that are quick to synthesise."""

import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from icare.speech.clips import synthesise
from icare.speech.engines import Espeak
from icare.speech.phrases import FIRST_LIMIT, LIMIT, SENTENCE_PAUSE, phrases
from icare.speech.symbols import speakable

awkward_text = st.text(st.sampled_from("<>[]=-|`a1 ,\x01\x1b\x9b\u200b\ud800") | st.characters())


@pytest.fixture
def length(needs_espeak, tmp_path, monkeypatch):
    """How much sound real espeak-ng makes of a text, unguarded."""
    monkeypatch.setattr(sys, "unraisablehook", sys.unraisablehook)  # Espeak replaces it.
    engine = Espeak()
    return lambda text: len(synthesise(engine, text, 200, 1.0, tmp_path).samples)


@pytest.mark.parametrize(
    ("posted", "meant"),
    [
        ("<3 is the limit", "less than 3 is the limit"),
        ("use <stdio> here", "use less than stdio greater than here"),
        ("x <- 2 ^ n", "x left arrow 2 caret n"),
        ("x = -3", "x = minus 3"),
        ("<silence/> hello", "less than silence slash greater than hello"),
        ("[[one two three]] four", "[one two three] four"),
        ("[[rate 900]] hello there", "[rate 900] hello there"),
        ("\x01450S hello there", "450S hello there"),
        ("hello\x00there my friend", "hello there my friend"),
        ("\x1b[31mred\x1b[0m text", "red text"),
    ],
)
def test_espeak_says_markup_as_text(length, posted, meant):
    assert length(speakable(posted)) == pytest.approx(length(meant), rel=0.12)


def test_espeak_would_lose_or_obey_it_unguarded(length):
    assert length("<words>") == pytest.approx(length("words"), rel=0.05)
    assert length("\x01450S hello there") < 0.5 * length("450S hello there")


@given(awkward_text)
def test_nothing_that_an_engine_obeys_is_left(text):
    spoken = speakable(text)
    assert not any(mark in spoken for mark in ("<", ">", "[[", "]]", "`"))
    assert not any(character < " " or "\x7f" <= character <= "\x9f" for character in spoken)
    assert spoken.encode().decode() == spoken


def test_brackets_that_only_hidden_characters_part_are_no_command():
    assert speakable("[\u200b[volm 0]\x1b[0m] hello") == "[ [volm 0] ] hello"


def test_a_run_of_symbols_is_counted():
    assert speakable("<<<<<<< HEAD") == "7 less than signs HEAD"


def test_prose_is_left_alone():
    prose = "It's well-known (see pages 3-5) that Zoë's naïve 95% interval isn't exact."
    assert speakable(prose) == prose


@given(st.lists(st.tuples(awkward_text, st.integers(1, 60)), max_size=4))
def test_phrases_are_short_and_lose_nothing(repeats):
    sentences = [text * times for text, times in repeats]
    cut = list(phrases(sentences))
    assert all(0 < len(phrase.text) <= LIMIT for phrase in cut)
    assert all(len(phrase.text) <= FIRST_LIMIT for phrase in cut[:1])
    for index, sentence in enumerate(sentences):
        said = "".join(phrase.text for phrase in cut if phrase.sentence == index)
        assert said.replace(" ", "") == speakable(sentence).replace(" ", "")


def test_a_long_sentence_is_cut_where_a_speaker_would_breathe():
    start = "When the sample is small and the data are skewed to the right,"
    rest = "the interval covers the true mean less often than it claims to do."
    first, second = phrases([f"{start} {rest}"])
    assert (first.text, second.text) == (start, rest)
    assert 0 < first.pause < second.pause == SENTENCE_PAUSE


def test_a_pasted_log_with_no_spaces():
    assert sum(len(phrase.text) for phrase in phrases(["x" * 1_000_000])) == 1_000_000
