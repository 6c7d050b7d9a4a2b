"""Sends a draft exactly once. A site posts again if asked again, so iCare looks first."""

from __future__ import annotations

import html
import json
import re
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from icare.app.home import Home
from icare.app.mirroring import Mirroring
from icare.app.site_access import SiteAccess
from icare.library.records import PostKey
from icare.library.writings import Draft, Writings
from scrapers.errors import NotSentError, SignInError, SourceError
from scrapers.model import Post, Thread
from scrapers.site import Sent
from scrapers.syncing import Fetched, Refused

_TAGS = re.compile(r"<[^<>]*>")
_LETTERS_NOBODY_ELSE_WRITES = 30
_SECONDS_BETWEEN_LOOKS = 2.0


class Attempt(NamedTuple):
    started: float
    text: str
    before: list[str]
    """The posts, or for a new thread the threads, that were there already."""


class Sender:
    def __init__(self, home: Home, mirroring: Mirroring, access: SiteAccess) -> None:
        self._writings, self._mirroring, self._site = (
            Writings(home.marks),
            mirroring,
            mirroring.site,
        )
        self._patience = home.settings.network.timeout
        self._account = access.sign_in_at(self._site).account

    def send(self, key: PostKey, text: str) -> str:
        """``text`` is what she heard read back. Return the confirmation, or raise."""
        draft = self._writings.draft(key)
        if draft is None or draft.text != text:
            raise NotSentError("That draft has just been sent or changed elsewhere, so check it.")
        if draft.attempt and (sentence := self.settle(draft, is_patient=True)):
            return sentence
        thread = self._fetch(draft.thread) if draft.thread else None
        before = [post.id for post in thread.posts] if thread else self._thread_ids()
        attempt = json.dumps(Attempt(time.time(), text, before))
        if not self._writings.swap_attempt(draft, attempt):
            raise NotSentError("Another iCare is sending that draft, so wait a moment.")
        draft = draft._replace(attempt=attempt)
        try:
            sent = self._post(draft, thread)
        except (NotSentError, SignInError):
            self._writings.swap_attempt(draft, "")
            raise
        except SourceError as error:
            return self._after_lost_answer(draft, error)
        self._writings.drop_draft(key)
        if thread_id := draft.thread or sent.id:
            with suppress(SourceError):
                self._mirroring.fetch(thread_id)
        return f"{_confirmation(draft)} {sent.note}".strip()

    def settle(self, draft: Draft, *, is_patient: bool = False) -> str:
        """If an earlier attempt arrived, say so; otherwise return nothing."""
        attempt = Attempt(*json.loads(draft.attempt))
        # The site may still be working on a request that was made only just now.
        deadline = min(attempt.started, time.time()) + self._patience * is_patient
        while not self._has_arrived(draft, attempt):
            if time.time() >= deadline:
                return ""
            time.sleep(min(_SECONDS_BETWEEN_LOOKS, self._patience))
        what = f"Your {'reply' if draft.thread else 'thread'} {draft.target}"
        if draft.text != attempt.text:
            self._writings.swap_attempt(draft, "")
            return f"{what} had arrived before you changed it. The new words are an unsent draft."
        self._writings.drop_draft(draft.key)
        return f"{what} did arrive, once."

    def _post(self, draft: Draft, thread: Thread | None) -> Sent:
        memo = self._mirroring.memo
        if thread is None:
            return self._site.start_thread(draft.board, draft.title, draft.text, memo)
        parent = next((post for post in thread.posts if post.id == draft.post), None)
        if parent is None:
            raise NotSentError("The post that you answer has been deleted, so reply to another.")
        return self._site.reply(draft.board, thread, parent, draft.text, memo)

    def _after_lost_answer(self, draft: Draft, error: SourceError) -> str:
        with suppress(SourceError):
            if self.settle(draft, is_patient=True):
                return _confirmation(draft)
        raise SourceError(
            f"{error} It may yet arrive, or await approval; iCare will look before it sends again."
        )

    def _has_arrived(self, draft: Draft, attempt: Attempt) -> bool:
        before = set(attempt.before)
        posts: Iterable[Post]
        if draft.thread:
            posts = (post for post in self._fetch(draft.thread).posts if post.id not in before)
        else:
            fetched = map(self._mirroring.fetch, set(self._thread_ids()) - before)
            posts = (each.thread.top_down()[0] for each in fetched if isinstance(each, Fetched))
        return any(self._is_hers(post, attempt.text) for post in posts)

    def _is_hers(self, post: Post, text: str) -> bool:
        # A site may turn her text into markup, so a new post of her own need not match it.
        if "mine" in post.flags and _likeness(post, text) > 0.5:
            return True
        is_telling = len(text) >= _LETTERS_NOBODY_ELSE_WRITES or post.author in (
            None,
            self._account,
        )
        return is_telling and _likeness(post, text) > 0.9

    def _fetch(self, thread: str) -> Thread:
        change = self._mirroring.fetch(thread)
        if isinstance(change, Fetched):
            return change.thread
        gone = "That thread has been deleted, so there is nowhere to send it."
        raise NotSentError(change.reason if isinstance(change, Refused) else gone)

    def _thread_ids(self) -> list[str]:
        """With a memo of its own, so that a list which seems unchanged is fetched all the same."""
        from itertools import islice

        most = self._site.client.limits.max_threads
        return [head.id for head in islice(self._site.heads(self._mirroring.board, {}), most)]


def _likeness(post: Post, text: str) -> float:
    from rapidfuzz import fuzz

    body = _TAGS.sub(" ", post.body) if post.format == "html" else post.body
    found, wanted = ("".join(each.casefold().split()) for each in (html.unescape(body), text))
    return (
        1.0 if wanted in found and len(found) < 3 * len(wanted) else fuzz.ratio(found, wanted) / 100
    )


def _confirmation(draft: Draft) -> str:
    return f"Sent {draft.target}." if draft.thread else f"Posted {draft.target}."
