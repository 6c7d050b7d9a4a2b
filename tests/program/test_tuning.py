"""``icare evaluate`` and ``icare tune``, run as she would run them."""

import gzip
import json
import re
import tomllib
from contextlib import closing

import pytest
from course import post, thread

from icare.app.adding import DEMO, find_source, read_source
from icare.app.home import Home
from icare.library.boards import Boards
from icare.library.marks import Marks
from icare.settings import load_settings
from scrapers.thread_lines import to_line

OPENING = "pond jars nets boots"
# The paper's method calls these same (cosine 1), new (0.25) and new (0).
ECHO, LOOSE, APART = OPENING, "pond minibus driver Friday", "exam marks curve appeal"
KEYWORDS_ALONE = "--set=topics.method=learned", "--set=topics.embeddings=false"


def labelled(*replies, id_="t"):
    posts = [
        post(str(at), "0", f"Member {at}", body, label=label)
        for at, (body, label) in enumerate(replies, 1)
    ]
    return thread(id_, "", post("0", None, "Ana", OPENING, label="opening"), *posts)


MIXED = labelled(
    *[(ECHO, "same")] * 5,
    (ECHO, "specific"),
    (LOOSE, "same"),
    (LOOSE, "general"),
    (APART, "new"),
    (APART, "new"),
)
TOO_EAGER = labelled(*[(LOOSE, "same")] * 20, *[(APART, "new")] * 10)


def saved(computer):
    return tomllib.loads((computer.data / "config.toml").read_text())


def topics(computer, source, *options):
    lines = computer.lines("segment", source, "--json", *options)
    return sum(len(json.loads(line)["segments"]) for line in lines)


def correct(computer, corrections):
    boards, marks = Boards(computer.data), Marks(computer.data)
    with closing(boards.database), closing(marks.database):
        for thread_id, post_id, starts in corrections:
            marks.correct(boards.cards()[0].key, thread_id, post_id, starts)


def test_evaluate_says_the_headline_first(computer):
    assert computer.lines("evaluate", computer.write(MIXED))[:12] == [
        "Entry point F1 is 75 percent, for the paper's method, on 10 replies in 1 thread.",
        "Recall 75 percent: it finds 3 of 4 topic starts.",
        "Precision 75 percent: it marks 4 replies, 40 percent of all.",
        "Success 70 percent undifferentiated, 80 percent low only, 75 percent differentiated.",
        "Always saying same: F1 0 percent. "
        "Success 60 percent undifferentiated, 80 percent low only, 70 percent differentiated.",
        "3 errors. By true label:",
        "Same: 83 percent right, of 6. 1 taken for new.",
        "Specific: 0 percent right, of 1. 1 taken for same.",
        "General: 0 percent right, of 1. 1 taken for new.",
        "New: 100 percent right, of 2.",
        "No reply has a quotation, so quotations on or off and impact factors change nothing.",
        "Sweep of the general and specific thresholds. Low only success stays at 80 percent.",
    ]


def test_evaluate_gives_every_ablation_in_plain_words(computer):
    file = computer.write(MIXED, labelled((f"> {OPENING}\n\n{APART}", "same"), id_="quoting"))
    plain = computer.lines("evaluate", file, *KEYWORDS_ALONE)
    full = computer.lines("evaluate", file, "--full", *KEYWORDS_ALONE)
    assert "the learned method with keywords alone" in plain[0]
    starts = "Quotations o", "The learned method ignores", "Impact factor", "At "
    assert [sum(line.startswith(start) for line in plain) for start in starts] == [2, 1, 4, 5]
    assert "Sweep of the new threshold." in full
    assert all(re.fullmatch(r"[A-Za-z0-9 ,.:']+[.:]", line) for line in plain + full)
    assert not computer.data.exists()


def test_evaluate_uses_her_settings_and_gives_json(computer):
    [line] = computer.lines(
        "evaluate", computer.write(MIXED), "--json", "--set=paper.new_threshold=0.1"
    )
    record = json.loads(line)
    assert record["thresholds"]["new_threshold"] == 0.1
    assert record["counts"]["same"] == {"same": 6, "specific": 0, "general": 0, "new": 0}
    assert (record["precision"], record["recall"], record["marked"]) == (1, 0.5, 0.2)
    assert record["always_same"]["success"]["differentiated"] == pytest.approx(0.7)
    assert [trial["marked"] for trial in record["step_two_sweep"]] == [0.4, 0.4, 0.2, 0.2, 0.2]


def test_a_gzipped_flat_file_with_odd_spellings_scores_the_same(computer):
    posts = [{**each, "label": f" {each['label'].upper()}"} for each in MIXED["posts"]]
    posts[6]["label"] = "Narrower"
    odd = computer.folder / "odd.gz"
    odd.write_bytes(gzip.compress(json.dumps({**MIXED, "posts": posts}).encode("utf-8-sig")))
    assert computer.lines("evaluate", odd) == computer.lines("evaluate", computer.write(MIXED))

    # The last reply quotes the first, so inferring parents moves it up the thread.
    flat = labelled((APART, "new"), (ECHO, "same"), (f"> {APART}\n\n{APART}", "specific"))
    for each in flat["posts"]:
        del each["parent"]
    counts = json.loads(computer.lines("evaluate", computer.write(flat), "--json")[0])["counts"]
    assert (counts["new"]["new"], counts["specific"]["same"]) == (1, 1)


def as_line(record):
    return json.dumps(record).encode()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "There is no file bad.jsonl"),
        (b"", "has no replies"),
        (b"\x89PNG\x00\xff\xfe", "not UTF-8"),
        (as_line(labelled()), "has no replies"),
        (as_line(labelled((ECHO, None), (ECHO, None))), "Post '1' of thread 't' in bad.jsonl"),
        (as_line(labelled((ECHO, "same"), (ECHO, ""))), "Post '2' of thread 't' in bad.jsonl"),
        (as_line(labelled((ECHO, "maybe\x1b"))), "has the label 'maybe', so change it to same,"),
        (as_line(MIXED).replace(b'"id": "2"', b'"id": "1"'), "have the id '1'"),
    ],
    ids=["missing", "empty", "binary", "no replies", "no labels", "a gap", "unknown", "same id"],
)
def test_a_bad_file_gets_one_sentence_and_changes_nothing(computer, content, cause):
    if content is not None:
        (computer.folder / "bad.jsonl").write_bytes(content)
    for command in "evaluate", "tune":
        assert cause in computer.complaint(command, "bad.jsonl")
    assert not computer.data.exists()


def test_tune_needs_both_kinds_of_reply(computer):
    file = computer.write(labelled((LOOSE, "same"), (APART, "same")))
    assert computer.complaint("tune", file).startswith("Every reply in board.jsonl is labelled")
    assert "so F1 says little" in computer.lines("evaluate", file)[1]


def test_tune_changes_the_topics_and_keeps_her_other_settings(computer):
    file, config = computer.write(TOO_EAGER), computer.data / "config.toml"
    hers = "# Mine.\n[paper]\nnew_threshold = 0.4 # A guess.\n\n[speech]\nrate = 260 # Quick.\n"
    computer.data.mkdir()
    config.write_text(hers)
    dry = computer.lines("tune", file, "--dry-run")
    assert config.read_text() == hers
    assert topics(computer, file) == 31

    said = computer.lines("tune", file)
    assert said[:-1] == dry[:-1]
    assert said == [
        "The listening score, F1 with a penalty for too many topics, "
        "goes from 25 percent to 100 percent.",
        "On this file, entry point F1 goes from 50 percent to 100 percent.",
        "The share of replies that start a topic goes from 100 percent to 33 percent.",
        "The new threshold goes from 0.4 to 0.25.",
        "The general threshold stays at 0.6.",
        "The specific threshold stays at 0.8.",
        f"Saved in {config}",
    ]
    assert set(hers.replace("0.4", "0.25").splitlines()) <= set(config.read_text().splitlines())
    assert topics(computer, file) == 11
    assert computer.lines("tune", file)[0].startswith("No other thresholds are clearly better")


def test_tune_makes_a_named_file_and_leaves_her_method_alone(computer):
    computer.options, config = [], computer.folder / "new" / "mine.toml"
    said = computer.lines("tune", computer.write(TOO_EAGER), "--method=paper", "--config", config)
    assert said[-1] == "To switch, run icare config topics.method paper"
    assert list(tomllib.loads(config.read_text())) == ["paper"]
    assert load_settings(config).paper.new_threshold == 0.25


def test_a_config_that_cannot_be_saved_gets_one_sentence(computer):
    file = computer.write(TOO_EAGER)
    assert "cannot be saved" in computer.complaint("tune", file, "--config", file / "mine.toml")


def test_tune_learns_a_taste_for_more_topics_by_the_learned_method(computer):
    computer.options = list(KEYWORDS_ALONE)
    demo = read_source(find_source(DEMO), Home(computer.data, None, ()), print).threads
    records = [json.loads(to_line(each)) for each in demo]
    plain = computer.write(*records)
    wanted = computer.lines("segment", plain, "--json", "--set=learned.shift_threshold=0.2")
    for record, line in zip(records, wanted, strict=True):
        for each, cut in zip(record["posts"], json.loads(line)["posts"], strict=True):
            each["label"] = cut["label"]
    before = topics(computer, plain)
    computer.lines("tune", computer.write(*records, name="taste.jsonl"))
    assert saved(computer)["learned"]["shift_threshold"] < 0.5
    assert topics(computer, plain) > before


def test_tune_learns_from_her_corrections(computer):
    advice = "start a topic here and join to previous topic"
    assert advice in computer.complaint("tune")
    file = computer.write(labelled(*[(LOOSE, "")] * 4, (APART, ""), (ECHO, "")))
    computer.lines("add", file)
    gone = [("t", "gone", False), ("gone", "1", False), ("t", "0", False)]
    correct(computer, [("t", "1", False), ("t", "2", False), *gone])
    assert "you have 2, so" in computer.complaint("tune")
    assert not (computer.data / "config.toml").exists()

    correct(computer, [("t", "3", False), ("t", "5", True)])
    assert computer.lines("tune")[0] == (
        "Of your 4 corrections in 1 thread, the number that iCare gets right by itself "
        "goes from 1 to 4."
    )
    assert saved(computer)["paper"]["new_threshold"] == 0.25
    assert topics(computer, file) == 2
    assert computer.lines("tune")[0].startswith("No other thresholds")
