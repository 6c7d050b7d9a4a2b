"""Files as people save them give the clean file's result, and endless ones are refused."""

import gzip
import json
import subprocess

import pytest
from course import BOOTS, POND

LABELLED = POND | {"posts": [each | {"label": "same"} for each in POND["posts"]]}
STREAM = {"id": "Café", "entries": ["pond jars"] * 6 + ["minibus seats"] * 6, "boundaries": [6]}
CONFIG = '[speech]\nrate = 300\n[keys]\nj = "next post"\n[pronounce]\n"Zoë" = "zo ee"\n'


def as_saved(computer, text, encoding="utf-16"):
    """With a byte-order mark, CRLF and blank lines, and its path as Windows copies it."""
    file = computer.folder / "My Saved File.JSONL"
    file.write_bytes(f"\n{text}\n".replace("\n", "\r\n\r\n").encode(encoding))
    return f'"{file}"'


@pytest.mark.parametrize(
    ("command", "record"),
    [("segment", POND), ("timeline", STREAM), ("evaluate", LABELLED), ("evaluate", STREAM)],
)
def test_a_source(computer, command, record):
    clean = computer.lines(command, computer.write(record))
    saved = as_saved(computer, json.dumps(record, ensure_ascii=False))
    assert computer.lines(command, saved) == clean


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_config_is_read_and_can_be_changed(computer, encoding):
    computer.options = []
    saved = as_saved(computer, CONFIG, encoding)
    computer.lines("--config", saved, "config", "speech.volume", "0.5")
    as_saved(computer, CONFIG, encoding)
    assert [line for line in computer.lines("--config", saved, "config") if "changed" in line] == [
        "speech.rate = 300, changed",
        'keys.j = "next post", changed',
        'pronounce.Zoë = "zo ee", changed',
    ]


def test_queries_and_a_backup(computer):
    computer.lines("add", as_saved(computer, f"{json.dumps(POND)}\n{json.dumps(BOOTS)}"))
    queries = '{"query": "minibus"}\n{"query": "jars"}\n'
    clean = computer.lines("find", "--batch", typed=queries)
    for encoding in ("utf-8-sig", "utf-16"):
        saved = queries.replace("\n", "\r\n\r\n").encode(encoding)
        answer = subprocess.check_output(computer.command("find", "--batch"), input=saved)
        assert answer.decode().splitlines() == clean
    computer.lines("backup", backup := computer.folder / "backup.jsonl")
    computer.data = computer.folder / "another computer"
    restored = computer.lines("backup", "--restore", as_saved(computer, backup.read_text()))
    assert restored[0].startswith("Restored 1 board")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("#\n" * 100_001, "bytes"),
        ("a = " + "9" * 5000, "characters"),
        ("a = " + "[\n" * 5000, "nested"),
    ],
    ids=lambda value: value[:6],
)
def test_an_endless_config(computer, text, said):
    (config := computer.folder / "config.toml").write_text(text)
    assert said in computer.complaint("--config", config, "config")


def test_an_endless_query(computer):
    result = computer.run("find", "--batch", typed="a" * 1_000_001)
    assert result.returncode == 1 and "more than 1,000,000 characters" in result.stderr


def test_an_endless_stream_or_folder(computer):
    assert "entries" in computer.complaint("timeline", computer.write({"entries": [""] * 500_001}))
    (folder := computer.folder / "texts").mkdir()
    for number in range(5):
        (folder / f"{number}.txt.gz").write_bytes(gzip.compress(b"a" * 1_000_000) * 45)
    assert "200 megabytes" in computer.complaint("timeline", folder)
