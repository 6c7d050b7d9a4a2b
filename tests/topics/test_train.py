import json
from pathlib import Path
from random import Random

import pytest
from pytest import approx

from icare.text.blocks import Kind
from icare.text.own import prose_text
from icare.text.parse import parse_thread
from icare.topics.cutting.weights import load_weights, weights_file
from icare.topics.training import board_labels, fitting
from icare.topics.training.grafts import Parsed, graft
from icare.topics.training.scoring import agreement
from icare.topics.training.train import main
from scrapers.errors import SourceError

SUBJECTS = "exam report parking library poster thesis lab quiz essay tutor grant seminar".split()


def record(subject):
    posts = [
        (None, "opening", f"What should I know about the {subject}?"),
        ("0", "same", f"The {subject} is described in the handout."),
        ("1", "specific", "Which page of the handout lists the dates?"),
        ("2", "same", "The dates are on page two."),
        ("0", "new", "Unrelated, but who found my blue bottle?"),
    ]
    return {
        "id": subject,
        "community": "Course",
        "posts": [
            {"id": str(number), "parent": parent, "label": label, "body": body}
            for number, (parent, label, body) in enumerate(posts)
        ],
    }


def write(file, records):
    file.write_text("".join(json.dumps(each) + "\n\n" for each in records))
    return str(file)


@pytest.fixture
def board(tmp_path, monkeypatch):
    labels = tmp_path / "board_labels.txt"
    labels.write_text("# A comment.\nlecture 0 2:specific 4:new\nlecture 1 2:general\n")
    monkeypatch.setattr(board_labels, "LABELS_FILE", labels)
    return write(tmp_path / "board.jsonl", [record("lecture"), record("unlisted")])


def test_a_board_gives_its_labelled_threads_and_branches(board):
    whole, branch = board_labels.label_board(Path(board))
    assert whole.labels == ["same", "specific", "same", "new"]
    assert [post.id for post in branch.thread.top_down()] == ["1", "2", "3"]
    assert branch.labels == ["general", "same"]


@pytest.mark.parametrize(
    ("thread", "said"),
    [
        (record("unlisted"), "names no thread of board.jsonl"),
        ({"id": "lecture", "posts": record("lecture")["posts"][:3]}, "lacks a post"),
    ],
)
def test_another_board_is_refused(thread, said, board):
    write(Path(board), [thread])
    with pytest.raises(SourceError, match=said):
        board_labels.label_board(Path(board))


def test_every_board_label_finds_its_post(shared):
    files = (shared / f"data/boards/{name}.jsonl.gz" for name in ("long-threads", "r-help-board"))
    labels = [thread.labels for file in files for thread in board_labels.label_board(file)]
    lines = board_labels.LABELS_FILE.read_text().splitlines()
    written = [line for line in lines if not line.startswith("#")]
    assert len(labels) == len(written)
    assert sum(len(each) - each.count("same") for each in labels) == "".join(written).count(":")


def test_training_is_repeatable_and_reports_on_unseen_threads(
    embedder, board, tmp_path, capsys, monkeypatch
):
    monkeypatch.setattr(fitting, "MEMBERS", 2)
    file = write(tmp_path / "threads.jsonl", map(record, SUBJECTS))
    main([file, "--boards", board, "--output", str(tmp_path / "first")])
    assert capsys.readouterr().out == ""
    main([file, "--boards", board, "--output", str(tmp_path / "second"), "--cross-validate"])
    rows = {line[:24].strip(): line[24:].split() for line in capsys.readouterr().out.splitlines()}
    assert rows["method"] == ["precision", "recall", "f1", "marked", "accuracy"]
    assert float(rows["learned"][2]) > 0.9
    assert float(rows["keywords only"][2]) > 0.9
    assert rows["Course"] == [
        "48",
        *(rows[way][2] for way in ("learned", "keywords only", "paper")),
    ]
    for model in ("english", None):
        first, second = (weights_file(tmp_path / run, model) for run in ("first", "second"))
        assert first.read_bytes() == second.read_bytes()
        assert len(load_weights(first).networks) == 3


def unlabelled():
    thread = record("exam")
    del thread["posts"][2]["label"]
    return thread


@pytest.mark.parametrize(
    ("records", "said"),
    [
        (None, "There is no file or folder named threads.jsonl"),
        ([], "Training needs at least 12 threads with a specific or general reply"),
        ([record("exam")], "and these files have 1."),
        (["text"], "Line 1 of threads.jsonl is cut short or is not JSON"),
        (
            [{"id": "empty", "posts": []}, unlabelled()],
            "Post '2' of thread 'exam' in threads.jsonl",
        ),
    ],
)
def test_bad_input_gets_a_sentence_and_writes_nothing(records, said, tmp_path):
    file = tmp_path / "threads.jsonl"
    if records is not None:
        write(file, records)
    with pytest.raises(SystemExit, match=said):
        main([str(file), "--output", str(tmp_path / "weights")])
    assert not (tmp_path / "weights").exists()


def test_a_graft_adds_one_branch_of_the_donors_words(thread_of):
    host = thread_of("ant", "ant", (0, "ant"))
    donor = thread_of("bee cat.", "> bee cat.\n\n" + "bee two. " * 15, "bee three.", title="bee")
    for seed in range(20):
        parsed = (Parsed(thread, parse_thread(thread)) for thread in (host, donor))
        (thread, blocks), branch = graft(*parsed, Random(seed))
        assert len(thread.top_down()) == len(blocks) == 3 + len(branch)
        assert [post.id for post in thread.posts[3:] if post.parent not in branch] == branch[:1]
        assert all(prose_text(blocks[post]).startswith("bee") for post in branch)
        assert not any(block.kind is Kind.QUOTE for block in blocks[branch[0]])


def test_agreement():
    true = ["same", "same", "new", "specific", "general"]
    given = ["same", "new", "specific", "specific", "new"]
    # Three of the four marked are entry points, none is missed, and two labels are exact.
    assert agreement(true, given) == approx((3 / 4, 3 / 3, 2 * 3 / (3 + 4), 4 / 5, 2 / 5))
