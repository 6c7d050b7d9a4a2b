"""Titles and summaries: short, distinct, and true to the posts."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from icare.settings import load_settings
from icare.text.own import own_text
from icare.topics.analysis import analyse
from icare.topics.telling.speakers import speaker_names
from icare.topics.telling.trimming import NEGATION, cuts
from scrapers.model import Post, Thread
from scrapers.sources import Limits, read_board

ONE_TOPIC = load_settings(
    None, ["topics.embeddings=false", "learned.new_threshold=1", "learned.shift_threshold=1"]
)
MANY_TOPICS = load_settings(None, ["topics.method=paper", "paper.new_threshold=1"])
QUESTION = "When is the pond essay due?"


def topics(*posts, title="Essay", settings=ONE_TOPIC):
    """Each post is (the number of its parent, author, body, flags...)."""
    made = tuple(
        Post(str(n), str(up) if n else None, body, "markdown", author, flags=frozenset(flags))
        for n, (up, author, body, *flags) in enumerate(posts)
    )
    return analyse(Thread("t", title, made), settings).topics


def summary(*replies, question=QUESTION):
    return topics((None, "Ana", question), *replies)[0].summary


def test_the_question_and_its_answer_without_courtesies():
    assert summary(
        (0, "Ben", "Great question! The pond essay is due on 3 May. Hope this helps."),
        question=f"Hi all,\n\nSorry to bother you. {QUESTION}\n\nThanks in advance!",
    ) == (f'Ana: "{QUESTION}" Ben: "The pond essay is due on 3 May."')


def test_staff_come_before_classmates_and_an_accepted_answer_before_staff():
    replies = [(0, "Ben", "The pond essay is due on 3 May."), (0, "Lee", "It is 10 May.", "staff")]
    assert summary(*replies).endswith('Lee, staff: "It is 10 May."')
    assert "Cy, accepted" in summary(*replies, (0, "Cy", "Due on 12 May.", "accepted"))


def test_corrected_advice_is_never_given_as_the_answer():
    said = summary(
        (0, "Ben", "The pond essay is due on 3 May."),
        (1, "Cy", "That is wrong. The pond essay is due on 10 May."),
    )
    assert "3 May" not in said
    assert "Cy to Ben" in said
    assert "10 May" in said


def test_a_yes_is_quoted_only_when_it_can_answer_nothing_else():
    yes = (0, "Ben", "Yes, the pond essay counts.")
    assert "Yes" in summary(yes, question="Does the pond essay count?")
    assert "Yes" not in summary(yes, question="Is the pond essay optional? Does it count?")


def test_an_answer_that_its_author_takes_back_with_an_apology_is_not_given():
    said = summary(
        (0, "Lee", "Yes, you can use a calculator in the exam.", "staff"),
        (0, "Lee", "Sorry, I was thinking of the other course. Calculators are banned.", "staff"),
        question="Can we use a calculator in the exam?",
    )
    assert "Yes" not in said
    assert "banned" in said


def test_a_private_reply_stays_out():
    assert "Lee" not in summary((0, "Lee", "Your pond essay is due later.", "staff", "private"))


def test_a_spoiler_stays_out():
    assert "butler" not in summary((0, "Ben", "The pond essay is about >!the butler!< again."))


def test_an_answer_that_cannot_be_shortened_is_not_replaced_by_a_guess():
    long = f"The pond essay is due {'very ' * 30}soon but not on Monday."
    said = summary((0, "Ben", "The pond essay is due on Monday."), (0, "Lee", long, "staff"))
    assert said == f'Ana: "{QUESTION}" Reply from Lee, staff.'


@pytest.mark.parametrize(
    ("body", "said"),
    [("```\nx = 1\ny = 2\n```", "Ana: code."), ("![](http://example.org/a.png)", "Ana: an image.")],
)
def test_a_post_with_no_prose_is_described(body, said):
    assert summary(question=body) == said


WORDS = st.sampled_from(
    "pond essay due, because and you but so not don't 5 17:00 pages if May (late) for with".split()
)


@given(st.lists(WORDS, min_size=1, max_size=40).map(" ".join), st.integers(5, 20))
def test_trimming_keeps_every_negation_and_cuts_no_number_from_its_unit(sentence, most_words):
    for cut in cuts(sentence, most_words):
        assert cut.text in sentence
        assert len(cut.text.split()) <= most_words
        assert len(NEGATION.findall(cut.text)) == len(NEGATION.findall(sentence))
        assert not (cut.lacks_end and cut.text[-1].isdigit())


def test_a_long_sentence_is_cut_where_a_clause_ends():
    sentence = "You should email the tutor today, because the office closes for the whole holiday."
    assert "You should email the tutor today" in [cut.text for cut in cuts(sentence, 8)]
    assert not list(cuts("If you want a job in a lab for the summer, ask your tutor soon.", 9))


def test_titles_name_the_matter_and_differ_even_when_posts_do_not():
    echo = (0, "Ben", "What about the marking scheme?")
    titles = [t.title for t in topics((None, "Ana", QUESTION), *[echo] * 6, settings=MANY_TOPICS)]
    assert titles[:2] == ["Essay", "Marking scheme"]
    assert len(set(titles)) == 7


def test_a_long_thread_title_is_shortened_without_losing_its_not():
    title = "So I really do not understand the marking scheme for this long pond essay at all"
    [topic] = topics((None, "Ana", QUESTION), title=title)
    assert topic.title == "Not understand the marking scheme"


def test_names_are_as_short_as_still_tells_people_apart():
    authors = ["Ana Ruiz", "Ben Ito", "Ben J. Cole", "Dr. Lee Park", "Moor, Cy", "di@example.org"]
    names = speaker_names(Post("", None, "", author=author) for author in [*authors, None])
    assert list(names.values()) == ["Ana", "Ben Ito", "Ben Cole", "Dr. Park", "Cy", "di", "Someone"]


def test_real_threads_keep_the_budgets_and_the_posters_words(shared):
    source = str(shared / "data/labelled/dev.jsonl.gz")
    for thread in read_board(source, Limits(1, 0, 0, 1), print).threads:
        analysis = analyse(thread, MANY_TOPICS)
        assert len({topic.title.lower() for topic in analysis.topics}) == len(analysis.topics)
        for topic in analysis.topics:
            assert 0 < len(topic.title.split()) <= 8
            assert 0 < len(topic.summary.split()) <= 30
            for post, text in topic.extracts:
                written = re.findall(r"\w+", own_text(analysis.blocks[post]))
                assert post in topic.posts
                assert set(re.findall(r"\w+", text)) <= set(written)
