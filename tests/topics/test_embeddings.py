import os
import shutil
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest
from pytest import approx

from icare.model_files import cache_folder
from icare.topics.meaning import embeddings
from icare.topics.meaning.model_files import MODELS

FILES = MODELS["english"]
FETCH = """
from icare.topics.meaning import embeddings
try:
    embeddings.fetch_model()
except embeddings.ModelError as error:
    print(error)
print(embeddings.load_embedder() is not None)
"""
UNREACHABLE = "The language model could not be fetched, so check the connection and try again."


def run(code, cache, port):
    """Run in a new process, as the hub reads its environment once. Nothing else may be printed."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
    environment |= {"HF_HUB_CACHE": str(cache), "HF_ENDPOINT": f"http://127.0.0.1:{port}"}
    environment |= {"HF_HOME": str(cache.parent / "home"), "no_proxy": "127.0.0.1"}
    environment["HF_HUB_ETAG_TIMEOUT"] = "2"
    command = [sys.executable, "-c", code]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert done.stderr == ""
    return done.stdout.splitlines()


@pytest.fixture
def closed_port():
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


@pytest.fixture
def hub():
    """A hub on loopback, which serves its ``files`` by name."""

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            name = self.path.partition(f"{FILES.revision}/")[2]
            content = server.files.get(name, b"")
            self.send_response(200 if content else 404)
            self.send_header("Content-Length", str(len(content)))
            self.send_header("ETag", f'"{FILES.sha256.get(name)}"')
            self.send_header("X-Repo-Commit", FILES.revision)
            self.end_headers()
            return content

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.fixture
def cache(embedder, tmp_path):
    """A copy of the cached model."""
    for name in FILES.sha256:
        source = FILES.path(name)
        copy = tmp_path / "cache" / source.relative_to(cache_folder())
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, copy)
    return tmp_path / "cache"


def test_texts_of_one_meaning_are_close(embedder):
    due, deadline, garage = embedder.embed(
        ["When is the essay due?", "What is the deadline for our paper?", "The garage is closed."]
    )
    assert due @ due == approx(1)
    assert due @ deadline > 0.3 + due @ garage


def test_a_vector_does_not_depend_on_the_other_texts(embedder):
    together = embedder.embed(["Five pages.", " \n", "A longer text " * 9, "FIVE\npages."])
    assert np.array_equal(together[[0, 3]], embedder.embed(["Five pages."])[[0, 0]])
    assert not together[1].any()


def test_only_the_start_of_a_long_text_counts(embedder):
    start = "word " * embeddings.MAX_TOKENS
    first, second = embedder.embed([start + "cat", start + "dog " * 250_000])
    assert np.array_equal(first, second)


def test_odd_characters(embedder):
    assert np.linalg.norm(embedder.embed(["\ud800", "\0", "🙂", "试"]), axis=1) == approx(1)


def test_a_cached_model_opens_no_connection(cache, closed_port):
    watch = "import sys; sys.addaudithook(lambda name, _: name == 'socket.connect' and print(name))"
    assert run(watch + FETCH, cache, closed_port) == ["True"]


def test_an_unreachable_hub(tmp_path, closed_port):
    assert run(FETCH, tmp_path / "cache", closed_port) == [UNREACHABLE, "False"]


def test_a_hub_that_never_answers(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        assert run(FETCH, tmp_path / "cache", silent.getsockname()[1]) == [UNREACHABLE, "False"]


def test_a_damaged_model_is_never_loaded_and_is_fetched_again(cache, closed_port, hub):
    (network,) = cache.rglob("*.onnx")
    hub.files = {"onnx/model_quantized.onnx": network.read_bytes()}
    os.truncate(network, 1000)
    assert run(FETCH, cache, closed_port) == [UNREACHABLE, "False"]
    assert run(FETCH, cache, hub.server_port) == ["True"]


def test_a_hub_that_sends_something_else(tmp_path, hub):
    hub.files = dict.fromkeys(FILES.sha256, b"<html>Sign in to the network</html>")
    assert run(FETCH, tmp_path / "cache", hub.server_port) == [
        "The language model arrived damaged, so try again later.",
        "False",
    ]


def test_a_cache_that_cannot_be_written(tmp_path, hub):
    hub.files = dict.fromkeys(FILES.sha256, b"{}")
    (tmp_path / "file").touch()
    said, _ = run(FETCH, tmp_path / "file" / "cache", hub.server_port)
    assert said.startswith("The language model could not be saved")
