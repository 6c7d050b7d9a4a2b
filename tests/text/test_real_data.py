import json
import re

import pytest

from benchmarks.own_text import line_counts, mean_f1
from icare.text.own import own_text
from icare.text.parse import parse_thread
from icare.text.reading import spoken_text
from scrapers.sources import Limits, read_board

CASES = [
    "attribution-lines.mbox",
    "brackets-and-escapes.jsonl",
    "discourse-markup.jsonl",
    "equations.jsonl",
    "flowed-delsp.eml",
    "from-escaped.mbox",
    "inline-replies.mbox",
    "legacy-charsets.mbox",
    "prompt-is-not-a-quote.mbox",
]


def blocks_by_id(path):
    board = read_board(str(path), Limits(1, 0, 0, 1), lambda _message: None)
    return {id: blocks for thread in board.threads for id, blocks in parse_thread(thread).items()}


def bare(text):
    return " ".join(re.findall(r"\w+", text.lower()))


@pytest.mark.parametrize("name", CASES)
def test_reported_faults(shared, name):
    folder = shared / "data" / "cases"
    spoken = [bare(spoken_text(blocks)) for blocks in blocks_by_id(folder / name).values()]
    for check in json.loads((folder / "expected.json").read_bytes())[name]["checks"]:
        assert [
            words for words in check["own_has"] if bare(words) not in spoken[check["post"]]
        ] == []
        assert [words for words in check["own_lacks"] if bare(words) in spoken[check["post"]]] == []


def test_real_files_keep_their_authors_phrases(shared):
    folder = shared / "data" / "files"
    files = json.loads((folder / "expected.json").read_bytes())["files"]
    for name in (name for name in files if name.endswith((".txt", ".mbox", ".json"))):
        blocks = blocks_by_id(folder / name)
        for fact in files[name]["facts"]:
            assert fact["phrase"] in " ".join(own_text(blocks[str(fact["post"])]).split())


@pytest.mark.parametrize("name", ["gmane", "asf"])
def test_own_text_line_f1(shared, name):
    assert mean_f1(list(line_counts(shared / "data" / "zones" / f"{name}.dev.jsonl"))) >= 0.93
