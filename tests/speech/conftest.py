import ctypes.util
import os
import tempfile
from queue import SimpleQueue

import psutil
import pytest
from loudspeaker import speaker_fixture  # noqa: F401

from icare.settings import load_settings
from icare.speech.voice import Voice


class Listener:
    """A Voice, and what it has told the app."""

    def __init__(self, settings):
        self.events = SimpleQueue()
        self.voice = Voice(
            settings,
            on_finished=lambda: self.events.put("finished"),
            on_failed=lambda sentence: self.events.put(f"failed: {sentence}"),
            on_notice=lambda sentence: self.events.put(f"notice: {sentence}"),
        )

    def next_event(self):
        return self.events.get(timeout=60)

    def hear(self, *sentences):
        self.voice.say(sentences)
        assert self.next_event() == "finished"

    @property
    def child(self):
        return psutil.Process(self.voice._process._child.pid)


@pytest.fixture
def settings():
    return load_settings().speech._replace(mode="voice", rate=400)


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    """The folder in which the speech process keeps its files."""
    folder = tmp_path / "temporary"
    folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


@pytest.fixture
def listen(speaker, settings, temporary, capfd):
    """Makes listeners, and checks that they leave no file and print nothing."""
    listeners = []

    def start(**changes):
        listeners.append(Listener(settings._replace(**changes)))
        return listeners[-1]

    yield start
    for listener in listeners:
        listener.voice.close()
    assert all(listener.events.empty() for listener in listeners)
    assert list(temporary.iterdir()) == []
    assert capfd.readouterr() == ("", "")


@pytest.fixture
def in_child(tmp_path, monkeypatch):
    """Has each speech process run some code first, to break a part of it."""

    def arrange(code):
        (tmp_path / "sitecustomize.py").write_text(code)
        monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)

    return arrange


@pytest.fixture
def needs_espeak():
    if not ctypes.util.find_library("espeak-ng"):
        pytest.skip("needs espeak-ng")
