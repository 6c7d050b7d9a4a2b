import shutil
import subprocess

import psutil
import pytest

from icare.speech import screen_reader
from icare.speech.screen_reader import running_screen_reader, should_speak


class Running:
    """Stands in for a process: a real one called orca would silence the tests beside this."""

    def __init__(self, name, owner=None):
        self._name, self._owner = name, owner or psutil.Process().username()

    def name(self):
        return given_or_raised(self._name)

    def username(self):
        return given_or_raised(self._owner)


def given_or_raised(value):
    if isinstance(value, Exception):
        raise value
    return value


@pytest.fixture
def processes(monkeypatch):
    running = [Running("bash"), Running(psutil.NoSuchProcess(1)), Running("orca-slicer")]
    monkeypatch.setattr(psutil, "process_iter", lambda: running)
    for name in ("ACCESSIBLE", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    return running


@pytest.mark.parametrize(
    ("process", "reader"),
    [
        ("nvda.exe", "NVDA"),
        ("jfw.exe", "JAWS"),
        ("Narrator.exe", "Narrator"),
        ("VoiceOver", "VoiceOver"),
        ("orca", "Orca"),
        ("fenrir", "Fenrir"),
    ],
)
def test_auto_gives_way_to_her_screen_reader(processes, process, reader):
    assert should_speak("auto")
    processes.append(Running(process))
    assert running_screen_reader() == reader
    assert not should_speak("auto")


def test_her_setting_overrules_what_is_found(processes, monkeypatch):
    assert not should_speak("screen-reader")
    processes.append(Running("nvda.exe"))
    monkeypatch.setenv("ACCESSIBLE", "1")
    assert should_speak("voice")


@pytest.mark.parametrize(
    ("value", "speaks"), [("1", False), ("true", False), ("0", True), ("False", True), ("", True)]
)
def test_accessible(processes, monkeypatch, value, speaks):
    monkeypatch.setenv("ACCESSIBLE", value)
    assert should_speak("auto") is speaks


def test_another_users_reader_does_not_count_but_a_hidden_owners_does(processes):
    processes.append(Running("orca", owner="someone else"))
    assert running_screen_reader() is None
    processes.append(Running("nvda.exe", owner=psutil.AccessDenied()))
    assert running_screen_reader() == "NVDA"


@pytest.mark.parametrize("desktop", ["DISPLAY", "WAYLAND_DISPLAY"])
def test_a_console_service_counts_only_on_the_console(processes, monkeypatch, desktop):
    processes.append(Running("espeakup", owner="a service"))
    assert running_screen_reader() == "Speakup"
    monkeypatch.setenv(desktop, ":0")
    assert running_screen_reader() is None


def test_a_real_process_is_found(tmp_path, monkeypatch):
    monkeypatch.setattr(screen_reader, "_READERS_BY_PROCESS", {"trial-reader": "Trial"})
    monkeypatch.setattr(screen_reader, "_CONSOLE_READERS_BY_PROCESS", {})
    program = tmp_path / "trial-reader"
    program.symlink_to(shutil.which("sh"))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([program, "-c", "echo; read line"], **pipes) as reader:
        reader.stdout.readline()
        assert running_screen_reader() == "Trial"
    assert running_screen_reader() is None
