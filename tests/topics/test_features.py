"""What the learned method sees in a thread."""

from dataclasses import replace
from math import isnan

import numpy as np
import pytest
from pytest import approx

from icare.text.parse import parse_thread
from icare.topics.cutting.features import describe
from icare.topics.cutting.learned import shipped_weights
from icare.topics.cutting.neighbours import find_neighbours
from icare.topics.language.languages import language_of, speaking
from icare.topics.meaning.spelling import spelling_vectors

OPENING = "How long should the report be?"
TWO_PARTS = "The report should be five pages. Where is the parking garage?"


def seen(thread, at):
    description = describe(thread, parse_thread(thread), None)
    return dict(zip(description.names, description.features[at].tolist(), strict=True))


def dated(thread, *hours):
    dates = (hour and f"2026-01-05T{hour:02}:00:00Z" for hour in hours)
    posts = (replace(post, created=date) for post, date in zip(thread.posts, dates, strict=True))
    return replace(thread, posts=tuple(posts))


def test_the_replies_below_choose_the_sentence_that_counts(thread_of):
    answer = seen(thread_of(OPENING, TWO_PARTS, "Five pages is short for a report."), 1)
    question = seen(thread_of(OPENING, TWO_PARTS, "The garage is behind the gym."), 1)
    assert (answer["taken_sentence_asks"], question["taken_sentence_asks"]) == (0, 1)
    assert answer["taken_sentence_old"] > question["taken_sentence_old"] == 0
    assert seen(thread_of(OPENING, TWO_PARTS), 1)["taken_sentence_pull"] == 0


def test_a_rare_noun_outweighs_a_common_word(thread_of):
    rare, common = (seen(thread_of(OPENING, word), 1) for word in ("Rubric.", "Good."))
    assert rare["weight_fresh"] > 2 * common["weight_fresh"] > 0


def test_quoting_one_aside_leaves_most_of_the_parent_out(thread_of):
    parent = "Write five pages on the experiments, with figures and tables. I use Zotero for this."
    aside = seen(thread_of(OPENING, parent, "> I use Zotero for this.\n\nIs it free?"), 2)
    whole = seen(thread_of(OPENING, parent, f"> {parent}\n\nIs it free?"), 2)
    assert aside["parent_left_out"] > 0.6 > 0.2 > whole["parent_left_out"]


def test_a_word_is_first_used_by_whoever_wrote_it_first(thread_of):
    thread = thread_of(OPENING, "Try Zotero.", (0, "Try Zotero."))
    for hours, first in (((1, 2, 3), 1), ((1, 3, 2), 2), ((None, None, None), 1)):
        assert seen(dated(thread, *hours), first)["weight_first"] > 0
        assert seen(dated(thread, *hours), 3 - first)["weight_first"] == 0


def test_a_reply_is_never_earlier_than_its_parent(thread_of):
    thread = dated(thread_of("", "", "", (0, "")), 5, 9, 1, 7)
    assert [near.earlier for near in find_neighbours(thread.top_down())[1:]] == [
        [0, 3],
        [0, 3, 1],
        [0],
    ]


def test_a_missing_date_counts_as_a_usual_one(thread_of):
    thread = dated(thread_of(OPENING, TWO_PARTS, "Behind the gym."), 1, 2, None)
    assert seen(thread, 1)["delay"] > 0
    assert isnan(seen(thread, 2)["delay"])
    description = describe(thread, parse_thread(thread), None)
    inputs = shipped_weights(None).scale.inputs(description)
    assert inputs[1, description.names.index("delay")] == 0
    assert np.isfinite(inputs).all()


@pytest.mark.parametrize("body", ["No, it never works.", "Hi Luisa, no, it never works."])
def test_a_greeting_is_not_how_a_reply_opens(body, thread_of):
    found = seen(thread_of(OPENING, body), 1)
    assert found["opens_no"] == 1
    assert found["tone_denies"] > 0


def test_tone_is_unknown_in_another_language(thread_of):
    thread = thread_of("¿Cuántas páginas?", "No más de cinco.")
    with speaking(language_of(thread, {}, "es")):
        assert isnan(seen(thread, 1)["opens_no"])


def test_spelling_joins_words_that_stems_keep_apart():
    enrol, again, other, nothing = spelling_vectors(["enrol", "reenrolment", "garage", "and so"])
    assert enrol @ enrol == approx(1)
    assert enrol @ again > 0.4 > 0.1 > enrol @ other
    assert not nothing.any()
