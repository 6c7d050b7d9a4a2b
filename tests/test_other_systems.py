"""What differs on Windows and macOS, over stand-ins for what those systems do.

Their voices are in tests/speech/test_other_systems.py.
"""

import errno
import io
import os
import sys
import threading
import webbrowser
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import psutil
import pytest

from icare.app import worker
from icare.cli import manual, windows
from icare.library.database import Database, LibraryError
from icare.model_files import ModelError, load_runtime
from icare.speech.hearing import attention, microphone, problems
from icare.speech.screen_reader import running_screen_reader


def refuse(error):
    def refusing(*_):
        raise error

    return refusing


def sharing_violation():
    error = PermissionError(errno.EACCES, "It is being used by another process")
    error.winerror = 32
    return error


@pytest.fixture
def streams(monkeypatch, tmp_path):
    with (tmp_path / "output").open("w") as output:
        monkeypatch.setattr(sys, "stdout", output)
        monkeypatch.setattr(sys, "stdin", io.StringIO())
        monkeypatch.setattr(sys, "argv", ["icare"])
        yield


@pytest.mark.parametrize(
    ("arrives", "meant"),
    [('.\\My boards"', ".\\My boards"), ('"exact words"', '"exact words"'), ("", "")],
)
def test_a_folder_completed_by_powershell_loses_its_stray_quotation_mark(streams, arrives, meant):
    sys.argv.append(arrives)
    windows.even_out()
    assert sys.argv == ["icare", meant]


@pytest.mark.parametrize("is_console", [False, True])
def test_nul_is_not_taken_for_a_keyboard(streams, monkeypatch, is_console):
    sys.stdin = SimpleNamespace(isatty=lambda: True, fileno=lambda: 0)
    monkeypatch.setattr(windows, "_is_console", lambda _: is_console)
    windows.even_out()
    assert sys.stdin.isatty() == is_console


def test_a_pipe_still_carries_her_text(streams):
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as reader, os.fdopen(writing, "w") as sys.stdout:
        windows.even_out()
        print("café", end="", flush=True)
        assert reader.read1() == "café".encode()


def test_an_invalid_argument_from_a_pipe_means_that_the_reader_has_left():
    class Abandoned(io.FileIO):
        write = refuse(OSError(errno.EINVAL, "Invalid argument"))

    class Pipe(windows._Pipe, Abandoned):
        pass

    with Pipe(os.devnull, "w") as pipe, pytest.raises(BrokenPipeError):
        pipe.write(b"line")


@pytest.fixture
def database(tmp_path):
    # Two slashes start a share's name on Windows, and mean the same as one here.
    database = Database(Path(f"/{tmp_path}/é #?%20/a.sqlite"), ["CREATE TABLE notes (text)"], 1)
    database.write("INSERT INTO notes VALUES ('kept')")
    yield database
    database.close()


def test_rows_are_salvaged_from_a_network_share(database, monkeypatch):
    monkeypatch.setattr(Path, "as_uri", lambda path: f"file://server/share{path}")
    assert list(database.readable_rows("notes")) == [("kept",)]


def test_a_file_that_another_copy_holds_open_is_left_whole(database, monkeypatch):
    monkeypatch.setattr(Path, "replace", refuse(sharing_violation()))
    with pytest.raises(LibraryError, match="close any other iCare"):
        database.set_aside()
    assert len(database.rows("SELECT * FROM notes")) == 1


def test_a_process_that_windows_will_not_name_does_not_hide_nvda(monkeypatch):
    hidden = refuse(OSError(errno.EINVAL, "Invalid parameter"))
    processes = [
        SimpleNamespace(name=hidden),
        SimpleNamespace(name=lambda: "nvda.exe", username=hidden),
    ]
    monkeypatch.setattr(psutil, "process_iter", lambda: processes)
    assert running_screen_reader() == "NVDA"


def test_workers_give_way_on_windows(monkeypatch):
    asked = []
    monkeypatch.setattr(worker, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 0x4000, raising=False)
    monkeypatch.setattr(psutil.Process, "nice", lambda _, priority: asked.append(priority))
    worker._give_way()
    assert asked == [0x4000]


def test_a_missing_system_library_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    monkeypatch.setattr("icare.model_files.sys", SimpleNamespace(platform="win32"))
    with pytest.raises(ModelError, match=r"install Microsoft's Visual C\+\+ Redistributable"):
        load_runtime()


def test_the_voice_detector_of_intel_macs_is_given_bytes(monkeypatch):
    given = []
    monkeypatch.setattr(
        attention, "SileroVoiceActivityDetector", lambda: lambda frame: given.append(frame) or 0.0
    )
    assert attention.hear([np.full(512, 1.2, np.float32)], "command", None) == ""
    assert given == [b"\xff\x7f" * 512]


def test_a_microphone_that_waits_for_permission_is_not_said_to_be_unplugged(monkeypatch):
    answered = threading.Event()

    def ask(_name):
        answered.wait()
        raise microphone.SpeechError("Refused.")

    monkeypatch.setattr(microphone, "_open", ask)
    monkeypatch.setattr(microphone, "_SECONDS_OF_A_HANG", 0.01)
    recording = microphone.Recording("", None, 0, lambda: None)
    frames, problem = list(recording.frames()), recording.problem
    answered.set()
    assert (frames, problem) == ([], problems.NO_MICROPHONE)


def test_windows_is_given_the_manual_by_its_path(monkeypatch, tmp_path):
    opened, terminal = [], SimpleNamespace(isatty=lambda: True)
    monkeypatch.setattr(manual, "sys", SimpleNamespace(platform="win32", stdout=terminal))
    monkeypatch.setattr(webbrowser, "open", opened.append)
    manual.give_manual(SimpleNamespace(folder=tmp_path / "Zoë"), None)
    assert [Path(name).is_file() for name in opened] == [True]
