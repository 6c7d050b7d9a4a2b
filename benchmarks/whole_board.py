"""Whole-process times on a board, beside plain scripts that do the core of the same job.

python -m benchmarks.whole_board DATA_FOLDER
"""

import sys
from pathlib import Path

from benchmarks.measuring import fresh_computer, threads_of, whole_process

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


def main(data: Path) -> None:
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
                "plain TF-IDF script": [sys.executable, "-c", PLAIN_TFIDF, str(board)],
                "segment, learned": computer.command("segment", board, "--json"),
                "plain MiniLM script": [sys.executable, "-c", PLAIN_MINILM, str(board)],
                "add": computer.command("add", board),
            }
            for label, command in commands.items():
                seconds, megabytes = whole_process(command)
                print(f"    {label}: {seconds:.2f} s, {megabytes:.0f} MB", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
