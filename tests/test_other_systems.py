"""What differs on Windows and macOS, over stand-ins for what those systems do.

Their voices are in tests/speech/test_other_systems.py.
"""

import asyncio
import errno
import io
import os
import sys
import threading
import webbrowser
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import numpy as np
import psutil
import pytest
from prompt_toolkit.input.vt100_parser import Vt100Parser

from icare.app import desktop, worker
from icare.app.config_file import store_values
from icare.app.fetching import downloads
from icare.app.terminal import keyboard
from icare.cli import manual, windows
from icare.library.database import Database, LibraryError
from icare.model_files import ModelError, load_runtime
from icare.settings import SettingsError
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


def test_a_save_waits_for_a_reader_to_let_go(monkeypatch, tmp_path):
    replace, file = Path.replace, tmp_path / "config.toml"
    answers = iter([refuse(sharing_violation())] * 2 + [replace])
    monkeypatch.setattr(Path, "replace", lambda *paths: next(answers)(*paths))
    store_values(file, {"speech.rate": 300})
    assert "rate = 300" in file.read_text()

    monkeypatch.setattr(Path, "replace", refuse(sharing_violation()))
    monkeypatch.setattr("time.sleep", lambda _: None)
    with pytest.raises(SettingsError, match="cannot be saved"):
        store_values(file, {"speech.rate": 400})
    assert "rate = 300" in file.read_text()


@pytest.fixture
def console(monkeypatch):
    """Gives each reading to prompt_toolkit's parser a character at a time, as on Windows."""
    monkeypatch.setattr(keyboard, "sys", SimpleNamespace(platform="win32"))

    async def type_in(*readings):
        got, presses, device = [], [], MagicMock(closed=False)
        parser = Vt100Parser(presses.append)
        device.read_keys = lambda: presses
        monkeypatch.setattr(keyboard, "create_input", lambda: device)
        with keyboard.reading_keys(got.append, lambda text, _: got.append([text]), None):
            for reading in readings:
                presses.clear()
                for character in reading:
                    parser.feed(character)
                device.attach.call_args.args[0]()
        return got

    return lambda *readings: asyncio.run(type_in(*readings))


def test_the_halves_of_a_character_are_joined(console):
    assert console("Thanks \ud83d\ude00 all") == [["Thanks 😀 all"]]
    assert console("\ud835", "\udc65") == ["𝑥"]
    assert console("\udc65", "n") == ["Other key", "n"]


def test_control_v_pastes_in_the_classic_console(console, monkeypatch):
    monkeypatch.setattr("pyperclip.paste", lambda: "One line,\r\nand another.")
    assert console("\x16") == [["One line,\nand another."]]
    monkeypatch.setattr("pyperclip.paste", refuse(OSError()))
    assert console("\x16") == ["Control+V"]


@pytest.fixture
def on_windows(monkeypatch, tmp_path):
    for module in desktop, downloads:
        monkeypatch.setattr(module, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr("platformdirs.user_downloads_path", lambda: tmp_path)


@pytest.mark.parametrize(
    ("editor", "command"),
    [
        ("code --wait", [r"C:\VS Code\code.cmd", "--wait"]),
        (r"C:\Program Files\ed.exe", [r"C:\Program Files\ed.exe"]),
        (r'"C:\Program Files\ed.exe" -n', [r"C:\Program Files\ed.exe", "-n"]),
    ],
)
def test_her_editor_is_found_as_her_shell_finds_it(on_windows, monkeypatch, editor, command):
    known = {"code": r"C:\VS Code\code.cmd", r"C:\Program Files\ed.exe": r"C:\Program Files\ed.exe"}
    monkeypatch.setattr("shutil.which", known.get)
    assert desktop._command(editor) == command


@pytest.mark.parametrize(
    ("name", "saved"),
    [
        ("NUL", "_NUL"),
        ("con.tar.gz", "_con.tar.gz"),
        ("com1 .c", "_com1.c"),
        ("conic.c", "conic.c"),
    ],
)
def test_a_file_is_never_named_as_a_device(on_windows, tmp_path, name, saved):
    assert downloads.save_new(name, [b"x"]) == f"{saved} in {tmp_path.name}"


def test_a_posters_file_is_marked_as_from_the_web(on_windows, tmp_path):
    address = "https://course.example/marks.xlsm"
    answer = SimpleNamespace(headers={}, address=address, status=200, content=b"x")
    downloads.download(lambda _: answer, address, "")
    assert b"ZoneId=3" in (tmp_path / "marks.xlsm:Zone.Identifier").read_bytes()
