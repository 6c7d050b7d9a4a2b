"""Expected figures are worked out in the tests, from the paper's formulas.

The words are their own stems, so a text reads as its vector: "ant ant bee" is ant 2, bee 1.
"""

import subprocess
import sys
from math import exp, log, sqrt

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from icare.settings import PaperSettings, load_settings
from icare.text.blocks import Block, Kind
from icare.text.parse import parse_thread
from icare.topics.cutting.messages import read_message, read_messages
from icare.topics.cutting.paper import degrees, label_by_paper, similarity
from icare.topics.cutting.vectors import Vector
from icare.topics.tree import build_segments

DEFAULTS = load_settings().paper
PAPER = "topics.method=paper"


def prose(text):
    return Block(Kind.PROSE, text)


def quote(text, depth=1, answered=True):
    return Block(Kind.QUOTE, text, depth=depth, answered=answered)


def message(*blocks, **changes):
    return read_message(blocks, DEFAULTS._replace(**changes))


def vector(text):
    return message(prose(text)).weighted


def test_the_defaults_are_the_printed_ones():
    assert DEFAULTS.new_threshold == 0.35
    assert (DEFAULTS.general_threshold, DEFAULTS.specific_threshold) == (0.6, 0.8)
    assert (DEFAULTS.measure, DEFAULTS.quote_impact[0]) == ("cosine", 0.5)


def test_a_weight_is_own_frequency_plus_impact_times_quoted_frequency():
    blocks = quote("ant cat", 2), quote("dog", 4), quote("ant ant bee"), prose("ant elk")
    assert message(*blocks).weighted.weights == {
        "ant": 1 + 0.5 * 2 + 0.25 * 1,
        "bee": 0.5,
        "cat": 0.25,
        "elk": 1,
    }
    assert message(*blocks, quote_impact=(2, 0, 0, 1)).weighted.weights == {
        "ant": 1 + 2 * 2,
        "bee": 2,
        "dog": 1,
        "elk": 1,
    }


def test_signatures_and_attributions_carry_no_keywords():
    read = message(
        quote("ant"),
        Block(Kind.ATTRIBUTION, "Fox wrote:"),
        quote("bee", 2),
        prose("cat"),
        Block(Kind.SIGNATURE, "Owl"),
    )
    assert read.weighted.weights == {"ant": 0.5, "bee": 0.25, "cat": 1}
    assert [(q.weights, a.weights) for q, a in read.anchors] == [({"ant": 1, "bee": 1}, {"cat": 1})]


class TestFigure8:
    """The figure's two kinds of quotation, in other words, through the real parser."""

    @pytest.fixture
    def thread(self, thread_of):
        return thread_of(
            "No planner exists yet; we pick joins in sequence.",
            "Thanks. Can two nodes share a label? The file has two nodes with one label.\n\n"
            "> No planner exists yet; we pick joins in sequence.",
            "> two nodes share a label? The file has two nodes with one label.\n\n"
            "Curious. Details, please?",
        )

    def test_a_quotation_left_at_the_bottom_gives_no_context(self, thread, labels_of):
        first = read_messages(thread, parse_thread(thread), DEFAULTS)["1"]
        assert first.weighted.weights == {"two": 2, "node": 2, "share": 1, "label": 2, "file": 1}
        assert first.anchors == []
        assert labels_of(thread, PAPER)[1] == "new"

    def test_a_quotation_above_its_answer_does(self, thread, labels_of):
        _, first, second = read_messages(thread, parse_thread(thread), DEFAULTS).values()
        # The parent is (2, 2, 1, 2, 1), with 14 for its squares. The reply is half of that, and
        # two words of its own.
        expected = 0.5 * 14 / sqrt(14 * (0.25 * 14 + 2))
        assert similarity(second.weighted, first.weighted, DEFAULTS) == approx(expected)
        assert second.anchors[0].answer.weights == {"curious": 1, "detail": 1}
        assert labels_of(thread, PAPER)[2] != "new"
        assert labels_of(thread, PAPER, "paper.quote_impact=[]")[2] == "new"

    def test_leftovers_can_be_given_weight(self, thread):
        settings = DEFAULTS._replace(leftover_impact=1)
        opening, first, _ = read_messages(thread, parse_thread(thread), settings).values()
        # Five quoted keywords at a half each.
        expected = 5 * 0.5 / sqrt(5 * (14 + 5 * 0.25))
        assert similarity(first.weighted, opening.weighted, settings) == approx(expected)


# The reply is ant 3, bee 1; its parent is ant 1, bee 1, cat 2.
@pytest.mark.parametrize(
    ("measure", "expected", "unrelated"),
    [
        ("cosine", (3 * 1 + 1 * 1) / sqrt((9 + 1) * (1 + 1 + 4)), 0),
        (
            "hellinger",
            1 - sqrt(((sqrt(3 / 4) - sqrt(1 / 4)) ** 2 + 0 + (0 - sqrt(2 / 4)) ** 2) / 2),
            0,
        ),
        (
            # The smoothed parent has ant 0.9 × 1/4 + 0.1 × 3/4 = 0.3, and bee 0.25.
            "kullback-leibler",
            exp(-(0.75 * log(0.75 / 0.3) + 0.25 * log(0.25 / 0.25))),
            0.1,
        ),
    ],
)
def test_each_measure(measure, expected, unrelated):
    settings = DEFAULTS._replace(measure=measure)
    reply = vector("ant ant ant bee")
    assert similarity(reply, vector("ant bee cat cat"), settings) == approx(expected)
    assert similarity(reply, reply, settings) == approx(1)
    assert similarity(reply, vector("dog"), settings) == approx(unrelated)
    assert similarity(reply, vector(""), settings) == approx(unrelated)


def test_step_two_on_a_free_part():
    # A is ant 2, bee 1, cat 2 and B is ant 1, bee 3, dog 1, so C_A = (2, 1) and C_B = (1, 3).
    parent, reply = vector("ant ant bee cat cat"), message(prose("ant bee bee bee dog"))
    assert degrees(reply, parent, "shared") == approx(
        (1 - (1 * 2 + 3 * 1) / sqrt(11 * 5), 1 - (2 * 1 + 1 * 3) / sqrt(9 * 10))
    )
    # The smaller weights are (1, 1).
    assert degrees(reply, parent, "minimum") == approx(
        (1 - (1 + 3) / sqrt(11 * 2), 1 - (2 + 1) / sqrt(9 * 2))
    )


def test_step_two_weighs_free_and_anchored_parts_by_their_keyword_counts():
    parent = vector("ant bee cat dog")
    blocks = (
        prose("ant elk"),  # 2 keywords, against the parent
        quote("bee cat"),
        prose("bee"),  # 3 in this pair
        quote("dog"),
        prose("dog fox owl"),  # 4 in this one
        quote("ant bee cat dog", answered=False),
    )
    assert degrees(message(*blocks), parent, "shared") == approx(
        (
            (2 * (1 - 1 / sqrt(2)) + 3 * 0 + 4 * (1 - 1 / sqrt(3))) / 9,
            (2 * (1 - 1 / sqrt(4)) + 3 * (1 - 1 / sqrt(2)) + 4 * 0) / 9,
        )
    )
    # As one free part, it has six words, three of them among the parent's four.
    assert degrees(message(*blocks, anchors=False), parent, "shared") == approx(
        (1 - 3 / sqrt(6 * 3), 1 - 3 / sqrt(4 * 3))
    )


def many(count, prefix="w"):
    return " ".join(f"{prefix}{number}" for number in range(count))


# A reply made only of its parent's words, or the other way round, has cosine sqrt(few / many),
# and a degree of one less that. So the printed thresholds leave 0.35 to 0.4 for "general".
@pytest.mark.parametrize(
    ("parent", "reply", "expected"),
    [
        (many(4), many(4), "same"),
        (many(1), many(6), "same"),  # cosine 0.408, generalisation 0.592
        (many(1), many(7), "general"),  # cosine 0.378, generalisation 0.622
        (many(1), many(9), "new"),  # cosine 0.333
        # Cosine 16 / sqrt(30 × 9.5) = 0.95, and specialisation 1 - 1/sqrt(30) = 0.817.
        (many(30), f"> {many(30)}\n\nw0", "specific"),
        (many(24), f"> {many(24)}\n\nw0", "same"),  # 1 - 1/sqrt(24) = 0.796
        (many(4), "Thanks!", "same"),
    ],
)
def test_the_printed_thresholds(parent, reply, expected, thread_of, labels_of):
    assert labels_of(thread_of(parent, reply), PAPER) == ["opening", expected]


def test_generalisation_is_tested_first(thread_of, labels_of):
    # The answer shares nothing with its quotation, so both degrees are 1.
    thread = thread_of("ant bee cat", "> ant bee cat\n\ndog")
    assert labels_of(thread, PAPER)[1] == "general"
    assert labels_of(thread, PAPER, "paper.general_threshold=1")[1] == "specific"


def test_the_segment_so_far_is_the_chain_from_its_entry_point(thread_of, labels_of):
    thread = thread_of(
        "ant bee",
        "bee cat",  # 1/2 either way
        "ant",  # 0 with its parent; 1/sqrt(6) = 0.41 with ant 1, bee 2, cat 1
        (0, "cat"),  # 0: the branch beside it is no part of its chain
        "ant bee",  # 0: its segment starts at its parent
    )
    step_one = PAPER, "paper.general_threshold=1", "paper.specific_threshold=1"
    assert labels_of(thread, *step_one)[1:] == ["same", "new", "new", "new"]
    by_segment = labels_of(thread, *step_one, "paper.compare_with=segment")
    assert by_segment[1:] == ["same", "same", "new", "new"]


CHANGES = {
    "new_threshold": ("0.6", ["ant bee", "bee cat"]),
    "compare_with": ("segment", ["ant bee", "bee cat", "ant"]),
    "measure": ("hellinger", ["ant bee", "bee cat"]),
    "smoothing": ("0.5", ["ant", "bee"], "paper.measure=kullback-leibler"),
    "general_threshold": ("0.2", ["ant bee", "bee cat"]),
    "specific_threshold": ("0.2", ["ant bee", "bee cat"]),
    "common_base": ("minimum", ["ant " * 6 + "bee", "ant" + " bee" * 6], "paper.new_threshold=0"),
    "anchors": ("false", ["ant bee", "> ant\n\nbee"]),
    "quote_impact": ("[0]", ["ant bee", "> ant bee\n\ncat"]),
    "leftover_impact": ("1", ["ant bee", "cat\n\n> ant bee"]),
    "count_title": ("false", ["ant", "owl"]),
    "stop_words": ("false", ["it is the ant", "it is the bee"]),
    "stems": ("false", ["ants", "ant"]),
}


@pytest.mark.parametrize("key", PaperSettings._fields)
def test_every_setting_changes_a_label(key, thread_of, labels_of):
    value, posts, *others = CHANGES[key]
    thread = thread_of(*posts, title="owl" if key == "count_title" else "")
    before = labels_of(thread, PAPER, *others)
    assert labels_of(thread, PAPER, *others, f"paper.{key}={value}") != before


def test_connected_components_become_the_segment_tree(thread_of):
    thread = thread_of("ant bee", "ant bee", "cat dog", "cat dog", (0, "ant"), (2, "elk"))
    segments = build_segments(thread, label_by_paper(thread, parse_thread(thread), DEFAULTS))
    assert [(segment.parent, segment.entry, segment.posts) for segment in segments] == [
        (None, "0", ("0", "1", "4")),
        ("1", "2", ("2", "3")),
        ("2", "5", ("5",)),
    ]


WORDS = st.lists(st.sampled_from(["ant", "bee", "cat", "dog"]), max_size=4).map(" ".join)


@given(st.lists(st.tuples(st.integers(0, 99), WORDS), min_size=2, max_size=14))
def test_a_label_depends_on_its_own_chain_alone(thread_of, drawn):
    posts = [(pick % max(1, at), body) for at, (pick, body) in enumerate(drawn)]
    chain = [len(posts) - 1]
    while chain[-1]:
        chain.append(posts[chain[-1]][0])
    settings = DEFAULTS._replace(compare_with="segment")
    whole, alone = (
        label_by_paper(thread, parse_thread(thread), settings)[thread.posts[-1].id]
        for thread in (thread_of(*posts), thread_of(*(posts[at][1] for at in reversed(chain))))
    )
    assert whole == alone


def test_adding_to_a_vector_is_undone_exactly():
    segment = Vector({"ant": 0.1})
    undo = segment.add(Vector({"ant": 0.2, "bee": 0.7}))
    assert (segment.total, segment.squares) == approx((1, 0.3**2 + 0.7**2))
    undo()
    assert (segment.weights, segment.total, segment.squares) == ({"ant": 0.1}, 0.1, 0.1 * 0.1)


def test_a_segment_ten_thousand_deep(thread_of, labels_of):
    thread = thread_of(*(f"ant bee w{number}" for number in range(10_000)))
    assert set(labels_of(thread, PAPER, "paper.compare_with=segment")[1:]) == {"same"}


def test_the_method_imports_no_numerical_library():
    code = """
import sys
from icare.settings import load_settings
from icare.topics.cutting.labels import labeller
from scrapers.model import Post, Thread
thread = Thread("t", "", (Post("1", None, ""), Post("2", "1", "")))
settings = load_settings(None, ["topics.method=paper"])
labeller(thread, {"1": (), "2": ()}, settings, None)(settings)
print({"numpy", "onnxruntime", "sklearn"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
