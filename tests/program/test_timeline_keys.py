"""Walking the timeline with the keys that walk a thread."""

import pytest
from course import post, thread
from listener import BACKSPACE, DOWN, ENTER, UP

FIT = "The regression line has a slope, an intercept and residuals."
OUTAGE = "There is a server outage, so the login page fails."
EXAM = "The exam room allows a calculator and one sheet of notes."
DAYS = [FIT] * 7 + [OUTAGE] * 3 + [FIT] * 7 + [EXAM] * 9


@pytest.fixture
def term(computer):
    return computer.write(
        *(
            thread(str(day), "", post("1", None, "Ana", text, created=f"2026-10-{day:02}T10:00Z"))
            for day, text in enumerate(DAYS, 1)
        )
    )


def test_she_goes_along_down_into_a_post_and_back(computer, term):
    listener = computer.open(term)
    listener.hear_until("question mark for help")
    _, count, first = listener.press(f":timeline{ENTER}", lines=3).splitlines()
    assert count == "Timeline, 2 stretches. t for the next."
    assert first.startswith("1 to 17 October") and "Interrupted on 8 October" in first
    assert listener.press("t").startswith("18 to 26 October")
    assert listener.press("t") == "Last stretch."
    assert EXAM in listener.press("z")
    assert listener.press("T") == first
    listener.press(DOWN)
    interruption = listener.press("t")
    assert "outage" in interruption
    listener.press(ENTER, lines=0)
    listener.hear_until(f"Ana: {OUTAGE}")
    assert listener.press(BACKSPACE, lines=2) == f"Back in the timeline.\n{interruption}"
    assert listener.press(UP) == first
    assert listener.press(UP, lines=2).startswith("Left the timeline.\nBoard")
    assert "1 post" in listener.press("d")


def test_it_follows_a_board_that_has_changed(computer, term):
    assert "Timeline, 2 stretches." in computer.lines(term, typed="timeline\n")
    term.write_text("".join(term.read_text().splitlines(keepends=True)[:7]))
    assert "Timeline, 1 stretch." in computer.lines(term, typed="timeline\n")


def test_the_curve_needs_a_timeline(computer, term):
    said = computer.lines(term, typed="play curve\ntimeline by week\nplay curve\n")
    assert said[1] == "Open the timeline first."
    assert said[-1].startswith("Playing the curve.")
