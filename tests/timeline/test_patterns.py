"""Streams built to have a pattern get it, under both methods."""

import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from icare.settings import load_settings
from icare.timeline import curve
from icare.timeline.entries import text_stream
from icare.timeline.stretches import Timeline, lowest_level
from icare.timeline.telling import make_timeline
from icare.topics.meaning.embeddings import load_embedder

FIT = "regression slope residual intercept predictor variance coefficient outlier model estimate"
OUTAGE = "server outage login password network timeout reboot firewall cluster disk"
POND = "pond frog algae heron reed tadpole newt lily dragonfly snail"
both_methods = pytest.mark.parametrize("method", ["changepoint", "cuts"])


def mixed(draw, first, second, share):
    taken = round(12 * share)
    words = draw.choices(first.split(), k=12 - taken) + draw.choices(second.split(), k=taken)
    return f"The {', the '.join(words)}."


def runs(*parts, seed=1):
    draw = random.Random(seed)
    return [mixed(draw, topic, topic, 0) for topic, length in parts for _ in range(length)]


def drift(length, seed=1):
    draw = random.Random(seed)
    return [mixed(draw, FIT, POND, at / (length - 1)) for at in range(length)]


def timeline(texts, method="changepoint", *overrides, embedder=None):
    chosen = load_settings(None, [f"timeline.method={method}", *overrides])
    return make_timeline(text_stream("s", texts), chosen, embedder, lambda done, total: None)


def top(made):
    return [(each.start, each.end, each.pattern) for each in made.stretches]


@both_methods
@pytest.mark.parametrize("length", [20, 60, 200])
def test_each_pattern_at_any_length(method, length):
    assert top(timeline(runs((FIT, length)), method)) == [(0, length, "dominated")]
    assert top(timeline(drift(length), method)) == [(0, length, "drifting")]
    broken = runs((FIT, length), (OUTAGE, length // 5), (FIT, length))
    assert top(timeline(broken, method)) == [(0, len(broken), "interrupted")]


def test_the_patterns_with_the_model():
    if not (model := load_embedder()):
        pytest.skip("needs the embedding model")
    streams = runs((FIT, 40)), drift(40), runs((FIT, 20), (OUTAGE, 4), (FIT, 20))
    found = [[each.pattern for each in timeline(s, embedder=model).stretches] for s in streams]
    assert found == [["dominated"], ["drifting"], ["interrupted"]]


@both_methods
def test_a_jump_is_a_boundary_and_no_drift(method):
    made = timeline(runs((FIT, 20), (POND, 20)), method)
    assert top(made) == [(0, 20, "dominated"), (20, 40, "dominated")]


@both_methods
def test_interruptions_are_named_reachable_and_related(method):
    made = timeline(runs((FIT, 20), (OUTAGE, 4), (FIT, 20), (OUTAGE, 4), (FIT, 20)), method)
    [whole] = made.stretches
    first, second = (child for child in whole.children if child.is_interruption)
    assert (first.start, first.end, second.start, second.related) == (20, 24, 44, 20)
    assert first.title.split()[0] in OUTAGE and whole.title.split()[0] in FIT
    assert f"steady. Interrupted at entry 21 by {first.title}, and at entry 45" in whole.said
    assert Timeline.from_json(made.to_json()) == made


def test_many_topics_make_a_short_top_level_and_keep_their_boundaries():
    topics = [" ".join(f"t{topic}w{word}" for word in range(10)) for topic in range(100)]
    made = timeline(runs(*((topic, 6) for topic in topics)))
    assert len(made.stretches) <= 8
    assert [each.start for each in lowest_level(made.stretches)] == list(range(0, 600, 6))


def test_landmarks_and_reduction_keep_the_curve(monkeypatch):
    exact = timeline(drift(200), "cuts").curve
    assert timeline(drift(200), "cuts").curve == exact
    reduced = timeline(drift(200), "cuts", "timeline.svd_dimensions=3").curve
    monkeypatch.setattr(curve, "MOST_LANDMARKS", 40)
    near = timeline(drift(200), "cuts").curve
    assert exact != reduced and exact != near
    assert np.corrcoef([exact, reduced, near]).min() > 0.95


@both_methods
@pytest.mark.parametrize("texts", [["Hello"], ["The same words."] * 300, ["", " ", "?!", "the"]])
def test_streams_with_nothing_to_tell_apart(method, texts):
    made = timeline(texts, method)
    assert (top(made), set(made.curve)) == ([(0, len(texts), "dominated")], {0.5})


@both_methods
@settings(max_examples=25)
@given(
    st.lists(st.tuples(st.sampled_from([FIT, OUTAGE, POND, "a"]), st.integers(1, 9)), min_size=1)
)
def test_every_level_covers_its_parent(method, parts):
    made = timeline(runs(*parts), method)
    waiting = [(0, len(made.curve), made.stretches)]
    for start, end, level in waiting:
        assert [each.start for each in level] == [start, *(each.end for each in level[:-1])]
        assert level[-1].end == end and all(each.start < each.end for each in level)
        waiting += [(each.start, each.end, each.children) for each in level if each.children]
