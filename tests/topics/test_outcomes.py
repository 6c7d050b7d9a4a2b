"""A summary gives the true outcome, however the thread is cut into topics."""

import json
import random
import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from icare.settings import load_settings
from icare.text.own import own_text
from icare.topics.analysis import analyse
from icare.topics.language.lengths import word_count
from scrapers.model import Post, Thread

SETTINGS = load_settings(None, ["topics.embeddings=false"])
QUESTION = "When is the pond essay due?"
ASKED = f'Ana: "{QUESTION}"'
GUESS = (0, "Ben", "The pond essay is due on 3 May.")


def thread(*replies, question=QUESTION, title="Essay"):
    """Each reply is (the number of its parent, author, body, flags...)."""
    posts = [Post("0", None, question, "markdown", "Ana")]
    for number, (parent, author, body, *flags) in enumerate(replies, 1):
        posts.append(
            Post(str(number), str(parent), body, "markdown", author, flags=frozenset(flags))
        )
    return Thread("t", title, tuple(posts))


def cut(made, starts):
    return analyse(made, SETTINGS, corrections={post.id: starts(post) for post in made.posts})


def summary(*replies, **opening):
    return cut(thread(*replies, **opening), lambda _post: False).summary


def many_cuts(made, count=12):
    chance = random.Random(0)
    for share in (0, 1, *[0.2, 0.5] * (count // 2)):
        yield cut(made, lambda _post, share=share: chance.random() < share)


def all_said(analysis):
    return [analysis.summary, *(f"{t.title} {t.summary}" for t in analysis.topics)]


@pytest.mark.parametrize(
    "correction",
    [
        (1, "Lee", "That is not right. It is due on 10 May.", "staff"),
        (1, "Lee", "Thanks for helping, Ben, but the essay is due on 10 May.", "staff"),
        (1, "Lee", "Good guess! This year it is 10 May.", "staff"),
        (1, "Lee", "You may be thinking of last year. Hand it in on 10 May.", "staff"),
        (1, "Lee", "No, 10 May.", "staff"),
        (0, "Lee", "Ben is mistaken: the pond essay is due on 10 May.", "staff"),
        (0, "Lee", "> The pond essay is due on 3 May.\n\nNot quite. It is on 10 May.", "staff"),
        (0, "Lee", "The pond essay is now due on 10 May.", "staff"),
        (0, "Lee", "The pond essay is due on 10 May.", "staff"),
        (1, "Ben", "Sorry, I meant 10 May."),
        (1, "Ben", "Oops, it is due on 10 May."),
        (0, "Ben", "I was wrong, the pond essay is due on 10 May."),
    ],
)
def test_corrected_advice_is_in_no_summary(correction):
    for analysis in many_cuts(thread(GUESS, correction), 4):
        assert "3 May" not in " ".join(all_said(analysis))
        assert "10 May" in analysis.summary


@pytest.mark.parametrize(
    ("advice", "correction", "kept"),
    [
        ("You can use a calculator.", "Calculators are not allowed in the exam.", "not allowed"),
        ("You cannot use a calculator.", "You can use a calculator in the exam.", "You can use"),
        ("Sure, bring one.", "I would rather you left it at home.", "left it at home"),
    ],
)
def test_staff_who_negate_an_answer_replace_it(advice, correction, kept):
    made = thread(
        (0, "Ben", advice),
        (1, "Lee", correction, "staff"),
        question="May I use a calculator in the exam?",
    )
    for analysis in many_cuts(made, 4):
        assert advice not in analysis.summary + analysis.topics[0].summary
        assert kept in analysis.summary


LATE = "Can we use late days on the project?", (0, "Ben", "Yes, late days work on everything.")
LIMIT = "What is the word limit?"
CODE = "Do we have to submit the code?", (0, "Ben", "No, just the PDF.")
ROOM = "Which room is the exam in?", (0, "Lee", "It is in the Old Library.", "staff")


@pytest.mark.parametrize(
    ("posts", "right"),
    [
        ((*LATE, (1, "Cy", "The syllabus says otherwise: no late days there.")), "no late days"),
        ((*LATE, (1, "Cy", "Actually, you can't use them on the project.")), "can't use"),
        ((*CODE, (1, "Lee", "Yes you do: submit the code as well.", "staff")), "submit the code"),
        ((*CODE, (1, "Lee", "Right idea, wrong format. Submit a zip.", "staff")), "Submit a zip"),
        ((*ROOM, (0, "Kim", "The exam has been moved to the Great Hall.", "staff")), "Great Hall"),
        ((*ROOM, (1, "Lee", "Change of plan: we are in the Great Hall.", "staff")), "Great Hall"),
        (
            (
                LIMIT,
                (0, "Ben", "It is 2,000 words."),
                (1, "Cy", "I think the limit is 1,500 words, see the handout."),
                (2, "Ben", "You're right, my mistake."),
            ),
            "1,500",
        ),
        (
            (
                LIMIT,
                (0, "Lee", "The limit is 2,000 words.", "staff"),
                (1, "Cy", "The handout says 1,500. Which is it?"),
                (2, "Lee", "Sorry, you are right. It is 1,500 words.", "staff"),
            ),
            "1,500",
        ),
    ],
)
def test_the_first_answer_gives_way_to_the_one_that_holds(posts, right):
    question, *replies = posts
    said = summary(*replies, question=question)
    assert replies[0][2] not in said
    assert right in said


@pytest.mark.parametrize(
    "body",
    [
        "Many of you have heard that the exam is open book. It is not.",
        "Last year the exam was open book. This year it is closed book.",
    ],
)
def test_hearsay_is_not_quoted_without_its_denial(body):
    assert summary((0, "Lee", body, "staff"), question="Is the exam open book?").endswith(
        f'"{body}"'
    )


@pytest.mark.parametrize("body", ["Friday, thanks for checking.", "Sorry for the delay - Friday."])
def test_an_answer_is_not_lost_among_its_courtesies(body):
    assert "Friday" in summary((0, "Lee", body, "staff"))


def test_an_answer_that_staff_confirm_is_given():
    said = summary(GUESS, (1, "Lee", "Ben is right.", "staff"))
    assert said == f'{ASKED} Ben, confirmed by staff: "The pond essay is due on 3 May."'


@pytest.mark.parametrize("flag", ["staff", "accepted"])
@pytest.mark.parametrize("parent", [0, 1])
def test_a_later_update_beats_an_earlier_answer(flag, parent):
    made = thread(
        (0, "Kim", "The pond essay is due on Monday.", flag),
        (parent, "Lee", "Update: the deadline has moved to Friday.", "staff"),
    )
    for analysis in many_cuts(made, 4):
        assert "Friday" in analysis.summary
        assert "Monday" not in " ".join(all_said(analysis))


def test_later_is_by_the_clock_and_not_by_the_sources_order():
    made = thread(
        (0, "Lee", "The pond essay has moved to Friday.", "staff"),
        (0, "Lee", "The pond essay has moved to Monday.", "staff"),
    )
    days = zip(made.posts, (1, 9, 5), strict=True)
    posts = tuple(replace(post, created=f"2021-03-0{day}T10:00:00Z") for post, day in days)
    assert "Friday" in analyse(replace(made, posts=posts), SETTINGS).summary


@pytest.mark.parametrize(
    "side",
    [
        [(1, "Cy", "Does the quiz move too?"), (2, "Lee", "The quiz is now on Monday.", "staff")],
        [(0, "Cy", "what about the quiz"), (2, "Lee", "It is due on Monday.", "staff")],
        [(1, "Ana", "Thanks! And the pond quiz?"), (2, "Lee", "That is due on Monday.", "staff")],
        [(0, "Lee", "The quiz deadline has moved to Monday.", "staff")],
    ],
)
def test_the_date_of_something_else_is_not_the_outcome(side):
    made = thread((0, "Lee", "The pond essay is due on Friday at 17:00.", "staff"), *side)
    for analysis in many_cuts(made):
        for said in (analysis.summary, analysis.topics[0].summary):
            assert said == f'{ASKED} Lee, staff: "The pond essay is due on Friday at 17:00."'


@pytest.mark.parametrize("flag", ["staff", "accepted"])
def test_an_answer_to_a_side_question_does_not_stand_in_for_a_missing_one(flag):
    said = summary((0, "Cy", "Is the library open?"), (1, "Lee", "Yes, until nine.", flag))
    assert "Lee" not in said


def test_a_staff_answer_to_a_follow_up_counts():
    said = summary(
        (0, "Ben", "Try restarting the logger."),
        (1, "Ana", "I did, and it still crashes."),
        (2, "Lee", "Replace the battery.", "staff"),
        question="Why does my logger crash?",
    )
    assert said.endswith('Lee, staff: "Replace the battery."')


CRASH = "Why does my pond logger crash at night?"
RESTART = (0, "Ben", "You should restart the pond logger.")


def test_the_askers_own_solution_beats_an_earlier_answer():
    said = summary(RESTART, (0, "Ana", "I solved it by replacing the battery."), question=CRASH)
    assert said.endswith('Ana: "I solved it by replacing the battery."')


def test_a_solution_added_to_the_question_is_its_outcome():
    said = summary(RESTART, question=f"{CRASH}\n\nEdit: I fixed it by drying the cable.")
    assert said == f'Ana: "{CRASH}" Ana: "I fixed it by drying the cable."'


def test_advice_that_failed_is_not_the_outcome_and_advice_that_worked_is():
    failed = (1, "Ana", "That did not help.")
    assert summary(RESTART, failed, question=CRASH).endswith("No settled answer.")
    worked = [(0, "Cy", "Dry the cable."), (2, "Ana", "That fixed it, thanks!")]
    assert summary(RESTART, *worked, question=CRASH).endswith('Cy: "Dry the cable."')


@pytest.mark.parametrize(
    "body",
    [
        "The pond essay is due on 3 May.\n\nEdit: sorry, it is due on 10 May.",
        "~~The pond essay is due on 3 May.~~ It is due on 10 May.",
        "The pond essay was due on 3 May. It is now due on 10 May.",
        "The quiz is due on 3 May. The pond essay is due on 10 May.",
    ],
)
def test_of_two_dates_in_a_post_the_one_that_holds_is_given(body):
    said = summary((0, "Lee", body, "staff"))
    assert "10 May" in said
    assert "3 May" not in said or "It is now" in said


@pytest.mark.parametrize(
    ("body", "condition"),
    [
        ("You can hand in the pond essay late. But only with a note.", "only with a note"),
        ("You can hand in the essay late when you have a note from the doctor.", "when you have"),
        (f"You can hand in the pond essay late, and {'so ' * 20}on, unless it rains.", "unless"),
    ],
)
def test_a_permission_is_never_parted_from_its_condition(body, condition):
    said = summary((0, "Lee", body, "staff"))
    assert condition in said or said.endswith("Reply from Lee, staff.")


@pytest.mark.parametrize(
    "replies",
    [[], [(0, "Ben", "+1")], [(0, "Ben", "I have the same question."), (0, "Ana", "Anyone?")]],
)
def test_an_unanswered_question_says_so(replies):
    assert summary(*replies) == f"{ASKED} No answer yet."


def test_a_question_whose_answer_is_in_another_topic_is_not_called_unanswered():
    assert cut(thread(GUESS), bool).topics[0].summary == f"{ASKED} Replies in other topics."


def test_a_question_whose_answers_the_site_hides_is_not_called_unanswered():
    assert cut(replace(thread(), withheld="Post first to see replies."), bool).summary == ASKED


def test_a_statement_is_not_called_unanswered():
    assert summary(question="I left the nets by the gate.") == 'Ana: "I left the nets by the gate."'


@pytest.mark.parametrize(
    "private",
    [
        ("Hand it in on 20 May.", "staff", "private"),
        ("Private reply: hand it in on 20 May.", "staff"),
        ("Hand it in on 20 May. Only you can see this.", "staff"),
        ("Ana, your extension has been approved. Hand it in on 20 May.", "staff"),
    ],
)
def test_a_private_reply_is_in_no_title_or_summary(private):
    for analysis in many_cuts(thread((0, "Lee", *private)), 0):
        assert analysis.summary == f"{ASKED} No public answer."
        assert "May" not in " ".join(all_said(analysis))


def test_talk_of_privacy_is_not_private():
    said = summary((0, "Lee", "The essay is due on Friday; make your repository private.", "staff"))
    assert "Friday" in said


@pytest.mark.parametrize(
    ("body", "held"),
    [("```\nx = 1\ny = 2\n```", "code"), ("![](http://a.example/a.png)", "an image")],
)
@pytest.mark.parametrize("flags", [(), ("staff",)])
def test_an_answer_with_no_prose_is_described(body, held, flags):
    assert summary((0, "Lee", body, *flags)).endswith(f" replies with {held}.")


def test_a_question_asked_only_in_the_title_is_given():
    said = summary(GUESS, question="See title.", title=QUESTION)
    assert said == f'Ana asks: {QUESTION} Ben: "The pond essay is due on 3 May."'


def test_a_long_chain_of_corrections_is_summarised():
    chain = [(n, f"Lee {n % 7}", f"No, it is now due on {n} May.", "staff") for n in range(1200)]
    assert "1199 May" in summary(*chain)


PIECES = [
    *(QUESTION, GUESS[2], "No.", "Yes, but", "That is wrong.", "I was wrong.", "Thanks!", "+1"),
    *(
        "It is now due on 9 May.",
        "\n\nEdit: I fixed it by asking.",
        "~~Friday. Or~~",
        "That worked.",
    ),
    *("Only if it rains.", "\n\n    code\n\n", "very " * 28, "考试" * 30, "Privately:", "?", "("),
]
POSTS = st.tuples(
    st.integers(0, 9),
    st.sampled_from(["Ana", "Ben", "Dr. Lee Park", None, f"{'李' * 30} {'王' * 30}", "李" * 30]),
    st.lists(st.sampled_from(PIECES), max_size=4).map(" ".join),
    st.frozensets(st.sampled_from(["staff", "accepted", "private", "deleted"]), max_size=2),
    st.integers(1, 9),
)


@given(st.lists(POSTS, min_size=1, max_size=8), st.sampled_from(["", "Essay", QUESTION]))
def test_any_thread_gets_short_true_summaries(drawn, title):
    posts = tuple(
        Post(
            str(n), str(up % n) if n else None, body, "markdown", who, f"2021-03-0{day}", "", flags
        )
        for n, (up, who, body, flags, day) in enumerate(drawn)
    )
    hidden = {post.id for post in posts if post.flags & {"private", "deleted"}}
    for analysis in many_cuts(Thread("t", title, posts), 2):
        for topic in analysis.topics:
            assert 0 < word_count(topic.summary) <= 30
            assert 0 < word_count(topic.title) <= 8
            for post, text in topic.extracts:
                assert post not in hidden
                assert set(re.findall(r"\w+", text)) <= set(
                    re.findall(r"\w+", own_text(analysis.blocks[post]))
                )


@pytest.fixture(params=["flagged", "only roles"])
def discussion(request, shared):
    folder = shared / "platforms/samples/moodle"
    users = json.loads((folder / "expected.json").read_bytes())["users"]
    staff = {user["id"] for user in users if user["is_staff"]}
    posts = []
    for post in json.loads((folder / "ws/posts_big.json").read_bytes())["posts"]:
        flags = {"staff": post["author"]["id"] in staff}
        if request.param == "flagged":
            flags |= {"private": post["isprivatereply"], "deleted": post["isdeleted"]}
        posts.append(
            Post(
                str(post["id"]),
                post["parentid"] and str(post["parentid"]),
                post["message"],
                "html",
                post["author"]["fullname"],
                subject=post["subject"],
                flags=frozenset(filter(flags.get, flags)),
            )
        )
    return Thread("302", posts[0].subject, tuple(posts))


def check_discussion(analysis):
    extracts = [*analysis.extracts, *(each for t in analysis.topics for each in t.extracts)]
    assert not {"1010", "1021"} & {extract.post for extract in extracts}
    assert not any(word in " ".join(all_said(analysis)) for word in ("B114", "extra time"))
    assert [extract.post for extract in analysis.extracts if extract.post != "1002"] == ["1006"]
    for topic in analysis.topics:
        assert len(topic.summary.split()) <= 30
        if topic.posts[0] in ("1028", "1031"):
            assert "Friday 8 January at 17:00" in topic.summary
        if "Thursday" in topic.summary:
            assert topic.posts[0] in ("1032", "1033")
        if topic.posts[0] in ("1009", "1010"):
            assert "training rows only" in topic.summary


def test_a_moodle_discussion_however_it_is_cut(discussion):
    for analysis in many_cuts(discussion, 12):
        check_discussion(analysis)


@pytest.mark.parametrize("with_model", [False, True])
def test_a_moodle_discussion_as_it_is_cut_by_default(discussion, with_model, request):
    if with_model:
        analysis = analyse(discussion, load_settings(None, []), request.getfixturevalue("embedder"))
    else:
        analysis = analyse(discussion, SETTINGS)
    check_discussion(analysis)
    assert any("Friday 8 January at 17:00" in topic.summary for topic in analysis.topics)
