"""Each fault is mended quietly or gets one sentence; ``listen`` checks that nothing else shows."""

import os
import shutil
import signal
import subprocess
import sys
import time

import psutil
import pytest

from icare.speech import problems, voice
from icare.speech.check import check_sound, voice_names
from icare.speech.problems import SpeechError

SENTENCES = ["The first of two sentences.", "The second."]

WITHOUT_PORTAUDIO = "import ctypes.util; ctypes.util.find_library = lambda name: None"
WITHOUT_ESPEAK = """
import ctypes
load = ctypes.cdll.LoadLibrary
ctypes.cdll.LoadLibrary = lambda name: load(name.replace("espeak", "absent"))
"""
FULL_DISK = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))"
CRASH_ON_A_WORD = """
import os
from icare.speech.engines import Engine
save = Engine.save
def save_or_crash(engine, text, *rest):
    with open({log!r}, "a") as log:
        print(text, file=log)
    if {word!r} in text:
        os._exit(1)
    save(engine, text, *rest)
Engine.save = save_or_crash
"""


def assert_fails_once(listener, sentence):
    assert listener.next_event() == f"failed: {sentence}"
    listener.voice.say(SENTENCES)
    assert not listener.voice.speaking
    assert listener.voice.stop() is None


@pytest.mark.parametrize(
    ("fault", "sentence"),
    [
        pytest.param(WITHOUT_PORTAUDIO, problems.NO_PORTAUDIO, id="no PortAudio"),
        pytest.param(WITHOUT_ESPEAK, problems.NO_ENGINE, id="no espeak-ng"),
        pytest.param(FULL_DISK, problems.KEEPS_DYING, id="full disk"),
    ],
)
def test_a_missing_part_is_named(listen, in_child, fault, sentence):
    in_child(fault)
    assert_fails_once(listen(), sentence)


def test_espeak_without_its_data(listen, tmp_path, monkeypatch):
    (tmp_path / "espeak-ng-data").mkdir()
    monkeypatch.setenv("ESPEAK_DATA_PATH", str(tmp_path))
    assert_fails_once(listen(), problems.NO_ENGINE)
    with pytest.raises(SpeechError, match="espeak-ng"):
        voice_names()


def test_no_device(speaker, listen, settings):
    speaker.unplug()
    assert_fails_once(listen(), problems.NO_DEVICE)
    assert check_sound(settings) == problems.NO_DEVICE


def test_device_lost_while_playing(speaker, listen):
    listener = listen()
    listener.voice.say(SENTENCES * 100)
    speaker.wait_for_sound()
    speaker.unplug()
    assert_fails_once(listener, problems.DEVICE_LOST)


def test_no_temporary_folder(listen, temporary):
    temporary.rmdir()
    try:
        assert "could not start (No such file or directory)" in listen().next_event()
    finally:
        temporary.mkdir()


@pytest.mark.parametrize("fault", [signal.SIGKILL, signal.SIGSTOP], ids=["crashed", "hung"])
def test_a_child_is_replaced_and_the_speech_goes_on(speaker, listen, monkeypatch, fault):
    monkeypatch.setattr(voice, "SECONDS_OF_A_HANG", 2)
    listener = listen()
    listener.hear()
    first = listener.child
    first.send_signal(fault)
    listener.hear("Still here.")
    speaker.wait_for_sound()
    assert not first.is_running()


def test_it_outlives_a_cleaner_of_temporary_files(speaker, listen, temporary):
    listener = listen()
    listener.hear()
    shutil.rmtree(next(temporary.iterdir()))
    listener.hear("Still here.")
    speaker.wait_for_sound()


def test_a_sentence_that_crashes_the_engine_costs_only_itself(listen, in_child, tmp_path):
    log = tmp_path / "synthesised"
    in_child(CRASH_ON_A_WORD.format(log=str(log), word="Poison"))
    listen().hear("Before.", "Poison.", "After.")
    assert log.read_text().splitlines()[-2:] == [problems.UNSPEAKABLE, "After."]


def test_an_engine_that_keeps_crashing_is_given_up(listen, in_child):
    in_child(CRASH_ON_A_WORD.format(log=os.devnull, word="sentence"))
    listener = listen()
    listener.voice.say(SENTENCES)
    assert_fails_once(listener, problems.KEEPS_DYING)


APP = """
import signal, time
from icare.settings import load_settings
from icare.speech.voice import Voice
signal.signal(signal.SIGINT, signal.SIG_DFL)
Voice(load_settings().speech, print, print).say(["On and on."] * 500)
time.sleep(600)
"""


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL], ids=["Control+C", "killed"])
def test_the_child_goes_quietly_with_its_parent(speaker, temporary, capfd, ending):
    env = os.environ | {"TMPDIR": str(temporary)}
    with subprocess.Popen([sys.executable, "-c", APP], env=env, start_new_session=True) as app:
        try:
            speaker.wait_for_sound()
            (child,) = psutil.Process(app.pid).children()
        finally:
            os.killpg(app.pid, ending)
    deadline = time.monotonic() + 30
    while not has_ended(child):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    assert list(temporary.iterdir()) == []
    assert capfd.readouterr() == ("", "")


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE  # In a container nobody may collect it.
    except psutil.NoSuchProcess:
        return True


def test_the_doctor_checks_in_silence(speaker, settings):
    assert check_sound(settings._replace(voice="English (Scotland)")) is None
    assert check_sound(settings._replace(voice="Nobody")) == problems.unknown_voice("Nobody")
    assert speaker.seconds_of_sound == 0


def test_voices_are_listed(needs_espeak):
    assert "English (Scotland)" in voice_names()
