"""Real Spirit and django-machina servers on loopback, each started at most once a test process."""

import atexit
import json
import subprocess
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

KINDS = ("spirit", "machina")
USER, PASSWORD = "student", "test-pass-1"
TITLE = "Week 1 questions"


class ForumServer:
    """Has `address`, `forum_address` and `thread_address`. Spirit lets visitors read.

    Its rate limits are off. Spirit drops a post that repeats its author's last; machina keeps both.
    """

    def __init__(self, kind):
        self.kind = kind
        self._folder = TemporaryDirectory()
        self.log = Path(self._folder.name, "log")
        with self.log.open("wb") as log:
            self._process = subprocess.Popen(
                [
                    sys.executable,
                    Path(__file__).with_name("forum_process.py"),
                    kind,
                    self._folder.name,
                ],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        atexit.register(self._stop)
        port, forum = self._answer()
        self.address = f"http://127.0.0.1:{port}"
        self.forum_address = self.address + forum

    def start_thread(self, title, texts):
        """Return its address. The tutor and the student take turns."""
        address = self.address + self._ask("start", title)
        for index, text in enumerate(texts):
            self.add_post(text, (("tutor", USER)[index % 2]), title)
        return address

    def add_post(self, text, author="tutor", title=TITLE):
        self._ask("add", title, author, text)

    def posts(self, title=TITLE):
        """Return the HTML of each post, from the server's own database."""
        return self._ask("posts", title)

    def count(self, words):
        return sum(words in post for post in self.posts())

    def reset(self):
        self._ask("clear")
        self.thread_address = self.start_thread(TITLE, [f"Post {n}" for n in range(1, 26)])

    def _ask(self, *request):
        print(json.dumps(request), file=self._process.stdin, flush=True)
        return self._answer()

    def _answer(self):
        line = self._process.stdout.readline()
        assert line, self.log.read_text()[-3000:]
        return json.loads(line)

    def _stop(self):
        self._process.communicate()
        self._folder.cleanup()


_started = cache(ForumServer)


def forum_server(kind):
    """Return the server with one forum, and in it one thread of "Post 1" to "Post 25"."""
    if not find_spec(kind):
        pytest.skip(f"needs {kind}, from the servers extra")
    server = _started(kind)
    server.reset()
    return server
