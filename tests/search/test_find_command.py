"""``icare find``, run as she or a script would."""

import json

import pytest
from course import BOOTS, POND
from listener import Computer


@pytest.fixture(scope="module")
def computer(tmp_path_factory):
    computer = Computer(tmp_path_factory.mktemp("find"))
    computer.lines("add", computer.write(POND, BOOTS))
    return computer


def batch(computer, *lines):
    typed = "".join(f"{line if isinstance(line, str) else json.dumps(line)}\r\n" for line in lines)
    result = computer.run("find", "--batch", typed=f"\ufeff{typed}")
    return result, list(map(json.loads, result.stdout.splitlines()))


def test_a_result_is_one_line(computer):
    assert computer.lines("find", "green", "boots") == [
        '1. Cy: "Has anyone seen green boots?" In Lost boots.'
    ]
    assert computer.lines("find", "--staff", "samples") == [
        '1. Lee: "You need six pond samples. Take them early." In Pond survey.'
    ]


def test_it_says_when_nothing_fits(computer):
    assert computer.lines("find", "submarine") == ["No match."]
    verdict, nearest = computer.lines("find", "green submarine engine oil")
    assert verdict == "No good match. The nearest:"
    assert "green boots" in nearest


def test_a_batch_names_its_board_by_key_or_as_typed(computer):
    key = str((computer.folder / "board.jsonl").resolve())
    result, answers = batch(
        computer,
        {"query": "pencil", "limit": 1, "board": key, "unknown": 1},
        "",
        {"query": "pencil", "limit": 1, "board": "./board.jsonl", "thread": "pond"},
        {"query": "pencil", "thread": "boots", "limit": None},
    )
    assert (result.returncode, result.stderr) == (0, "")
    [hit] = answers[0]["hits"]
    assert hit.items() >= {"board": key, "thread": "pond", "post": "4", "segment": "2"}.items()
    assert answers[1:] == [answers[0], {"hits": [], "is_good": False}]


def test_a_bad_line_keeps_the_answers_in_step(computer):
    result, answers = batch(
        computer,
        "pencil",
        {"query": "pencil", "limit": "many"},
        {"query": "pencil", "board": "absent.jsonl"},
        {"query": "pencil", "thread": "absent"},
        {"query": "pencil"},
    )
    assert result.returncode == 1
    assert [bool(answer["hits"]) for answer in answers] == [False] * 4 + [True]
    assert result.stderr.splitlines() == [answer["error"] for answer in answers[:4]]
    assert answers[1]["error"] == "Line 2 has a wrong limit; make it a whole number."


def test_wrong_usage_gets_one_sentence(computer, tmp_path):
    assert "what to look for" in computer.complaint("find", status=2)
    assert "no board 2" in computer.complaint("find", "--board=2", "jars")
    assert "icare add" in Computer(tmp_path).complaint("find", "jars")
