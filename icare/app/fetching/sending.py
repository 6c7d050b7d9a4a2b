"""Sends a draft exactly once. A site posts again if asked again, so iCare looks first."""

from __future__ import annotations

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from itertools import islice
from typing import Literal, NamedTuple

from filelock import FileLock, Timeout

from icare.app.fetching.arrival import Sought, post_and_ancestors
from icare.app.fetching.mirroring import Mirroring
from icare.app.home import Home
from icare.library.records import PostKey
from icare.library.writings import Draft, Writings
from icare.navigator.wording import clipped
from icare.text.own import own_text
from icare.text.parse import parse_body
from scrapers.errors import NotSentError, SignInError, SourceError
from scrapers.model import Post, Thread
from scrapers.site import Sent
from scrapers.syncing import Fetched, Refused

_SECONDS_BETWEEN_LOOKS = 2.0
_SECONDS_TO_LOOK_AT_FIRST = 4.0
_JUST_POSTED = timedelta(hours=1)
_LATEST_THREADS = 10


class Outcome(NamedTuple):
    kind: Literal["done", "doubt", "cannot"]
    """With "doubt", nothing is sent unless she insists."""
    sentence: str


class Attempt(NamedTuple):
    """Stored before a post leaves, and kept for as long as it may have arrived."""

    in_flight_at: float
    text: str
    before: list[str]
    """The posts, or for a new thread the threads, that are known not to be it."""
    withheld: str


class Sender:
    def __init__(self, home: Home, mirroring: Mirroring) -> None:
        self._home, self._writings = home, Writings(home.marks)
        self._mirroring, self._site = mirroring, mirroring.site
        self._patience = 2 * home.settings.network.timeout

    def send(self, key: PostKey, text: str, insists: bool) -> Outcome:
        """``text`` is what she heard read back."""
        with self._alone():
            draft = self._writings.draft(key)
            if draft is None or draft.text != text:
                return Outcome("done", "That draft has just been sent or changed.")
            found = self._await(draft, self._patience) if draft.attempt else None
            if found and not (insists and found.kind == "doubt"):
                return found
            thread = self._fetch(draft.thread) if draft.thread else None
            if not insists and self._has_just_posted(draft, thread):
                return Outcome("doubt", "You have just posted those very words there.")
            return self._try(draft, thread)

    def settle(self, key: PostKey) -> str:
        """If an earlier attempt arrived, say so; otherwise return nothing."""
        with self._alone():
            draft = self._writings.draft(key)
            found = self._look(draft) if draft and draft.attempt else None
        return found.sentence if found and found.kind == "done" else ""

    @contextmanager
    def _alone(self) -> Iterator[None]:
        """The system frees the lock if iCare is killed."""
        try:
            with FileLock(self._home.folder / "sending.lock", timeout=_SECONDS_BETWEEN_LOOKS):
                yield
        except Timeout:
            raise NotSentError("Another iCare is sending, so wait a moment.") from None

    def _try(self, draft: Draft, thread: Thread | None) -> Outcome:
        if draft.attempt:  # The earlier try may still turn up.
            before = _attempt_of(draft).before
        elif thread:
            before = [post.id for post in self._home.boards.briefs(draft.board, thread.id)]
        else:
            before = self._thread_ids()
        attempt = Attempt(time.time(), draft.text, before, thread.withheld if thread else "")
        self._record(draft, attempt)
        try:
            sent = self._post(draft, thread)
        except NotSentError:
            self._writings.note_attempt(draft.key, draft.attempt)
            raise
        except SignInError:
            # It is no longer on its way, but it may be the reading back that was refused.
            self._record(draft, attempt._replace(in_flight_at=0))
            raise
        except SourceError as error:
            tried = self._record(draft, attempt._replace(in_flight_at=time.time()))
            return self._after_lost_answer(tried, error)
        self._finish(draft, sent.id)
        if thread_id := draft.thread or sent.id:
            with suppress(SourceError):
                self._mirroring.fetch(thread_id)
        return Outcome("done", f"{_confirmation(draft)} {sent.note}".strip())

    def _post(self, draft: Draft, thread: Thread | None) -> Sent:
        memo = self._mirroring.memo
        if thread is None:
            return self._site.start_thread(draft.board, draft.title, draft.text, memo)
        parent = next((post for post in thread.posts if post.id == draft.post), None)
        if parent is None:
            raise NotSentError("The post that you answer is gone, so reply to another.")
        return self._site.reply(draft.board, thread, parent, draft.text, memo)

    def _after_lost_answer(self, draft: Draft, error: SourceError) -> Outcome:
        with suppress(SourceError):
            if found := self._await(draft, min(self._patience, _SECONDS_TO_LOOK_AT_FIRST)):
                is_there = found.kind == "done"
                return Outcome("done", _confirmation(draft)) if is_there else found
        raise SourceError(f"{error} It may yet arrive, so iCare will look before it sends again.")

    def _await(self, draft: Draft, seconds: float) -> Outcome | None:
        """The site may still be working on a request that was made only just now."""
        deadline = min(_attempt_of(draft).in_flight_at, time.time()) + seconds
        has_told = seconds <= _SECONDS_TO_LOOK_AT_FIRST
        while not (found := self._look(draft)) and (left := deadline - time.time()) > 0:
            if not has_told:
                has_told = True
                self._site.client.waiting(f"Giving the last try {left:.0f} seconds to arrive.")
            time.sleep(min(_SECONDS_BETWEEN_LOOKS, left))
        return found

    def _look(self, draft: Draft) -> Outcome | None:
        """Return None only if the site shows clearly that the attempt has not arrived."""
        attempt, doubt = _attempt_of(draft), ""
        thread = self._fetch(draft.thread) if draft.thread else None
        sought, before = self._sought(draft, attempt.text, thread), set(attempt.before)
        posts = {post.id: post for post in thread.posts} if thread else self._openings(before)
        for id_, post in posts.items():
            verdict = "no" if id_ in before else sought.verdict(post)
            if verdict == "yes":
                return Outcome("done", self._arrived(draft._replace(text=attempt.text), id_))
            if verdict == "perhaps":
                words = clipped(own_text(parse_body(post.body, post.format)), 8)
                who = "you" if sought.is_hers(post) else clipped(post.author or "someone", 4)
                doubt = f'Your last try may be there already, as {who} wrote "{words}"'
        if not doubt and thread and thread.withheld not in ("", attempt.withheld):
            doubt = f"iCare cannot see whether your last try arrived. {thread.withheld}"
        return Outcome("doubt", doubt) if doubt else None

    def _arrived(self, sent: Draft, id_: str) -> str:
        what = f"Your {'reply' if sent.thread else 'thread'} {sent.target}"
        if self._finish(sent, id_):
            return f"{what} did arrive."
        return f"{what} had arrived before you changed it. The new words are an unsent draft."

    def _finish(self, sent: Draft, id_: str | None) -> bool:
        """Return False if she has changed the draft since, and so it stays."""
        for other in self._writings.drafts():
            # So that this post is not taken for another of hers that is still in doubt.
            if id_ and other.attempt and other[:2] == sent[:2] and other.key != sent.key:
                attempt = _attempt_of(other)
                self._record(other, attempt._replace(before=[*attempt.before, id_]))
        return self._writings.drop_sent(sent)

    def _has_just_posted(self, draft: Draft, thread: Thread | None) -> bool:
        """She may have pasted it into the page, or written it again after a kill."""
        if thread:
            posts = list(thread.posts)
        else:
            latest = self._home.boards.newest_threads(draft.board)[:_LATEST_THREADS]
            stored = filter(None, (self._home.boards.thread(draft.board, id_) for id_ in latest))
            posts = [each.top_down()[0] for each in stored if each.title == draft.title]
        sought = self._sought(draft, draft.text, thread)
        if thread and not thread.flat:
            sought = sought._replace(parents={draft.post})
        hers = (post for post in posts if sought.is_hers(post) and _is_recent(post))
        return any(sought.verdict(post) == "yes" for post in hers)

    def _sought(self, draft: Draft, text: str, thread: Thread | None) -> Sought:
        parents = post_and_ancestors(thread, draft.post) if thread else {None}
        return Sought(text, parents, self._site.her_name, self._site.always_tells_hers)

    def _record(self, draft: Draft, attempt: Attempt) -> Draft:
        self._writings.note_attempt(draft.key, written := json.dumps(attempt))
        return draft._replace(attempt=written)

    def _fetch(self, thread: str) -> Thread:
        change = self._mirroring.fetch(thread)
        if isinstance(change, Fetched):
            return change.thread
        gone = "That thread has been deleted, so there is nowhere to send it."
        raise NotSentError(change.reason if isinstance(change, Refused) else gone)

    def _openings(self, before: set[str]) -> dict[str, Post]:
        """Map each thread that has been started since to its opening post."""
        new = map(self._mirroring.fetch, set(self._thread_ids()) - before)
        return {c.thread.id: c.thread.top_down()[0] for c in new if isinstance(c, Fetched)}

    def _thread_ids(self) -> list[str]:
        """With a memo of its own, so that a list which seems unchanged is fetched all the same."""
        most = self._site.client.limits.max_threads if self._site.is_open_ended else None
        return [head.id for head in islice(self._site.heads(self._mirroring.board, {}), most)]


def _attempt_of(draft: Draft) -> Attempt:
    return Attempt(*json.loads(draft.attempt))


def _is_recent(post: Post) -> bool:
    # Windows has no local time for a site's zero date.
    with suppress(ValueError, OSError, OverflowError):
        created = datetime.fromisoformat(post.created or "").astimezone()
        return created > datetime.now(UTC) - _JUST_POSTED
    return False


def _confirmation(draft: Draft) -> str:
    return f"Sent {draft.target}." if draft.thread else f"Posted {draft.target}."
