"""Replays the recordings of a real Moodle on loopback.

    with replaying(shared, web_services=False) as moodle:    # False leaves the cookie route
        moodle.address(72)               # a forum, by module id; sign in with USER and PASSWORD,
        moodle.thread_address(302)       # or paste TOKEN
        moodle.state = "after_changes"   # any state of index.json; "base" stands behind each
        moodle.marked_read               # how many posts the requests would have marked
        moodle.unrecorded                # requests that no recording matches, answered with 404
        moodle.server.received           # every request

A request must match a recording in method, path, query and form or JSON. Where a recording shows
a condition of the whole site (maintenance, a lapsed sign-in), it answers every request of its kind.
"""

import gzip
import json
from contextlib import contextmanager
from urllib.parse import unquote

from loopback import serving

USER, PASSWORD, TOKEN = "noor", "DUMMY-PASSWORD", "DUMMYWSTOKEN"
_SIGNED_IN = "MoodleSession=DUMMYCOOKIE08"
_RECORDED_HOST = "https://moodle.example.edu"
_KINDS = {
    "/lib/ajax/service-nologin.php": "config",
    "/lib/ajax/service.php": "ajax",
    "/login/token.php": "token",
    "/login/index.php": "login",
    "/webservice/": "call",
    "/": "page",
}
_WHOLE_SITE = {
    "maintenance": {
        "call": "ws/maintenance_call",
        "ajax": "ajax/maintenance",
        "page": "web/maintenance_page",
    },
    "mobile_service_off": {"call": "ws/mobile_off_call"},
    "web_services_off": {"call": "ws/ws_off_call"},
    "token_expired": {"call": "ws/err_expired_token"},
    "session_expired": {"ajax": "ajax/expired_session", "page": "web/expired_session"},
}
_ORDER = ("sortby", "sortdirection")


@contextmanager
def replaying(shared, web_services=True, state="base"):
    with serving() as server:
        yield Replay(server, shared / "platforms" / "samples" / "moodle", web_services, state)


class Replay:
    def __init__(self, server, folder, web_services, state):
        self.server, self.root, self.folder = server, server.address, folder
        self.web_services, self.state = web_services, state
        self.marked_read, self.unrecorded = 0, []
        self.expected = json.loads((folder / "expected.json").read_bytes())
        entries = json.loads((folder / "index.json").read_bytes())["entries"]
        self._named = {entry["name"]: entry for entry in entries}
        self._recorded = {}
        for entry in entries:
            sent = entry["method"], entry["path"], entry["query"], entry.get("form", {})
            self._recorded.setdefault((entry["state"], _key(*sent, entry.get("json"))), entry)
        server.otherwise = self._serve

    def address(self, module):
        return f"{self.root}/mod/forum/view.php?id={module}"

    def thread_address(self, discussion):
        return f"{self.root}/mod/forum/discuss.php?d={discussion}"

    def recording(self, name):
        return self._named[name]

    def _serve(self, request):
        if (entry := self._entry(request)) is None:
            self.unrecorded.append(f"{request.path} {unquote(request.body)}".strip())
            request.answer(404, b"Not recorded")
            return
        self.marked_read += entry["posts_marked_read"]
        body = (self.folder / entry["body"]).read_bytes() if entry["body"] else b""
        body = gzip.decompress(body) if (entry["body"] or "").endswith(".gz") else body
        headers = json.loads(self._moved_here(json.dumps(entry["headers"]).encode()))
        request.answer(entry["status"], self._moved_here(body), headers)

    def _moved_here(self, content):
        for slash in "/", "\\/":
            old, new = (host.replace("/", slash).encode() for host in (_RECORDED_HOST, self.root))
            content = content.replace(old, new)
        return content

    def _entry(self, request):
        kind = next(kind for start, kind in _KINDS.items() if request.route.startswith(start))
        states = [self.state, *(["after_changes"] if self.state == "after_writes" else [])]
        states = [state for state in states if state != "base"]
        states += ["base"] if self.web_services else ["web_services_off", "base"]
        conditions = list(states)
        if _SIGNED_IN not in request.headers.get("Cookie", ""):
            conditions += ["session_expired"] * ("launch.php" not in request.route)
        for condition in conditions:
            if name := _WHOLE_SITE.get(condition, {}).get(kind):
                return self._named[name]
        if kind == "call" and request.form.get("wstoken", TOKEN) != TOKEN:
            return self._named["ws/err_invalid_token"]
        calls = json.loads(request.body) if kind in ("ajax", "config") else None
        form = {} if calls else request.form
        sent = request.command, request.route, request.query
        exact = _key(*sent, form, calls)
        for state in states:
            if entry := self._recorded.get((state, exact)):
                return entry
        # The refusals were recorded with no order asked for.
        calls = calls and [call | {"args": _unordered(call["args"])} for call in calls]
        entry = self._recorded.get(("base", _key(*sent, _unordered(form), calls)))
        return entry if entry and "/err_" in entry["name"] else None


def _key(method, path, query, form, calls):
    return json.dumps([method, unquote(path), query, form, calls], sort_keys=True)


def _unordered(arguments):
    return {name: value for name, value in arguments.items() if name not in _ORDER}
