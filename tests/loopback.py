"""A site on loopback that notes every request."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qsl, unquote, urlsplit


class Handler(BaseHTTPRequestHandler):
    """A route is JSON, a (status, body, headers) tuple, a function, or a list to go through.

    Routes are looked up by path and query, and then by path alone, with "POST " before a POST's.
    """

    def do_GET(self):
        path, server = unquote(self.path), self.server
        self.body = self.rfile.read(int(self.headers.get("Content-Length") or 0))
        self.route = urlsplit(self.path).path
        self.query = dict(parse_qsl(urlsplit(self.path).query, keep_blank_values=True))
        self.form = dict(parse_qsl(self.body.decode(errors="replace"), keep_blank_values=True))
        server.asked.append(path)
        server.last_headers = self.headers
        server.received.append(
            SimpleNamespace(method=self.command, path=path, headers=self.headers, body=self.body)
        )
        verb = "POST " * (self.command == "POST")
        route = server.routes.get(verb + unquote(self.route), server.otherwise)
        route = server.routes.get(verb + path, route)
        if isinstance(route, list):
            route = route.pop(0) if len(route) > 1 else route[0]
        with suppress(ConnectionError):
            if callable(route):
                route(self)
            else:
                self.answer(*(route if isinstance(route, tuple) else (200, route)))

    def do_POST(self):
        self.do_GET()

    def answer(self, status, body=b"", headers=None):
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response_only(status)
        for name, values in {"Content-Length": len(content), **(headers or {})}.items():
            for value in values if isinstance(values, list) else [values]:
                self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)


@contextmanager
def serving():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.routes, server.asked, server.received = {}, [], []
        server.otherwise = (404, b"Not found")
        server.address = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
