"""Which replies serve best someone who came for the opening post."""

import pytest

from icare.text.parse import parse_thread
from icare.topics.language.languages import language_of, speaking
from icare.topics.replies.key_posts import rank_replies
from icare.topics.telling.sentences import Wordings
from scrapers.model import Post, Thread

ADVICE = (
    "You should cite the pond survey as a report, because it has no publisher. Give the county as"
    " its author, then the year and the title, and you will be fine."
)


def ranked(*replies, embedder=None, question="How do I cite the pond survey in my essay?"):
    """Each reply is (its parent's number, author, body, any flags)."""
    posts = [Post("0", None, question, "markdown", "Ana Ruiz")]
    for n, (parent, author, body, *flags) in enumerate(replies, 1):
        posts.append(Post(str(n), str(parent), body, "markdown", author, flags=frozenset(flags)))
    thread = Thread("t", "Citing", tuple(posts))
    wordings = Wordings(thread, parse_thread(thread), embedder)
    with speaking(language_of(thread, wordings.blocks, "auto")):
        return [int(post.id) for post in rank_replies(posts[0], posts[1:], wordings)]


@pytest.mark.parametrize("with_model", [False, True])
def test_an_answer_comes_before_chatter_and_questions(with_model, request):
    order = ranked(
        (0, "Ben", "Same problem here."),
        (0, "Cy", "Which style are you using? Is it for the first essay or the second?"),
        (0, "Di", ADVICE),
        (3, "Ana Ruiz", "Thanks!"),
        embedder=request.getfixturevalue("embedder") if with_model else None,
    )
    assert order[0] == 3
    assert sorted(order) == [1, 2, 3, 4]


def test_of_two_answers_the_one_that_worked_for_the_asker_comes_first():
    both = (0, "Ben", "Cite it as a web page."), (0, "Cy", "Cite it as a county report.")
    assert ranked(*both, (1, "Ana Ruiz", "Thanks, that worked."))[0] == 1
    assert ranked(*both, (2, "Ana Ruiz", "Thanks, that worked."))[0] == 2


def test_accepted_comes_first_and_staff_next():
    order = ranked(
        (0, "Ben", ADVICE), (0, "Dr Lee", "See the guide.", "staff"), (0, "Cy", "APA.", "accepted")
    )
    assert order == [3, 2, 1]


@pytest.mark.parametrize(
    "body",
    [
        "As a report.",
        "Yes.",
        "Thanks for asking, cite it as a report.",
        "Good question! Cite it as a report. Does that help?",
        "Sorry, the guide is out on 8 May.",
        "```\n@report{survey}\n```",
        "![the format](format.png)",
    ],
)
def test_a_staff_answer_comes_first_however_short_or_polite(body):
    assert ranked((0, "Ben", ADVICE), (0, "Dr Lee", body, "staff")) == [2, 1]


@pytest.mark.parametrize(
    "body",
    [
        "Thanks, Ben!",
        "Thank you for the clear and careful answer, Ben.",
        "Hi Ana,\n\nWhich edition of the survey do you have, v2.1 or the older one?\n\nDr Lee",
        "Good question. Have you tried `cite`? Let me know.",
        "You're welcome. Good luck!",
        "",
    ],
)
def test_a_staff_post_that_only_thanks_or_asks_is_no_answer(body):
    assert ranked((0, "Dr Lee", body, "staff"), (0, "Ben", "As a report.")) == [2, 1]


def test_staff_thanks_are_known_in_spanish():
    order = ranked(
        (0, "Dra Vega", "Hola Ana, muchas gracias por la pregunta.", "staff"),
        (0, "Luis", "Puedes citar el estudio como un informe, con el año y el título."),
        question="¿Cómo se cita el estudio de la laguna en el trabajo que tenemos para el lunes?",
    )
    assert order == [2, 1]


def test_private_and_deleted_replies_are_left_out():
    hidden = (0, "Dr Lee", ADVICE, "staff", "private"), (0, "Ben", ADVICE, "deleted")
    assert ranked(*hidden) == []
    assert sorted(ranked(*hidden, (1, "Cy", "As a report."), (2, "Di", "As a book."))) == [3, 4]


@pytest.mark.parametrize("flags", [(), ("staff",), ("accepted",)])
def test_a_corrected_reply_comes_last(flags):
    correction = "That is wrong. Cite it as a data set."
    order = ranked(
        (0, "Ben", ADVICE, *flags), (1, "Dr Lee", correction, "staff"), (0, "Di", "Same here.")
    )
    assert order[-1] == 1
    assert len(order) == 3


def test_a_deep_chain_without_authors_is_ranked_whole():
    chain = [(n, None, f"Try page {n}.") for n in range(3000)]
    assert sorted(ranked(*chain, (0, None, "why? " * 50_000, "staff"))) == list(range(1, 3002))
