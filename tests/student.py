"""Drives a platform as iCare does: from a pasted address, through the real HTTP layer."""

import json
from collections import defaultdict
from urllib.parse import urlsplit

from scrapers.connections import Connections
from scrapers.limits import Limits
from scrapers.origins import Secrets
from scrapers.syncing import Fetched, Gone, Survey


class Student:
    def __init__(self, address, **limits):
        self.said = []
        self.address = urlsplit(address)
        self._secrets = defaultdict(Secrets)
        limits = Limits(timeout=10, retries=1, pause=0, max_threads=100)._replace(**limits)
        self.site = Connections(limits, self.said.append, self).site_at(self.address)
        self.threads, self.stamps, self.memo = {}, {}, {}
        self.forum = None

    def secrets(self, origin):
        return self._secrets[origin]

    def may_mark_read(self, origin):
        return True

    def sync(self):
        """Bring `threads` up to date, and return the ids of those that were fetched."""
        if self.forum is None:
            [self.forum] = self.site.find(self.address).forums
        fetched = []
        for change in Survey(self.site, self.forum.key, self.memo).changes(dict(self.stamps)):
            if isinstance(change, Fetched):
                fetched.append(change.thread.id)
                self.threads[change.thread.id], self.stamps[change.thread.id] = change
            elif isinstance(change, Gone) and change.id in self.threads:
                del self.threads[change.id], self.stamps[change.id]
        self.memo = json.loads(json.dumps(self.memo))
        return fetched


def check_expected(threads, expected_file):
    """Compare fetched threads, by id, with a sample folder's expected.json."""
    expected = json.loads(expected_file.read_bytes())
    for wanted in expected["threads"]:
        thread = threads[wanted["id"]]
        posts = {post.id: post for post in thread.posts}
        assert thread.title == wanted["title"]
        assert thread.flags >= {"pinned", "locked"} & set(wanted["flags"])
        assert thread.withheld or "must_post_first" not in wanted["flags"]
        assert set(posts) == {post["id"] for post in wanted["posts"]}
        for post in wanted["posts"]:
            got = posts[post["id"]]
            assert (got.parent, got.author) == (post["parent"], post["author"]), got
            assert (post["text_contains"] or "") in got.body, got
            assert got.flags - {"mine"} >= set(post["flags"]) & _POST_FLAGS, got
            assert got.flags & {"accepted", "endorsed", "deleted"} <= set(post["flags"]), got
        for text in [*wanted.get("must_not_contain", ()), *expected.get("must_not_contain", ())]:
            assert not any(text in post.body for post in thread.posts)


_POST_FLAGS = {"staff", "accepted", "endorsed", "anonymous", "private", "deleted"}
