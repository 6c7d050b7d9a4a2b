"""Bad input gets one sentence, and leaves the library as it was."""

import gzip
import json
import socket
import sqlite3
from contextlib import closing

import pytest
from course import BOOTS, POND

GOOD = f"{json.dumps(BOOTS)}\n{json.dumps(POND)}\n".encode()
BAD_FILES = {
    "empty": b"",
    "truncated": GOOD[:-40],
    "truncated gzip": gzip.compress(GOOD)[:-40],
    "binary": bytes(range(256)) * 20,
    "missing": None,
}


@pytest.mark.parametrize("content", BAD_FILES.values(), ids=BAD_FILES)
def test_a_bad_file(computer, content):
    stored = computer.write(POND)
    computer.lines("add", stored)
    before = computer.lines("export", "--json"), computer.lines("boards")
    stored.unlink()
    new = computer.folder / "new.jsonl"
    for file in (stored, new) if content is not None else ():
        file.write_bytes(content)
    assert stored.name in computer.complaint("add", stored)
    assert new.name in computer.complaint(new)
    assert (computer.lines("export", "--json"), computer.lines("boards")) == before


def test_an_unreachable_site(computer):
    with socket.socket() as unanswering:
        unanswering.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{unanswering.getsockname()[1]}/t/pond/7"
        assert "127.0.0.1" in computer.complaint("--set=network.retries=0", "add", address)
    assert not computer.data.exists()


@pytest.mark.parametrize(
    ("saved", "named"),
    [
        ("[paper]\nnew_treshold = 0.3", "did you mean paper.new_threshold?"),
        ("[paper]\nnew_threshold = 3", "paper.new_threshold must be a number from 0 to 1"),
        ('[paper]\nmeasure = "euclid"', "cosine, hellinger or kullback-leibler"),
        ("rate = 200", "did you mean speech.rate?"),
        ("[speech\nrate = 200", "line 1"),
    ],
)
def test_a_bad_config(computer, saved, named):
    config = computer.folder / "mine.toml"
    config.write_text(saved)
    sentence = computer.complaint("--config", config, "add", computer.write(POND))
    assert named in sentence
    assert "mine.toml" in sentence
    assert not computer.data.exists()


def test_a_bad_value_is_not_saved(computer):
    assert "from 80 to 600" in computer.complaint("config", "speech.rate", "fast")
    assert "KEY=VALUE" in computer.complaint("--set", "speech.rate", "demo")
    assert "absent.toml" in computer.complaint("--config", "absent.toml", "demo")
    assert not computer.data.exists()


def test_wrong_usage(computer):
    assert "there is segment" in computer.complaint("segmnt", "file", status=2)
    assert "source" in computer.complaint("add", status=2)


def test_a_library_from_a_newer_release_is_left_alone(computer):
    computer.lines("add", computer.write(POND))
    file = computer.data / "boards.sqlite"
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA user_version = 999")
    before = file.read_bytes()
    assert "upgrade iCare" in computer.complaint()
    assert file.read_bytes() == before


def test_a_data_folder_that_cannot_be_made(computer):
    computer.data.write_text("a file")
    assert "--data" in computer.complaint("add", computer.write(POND))
