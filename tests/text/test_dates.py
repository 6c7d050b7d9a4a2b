import pytest

from icare.text.dates import dated_sentences, may_name_a_date
from icare.text.parse import parse_body


def dated(body, format="text"):
    found = list(dated_sentences(parse_body(body, format)))
    assert may_name_a_date(body) or not found
    return found


@pytest.mark.parametrize(
    "sentence",
    [
        *(
            "See you Friday at noon.",
            "It moved to 23 October.",
            "Hand it in Oct. 23rd.",
            "Due 10/23.",
        ),
        *(
            "Quiz 10/23, room 4.",
            "It opens on 2026-10-23.",
            "Bring it tomorrow.",
            "It is on May 5.",
        ),
        *("Post by the end of week 5.", "The exam is in March.", "No class today.", "Due Tues."),
        *("Submit by 5 p.m.", "We start on the first of June.", "It is due on the 23rd."),
        *(
            "La entrega es el miércoles.",
            "Es el 3 de mayo.",
            "Abgabe ist am 15. März.",
            "Bis Freitag.",
        ),
        *("Abgabe bis 23.10.", "À rendre le 1er août.", "C'est pour vendredi.", "Due 1/2."),
    ],
)
def test_a_date_is_given_as_written(sentence):
    assert dated(f"Hello all!\n\n{sentence}\n\nGood luck.") == [sentence]


@pytest.mark.parametrize(
    "body",
    [
        *(
            "You may 2x it.",
            "May I ask?",
            "Question 5 may be hard.",
            "April said so.",
            "We sat 3 tests.",
        ),
        *(
            "Use version 3.10.12 or 1.2.2024.",
            "Add 1/2 of it.",
            "I got 9/12 on the quiz.",
            "Open 24/7.",
        ),
        *("Divide by 3/4.", "Kids today know it.", "I left last Friday.", "Thursday was hard."),
        *("It began on 4 July 1776.", "R 4.2.2 (2022-10-31) fails.", "Life on Mars is hard."),
        *("Look on the 3rd page.", "See https://x.edu/2026/10/23/friday now.", "Due to rain, no."),
        "Ana wrote:\n> It is due Friday.\n\nThanks for that.",
        "Fine.\n-- \nAna\nOffice hours on Monday",
        "(Edited by Ana - original submission Monday, 4 May 2026, 9:00 AM)",
    ],
)
def test_what_only_looks_like_a_date(body):
    assert dated(body) == []


def test_code_and_spoilers_name_no_date():
    body = 'Try `parse("5 May")` then.\n\n    due = "Friday"\n\nIt is >!Monday!<.'
    assert dated(body, "markdown") == []


def test_markup_hides_no_date_and_a_row_keeps_its_headers():
    assert dated("Es el s&aacute;bado.", "html") == ["Es el sábado."]
    assert dated("Task|When\n-|-\nEssay|23/10/2026\nTalk|never", "markdown") == [
        "Task: Essay, When: 23/10/2026."
    ]


def test_the_filter_passes_over_ordinary_talk():
    assert not may_name_a_date("I am not sure that I decided to summarise chapter 3.")
