"""Fitting the rankers of parents and key posts."""

import json
from math import log

import pytest
from pytest import approx

from icare.topics.replies.ranking import VARIANTS, Rankers
from icare.topics.training.ranker_fitting import Choice, cross_validate, fit_ranker
from icare.topics.training.train_rankers import FEWEST_THREADS, main


def write(file, count):
    """Threads in which the key reply is short, which the shipped weights would not guess."""
    said = [
        (None, "Ana", "What should I bring to the pond?"),
        ("0", "Ben", "You should bring a net, a jar and a notebook, because we count frogs."),
        ("0", "Cy", "Boots."),
        ("1", "Di", "Ben, which net?"),
    ]
    posts = [
        {"id": str(n), "parent": parent, "author": author, "body": body}
        for n, (parent, author, body) in enumerate(said)
    ]
    lines = (json.dumps({"id": str(n), "key_posts": ["2"], "posts": posts}) for n in range(count))
    file.write_text("\n".join(lines))
    return str(file)


def test_a_weight_is_the_log_odds_of_its_clue_and_a_rare_clue_gets_none():
    candidates = {0: {}, 1: {"quoted": 1}}
    choices = [Choice(candidates, right) for right in [0, 1, 1, 1] * 10]
    choices += [Choice({0: {"rare": 1}, 1: {}}, 0), Choice(candidates, right=7)]
    assert fit_ranker(choices, penalty=1e-6) == {"quoted": approx(log(3), abs=0.01)}


def test_each_example_is_judged_once_by_a_fit_that_never_saw_it():
    pairs = list(cross_validate(range(12), set))
    assert sorted(example for example, _ in pairs) == list(range(12))
    assert all(example not in seen and len(seen) >= 9 for example, seen in pairs)


def test_training_is_repeatable_and_reports_beside_the_baselines(embedder, tmp_path, capsys):
    file = write(tmp_path / "threads.jsonl", FEWEST_THREADS)
    first, second = tmp_path / "first.json", tmp_path / "second.json"
    main([file, "--output", str(first)])
    tables = {}
    for table in capsys.readouterr().out.split("\n\n")[1:]:
        (name, _), *rows = [(line[:40].strip(), line.split()[-1]) for line in table.splitlines()]
        tables[name] = dict(rows)
    learned = dict.fromkeys(VARIANTS.values(), "1.000")
    missed = {"the first reply": "0.000", "the longest direct reply": "0.000"}
    guessed = {"the opening post": "0.667", "the previous post": "0.333"}
    assert tables["Key reply first"] == missed | learned
    assert tables["Parent found"] == guessed | learned
    main([file, "--output", str(second)])
    assert first.read_bytes() == second.read_bytes()
    for embeddings, variant in VARIANTS.items():
        rankers = Rankers(**json.loads(first.read_text())[variant])
        assert ("cosine" in rankers.parents) == embeddings


def test_too_few_threads_or_a_missing_file_get_one_sentence(tmp_path):
    output = ["--output", str(tmp_path / "weights.json")]
    with pytest.raises(SystemExit, match=r"at least 20 threads .* have 3"):
        main([write(tmp_path / "few.jsonl", 3), *output])
    with pytest.raises(SystemExit, match="absent"):
        main([str(tmp_path / "absent.jsonl"), *output])
    assert not (tmp_path / "weights.json").exists()
