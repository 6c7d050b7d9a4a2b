"""pyttsx3's real Windows and macOS drivers, over stand-ins for the systems beneath them.

This checks the order of calls, where the drivers have their traps. It cannot show that the real
systems behave as the stand-ins do.
"""

import os
import sys
from types import SimpleNamespace
from unittest.mock import MagicMock

import numpy as np
import pytest
import soundfile

from icare.speech.clips import synthesise
from icare.speech.engines import Mac, MacSayProgram, Sapi

SAMPLES_A_LETTER = 100


def write_speech(file, text, form):
    soundfile.write(file, np.full(len(text) * SAMPLES_A_LETTER, 0.5), 22050, format=form)


def letters_spoken(engine, text, folder, rate=200):
    return len(synthesise(engine, text, rate, 1.0, folder).samples) / 2 / SAMPLES_A_LETTER


@pytest.fixture
def install(monkeypatch):
    def install(modules):
        for name, module in modules.items():
            monkeypatch.setitem(sys.modules, name, module)

    yield install
    for driver in ("sapi5", "nsss"):
        sys.modules.pop(f"pyttsx3.drivers.{driver}", None)
    sys.modules["pyttsx3"]._activeEngines.clear()


def token(name):
    return SimpleNamespace(Id=f"id of {name}", GetDescription=lambda: name)


class SpFileStream:
    def Open(self, file, _mode):  # noqa: N802
        self.file = file

    def close(self):
        write_speech(self.file, self.text, "WAV")


@pytest.fixture
def sapi(install):
    voices = [token("Microsoft David Desktop"), token("Microsoft Zira Desktop")]
    voice = SimpleNamespace(Voice=voices[0], GetVoices=lambda: voices, AudioOutputStream=None)
    voice.events, voice.empty_files, sinks = [], 0, []

    def speak(text):
        voice.AudioOutputStream.text = "" if voice.empty_files > 0 else text
        voice.empty_files -= 1
        voice.events.append("end")

    def pump():
        while voice.events:
            voice.events.pop()
            sinks[0]._ISpeechVoiceEvents_EndStream(0, 0)

    voice.Speak = speak
    comtypes = MagicMock()
    comtypes.client.CreateObject = lambda name: voice if "Voice" in name else SpFileStream()
    comtypes.client.GetEvents = lambda _, sink: sinks.append(sink)
    install(dict.fromkeys(["comtypes", "comtypes.client", "comtypes.gen"], comtypes))
    install({"pythoncom": SimpleNamespace(PumpWaitingMessages=pump)})
    return voice


def test_sapi_writes_every_phrase_and_not_only_the_first(sapi, tmp_path):
    engine = Sapi()
    assert [letters_spoken(engine, "a" * n, tmp_path) for n in (3, 5, 4)] == [3, 5, 4]
    assert not sapi.events


@pytest.mark.parametrize(("rate", "on_sapis_scale"), [(80, -6), (200, 2), (600, 10)])
def test_sapi_rate_stays_on_its_scale(sapi, tmp_path, rate, on_sapis_scale):
    letters_spoken(Sapi(), "word", tmp_path, rate)
    assert sapi.Rate == on_sapis_scale


def test_sapi_voice_is_chosen_by_a_part_of_its_name(sapi):
    engine = Sapi()
    assert engine.choose_voice(" zira ")
    assert not engine.choose_voice("Hazel")
    assert sapi.Voice.Id == "id of Microsoft Zira Desktop"


def test_an_empty_file_is_tried_again_but_never_passed_off_as_speech(sapi, tmp_path):
    engine = Sapi()
    sapi.empty_files = 2
    assert letters_spoken(engine, "word", tmp_path) == 4
    sapi.empty_files = 100
    assert letters_spoken(engine, "...", tmp_path) == 0
    with pytest.raises(RuntimeError):
        letters_spoken(engine, "word", tmp_path)


class NSObject:
    @classmethod
    def alloc(cls):
        return cls.__new__(cls)


class Stopper(NSObject):
    def shouldRun(self):  # noqa: N802
        return not self.shouldStop


@pytest.fixture
def cocoa(install):
    """A run loop on which the synthesiser does its work, unless it is stopped first."""
    timers, writing, stoppers = [], [], []
    system = MagicMock(NSObject=NSObject, PyObjCAppHelperRunLoopStopper=Stopper)
    synthesiser = system.NSSpeechSynthesizer.alloc().initWithVoice_()

    def turn(*_):
        if timers:
            timers.pop().onPumpFirst_(None)
        else:
            write_speech(*writing.pop(), "AIFF")
            synthesiser.setDelegate_.call_args.args[0].speechSynthesizer_didFinishSpeaking_(0, 1)
        return True

    def initialised(_class, instance):
        instance.shouldStop = False
        return SimpleNamespace(init=lambda: instance)

    system.python_method = lambda method: method
    system.super = initialised
    system.NSURL.fileURLWithPath_ = str
    system.NSTimer.scheduledTimerWithTimeInterval_target_selector_userInfo_repeats_ = (
        lambda _, target, *rest: timers.append(target)
    )
    system.NSRunLoop.currentRunLoop().runMode_beforeDate_ = turn
    system.AppHelper.stopEventLoop = lambda: stoppers[-1].stop()
    system.NSSpeechSynthesizer.availableVoices = lambda: ["Samantha"]
    system.NSSpeechSynthesizer.attributesForVoice_ = lambda name: {"VoiceName": name}
    Stopper.addRunLoopStopper_toRunLoop_ = lambda stopper, _: stoppers.append(stopper)
    Stopper.removeRunLoopStopperFromRunLoop_ = lambda _: stoppers.pop()
    synthesiser.startSpeakingString_toURL_ = lambda text, file: writing.append((file, text))
    synthesiser.stopSpeaking = writing.clear
    modules = ["objc", "AppKit", "Foundation", "PyObjCTools", "PyObjCTools.AppHelper"]
    install(dict.fromkeys(modules, system))
    return synthesiser


def test_macos_writes_every_phrase_whole(cocoa, tmp_path):
    engine = Mac()
    assert [letters_spoken(engine, "a" * n, tmp_path, 250) for n in (3, 5, 4)] == [3, 5, 4]
    cocoa.setRate_.assert_called_with(250)


def test_the_say_program_gets_the_text_as_input_and_never_as_options(cocoa, tmp_path, monkeypatch):
    say = tmp_path / "say"
    say.write_text('#!/bin/sh\necho "$@" >"$0.arguments"; cat >"$0.input"\n')
    say.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    engine = MacSayProgram()
    assert engine.choose_voice("sam")
    engine.save("-o café", 250, "out.aiff")
    assert (tmp_path / "say.arguments").read_text() == "-v Samantha -r 250 -o out.aiff -f -\n"
    assert (tmp_path / "say.input").read_bytes() == "-o café".encode()
