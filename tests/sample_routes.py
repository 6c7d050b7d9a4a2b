"""Replays a folder of sample responses on the loopback server."""

import json
from fnmatch import fnmatchcase
from urllib.parse import parse_qsl, unquote, urlsplit


def replay(server, folder, *when):
    """Serve the folder's routes.json, with the alternatives whose `when` has one of these words.

    A route answers any request that has its path (where * is a wildcard) and at least its query;
    the most particular one wins. `server.routes` still comes first, so a test can add its own.
    """
    listed = json.loads((folder / "routes.json").read_bytes())
    for words in when:
        assert any(words in route.get("when", "") for route in listed), f"no route for {words}"
    routes = [r for r in listed if "when" not in r or any(w in r["when"] for w in when)]

    def answer(handler):
        fitting = [route for route in routes if _fits(route["request"], handler)]
        if not fitting:
            return handler.answer(404, b"Not found")
        route = max(fitting, key=_precedence)
        return handler.answer(route["status"], (folder / route["file"]).read_bytes())

    server.otherwise = answer


def _fits(request, handler):
    if request == "any":
        return True
    method, _, target = request.partition(" ")
    parts, asked = urlsplit(target), parse_qsl(urlsplit(handler.path).query)
    return (
        method == handler.command
        and fnmatchcase(unquote(handler.route), unquote(parts.path))
        and set(parse_qsl(parts.query)) <= set(asked)
    )


def _precedence(route):
    request = route["request"]
    return request == "any", "*" not in request, request.count("="), "when" in route
