"""``add``, ``boards``, ``export``, ``segment``, ``config`` and ``doctor``."""

import json
import subprocess
import sys

import pytest
from course import BOOTS, POND


def test_add_list_and_remove(computer):
    file = computer.write(POND, BOOTS)
    assert computer.lines("add", file) == ["Added Ecology. 2 threads, 9 posts."]
    assert computer.lines("add", file.name) == ["Updated Ecology. 2 threads, 9 posts."]
    assert computer.lines("boards") == [f"1. Ecology. 2 threads, 9 posts. From {file.resolve()}"]
    assert "no board 2" in computer.complaint("boards", "--remove", "2")
    assert computer.lines("boards", "--remove", "1") == ["Removed Ecology."]
    assert computer.lines("boards")[0].startswith("No boards yet.")


def test_an_export_is_read_back_as_the_same_threads(computer):
    original = computer.write(POND, BOOTS)
    computer.lines("add", original)
    copy = computer.write(*map(json.loads, computer.lines("export", "--json")), name="copy.jsonl")
    segmented = [computer.lines("segment", "--json", file) for file in (original, copy)]
    assert segmented[0] == segmented[1]


def test_segment_gives_the_promised_fields_and_stores_nothing(computer):
    [record] = map(
        json.loads, computer.lines("segment", computer.write(POND), "--json", "--spoken")
    )
    assert record["posts"][3] == {
        "id": "4",
        "parent": "3",
        "author": "Ana Ruiz",
        "created": None,
        "segment": "2",
        "label": "same",
        "text": "Yes, the jars need pencil labels.",
        "answers": "3",
        "thanks": False,
        "spoken": "Yes, the jars need pencil labels.",
    }
    assert record["segments"][2] == {
        "id": "3",
        "parent": "2",
        "entry": "8",
        "label": "new",
        "title": "Campus shop",
        "summary": 'Cy: "The campus shop closes at noon."',
        "extracts": [{"post": "8", "text": "The campus shop closes at noon."}],
        "posts": ["8"],
        "points": [],
    }
    assert record["key_posts"][0] == "2"
    assert not computer.data.exists()


def test_segment_reads_well_aloud(computer):
    assert computer.lines("segment", computer.write(POND))[3] == (
        '3. Campus shop, new subject, under 2, 1 post. Cy: "The campus shop closes at noon."'
    )


def test_her_file_goes_over_the_defaults_and_set_over_her_file(computer):
    assert str(computer.data / "config.toml") in computer.lines("config")[0]
    computer.lines("config", "speech.rate", "260")
    assert "speech.rate = 260, changed" in computer.lines("config")
    assert computer.lines("config", "speech.rate", "--set", "speech.rate=300") == [
        "speech.rate = 300",
        "Words a minute.",
        "Allowed: a whole number from 80 to 600. Default: 200.",
    ]
    computer.lines("config", "speech.rate", "--reset")
    assert "speech.rate = 200" in computer.lines("config")


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff# Mine\r\n[speech]\r\nrate = 9000 # fast\r\nvolume = 0.5\r\n",
        "# Mine\nspeech.rate = 9000 # fast\nspeech.volume =\xa0'0.5'",
    ],
)
def test_setting_a_value_mends_her_file_and_keeps_the_rest(computer, saved):
    file = computer.folder / "mine.toml"
    file.write_bytes(saved.encode())
    computer.lines("--config", file, "config", "speech.rate=250")
    computer.lines("--config", file, "config", "paper.quote_impact", "[1,", "0.5]")
    shown = computer.lines("--config", file, "config")
    assert {"speech.rate = 250, changed", "speech.volume = 0.5, changed"} < set(shown)
    assert "paper.quote_impact = [1.0, 0.5], changed" in shown
    assert "# Mine" in file.read_text()
    assert "# fast" in file.read_text()


def test_a_misspelt_key_can_be_removed_from_her_file(computer):
    computer.data.mkdir()
    (computer.data / "config.toml").write_text("[speech]\nrat = 3\n")
    assert "speech.rat;" in computer.run("config", "speech.rate", "250").stderr
    assert computer.lines("config", "speech.rat", "--reset") == ["Removed speech.rat."]
    assert "speech.rate = 250, changed" in computer.lines("config")


def test_doctor_names_each_problem_and_goes_on(computer):
    assert "a problem" not in computer.run("doctor").stdout.partition("Microphone")[0]
    computer.data.mkdir()
    (computer.data / "config.toml").write_text("[speech]\nrat = 3\n")
    (computer.data / "state.sqlite").write_text("not a database, " * 100)
    result = computer.run("doctor")
    config, library, *_ = result.stdout.splitlines()
    assert result.returncode == 1
    assert "speech.rat" in config
    assert "state.sqlite is damaged" in library
    assert "Language model: a problem." in result.stdout


def test_resuming_imports_nothing_heavy(computer):
    computer.lines("add", computer.write(POND))
    script = (
        "import sys, icare.app.terminal.loop, icare.app.terminal.keyboard, icare.cli.main;"
        "icare.cli.main.main(); print(*sys.modules)"
    )
    command = [sys.executable, "-c", script, *computer.command()[4:]]
    result = subprocess.run(
        command, input="next topic\n", capture_output=True, text=True, check=True
    )
    heavy = {"bs4", "markdown_it", "numpy", "onnxruntime", "pyttsx3", "requests", "sklearn"}
    assert "Jars and labels" in result.stdout
    assert not heavy & set(result.stdout.split())


def test_a_board_that_is_spread_over_processes_keeps_its_order(computer):
    (computer.folder / "random.py").write_text("raise SystemExit('her own file was imported')")
    file = computer.write(*(POND | {"id": str(n)} for n in range(200)))
    records = [json.loads(line) for line in computer.lines("segment", "--json", file)]
    assert [record.pop("id") for record in records] == [str(n) for n in range(200)]
    assert all(record == records[0] for record in records)
