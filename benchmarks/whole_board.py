"""Whole-process times on a board, beside plain scripts that do the core of the same job.

python -m benchmarks.whole_board DATA_FOLDER [boards] [in-process] [ten-times]
"""

import json
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.measuring import fresh_computer, threads_of, whole_process
from icare.app.adding import limits_of
from icare.segmenter import segment
from icare.settings import load_settings
from icare.topics.cutting.specimens import read_specimen
from scrapers.model import Thread
from scrapers.sources import read_board

_PAPERS_POSTS = 368
_READ_BODIES = """
import gzip, json, sys
threads = [json.loads(line) for line in gzip.open(sys.argv[1])]
posts = [(thread["id"], post) for thread in threads for post in thread["posts"]]
row = {(thread, post["id"]): n for n, (thread, post) in enumerate(posts)}
parents = [row.get((thread, post["parent"]), n) for n, (thread, post) in enumerate(posts)]
bodies = [post["body"] for _, post in posts]
"""
PLAIN_TFIDF = f"""{_READ_BODIES}
from bs4 import BeautifulSoup
from sklearn.feature_extraction.text import TfidfVectorizer
texts = [BeautifulSoup(body, "html.parser").get_text() for body in bodies]
vectors = TfidfVectorizer(stop_words="english").fit_transform(texts)
print(vectors.multiply(vectors[parents]).sum(axis=1).tolist())
"""
PLAIN_MINILM = f"""{_READ_BODIES}
import numpy as np, onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer, Truncation
model = "Xenova/all-MiniLM-L6-v2"
session = onnxruntime.InferenceSession(hf_hub_download(model, "onnx/model.onnx"))
tokenizer = Tokenizer.from_file(hf_hub_download(model, "tokenizer.json")).compile()
tokens = [tokenizer.encode(body, padding=None, truncation=Truncation(128)).ids for body in bodies]
order = sorted(range(len(bodies)), key=lambda n: len(tokens[n]))
vectors = np.zeros((len(bodies), 384), np.float32)
for start in range(0, len(order), 32):
    batch = order[start : start + 32]
    ids = np.zeros((len(batch), len(tokens[batch[-1]])), np.int64)
    for line, n in zip(ids, batch):
        line[: len(tokens[n])] = tokens[n]
    mask = (ids > 0).astype(np.int64)
    inputs = dict(input_ids=ids, attention_mask=mask, token_type_ids=0 * ids)
    vectors[batch] = (session.run(None, inputs)[0] * mask[..., None]).sum(axis=1)
vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
print((vectors * vectors[parents]).sum(axis=1).tolist())
"""


def boards(data: Path) -> None:
    with fresh_computer() as computer:
        # Fetches both models, so that no download is timed.
        whole_process([sys.executable, "-c", PLAIN_MINILM, data / "labelled/dev.jsonl.gz"])
        computer.run("doctor")
    for name in ("labelled/dev", "boards/long-threads", "boards/r-help-board"):
        board = data / f"{name}.jsonl.gz"
        print(f"{name}, {sum(len(thread['posts']) for thread in threads_of(board)):,} posts")
        with fresh_computer() as computer:
            commands = {
                "segment, paper": computer.command("segment", board, "--json", "--method=paper"),
                "the same, as an outline": computer.command("segment", board, "--method=paper"),
                "plain TF-IDF script": [sys.executable, "-c", PLAIN_TFIDF, str(board)],
                "segment, learned": computer.command("segment", board, "--json"),
                "plain MiniLM script": [sys.executable, "-c", PLAIN_MINILM, str(board)],
                "add": computer.command("add", board),
            }
            for label, command in commands.items():
                seconds, megabytes = whole_process(command)
                print(f"    {label}: {seconds:.2f} s, {megabytes:.0f} MB", flush=True)


def in_process(data: Path) -> None:
    """Each run has posts of its own, so that none is timed on words that it has just seen."""
    settings = load_settings(overrides=["topics.method=paper"])
    board = read_board(str(data / "boards/r-help-board.jsonl.gz"), limits_of(settings), print)
    threads = (thread for thread in board.threads if len(thread.posts) > 1)

    def milliseconds(work: Callable[[Thread], object]) -> float:
        sample, room = [], _PAPERS_POSTS
        while room:
            thread = next(threads)
            sample.append(Thread(thread.id, thread.title, tuple(thread.top_down()[:room])))
            room -= len(sample[-1].posts)
        started = time.perf_counter()
        for thread in sample:
            work(thread)
        return 1000 * (time.perf_counter() - started)

    works: dict[str, Callable[[Thread], object]] = {
        "labels": lambda thread: read_specimen(thread, settings, None).labeller(settings)(settings),
        "with titles and summaries": lambda thread: list(segment(thread, settings)),
    }
    print(f"{_PAPERS_POSTS} posts by the paper's method, in process; the paper took 560 ms")
    for label, work in works.items():
        first, *later = (milliseconds(work) for _ in range(6))
        print(f"    {label}: {first:.0f} ms at first, then {median(later):.0f} ms", flush=True)


def _more_threads(data: Path, times: int) -> Iterator[Any]:
    threads = threads_of(data / "boards/r-help-board.jsonl.gz")
    return (each | {"id": f"{copy} {each['id']}"} for copy in range(times) for each in threads)


def _longer_thread(data: Path, times: int) -> Iterator[Any]:
    threads = threads_of(data / "boards/long-threads.jsonl.gz")
    thread = max(threads, key=lambda thread: len(thread["posts"]))
    opening, *replies = thread["posts"]

    def copied(reply: Any, copy: int) -> Any:
        parent = opening["id"] if reply["parent"] == opening["id"] else f"{copy} {reply['parent']}"
        # Texts that are the same would be embedded only once.
        body = f"#{copy} {reply['body']}"
        return reply | {"id": f"{copy} {reply['id']}", "parent": parent, "body": body}

    yield thread | {"posts": [opening, *(copied(r, n) for n in range(times) for r in replies)]}


def _longer_posts(data: Path, times: int) -> Iterator[Any]:
    for thread in threads_of(data / "labelled/dev.jsonl.gz"):
        posts = [post | {"body": "\n\n".join([post["body"]] * times)} for post in thread["posts"]]
        yield thread | {"posts": posts}


def ten_times(data: Path) -> None:
    growths = {
        "a ten times longer thread": _longer_thread,
        "ten times longer posts": _longer_posts,
        "ten times the posts": _more_threads,
    }
    for name, grown in growths.items():
        print(name)
        with TemporaryDirectory() as folder, fresh_computer() as computer:
            files = [Path(folder, f"{times}.jsonl") for times in (1, 10)]
            for file in files:
                with file.open("w", encoding="utf-8") as lines:
                    lines.writelines(f"{json.dumps(t)}\n" for t in grown(data, int(file.stem)))
            for method in ("paper", "learned"):
                (usual, _), (seconds, megabytes) = (
                    whole_process(computer.command("segment", file, "--json", "--method", method))
                    for file in files
                )
                times = f"{usual:.1f} s to {seconds:.1f} s, {seconds / usual:.1f} times"
                print(f"    segment, {method}: {times}, {megabytes:.0f} MB", flush=True)


if __name__ == "__main__":
    parts = {"boards": boards, "in-process": in_process, "ten-times": ten_times}
    for part in sys.argv[2:] or parts:
        parts[part](Path(sys.argv[1]).resolve())
