"""The real program, heard through a virtual loudspeaker."""

import pytest
from course import post, thread
from listener import ENTER
from loudspeaker import speaker_fixture  # noqa: F401

LONG = " ".join(f"This is sentence {n} of a long talk on pond life and weather." for n in range(12))


@pytest.fixture
def speaking(computer):
    computer.options[-1] = "--set=speech.mode=voice"

    def open_(*bodies):
        posts = [post(str(n), None, "Ana", body) for n, body in enumerate(bodies)]
        listener = computer.open(computer.write(thread("t", "Talk", *posts)))
        listener.hear_until("question mark")
        return listener

    return open_


def test_speech_is_heard_a_key_stops_it_and_space_carries_on(speaker, speaking):
    she = speaking(LONG)
    assert she.press(ENTER) == f"Ana: {LONG}"
    speaker.forget()
    speaker.wait_for_sound(seconds=4)
    assert she.press(" ") == "Paused."
    # Left alone, it would talk for half a minute more.
    speaker.wait_for_silence(timeout=8)
    speaker.forget()
    she.press("w")
    rest = she.press(" ")
    assert LONG.endswith(rest)
    assert "sentence 0" not in rest
    assert "sentence 10" in rest
    speaker.wait_for_sound(seconds=0.3)


def test_reading_flows_on_as_each_paragraph_is_spoken(speaker, speaking):
    she = speaking("Pond one.\n\nPond two.", "Pond three.")
    assert she.press("a", lines=4).splitlines() == [
        "Ana: Pond one.",
        "Pond two.",
        "Ana again: Pond three.",
        "End of thread.",
    ]
    assert speaker.seconds_of_sound > 1
    assert "all heard" in she.press("l")


def test_a_post_that_she_cuts_off_is_not_counted_as_heard(speaker, speaking):
    she = speaking(LONG)
    she.press(ENTER)
    assert she.press("l") == "1. Talk, 1 post."


def test_a_bad_setting_is_spoken(speaker, computer):
    she = computer.open("--set=speech.rat=1", "demo")
    assert "did you mean speech.rate?" in she.hear()
    speaker.wait_for_sound(seconds=0.3)
    she.press("t", lines=0)
    assert (she.rest(), she.process.returncode) == ([], 1)


def test_a_new_rate_is_kept(speaker, speaking, computer):
    she = speaking("Pond.")
    assert she.press("++-+", lines=4).endswith("Rate 240.")
    she.press("w")
    assert computer.lines("config", "speech.rate")[0] == "speech.rate = 240"


def test_with_no_sound_it_says_why_and_carries_on_in_print(computer):
    nowhere = str(computer.folder / "nowhere")
    computer.variables |= {"PULSE_SERVER": f"unix:{nowhere}", "ALSA_CONFIG_PATH": nowhere}
    computer.options[-1] = "--set=speech.mode=voice"
    she = computer.open(computer.write(thread("t", "Talk", post("1", None, "Ana", "A b.\n\nC d."))))
    she.hear_until("no speech")
    she.press(ENTER, lines=0)
    she.hear_until("Ana: A b.")
    assert she.hear() == "C d."


def test_a_tone_comes_with_its_words(speaker, on_board):
    assert on_board.press(":tones on" + ENTER, lines=2).endswith("Tones are on.")
    assert on_board.press("b") == "No other boards."
    speaker.wait_for_sound(seconds=0.02)


def test_an_unplugged_headset_leaves_her_post_unheard(speaker, speaking):
    she = speaking(LONG, "Pond two.")
    she.press("a")
    speaker.forget()
    speaker.wait_for_sound(seconds=1)
    speaker.unplug()
    assert "sound device was lost" in she.hear()
    assert she.press("l") == "1. Talk, 1 post."
