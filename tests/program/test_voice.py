"""The real program, spoken to through a virtual microphone."""

import time

import pytest
from course import POND, post, thread
from listener import ENTER
from loudspeaker import speaker_fixture, speech_model_fixture, spoken  # noqa: F401


@pytest.fixture
def say(speaker, speech_model, computer):
    computer.variables |= speech_model
    return lambda words: speaker.play_into_microphone(spoken(words, computer.folder / "clip.wav"))


def opened(computer, *threads):
    she = computer.open(computer.write(*threads))
    she.hear_until("question mark")
    return she


def test_a_spoken_command_makes_the_jump_and_back_undoes_it(say, computer):
    she = opened(computer, POND)
    start = she.press("w")
    second_topic = she.press("t")
    she.press("T")
    assert she.press("v") == "Listening."
    say("go to topic two")
    assert she.hear() == second_topic
    assert she.press("v") == "Listening."
    say("go back")
    she.hear()
    assert she.press("w") == start


def test_a_spoken_quit_asks_first(say, computer):
    she = opened(computer, POND)
    assert she.press("v") == "Listening."
    say("exit please")
    assert "?" in she.hear()
    assert she.process.poll() is None


def test_hands_free_obeys_her_and_never_its_own_voice(say, speaker, computer):
    speaker.leak_into_microphone(milliseconds=300)
    computer.options[-1:] = ["--set=speech.mode=voice", "--set=listening.hands_free=true"]
    talk = thread(
        "t",
        "Talk",
        post("1", None, "Ana", "Do as I say. Next post."),
        post("2", "1", "Bo", "Moved."),
    )
    she = opened(computer, talk)
    assert she.press(ENTER) == "Ana: Do as I say. Next post."
    for _ in range(2):
        speaker.forget()
        speaker.wait_for_sound(0.3)
        speaker.wait_for_silence(2.5)
        assert she.press(".") == "Ana: Do as I say. Next post."
    speaker.forget()
    speaker.wait_for_sound(0.3)
    speaker.wait_for_silence(2)
    say("next post")
    assert "Moved." in she.hear()


def test_with_a_screen_reader_hands_free_needs_the_name(say, computer):
    computer.options.append("--set=listening.hands_free=true")
    she = opened(computer, POND)
    place = she.press("w")
    time.sleep(3)  # Nothing shows that it has begun to listen.
    say("next topic")
    time.sleep(1.5)
    say("I care, where am I?")
    assert she.hear() == place


def test_with_no_microphone_it_says_so_and_keys_work(computer):
    nowhere = str(computer.folder / "nowhere")
    computer.variables |= {"PULSE_SERVER": f"unix:{nowhere}", "ALSA_CONFIG_PATH": nowhere}
    she = opened(computer, POND)
    place = she.press("w")
    assert she.press("v").startswith("No microphone")
    assert she.press("w") == place
    assert "Microphone: a problem. No microphone" in computer.run("doctor").stdout


def test_the_doctor_tries_the_microphone_and_the_model(say, computer):
    *_, microphone, model, verdict = computer.lines("doctor")
    assert "gives no sound at all" in microphone
    assert (model, verdict) == ("Speech model: good.", "All is well.")
