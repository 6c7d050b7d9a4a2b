"""``icare timeline`` and ``icare evaluate``, as they are typed."""

import json

import pytest

FIT = "The regression line has a slope, an intercept and residuals."
OUTAGE = "There is a server outage, so the login page fails."
TEXTS = [FIT] * 8 + [OUTAGE] * 3 + [FIT] * 8
NEWEST_FIRST = [
    {"id": f"t{day}", "posts": [{"id": "1", "body": text, "created": f"2026-10-{day:02}T10:00Z"}]}
    for day, text in enumerate(TEXTS, 4)
][::-1]


def test_a_board_is_put_in_time_order_and_said_with_dates(computer):
    board = computer.write(*NEWEST_FIRST)
    lines = computer.lines("timeline", board)
    assert lines[0] == "board. 19 posts, 4 to 22 October 2026, 1 stretch."
    assert lines[1].startswith("1. 4 to 22 October: regression line")
    assert "steady. Interrupted on 12 October by server outage" in lines[1]
    [by_week] = map(json.loads, computer.lines("timeline", board, "--by=week", "--json"))
    assert len(by_week["curve"]) == 4 and by_week["segments"][0]["said"].startswith("Week")


def test_a_stored_board_is_walked_in_the_navigator(computer):
    heard = computer.lines(computer.write(*NEWEST_FIRST), typed="timeline\n")
    assert "Interrupted on 12 October by server outage" in " ".join(heard)


def test_stream_lines_without_the_model_say_so_once(computer):
    computer.options = []
    streams = ({"id": name, "entries": texts} for name, texts in [("a", TEXTS), ("b", [])] * 2)
    result = computer.run("timeline", computer.write(*streams), "--json")
    full, empty, *_ = map(json.loads, result.stdout.splitlines())
    assert (full["id"], full["boundaries"], len(full["curve"])) == ("a", [8, 11], 19)
    assert (empty["curve"], empty["boundaries"], empty["segments"]) == ([], [], [])
    assert result.stderr.count("keywords alone") == 1


def test_a_folder_of_text_files_is_read_in_counting_order_and_drawn(computer):
    (folder := computer.folder / "notes").mkdir()
    for number, text in enumerate(TEXTS, 1):
        (folder / f"Lecture {number}.TXT").write_text(text, encoding="utf-16")
    [line] = computer.lines("timeline", folder, "--json", "--plot", "term.png")
    assert json.loads(line)["boundaries"] == [8, 11]
    assert (computer.folder / "term.png").read_bytes().startswith(b"\x89PNG")
    assert "Interrupted at file 9" in (computer.folder / "term.png.txt").read_text()


def test_evaluate_knows_streams(computer):
    file = computer.write({"id": "a", "entries": TEXTS, "boundaries": [0, 8, 11]})
    [scores] = map(json.loads, computer.lines("evaluate", file, "--json"))
    assert (scores["pk"], scores["f1"], scores["edit_distance"]["C1-1-1"]) == (0, 1, 0)
    assert scores["random"]["pk"] > 0.2 and scores["similarity_minima"]["f1"] == 1


@pytest.mark.parametrize(
    ("command", "record", "cause"),
    [
        (["timeline"], {"entries": "words"}, "Line 1 of board.jsonl is not a stream"),
        (["timeline", "--plot=a.doc"], {"entries": []}, "end it in .png"),
        (["evaluate"], {"entries": ["a"]}, "has no boundaries"),
        (["evaluate"], {"entries": ["a"], "boundaries": [1]}, "count its entries from 0"),
    ],
)
def test_bad_input_gets_one_sentence(computer, command, record, cause):
    assert cause in computer.complaint(*command, computer.write(record))
