from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from icare.settings import load_settings
from icare.text.parse import parse_thread
from icare.topics.cutting.features import describe
from icare.topics.cutting.labels import labeller
from icare.topics.cutting.learned import shipped_weights
from icare.topics.cutting.neighbours import find_neighbours
from icare.topics.training.labelled import read_labelled
from icare.topics.training.scoring import agreement

OPENING = "How long should the report for assignment 4 be? The handout gives no page limit."
ANSWER = "Five pages at most, figures included. Spend most of the report on the experiments."
COURSE = [
    ("opening", OPENING),
    ("same", ANSWER),
    ("same", "Thanks, that helps a lot!"),
    ("specific", (1, "Do the figures count if they go in an appendix? Mine are large plots.")),
    ("same", "Figures in an appendix do not count, however large the plots are."),
    ("same", (0, "My report came to four pages with the experiments, and that felt right.")),
    ("new", (0, "Does anyone know where to park on Saturday? The north garage is closed.")),
    ("same", "Lot 59 is free on Saturday, and you can park there while the garage is closed."),
    ("same", "Great, lot 59 it is."),
    ("general", (1, "More generally, page limits are a poor way to grade any course.")),
    ("new", (5, "Unrelated, but I left a blue bottle in the lecture hall.")),
]


@pytest.fixture(params=["with embeddings", "keywords only"])
def model(request):
    return request.getfixturevalue("embedder") if request.param == "with embeddings" else None


@pytest.fixture
def course(thread_of):
    return thread_of(*(post for _, post in COURSE), title="Assignment 4 report")


def test_a_course_thread(course, model, labels_of):
    assert labels_of(course, embedder=model) == [label for label, _ in COURSE]


def test_the_shipped_weights_were_trained_on_these_features(course, model):
    names = shipped_weights(model and model.name).scale.names
    assert names.tolist() == describe(course, parse_thread(course), model).names


@pytest.mark.parametrize("key", ["new_threshold", "shift_threshold"])
def test_raising_a_threshold_never_adds_a_topic(key, course, model, labels_of):
    def entry_points(threshold):
        others = ["learned.new_threshold=1", "learned.shift_threshold=1"]
        labels = labels_of(course, *others, f"learned.{key}={threshold}", embedder=model)
        return {at for at, label in enumerate(labels) if label != "same"}

    assert entry_points(0) > entry_points(0.5) > entry_points(1) == {0}


@pytest.mark.parametrize("body", ["Thanks!", "Thank you, Luisa, the report works now.", "+1", ""])
def test_a_reply_with_nothing_to_say_never_starts_a_topic(body, thread_of, model, labels_of):
    lowest = "learned.new_threshold=0", "learned.shift_threshold=0"
    thread = thread_of(OPENING, body, "Where is the garage?")
    assert labels_of(thread, *lowest, embedder=model)[1] == "same"


def test_a_deleted_post_never_starts_a_topic(thread_of, labels_of):
    thread = thread_of(OPENING, "(post withdrawn by its author)")
    deleted = replace(thread.posts[1], flags=frozenset({"deleted"}))
    thread = replace(thread, posts=(thread.posts[0], deleted))
    assert labels_of(thread, "learned.new_threshold=0") == ["opening", "same"]


def test_the_papers_settings_do_not_reach_it(course, labels_of):
    changes = "paper.stop_words=false", "paper.stems=false", "paper.count_title=false"
    for threshold in (0.1, 0.3, 0.5, 0.7):
        shift = f"learned.shift_threshold={threshold}"
        assert labels_of(course, shift, *changes) == labels_of(course, shift)


def test_progress_counts_posts(course, embedder):
    done = []
    labeller(course, parse_thread(course), load_settings(), embedder, done.append)
    assert done == sorted(done)
    assert set(done) >= set(range(1, len(COURSE) + 1))
    assert done[-1] == len(COURSE)


def test_neighbours(thread_of):
    thread = thread_of("", "", "", (1, ""), (0, ""), "")
    found = find_neighbours(thread.top_down())
    assert [near.ancestors for near in found] == [[0], [0], [1, 0], [1, 0], [0], [4, 0]]
    assert [near.descendants for near in found] == [[1, 4, 2, 3, 5], [2, 3], [], [], [5], []]
    assert [near.elsewhere for near in found[:4]] == [[], [4, 5], [3, 4, 5], [2, 4, 5]]


@pytest.mark.parametrize(
    ("deep", "model"),
    [(True, "with embeddings"), (False, "keywords only")],
    ids=["a chain", "all under one post"],
    indirect=["model"],
)
def test_ten_thousand_replies_on_one_matter(deep, thread_of, model, labels_of):
    replies = (ANSWER if deep else (0, ANSWER) for _ in range(10_000))
    labels = labels_of(thread_of(OPENING, *replies), embedder=model)
    assert set(labels[2:]) == {"same"}


def test_a_pasted_log(thread_of, model, labels_of):
    log = "\n".join(f"warning {number} from worker" for number in range(40_000))
    labels = labels_of(thread_of(log, "Thanks!", (0, log)), embedder=model)
    assert labels == ["opening", "same", "same"]


@given(st.lists(st.tuples(st.integers(0, 99), st.text(max_size=30)), min_size=2, max_size=8))
def test_any_thread_gets_scores_from_zero_to_one(thread_of, drawn):
    thread = thread_of(*((pick % max(1, at), body) for at, (pick, body) in enumerate(drawn)))
    scores = shipped_weights(None).scores(describe(thread, parse_thread(thread), None))
    assert scores.shape == (len(drawn) - 1, 3)
    assert np.all((scores >= 0) & (scores <= 1))


def test_the_shipped_weights_still_fit_threads_that_they_were_trained_on(shared, model, labels_of):
    """This fails when a change to parsing or features calls for retraining."""
    true, given = [], []
    for thread, labels, _ in read_labelled(shared / "data/labelled/dev.jsonl.gz"):
        true += labels
        given += labels_of(replace(thread, posts=tuple(thread.top_down())), embedder=model)[1:]
    found = agreement(true, given)
    assert found.f1 > (0.42 if model else 0.38)
    assert found.marked < 0.15
