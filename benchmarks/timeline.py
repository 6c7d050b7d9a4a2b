"""The timeline's boundaries on the dev streams, apart and joined, and its growth with length.

Usage: python -m benchmarks.timeline DATA_FOLDER [boundaries | growth]
"""

import json
import os
import random
import sys
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.measuring import whole_process
from icare.cli.evaluate_streams import labelled_streams
from icare.settings import load_settings
from icare.timeline.analysis import find_shape, read_content
from icare.timeline.entries import Stream, text_stream
from icare.timeline.scoring import Scores, mean_scores, score, score_beside_baselines
from icare.topics.meaning.embeddings import load_embedder
from icare.topics.meaning.meanings import Embeds, Remembering

SETS = "textbook-pages", "textbook-paragraphs", "forum-days", "meetings"
Labelled = tuple[Stream, list[int]]


def _joined(streams: list[Labelled]) -> Labelled:
    texts: list[str] = []
    starts: list[int] = []
    for stream, truth in streams:
        starts += [len(texts) + start for start in (0, *truth)]
        texts += [item.text for item in stream.items]
    return text_stream("joined", texts), starts[1:]


def _scores(labelled: Labelled, method: str, embedder: Embeds | None) -> dict[str, Scores]:
    stream, truth = labelled
    settings = load_settings(None, [f"timeline.method={method}"])
    content = read_content(stream, settings, embedder, lambda done, total: None)
    found = find_shape(content, settings.timeline).boundaries()
    if method == "cuts":
        return score_beside_baselines(truth, found, content, settings.timeline)
    return {"default" if embedder else "keywords alone": score(truth, found, stream.size)}


def boundaries(data: Path) -> None:
    if not (model := load_embedder()):
        sys.exit("The language model is not here; icare doctor fetches it.")
    for name in SETS:
        streams = list(labelled_streams(data / "streams" / f"{name}.dev.jsonl"))
        embedder = Remembering(model)
        ways = ("changepoint", embedder), ("changepoint", None), ("cuts", None)
        rows = [{k: v for way in ways for k, v in _scores(s, *way).items()} for s in streams]
        for way in rows[0]:
            mean, pks = mean_scores([row[way] for row in rows]), [row[way].pk for row in rows]
            draws = np.random.default_rng(0).choice(pks, (2000, len(pks))).mean(axis=1)
            low, high = np.quantile(draws, [0.05, 0.95])
            print(f"{name}, {way}: Pk {mean.pk:.3f} ({low:.2f} to {high:.2f}), F1 {mean.f1:.2f}")
        whole = _scores(_joined(streams), "changepoint", embedder)["default"]
        print(f"{name}, joined: F1 {whole.f1:.2f}", flush=True)


def _long_stream(data: Path, size: int) -> list[str]:
    """The forum's posts again and again, each with its words shuffled so that none is a copy."""
    stream, _ = _joined(list(labelled_streams(data / "streams" / "forum-days.dev.jsonl")))
    posts = [stream.items[at % stream.size].text.split() for at in range(size)]
    draw = random.Random(0)
    return [" ".join(draw.sample(words, len(words))) for words in posts]


def growth(data: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "long.jsonl")
        icare = sys.executable, "-m", "icare", "--data", folder, "timeline", file, "--json"
        for method in ("cuts", "changepoint"):
            seconds = []
            for size in (2_000, 20_000):
                file.write_text(json.dumps({"id": "long", "entries": _long_stream(data, size)}))
                before = sum(os.times()[2:4])
                _, megabytes = whole_process([*icare, "--method", method])
                seconds.append(sum(os.times()[2:4]) - before)
                print(f"{method}, {size:,}: {seconds[-1]:.1f} s of CPU, {megabytes:.0f} MB")
            print(f"{method}: {seconds[1] / seconds[0]:.1f} times as long", flush=True)


if __name__ == "__main__":
    for part in (boundaries, growth):
        if part.__name__ in sys.argv[2:] or not sys.argv[2:]:
            part(Path(sys.argv[1]))
