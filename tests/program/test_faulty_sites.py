"""A site that stalls, drops or sends nonsense costs her one sentence, and no stored post."""

import threading

import pytest
from campus import bodies, enrol, intercept
from course import POND
from faulty_site import FAULTS, failing
from listener import ENTER
from moodle_stand_in import OSMOSIS, QUESTIONS, moodle_site


@pytest.fixture
def moodle(computer):
    with moodle_site() as moodle:
        enrol(computer, moodle)
        yield moodle


@pytest.fixture
def stall(computer, moodle):
    """Stalls the lists, for longer than a listener waits, until it is mended."""
    has_begun, is_over = threading.Event(), threading.Event()
    mend = intercept(moodle, "forum_discussions", lambda *_: (has_begun.set(), is_over.wait(200)))
    computer.options.append("--set=network.timeout=200")
    yield has_begun, mend
    is_over.set()


def test_a_stalled_sync_gives_way_to_her_errand_and_goes_on_afterwards(computer, moodle, stall):
    has_begun, mend = stall
    later = moodle.add_thread(QUESTIONS, "Gloves", "<p>Do we need gloves?</p>")
    listener = computer.open()
    listener.hear_until("question mark for help")
    assert has_begun.wait(60)
    mend()
    has_gone_on = threading.Event()
    intercept(moodle, f"id={later}", lambda request, serve: (serve(request), has_gone_on.set()))
    listener.press(f":add board {computer.write(POND)}{ENTER}", lines=0)
    listener.hear_until("Pond survey")
    assert has_gone_on.wait(60)


def test_a_stalled_errand_that_she_cancels_holds_up_no_other(computer, stall):
    computer.options.append("--set=sync.minutes=0")
    listener = computer.open()
    listener.hear_until("question mark for help")
    listener.press(f":sync{ENTER}", lines=0)
    assert stall[0].wait(60)
    listener.press("x", lines=0)
    listener.hear_until("Cancelled.")
    listener.press(f":add board {computer.write(POND)}{ENTER}", lines=0)
    listener.hear_until("Pond survey")


def test_each_fault_gets_one_sentence_and_loses_nothing(computer, moodle):
    before = bodies(computer)
    computer.options.append("--set=network.timeout=0.3")
    for name in ("stall", "drip", "drop", "loop", "bomb", "not HTTP", "portal"):
        with failing(moodle.server, FAULTS[name]):
            sentence = computer.complaint("sync", "--all")
        assert "127.0.0.1" in sentence and sentence.isprintable(), name
    assert bodies(computer) == before
    assert "shrink" in computer.lines(moodle.thread_address(OSMOSIS), typed="read\n")[-1]
