"""The ways in which a site can fail, for the loopback server."""

import gzip
import threading
from contextlib import contextmanager
from itertools import count

_BOMB = gzip.compress(bytes(1_000_000)) * 300
_PORTAL = b"<html><title>Campus wireless</title><body><p>Accept the terms.</p></body></html>"


def _drip(request):
    request.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n")
    for _ in range(100):
        threading.Event().wait(0.03)
        request.wfile.write(b" ")


FAULTS = {
    "stall": lambda request: threading.Event().wait(3),
    "drip": _drip,
    "drop": lambda request: None,
    "cut": lambda request: request.answer(200, b'{"posts": [', {"Content-Length": 999}),
    "loop": lambda request: request.answer(302, b"", {"Location": request.path}),
    "bomb": lambda request: request.answer(200, _BOMB, {"Content-Encoding": "gzip"}),
    "not HTTP": lambda request: request.wfile.write(b"\x1b[2J\xff\x00 hello\r\n\r\n"),
    "binary": lambda request: request.answer(200, bytes(range(256)) * 9),
    "empty": lambda request: request.answer(200, b""),
    "portal": lambda request: request.answer(200, _PORTAL, {"Content-Type": "text/html"}),
    "null": lambda request: request.answer(200, b"null"),
    "object": lambda request: request.answer(200, {}),
    "list": lambda request: request.answer(200, [1, None, [], {}]),
    "deep": lambda request: request.answer(200, b"[" * 100_000),
}


@contextmanager
def failing(server, fault, after=0):
    """Every request but the first few meets the fault."""
    serve, numbers = server.otherwise, count()
    server.otherwise = lambda request: (serve if next(numbers) < after else fault)(request)
    try:
        yield
    finally:
        server.otherwise = serve
