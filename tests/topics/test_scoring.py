"""Scores against sums done on paper, and the search against objectives whose best is known."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from icare.settings import load_settings
from icare.topics.analysis import analyse
from icare.topics.cutting.paper import label_by_paper
from icare.topics.cutting.specimens import read_specimen
from icare.topics.thresholds import thresholds_of, with_thresholds
from icare.topics.training.evaluation import Evaluation
from icare.topics.training.objectives import ByCorrections, ByLabels, listening_score
from icare.topics.training.scoring import REPLY_LABELS, agreement, label_rate, success_rates
from icare.topics.training.tuning import tuned

LEARNED = load_settings()
PAPER = load_settings(None, ["topics.method=paper"])

ORDER = "new", "same", "specific", "general"
ERROR_WEIGHTS = {
    "undifferentiated": [[0, 1, 1, 1], [1, 0, 1, 1], [1, 1, 0, 1], [1, 1, 1, 0]],
    "low_only": [[0, 1, 1, 1], [1, 0, 0, 0], [1, 0, 0, 0], [1, 0, 0, 0]],
    "differentiated": [[0, 1, 1, 1], [1, 0, 0.5, 0.5], [1, 0.5, 0, 0.5], [1, 0.5, 0.5, 0]],
}


def test_each_kind_of_error_has_its_weight_from_table_one():
    for row, true in enumerate(ORDER):
        for column, said in enumerate(ORDER):
            expected = {name: 1 - table[row][column] for name, table in ERROR_WEIGHTS.items()}
            assert success_rates(Counter([(true, said)]))._asdict() == expected


def test_the_papers_own_errors_give_the_rates_that_it_prints():
    # Table 3's shares of 71 errors, as counts, and Table 4's totals. A row is a true label.
    counts = [[43, 10, 0, 5], [22, 177, 3, 4], [1, 12, 25, 1], [5, 8, 0, 23]]
    tally = Counter(
        {(ORDER[row], ORDER[at]): counts[row][at] for row in range(4) for at in range(4)}
    )
    assert success_rates(tally) == pytest.approx((0.7906, 0.8731, 0.8319), abs=1e-4)
    assert [round(label_rate(tally, label), 2) for label in ORDER] == [0.74, 0.86, 0.64, 0.64]


def test_an_entry_point_is_found_whatever_its_kind():
    true = ["new", "specific", "general", "same", "same", "same", "same", "same"]
    said = ["specific", "specific", "same", "new", "general", "same", "same", "same"]
    assert agreement(true, said) == pytest.approx((2 / 4, 2 / 3, 4 / 7, 4 / 8, 4 / 8))


def test_a_label_that_no_reply_has_has_no_rate():
    assert label_rate(Counter([("same", "new")]), "new") is None


def test_the_listening_score_is_f1_until_too_many_are_marked():
    def score(false_starts):
        return listening_score(Counter({("new", "new"): 4, ("same", "new"): false_starts}))

    assert score(2) == pytest.approx(8 / 10)
    assert score(8) == pytest.approx(8 / 16 * 6 / 12)


WORDS = st.lists(st.sampled_from(["pond", "jars", "bus", "nets", "the"]), max_size=5).map(" ".join)
BODIES = WORDS | st.builds("> {}\n\n{}".format, WORDS, WORDS)
SHARES = st.integers(0, 10).map(lambda tenths: tenths / 10)


@given(
    bodies=st.lists(BODIES, min_size=2, max_size=7),
    context=st.sampled_from(["parent", "segment"]),
    measure=st.sampled_from(["cosine", "hellinger", "kullback-leibler"]),
    values=st.tuples(SHARES, SHARES, SHARES),
)
def test_sweeping_labels_as_the_papers_method_does(thread_of, bodies, context, measure, values):
    settings = PAPER._replace(paper=PAPER.paper._replace(compare_with=context, measure=measure))
    specimen = read_specimen(thread_of(*bodies), settings, None)
    chosen = with_thresholds(settings, dict(zip(thresholds_of(PAPER), values, strict=True)))
    expected = label_by_paper(specimen.thread, specimen.blocks, chosen.paper)
    assert specimen.labeller(settings)(chosen) == expected


@pytest.mark.parametrize("context", ["parent", "segment"])
def test_a_thread_is_labelled_in_its_own_language(thread_of, context):
    settings = PAPER._replace(paper=PAPER.paper._replace(compare_with=context))
    thread = thread_of(
        "¿Para cuándo es la entrega de la práctica de la semana que viene?",
        "La cena de la facultad es para los que pagan la cuota de la fiesta.",
    )
    assert read_specimen(thread, settings, None).labeller(settings)(settings)["1"] == "new"
    assert analyse(thread, settings).topics[1].label == "new"
    english = settings._replace(topics=settings.topics._replace(language="en"))
    assert read_specimen(thread, english, None).labeller(english)(english)["1"] != "new"


def test_ablations_change_what_a_quotation_weighs(thread_of):
    # The cosine is 4w / (2 * sqrt(4w² + 9)) at impact w: 0.32 at a half, and 0.55 at 1.
    thread = thread_of(
        "pond jars nets boots",
        "> pond jars nets boots\n\nminibus driver Friday noon ticket station luggage petrol map",
    )
    evaluation = Evaluation(PAPER)
    evaluation.add(read_specimen(thread, PAPER, None), {"1": "same"})
    assert evaluation.quoting_replies == 1
    assert evaluation.as_set == {("same", "new"): 1}
    assert evaluation.quotations_off["same", "new"] == 0
    assert [tally["same", "new"] for tally in evaluation.by_impact.values()] == [1, 0, 0, 0]
    assert [tally["same", "new"] for tally in evaluation.by_step_one.values()] == [0, 0, 1, 1, 1]


def scored(scores):
    """A labeller of replies that have these scores in both steps."""

    def label(settings):
        new, shift = settings.learned
        return {"opening": "opening"} | {
            str(at): "new" if score > new + 0.5 else "specific" if score > shift else "same"
            for at, score in enumerate(scores)
        }

    return label


def tuned_on(scores, labels, present=LEARNED):
    truth = {str(at): label for at, label in enumerate(labels)}
    return tuned(present, ByLabels([(scored(scores), truth)]).judge)


def test_much_evidence_moves_a_threshold_just_far_enough():
    best = tuned_on([0.275] * 20 + [0.1] * 80, ["specific"] * 20 + ["same"] * 80)
    assert thresholds_of(best) == {"new_threshold": 0.5, "shift_threshold": 0.27}


def test_one_odd_reply_moves_nothing():
    assert tuned_on([0.275, 0.1, 0.1], ["specific", "same", "same"]) == LEARNED


def test_no_evidence_switches_a_step_off():
    best = tuned_on([0.99] * 9 + [0.95] * 9 + [0.8] * 80, ["new"] * 9 + ["same"] * 89)
    assert 0.8 <= best.learned.shift_threshold <= 0.85


@given(
    replies=st.lists(st.tuples(SHARES, st.sampled_from(REPLY_LABELS)), min_size=1, max_size=30),
    shift=SHARES,
)
def test_tuning_never_lowers_the_score(replies, shift):
    scores, labels = zip(*replies, strict=True)
    present = with_thresholds(LEARNED, {"shift_threshold": shift})
    truth = {str(at): label for at, label in enumerate(labels)}
    judge = ByLabels([(scored(scores), truth)]).judge
    assert judge(tuned(present, judge)).score >= judge(present).score


@pytest.mark.parametrize(("left_alone", "shift"), [(3, 0.6), (25, 0.5)])
def test_replies_that_she_left_alone_are_weak_evidence(left_alone, shift):
    joined = dict.fromkeys("012", False)
    objective = ByCorrections([(scored([0.6] * (3 + left_alone)), joined)], LEARNED)
    assert tuned(LEARNED, objective.judge).learned.shift_threshold == shift


def test_a_long_thread_does_not_outvote_her():
    label = scored([0.6] * 28 + [0.1] * 1000)
    objective = ByCorrections([(label, dict.fromkeys("012", False))], LEARNED)
    assert tuned(LEARNED, objective.judge).learned.shift_threshold == 0.6
