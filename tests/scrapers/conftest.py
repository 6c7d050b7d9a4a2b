"""A reader that notes what she would hear, and a site on loopback."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

import pytest

from scrapers.errors import SourceError
from scrapers.sources import Limits, read_board


class Reader:
    def __init__(self):
        self.said = []
        self.title = None

    def __call__(self, source, **settings):
        limits = Limits(timeout=10, retries=0, pause=0, max_threads=100)._replace(**settings)
        board = read_board(str(source), limits, self.said.append)
        self.title = board.title
        return list(board.threads)

    def refusal(self, source, **settings):
        """Return the error, having checked that it is one sentence with something to do."""
        with pytest.raises(SourceError) as caught:
            self(source, **settings)
        sentence = str(caught.value)
        assert sentence.isprintable() and sentence.endswith(".")
        assert ". " not in sentence and ", so " in sentence
        return sentence


@pytest.fixture
def read():
    return Reader()


@pytest.fixture
def save(tmp_path):
    def write(content, name="board"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


class Handler(BaseHTTPRequestHandler):
    """A route is JSON, a (status, body, headers) tuple, a function, or a list to go through."""

    def do_GET(self):
        path = unquote(self.path)
        self.server.asked.append(path)
        self.server.last_headers = self.headers
        route = self.server.routes.get(path, self.server.otherwise)
        if isinstance(route, list):
            route = route.pop(0) if len(route) > 1 else route[0]
        with suppress(ConnectionError):
            if callable(route):
                route(self)
            else:
                self.answer(*(route if isinstance(route, tuple) else (200, route)))

    def answer(self, status, body=b"", headers=None):
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response_only(status)
        for name, value in {"Content-Length": len(content), **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)


@pytest.fixture
def site():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.routes, server.asked = {}, []
        server.otherwise = (404, {"errors": ["Not found."], "error_type": "not_found"})
        server.address = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        yield server
        server.shutdown()
