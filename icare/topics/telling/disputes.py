"""What the rest of a thread says of each post: corrected, doubted, confirmed, or private."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterator, Sequence
from datetime import datetime

from icare.text.blocks import Kind
from icare.topics.language.languages import current_language
from icare.topics.language.phrasings import phrasings, plain
from icare.topics.language.words import words_of
from icare.topics.telling.facts import (
    are_rivals,
    figures,
    name_different_things,
    subject,
    what_changed,
)
from icare.topics.telling.sentences import Wordings
from scrapers.model import Post

_OPENING = 160
"""A classmate's correction comes within this many characters of the post's start."""
_OPENING_FOR_STAFF = 800
_PLAIN_CLAIM = 120
_POSTS_RECALLED = 30
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n")
_NAME = re.compile(r"(?<!\w)\w+")


class Disputes:
    def __init__(self, wordings: Wordings) -> None:
        self._wordings, self._said = wordings, phrasings()
        self.posts = posts = _by_time(wordings.thread.posts)
        self.time = {post.id: at for at, post in enumerate(posts)}
        self.private = {post.id for post in posts if self._is_private(post)}
        self.corrected: dict[str, Post] = {}
        """Each with the post that corrects it, or that brings it up to date."""
        self.correcting: set[str] = set()
        """The replies that correct the post above them."""
        self.doubted: set[str] = set()
        """Not plainly corrected, but not safe to give as an answer."""
        self.confirmed: dict[str, Post] = {}
        """Each with the reply in which whoever asked says that it worked."""
        self.endorsed: dict[str, Post] = {}
        """Each with the staff reply that says it is right."""
        self._recent: deque[Post] = deque(maxlen=_POSTS_RECALLED)
        for post in posts:
            if post.id in self.private or "deleted" in post.flags:
                continue
            if post.parent is not None:
                self._hear(post, wordings.posts[post.parent])
            self._recent.appendleft(post)

    def is_firm(self, post: Post) -> bool:
        """It was corrected by staff or by its own author, not merely by someone who disagrees."""
        by = self.corrected.get(post.id)
        return by is not None and ("staff" in by.flags or same_author(by, post))

    def _is_private(self, post: Post) -> bool:
        if "private" in post.flags:
            return True
        if post.parent is None:
            return False
        if "staff" not in post.flags:
            return bool(self._said.private.search(plain(self._wordings.start(post.id)[:60])))
        text = plain(self._wordings.start(post.id))
        return bool(self._said.private.search(text) or self._said.personal.search(text))

    def _hear(self, reply: Post, parent: Post) -> None:
        said, text = self._said, self._opening(reply)
        is_staff = "staff" in reply.flags
        if own := self._taken_back(reply, parent, text):
            self._correct(own, reply)
            if not is_staff:
                return
        if is_staff:
            for earlier in self._outdated_by(reply, parent):
                self._correct(earlier, reply)
        if said.corrects.search(text):
            for wrong in list(self._pointed_at(reply, text)) or [parent]:
                # "That is a common mistake" does not correct a plea for help.
                is_plea = self._asks(wrong) or said.need.search(self._opening(wrong))
                if wrong.parent is not None or not is_plea:
                    self._correct(wrong, reply)
        elif parent.parent is not None:
            self._hear_of_answer(reply, parent, text)

    def _hear_of_answer(self, reply: Post, answer: Post, text: str) -> None:
        said, is_staff = self._said, "staff" in reply.flags
        if same_author(reply, self._wordings.posts[answer.parent]) and not is_staff:
            if said.failed.search(text):
                self.doubted.add(answer.id)
            elif said.worked.search(text):
                self.confirmed[answer.id] = reply
            elif said.denies.search(text) and not is_official(answer):
                self.doubted.add(answer.id)
        elif is_staff and said.agrees.match(text) and not self._departs(answer, text):
            # Where staff say more than "That is right", their own words are the answer.
            if len(self._wordings.keywords(reply.id) - self._wordings.keywords(answer.id)) < 4:
                self.endorsed[answer.id] = reply
        elif said.denies.search(text) or self._contradicts(reply, answer, text):
            if not self._asks(answer):
                self._correct(answer, reply)
            elif not is_official(answer):
                self.doubted.add(answer.id)
        elif is_staff and not is_official(answer) and len(self._wordings.keywords(reply.id)) > 1:
            # A teacher who adds to an answer without agreeing may be correcting it politely.
            self.doubted.add(answer.id)

    def _departs(self, answer: Post, text: str) -> bool:
        said, claim = self._said, self._opening(answer)
        is_yes_to_a_no = bool(said.verdict.match(text) and said.denies.match(claim))
        return is_yes_to_a_no or bool(said.objects.search(text)) or are_rivals(claim, text)

    def _contradicts(self, reply: Post, answer: Post, text: str) -> bool:
        """It gives a rival figure for the same thing, or negates the answer's own words."""
        is_staff, claim = "staff" in reply.flags, self._opening(answer)
        asked = self._wordings.posts[answer.parent]
        # Among classmates, only a short answer to a question makes a claim plain enough to test.
        if not is_staff and (
            len(claim) > _PLAIN_CLAIM or "?" not in self._wordings.start(asked.id)
        ):
            return False
        claimed = subject(claim)
        for sentence in _SENTENCE_END.split(text):
            about = subject(sentence)
            if are_rivals(claim, sentence) and len(about & claimed) >= min(len(about), 1):
                return "?" not in sentence
        if is_official(answer) or same_author(answer, self._asker_above(answer)):
            return False
        first = text if is_staff else _SENTENCE_END.split(text)[0]
        if _is_negative(first) == _is_negative(claim) or "?" in first:
            return False
        return first.startswith("actually") or len(subject(first) & claimed) >= 2

    def _outdated_by(self, update: Post, parent: Post) -> Iterator[Post]:
        """Yield the earlier posts whose date, number or place this one changes."""
        for sentence in _SENTENCE_END.split(self._opening(update)):
            is_change = bool(self._said.update.search(sentence)) or "actually" in sentence
            has_figures, about = bool(figures(sentence)), what_changed(sentence)
            for earlier in self._recent if is_change or has_figures else ():
                claim, is_staff = self._opening(earlier), "staff" in earlier.flags
                is_near = parent.id in (earlier.id, earlier.parent)
                if has_figures and figures(claim):
                    is_guess = earlier.parent == parent.id and not is_staff
                    differs = (is_change or is_guess) and are_rivals(claim, sentence)
                else:
                    differs = is_change and is_near and is_staff and earlier.parent is not None
                    differs = differs and not name_different_things(claim, sentence)
                if not differs or self._asks(earlier):
                    continue
                claimed = subject(claim)
                if len(claimed) < 3 and earlier.parent is not None:
                    claimed |= subject(self._opening(self._wordings.posts[earlier.parent]))
                if _same_matter(about, claimed) if about else is_near:
                    yield earlier

    def _taken_back(self, reply: Post, parent: Post, text: str) -> Post | None:
        """The author's own earlier post, if this one withdraws it."""
        said, grandparent = self._said, self._wordings.posts.get(parent.parent, parent)
        above = (parent, grandparent)
        if not said.retracts.search(text):
            if not (same_author(reply, grandparent) and said.concedes.search(text)):
                return None
            is_shown_wrong = grandparent.id in self.corrected or grandparent.id in self.doubted
            is_changed = are_rivals(self._opening(grandparent), text)
            is_changed = is_changed and bool(figures(text) & figures(self._opening(parent)))
            return grandparent if is_changed or (is_shown_wrong and "right" in text) else None
        about = subject(self._opening(reply))
        near = (
            post
            for post in self._recent
            if post.parent == reply.parent or about & self._wordings.keywords(post.id)
        )
        own = next((post for post in (*above, *near) if same_author(post, reply)), None)
        return None if own is None or self._asks(own) else own

    def _pointed_at(self, reply: Post, text: str) -> Iterator[Post]:
        """Yield the post that a correction quotes, or the last one by somebody whom it names."""
        blocks = self._wordings.blocks[reply.id]
        quoted = next((b.text[:40] for b in blocks if b.kind is Kind.QUOTE and b.answered), "")
        sentence = next(filter(self._said.corrects.search, _SENTENCE_END.split(text)), text)
        words = set(_NAME.findall(sentence))
        for post in self._recent:
            name = set(_NAME.findall(plain(post.author or "")[:60])[:1])
            is_named = post.parent is not None and name and name <= words
            if is_named or (len(quoted) > 15 and quoted in self._wordings.start(post.id)):
                yield post
                return

    def _correct(self, wrong: Post, by: Post) -> None:
        """A classmate cannot overrule staff, or an accepted answer."""
        if by.parent == wrong.id:
            self.correcting.add(by.id)
        is_settled = self.is_firm(wrong) or (is_official(wrong) and not same_author(by, wrong))
        if "staff" in by.flags or not is_settled:
            self.corrected[wrong.id] = by

    def _asker_above(self, post: Post) -> Post:
        parent = self._wordings.posts.get(post.parent, post)
        return self._wordings.posts.get(parent.parent, parent)

    def _asks(self, post: Post) -> bool:
        return asks(post, self._wordings)

    def _opening(self, post: Post) -> str:
        """An edit is about the post that it is in, so it is left out."""
        length = _OPENING_FOR_STAFF if "staff" in post.flags else _OPENING
        return plain(self._wordings.start(post.id)[:length]).partition("edit:")[0]


def disputes_of(wordings: Wordings) -> Disputes:
    return wordings.derived(Disputes)


def asks(post: Post, wordings: Wordings) -> bool:
    return any(s.is_question and not s.is_courtesy for s in wordings.sentences(post.id))


def same_author(one: Post, other: Post) -> bool:
    return one.author == other.author and one.author not in (None, "[deleted]")


def _is_negative(text: str) -> bool:
    return not current_language().negations.isdisjoint(words_of(text))


def _same_matter(about: set[str], claimed: set[str]) -> bool:
    return 2 * len(about & claimed) > min(len(about), len(claimed))


def is_official(post: Post) -> bool:
    return bool(post.flags & {"staff", "accepted"})


def _by_time(posts: Sequence[Post]) -> Sequence[Post]:
    """Some sources list the newest first."""
    try:
        return sorted(posts, key=lambda post: datetime.fromisoformat(post.created or ""))
    except (TypeError, ValueError):
        return posts
