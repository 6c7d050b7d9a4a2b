"""The real voice, heard through the rig. Lengths are counted in samples, never on a clock."""

import subprocess
import sys
import time

import pytest

LONG = "The variance of the sample mean falls as the sample grows larger " * 40


def sound_of(speaker, listener, *sentences):
    speaker.forget()
    listener.hear(*sentences)
    speaker.wait_for_sound()
    speaker.wait_for_silence(0.2)
    return speaker.seconds_of_sound


def test_every_sentence_of_every_utterance_is_heard(speaker, listen):
    listener = listen()
    once = sound_of(speaker, listener, "Variance.")
    thrice = sound_of(speaker, listener, *["Variance."] * 3)
    assert thrice / once == pytest.approx(3, rel=0.3)
    assert not listener.voice.speaking


def test_an_utterance_follows_the_last_as_one_sentence_follows_another(speaker, listen):
    listener = listen()
    for _ in range(4):
        listener.hear("One.")
    listener.hear(*["One."] * 4)
    gaps = [pause for pause in speaker.pauses if pause >= 0.1]
    # One word long. The shortest is judged, because a busy machine can only lengthen a gap.
    assert min(gaps[:4]) == pytest.approx(60 / 400, abs=0.06)
    assert min(gaps[4:]) == pytest.approx(60 / 400, abs=0.06)


def test_stop_silences_it_and_says_where(speaker, listen):
    listener = listen()
    listener.voice.say(["One.", LONG, "Never reached."])
    assert listener.voice.speaking
    speaker.wait_for_sound(seconds=1)
    assert listener.voice.stop() == 1
    speaker.wait_for_silence(timeout=15)  # The sentence would last more than a minute.
    assert not listener.voice.speaking
    assert listener.voice.stop() is None


def test_new_speech_replaces_the_old_and_only_the_last_finishes(speaker, listen):
    listener = listen()
    listener.voice.say([LONG])
    speaker.wait_for_sound()
    for _ in range(200):
        listener.voice.say([LONG])
    listener.hear("Done.")
    speaker.wait_for_silence(0.3, timeout=15)


def test_speech_stopped_before_the_engine_is_up_is_never_heard(speaker, listen):
    listener = listen()
    listener.voice.say([LONG])
    assert listener.voice.stop() == 0
    listener.hear()
    listener.hear("", "...")
    assert speaker.seconds_of_sound == 0


def test_no_call_waits_for_a_frozen_child(listen):
    listener = listen()
    listener.hear()
    listener.child.suspend()
    listener.voice.say(["word " * 200_000])  # Far more than a pipe holds.
    listener.voice.set_rate(300)
    assert listener.voice.stop() == 0


def test_rate_acts_from_the_settings_and_while_running(speaker, listen):
    listener = listen(rate=200)
    slow = sound_of(speaker, listener, "Normal model.")
    listener.voice.set_rate(400)
    assert sound_of(speaker, listener, "Normal model.") < 0.7 * slow


def test_volume_acts(speaker, listen):
    sound_of(speaker, listen(), "Variance.")
    loud = speaker.peak
    sound_of(speaker, listen(volume=0.25), "Variance.")
    assert speaker.peak / loud == pytest.approx(0.25, rel=0.3)


def test_the_voice_acts_and_an_unknown_one_gives_way_to_the_default(speaker, listen):
    unknown = listen(voice="Nobody")
    assert unknown.next_event().startswith("notice: There is no voice called Nobody,")
    # "Nine" has one syllable; the Finnish word has three.
    english = sound_of(speaker, unknown, "9 9 9 9")
    assert sound_of(speaker, listen(voice="finnish"), "9 9 9 9") > 1.2 * english


def test_it_speaks_again_after_letting_the_device_rest(speaker, listen, in_child):
    in_child("from icare.speech import reciter; reciter._SECONDS_BEFORE_REST = 0.05")
    listener = listen()
    listener.hear("One.")
    child = listener.child
    time.sleep(0.5)
    assert sound_of(speaker, listener, "Two.") > 0
    assert listener.child == child


def test_her_working_folder_is_not_imported_from(listen, tmp_path, monkeypatch):
    for module in ("json", "random", "numpy", "pyttsx3"):
        (tmp_path / f"{module}.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    listen().hear("Hello.")


def test_importing_loads_nothing_heavy():
    code = "import sys, icare.speech.voice, icare.speech.screen_reader; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "psutil", "pyttsx3", "sounddevice", "subprocess"} & set(loaded)


def test_the_volume_can_change_between_sentences(speaker, listen):
    she = listen()
    she.hear("Pond life.")
    speaker.wait_for_silence(0.2)
    loud = speaker.peak
    speaker.forget()
    she.voice.set_volume(0.2)
    she.hear("Pond life.")
    assert 0 < speaker.peak < loud / 3
