"""The real recogniser, on synthetic speech from files and through a virtual microphone."""

import json
from queue import SimpleQueue

import numpy as np
import psutil
import pytest
import soundfile
from listener import Computer
from loudspeaker import speech_model_fixture, spoken  # noqa: F401
from scipy.signal import resample_poly

from icare.cli.listen import load_recogniser
from icare.navigator.phrases.understanding import spoken_phrases, understand
from icare.settings import ListeningSettings
from icare.speech import notes
from icare.speech.hearing import problems
from icare.speech.hearing.attention import hear
from icare.speech.hearing.check import check_microphone
from icare.speech.hearing.ears import Ears
from icare.speech.hearing.recordings import as_frames, read_recording
from icare.speech.hearing.sound import SAMPLE_RATE
from icare.speech.problems import SpeechError


@pytest.fixture(scope="module")
def heard(speech_model, tmp_path_factory):
    """What is heard in a run of words, seconds of silence and samples."""
    recogniser, file = load_recogniser(), tmp_path_factory.mktemp("clips") / "clip.wav"

    def samples(part):
        if isinstance(part, str):
            return read_recording(spoken(part, file))
        return part if isinstance(part, np.ndarray) else np.zeros(round(part * SAMPLE_RATE))

    def run(kind, *parts):
        sound = np.concatenate(list(map(samples, parts))).astype(np.float32)
        return hear(as_frames(sound), kind, recogniser)

    return run


@pytest.fixture
def ears():
    made = []

    def make(microphone=""):
        events = SimpleQueue()
        tell = [lambda text, k=kind: events.put((k, text)) for kind in ("heard", "failed", "note")]
        settings = ListeningSettings(False, microphone)
        made.append(
            Ears(settings, *tell, phrases=spoken_phrases, on_open=lambda: events.put("open"))
        )
        return made[-1], lambda: events.get(timeout=60)

    yield make
    for one in made:
        one.close()


def test_a_command_ends_at_her_pause(heard):
    assert understand(heard("command", 0.5, "next topic", 1, "go back")) == "next topic"


def test_noise_and_a_late_start_give_nothing(heard):
    noise = np.random.default_rng(1).normal(0, 0.05, 3 * SAMPLE_RATE)
    assert heard("command", noise) == heard("command", 7, "next topic") == ""


def test_what_comes_before_the_tone_is_not_her(heard):
    cue = 0.2 * np.sin(np.arange(1900) * 2 * np.pi * notes.CUE_HERTZ / SAMPLE_RATE)
    assert understand(heard("command", "stop", cue, 0.2, "next topic")) == "next topic"


def test_hands_free_lets_an_echo_pass_and_waits_without_limit(heard):
    assert understand(heard("hands-free", 0.3, "go back", 9, "next topic")) == "next topic"


def test_dictation_outlasts_pauses_and_the_length_that_the_model_can_take(heard):
    sentences = ["The report is due on Monday.", 1.5, "How long should it be?", 1.5] * 5
    text = heard("dictation", *sentences, 2, "This comes too late.")
    assert (text.count("Monday"), text.count("?"), "late" in text) == (5, 5, False)


def test_listen_takes_any_rate_and_goes_on_past_a_bad_file(speech_model, tmp_path):
    computer = Computer(tmp_path)
    computer.variables |= speech_model
    samples = read_recording(spoken("go to topic twelve", tmp_path / "plain.wav"))
    wide = resample_poly(samples, 3, 1)
    soundfile.write(tmp_path / "stereo.flac", np.stack([wide, wide], axis=1) / 2, 48_000, "PCM_24")
    soundfile.write(tmp_path / "empty.wav", [], 8000)
    soundfile.write(tmp_path / "long.wav", np.zeros(8000 * 121), 8000)
    (tmp_path / "text.wav").write_text("Not sound.")
    files = "plain.wav text.wav stereo.flac absent.wav empty.wav long.wav"
    result = computer.run("listen", *files.split())
    commands = [json.loads(line)["command"] for line in result.stdout.splitlines()]
    assert (commands, result.returncode) == (["go to topic 12", "go to topic 12", None], 1)
    complained_of = [line.split()[0] for line in result.stderr.splitlines()]
    assert complained_of == ["text.wav", "absent.wav", "long.wav"]


def test_the_clips_that_are_not_speech_do_nothing(shared, heard):
    clips = sorted((shared / "data" / "voice").glob("*-nothing-*"))
    assert {heard("command", read_recording(clip)) for clip in clips} == {""}


def test_stop_drops_and_finish_reports(speech_model, speaker, ears, tmp_path):
    she, next_event = ears()
    she.listen("dictation")
    assert next_event() == "open"
    speaker.wait_for_sound()
    speaker.play_into_microphone(spoken("Forget all this.", tmp_path / "one.wav"))
    she.stop()
    she.listen("dictation")
    assert next_event() == "open"
    speaker.play_into_microphone(spoken("The report is due on Monday.", tmp_path / "two.wav"))
    she.finish()
    kind, text = next_event()
    assert (kind, "Monday" in text, "orget" in text) == ("heard", True, False)


def test_a_crash_gets_a_sentence_and_listening_works_again(speech_model, speaker, ears):
    she, next_event = ears()
    she.listen("command")
    assert next_event() == "open"
    psutil.Process(she._process._child.pid).kill()
    assert next_event() == ("failed", problems.BROKEN)
    she.listen("command")
    assert next_event() == "open"


def test_the_model_is_fetched_with_a_notice(speaker, ears, monkeypatch, tmp_path):
    for name, value in Computer(tmp_path).variables.items():
        monkeypatch.setenv(name, value)
    she, next_event = ears()
    she.listen("hands-free")
    assert next_event()[1].startswith("Fetching the speech model, 67 megabytes")
    assert next_event()[1].startswith("The speech model could not be fetched")
    she.listen("hands-free")
    assert next_event() == ("failed", problems.NO_HANDS_FREE)


def test_a_missing_or_muted_microphone_is_named(speaker, ears, monkeypatch, tmp_path):
    assert check_microphone("")[1]
    with pytest.raises(SpeechError, match="no microphone called Zoom"):
        check_microphone("Zoom")
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(tmp_path / "none"))
    monkeypatch.setenv("PULSE_SERVER", f"unix:{tmp_path}/none")
    she, next_event = ears()
    she.listen("command")
    assert next_event() == ("failed", problems.NO_MICROPHONE)
