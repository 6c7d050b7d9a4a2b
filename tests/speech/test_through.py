"""Speech through Debian's real speech-dispatcher, and through a stand-in for NVDA."""

import json
import shutil
import subprocess
import time
from importlib.util import find_spec
from pathlib import Path

import pytest

from icare.speech import choice, screen_reader
from icare.speech.check import check_sound

STAND_IN = """
import json, sys, types

class Reader:
    features = types.SimpleNamespace(is_supported_at_runtime=True, supports_braille=True)
    features.supports_set_rate = features.supports_set_volume = False

    def __getattr__(self, call):
        def note(*given):
            with open({log!r}, "a") as log:
                print(json.dumps([call, *given]), file=log)
        return note

context = types.SimpleNamespace(create={{"nvda": Reader()}}.__getitem__)
sys.modules["prism"] = types.SimpleNamespace(BackendId={{"NVDA": "nvda"}}, Context=lambda: context)
"""


@pytest.fixture
def dispatcher(speaker, tmp_path_factory, monkeypatch):
    if not (shutil.which("speech-dispatcher") and find_spec("prism")):
        pytest.skip("needs speech-dispatcher and the screen-reader extra")
    folder: Path = tmp_path_factory.mktemp("spd")
    (folder / "speechd.conf").write_text(
        'AudioOutputMethod "pulse"\n'
        'AddModule "espeak-ng" "sd_espeak-ng" "/etc/speech-dispatcher/modules/espeak-ng.conf"\n'
    )
    socket = folder / "socket"
    for name in ("HOME", "XDG_RUNTIME_DIR"):
        monkeypatch.setenv(name, str(folder))
    monkeypatch.setenv("SPEECHD_ADDRESS", f"unix_socket:{socket}")
    options = ["-s", "-t", "0", "-C", folder, "-S", socket, "-L", folder, "-P", folder / "pid"]
    with subprocess.Popen(["speech-dispatcher", *options], stderr=subprocess.DEVNULL) as server:
        while not socket.exists():
            assert server.poll() is None
            time.sleep(0.05)
        yield
        server.terminate()


def test_speech_dispatcher_speaks_and_stops(dispatcher, speaker, listen):
    she = listen(through="speech-dispatcher")
    she.hear("First.", "", "This goes on and on. " * 60)
    speaker.wait_for_sound(1)
    she.voice.stop()
    speaker.wait_for_silence(timeout=10)
    assert not she.voice.replaces_printing


def test_nvda_gets_the_words_once_and_braille_as_written(in_child, listen, tmp_path):
    log = tmp_path / "calls"
    in_child(STAND_IN.format(log=str(log)))
    she = listen(through="nvda", mode="screen-reader")
    she.hear("Ana:", "x < 3")
    she.voice.stop()
    she.voice.stop()
    she.hear()
    assert list(map(json.loads, log.read_text().splitlines())) == [
        ["speak", "Ana: x less than 3"],
        ["braille", "Ana: x < 3"],
        ["stop"],
    ]
    assert she.voice.replaces_printing
    assert not she.voice.knows_when_done


def test_a_missing_reader_or_extra_gets_a_sentence(settings, in_child):
    in_child(STAND_IN.format(log=""))
    assert "JAWS does not answer" in check_sound(settings._replace(through="jaws"))
    in_child("import sys; sys.modules['prism'] = None")
    assert ".[screen-reader]" in check_sound(settings._replace(through="jaws"))


@pytest.mark.parametrize(
    ("mode", "through", "reader", "settled"),
    [
        ("auto", "terminal", None, ("voice", "terminal")),
        ("auto", "terminal", "NVDA", None),
        ("auto", "auto", None, ("voice", "terminal")),
        ("auto", "auto", "JAWS", ("screen-reader", "jaws")),
        ("auto", "auto", "Orca", None),
        ("voice", "auto", "NVDA", ("voice", "terminal")),
        ("voice", "nvda", None, ("screen-reader", "nvda")),
        ("auto", "speech-dispatcher", None, ("voice", "speech-dispatcher")),
        ("auto", "speech-dispatcher", "Orca", ("screen-reader", "speech-dispatcher")),
    ],
)
def test_there_is_only_ever_one_voice(settings, monkeypatch, mode, through, reader, settled):
    monkeypatch.delenv("ACCESSIBLE", raising=False)
    for module in choice, screen_reader:
        monkeypatch.setattr(module, "running_screen_reader", lambda: reader)
    chosen = choice.settle(settings._replace(mode=mode, through=through))
    assert (chosen and (chosen.mode, chosen.through)) == settled
