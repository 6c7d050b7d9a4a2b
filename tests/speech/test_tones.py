"""Tones, heard through a virtual loudspeaker."""

import math
from contextlib import closing

import numpy as np

from icare.speech import notes
from icare.speech.tones import Tones


def test_a_glide_passes_through_its_pitches():
    samples = np.frombuffer(notes.glide([200, 200, 800, 800, 400, 400], 5, 1), np.int16)
    seconds = samples.reshape(5, notes.SAMPLE_RATE)[::2]
    assert [int(np.abs(np.fft.rfft(second)).argmax()) for second in seconds] == [200, 800, 400]


def test_a_tone_is_short_and_follows_the_volume(speaker):
    with closing(Tones(1.0)) as tones:
        tones.play("refusal")
        speaker.wait_for_sound()
        speaker.wait_for_silence(0.3)
        assert speaker.seconds_of_sound < 0.3
        loud = speaker.peak
        speaker.forget()
        tones.set_volume(0.25)
        tones.play("refusal")
        speaker.wait_for_sound(0.05)
        assert speaker.peak < loud / 3


def test_a_curve_lasts_some_seconds_and_can_be_stopped(speaker):
    with closing(Tones(1.0)) as tones:
        tones.play_curve([])
        tones.play_curve([math.nan, *(math.sin(n / 2000) for n in range(20_000))])
        speaker.wait_for_sound(0.5)
        tones.stop()
        speaker.wait_for_silence(0.3)
        assert speaker.seconds_of_sound < 2.8
        speaker.forget()
        tones.play_curve([7])
        speaker.wait_for_sound(0.5)


def test_with_no_device_nothing_is_printed(monkeypatch, tmp_path, capfd):
    monkeypatch.setenv("PULSE_SERVER", f"unix:{tmp_path}/none")
    monkeypatch.setenv("ALSA_CONFIG_PATH", f"{tmp_path}/none")
    with closing(Tones(1.0)) as tones:
        tones.play("end")
        tones._process._child.wait(30)
        tones.play("news")
    assert capfd.readouterr() == ("", "")
