"""Which replies may be given as the outcome of a topic's first post."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from icare.text.blocks import Kind
from icare.topics.language.phrasings import phrasings, plain
from icare.topics.replies.key_posts import rank_replies
from icare.topics.telling.disputes import asks, disputes_of, is_official, same_author
from icare.topics.telling.facts import name_different_things, subject, what_changed
from icare.topics.telling.sentences import Wordings, may_ask
from scrapers.model import Post

_REPLIES_TRIED = 2
_STEPS_BEYOND = 4
"""How far below a topic a staff answer is looked for, in case it was cut off from its question."""
_POSTS_SEARCHED = 200
_SHORT_ANSWER = 400


class _Footing(Enum):
    ANSWER = auto()
    """It replies to the first post, or to the asker's follow-up."""
    COMMENT = auto()
    """It replies to somebody's answer."""
    ASIDE = auto()
    """It lies under some other question."""


class Outcome(NamedTuple):
    replies: list[Post]
    """Best first."""
    is_final: bool = False
    """They are from staff, accepted, or the asker's own solution: nothing else may stand in."""
    note: str = ""
    """What to say of a question when there are none."""


class _Tree(NamedTuple):
    replies: dict[str | None, list[Post]]
    official_below: dict[str, list[list[Post]]]
    """The ways down from a post to each staff or accepted reply near it."""


def outcome_of(posts: Sequence[Post], wordings: Wordings, title: frozenset[str]) -> Outcome:
    return _Topic(posts, wordings, title).outcome()


class _Topic:
    def __init__(self, posts: Sequence[Post], wordings: Wordings, title: frozenset[str]) -> None:
        self._entry, self._wordings = posts[0], wordings
        self._said, self._disputes = phrasings(), disputes_of(wordings)
        self._tree = wordings.derived(_tree)
        self._about = wordings.keywords(self._entry.id) | title
        self._inside = {post.id for post in posts}
        self._is_request = "staff" not in self._entry.flags and (
            self._entry.parent is None or asks(self._entry, wordings)
        )
        beyond = (
            step
            for post in posts
            for way in self._tree.official_below.get(post.id, ())
            for step in way
        )
        self._footings: dict[str | None, _Footing] = {}
        self._sides: dict[str, bool] = {}
        self._replies = [post for post in (*posts[1:], *beyond) if self._place(post)]

    def outcome(self) -> Outcome:
        relevant = [post for post in self._replies if self._is_relevant(post)]
        if final := self._ranked(self._final(relevant)) or self._solved_in_an_edit():
            return Outcome(final, is_final=True)
        sound = [
            post
            for post in relevant
            if post.id in self._inside
            and self._is_sound(post)
            and not same_author(post, self._entry)
        ]
        confirmed = [post for post in sound if self._is_confirmed(post)]
        if sound:
            return Outcome(self._ranked(confirmed or sound))
        return Outcome([], note=self._note())

    def _place(self, post: Post) -> bool:
        """Give a reply its footing, once, if it descends from the first post."""
        parent = self._wordings.posts.get(post.parent)
        if post.id in self._footings or parent is None:
            return False
        if parent.id == self._entry.id:
            footing = _Footing.ANSWER
        elif parent.id not in self._footings:
            return False
        elif self._footings[parent.id] is _Footing.ASIDE or self._leads_aside(parent, post):
            footing = _Footing.ASIDE
        else:
            footing = _Footing.ANSWER if self._is_asker(parent) else _Footing.COMMENT
        self._footings[post.id] = footing
        return True

    def _is_asker(self, post: Post) -> bool:
        return self._is_request and same_author(post, self._entry)

    def _leads_aside(self, parent: Post, reply: Post) -> bool:
        if "deleted" in parent.flags or parent.id in self._disputes.private:
            return True
        # The asker who answers a question about her problem is still on that problem.
        if self._is_asker(reply) or reply.id in self._disputes.correcting:
            return False
        if parent.id not in self._sides:
            self._sides[parent.id] = self._raises_another_matter(parent)
        return self._sides[parent.id]

    def _raises_another_matter(self, post: Post) -> bool:
        text = self._text(post)
        if self._is_asker(post):
            if self._said.failed.search(text):
                return False
            if self._said.worked.search(text):
                return True
        if not may_ask(self._wordings.start(post.id)):
            return False
        questions = " ".join(s.text for s in self._wordings.sentences(post.id) if s.is_question)
        asked = subject(questions)
        is_other = name_different_things(questions, self._text(self._entry))
        return is_other or 3 * len(asked - self._about) >= max(len(asked), 1)

    def _is_relevant(self, post: Post) -> bool:
        if post.id in self._disputes.private or "deleted" in post.flags:
            return False
        footing, parent = self._footings[post.id], self._wordings.posts[post.parent]
        if "accepted" in post.flags and self._entry.parent is None:
            # A side question can have an accepted answer of its own.
            return footing is not _Footing.ASIDE or self._is_asker(parent)
        if footing is _Footing.ASIDE or self._is_slight(post):
            return False
        if footing is _Footing.ANSWER or self._is_asker(post):
            return True
        if "staff" in post.flags:
            words = self._wordings.keywords(post.id) | self._wordings.keywords(parent.id)
            is_answer = self._is_request and parent.parent == self._entry.id
            is_answer = is_answer and not self._said.need.search(self._text(parent))
            return is_answer or bool(words & self._about) or parent.id in self._disputes.corrected
        if self._is_confirmed(post):
            return True
        # A long answer is mostly corrected on some detail that the question never raised.
        is_central = len(self._wordings.start(parent.id)) < _SHORT_ANSWER
        return (
            post.id in self._disputes.correcting and parent.parent == self._entry.id and is_central
        )

    def _is_slight(self, post: Post) -> bool:
        """It only thanks, or has the same question."""
        text = self._text(post)
        if self._said.echo.match(text) and not self._said.advice.search(text):
            return True
        if len(text) > 120 or any(b.kind is not Kind.PROSE for b in self._wordings.blocks[post.id]):
            return False
        sentences = self._wordings.sentences(post.id)
        says_little = len(self._wordings.keywords(post.id)) < (3 if post.flags else 5)
        return says_little and all(s.is_courtesy for s in sentences) and not post.attachments

    def _is_confirmed(self, post: Post) -> bool:
        confirmation = self._disputes.confirmed.get(post.id)
        return confirmation is not None and self._is_asker(confirmation)

    def _is_sound(self, post: Post) -> bool:
        return post.id not in self._disputes.corrected and post.id not in self._disputes.doubted

    def _final(self, relevant: Sequence[Post]) -> list[Post]:
        disputes = self._disputes
        settling = [post for post in relevant if self._settles(post)]
        endorsements = {disputes.endorsed[p.id].id for p in settling if p.id in disputes.endorsed}
        standing = {
            post.id: post
            for post in (*settling, *self._replacements([self._entry, *settling]))
            if self._is_sound(post) and post.id not in endorsements
        }.values()
        overriding = [post for post in standing if self._overrides(post, settling)]
        since = max((disputes.time[post.id] for post in overriding), default=0)
        latest = [post for post in standing if disputes.time[post.id] >= since]
        return (
            [post for post in latest if "accepted" in post.flags]
            or [post for post in latest if post in overriding]
            or [post for post in latest if self._is_confirmed(post)]
            or [post for post in latest if self._footings.get(post.id) is _Footing.ANSWER]
            or latest
        )

    def _solved_in_an_edit(self) -> list[Post]:
        edits = [s for s in self._wordings.sentences(self._entry.id)[1:] if s.is_edit]
        is_solved = any(self._said.solved.search(f"{s.plain} {s.following}") for s in edits)
        return [self._entry] * (
            is_solved and self._is_request and "deleted" not in self._entry.flags
        )

    def _settles(self, post: Post) -> bool:
        if "accepted" in post.flags:
            return True
        if "staff" in post.flags:
            sentences = self._wordings.sentences(post.id)
            return not sentences or not all(s.is_question or s.is_courtesy for s in sentences)
        if same_author(post, self._entry):
            return self._is_own_solution(post)
        return post.id in self._disputes.endorsed and not asks(post, self._wordings)

    def _is_own_solution(self, post: Post) -> bool:
        """ "Thanks, that fixed it" is not one: it points to somebody else's."""
        said, text = self._said, plain(self._wordings.start(post.id))
        if not (self._is_asker(post) and post.id in self._inside and said.solved.search(text)):
            return False
        if said.failed.search(text[:300]):
            return False
        says_how = len(self._wordings.keywords(post.id)) >= 3
        return post.parent not in self._disputes.confirmed and (says_how or len(self._replies) < 2)

    def _replacements(self, posts: Sequence[Post]) -> Iterator[Post]:
        """A correction may have been posted anywhere in the thread."""
        seen: set[str] = set()
        for post in posts:
            while post.id not in seen and self._disputes.is_firm(post):
                seen.add(post.id)
                post = self._disputes.corrected[post.id]
                if post is not self._entry and (is_official(post) or post.id in self._inside):
                    yield post

    def _overrides(self, post: Post, settling: Sequence[Post]) -> bool:
        if "staff" not in post.flags:
            return self._is_own_solution(post)
        corrected = self._disputes.corrected
        if any(corrected.get(p.id) is post for p in (self._entry, *settling[:_POSTS_SEARCHED])):
            return True
        news = [s for s in self._wordings.sentences(post.id) if self._said.update.search(s.plain)]
        return any(
            2 * len((about := what_changed(s.plain)) & self._about) > len(about) for s in news
        )

    def _ranked(self, posts: list[Post]) -> list[Post]:
        if len(posts) < 2:
            return posts
        ranked = rank_replies(self._entry, posts, self._wordings) or posts
        return ranked[: _REPLIES_TRIED + is_official(ranked[0])]

    def _note(self) -> str:
        below = self._below()
        private = self._disputes.private
        others = [post for post in below if not same_author(post, self._entry)]
        public = [p for p in others if p.id not in private and "deleted" not in p.flags]
        answers = [post for post in public if not self._is_slight(post)]
        if any(post.id not in self._inside for post in answers):
            return "Replies in other topics."
        if answers:
            return "" if all(map(self._is_sound, answers)) else "No settled answer."
        if len(below) >= _POSTS_SEARCHED or self._may_be_answered_elsewhere():
            return ""
        if any(post.id in private for post in others):
            return "No public answer."
        return "No answer yet."

    def _below(self) -> list[Post]:
        below = list(self._tree.replies.get(self._entry.id, ())[:_POSTS_SEARCHED])
        for post in below:
            below += self._tree.replies.get(post.id, ())[: _POSTS_SEARCHED - len(below)]
        return below

    def _may_be_answered_elsewhere(self) -> bool:
        """People answer under the wrong post, flat threads' links are guesses, sites hide posts."""
        entry, thread = self._entry, self._wordings.thread
        if thread.withheld or entry.parent is None:
            return bool(thread.withheld)
        at = self._disputes.time[entry.id]
        return any(
            thread.flat or len(self._wordings.keywords(post.id) & self._about) >= 2
            for post in self._disputes.posts[at + 1 : at + 20]
            if (thread.flat or "staff" in post.flags) and post.id not in self._footings
        )

    def _text(self, post: Post) -> str:
        return plain(self._wordings.start(post.id)[:300])


def _tree(wordings: Wordings) -> _Tree:
    tree = _Tree({}, {})
    for post in wordings.thread.posts:
        tree.replies.setdefault(post.parent, []).append(post)
        way = [post]
        while is_official(post) and len(way) <= _STEPS_BEYOND and (parent := way[0].parent):
            tree.official_below.setdefault(parent, []).append(way)
            way = [wordings.posts[parent], *way]
    return tree
