"""Takes a thread's private posts out of it, and their words out of the posts that repeat them."""

from __future__ import annotations

import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from html import unescape
from typing import NamedTuple

from icare.text.blocks import Block, Kind, is_own, joined, paragraphs
from icare.text.parse import parse_thread
from scrapers.model import Post, Thread
from scrapers.trees import one_tree, posted_at

LEFT_OUT = "(private words left out)"
_UNTITLED = "Replies to a private post"
_RUN = 6
"""So many words in a row are seldom alike by chance. Fewer count only where they are quoted."""
_SHORTEST_POST = 4
_UNSPACED = r"\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]++")
_TAG = re.compile(r"<(/?[a-zA-Z][a-zA-Z\d]*+)[^<>]*+>")
_ENTITY = re.compile(r"&#?\w++;")
_TOKEN = re.compile(rf"{_ENTITY.pattern}|(?P<word>{_WORD.pattern})")
_TOKEN_OR_TAG = re.compile(rf"{_TAG.pattern}|{_TOKEN.pattern}")
_IN_QUOTATION_MARKS = re.compile(r'["“„«]([^"“”„«»]{1,80}+)["”“»]')
_REPLY_MARKS = re.compile(r"^(?:\w{2,3}: *+)++")

_Words = tuple[str, ...]


class Public(NamedTuple):
    thread: Thread | None
    """None if every post is private."""
    rehung: frozenset[str] = frozenset()
    """The replies to private posts, which now hang under the nearest public post above."""
    cut: frozenset[str] = frozenset()
    """The posts from which private words were cut."""


def is_private(post: Post) -> bool:
    return "private" in post.flags


def public_part(thread: Thread) -> Public:
    if not any(map(is_private, thread.posts)):
        return Public(thread)
    if all(map(is_private, thread.posts)):
        return Public(None)
    cleaned = {post.id: post for post in _without_private_words(thread)}
    # For each post, what its replies are to hang under.
    hooks: dict[str | None, str | None] = {None: None}
    ordered = thread.top_down()
    for post in ordered:
        hooks[post.id] = hooks[post.parent] if is_private(post) else post.id
    kept = [post for post in thread.posts if not is_private(post)]
    posts = one_tree(replace(cleaned[post.id], parent=hooks[post.parent]) for post in kept)
    title = _UNTITLED if is_private(ordered[0]) else thread.title
    return Public(
        replace(thread, title=title, posts=posts),
        frozenset(post.id for post in kept if hooks[post.parent] != post.parent),
        frozenset(post.id for post in kept if cleaned[post.id].body != post.body),
    )


def _without_private_words(thread: Thread) -> Iterator[Post]:
    """Yield the public posts. Whatever was said in public first is no secret."""
    blocks = parse_thread(thread)
    private = {post.id for post in thread.posts if is_private(post)}
    quoted = {post.id: set(_short_quotations(blocks[post.id])) for post in thread.posts}
    whole = {words for id_ in private if _SHORTEST_POST <= len(words := _said(blocks[id_])) < _RUN}
    short = whole.union(*quoted.values())
    ordered = _as_written(thread)
    first_in = _first_sayers(thread.title, ordered, blocks, short)
    # An older post can be edited to quote a newer one, so a quotation makes nothing public.
    own = {id_: [*filter(is_own, each)] for id_, each in blocks.items()}
    sayers = [*first_in.items(), *_first_sayers(thread.title, ordered, own, short).items()]
    secrets = {mark for mark, id_ in sayers if id_ in private}
    for post in ordered:
        if not is_private(post):
            sought = {run for run in quoted[post.id] if run in secrets}
            for block in blocks[post.id]:
                if block.kind is Kind.QUOTE and block.target in private:
                    # Even reworded, it gives the private post away.
                    runs = (run for _, run in _runs(_words(block.text), quoted[post.id]))
                    sought |= {run for run in runs if first_in.get(run) == post.id}
            cutter = _Cutter(secrets, whole, sought)
            addresses = [b.target for b in blocks[post.id] if b.target in secrets]
            subject = "" if _subject(post.subject) in secrets else cutter.cut(post.subject)
            body = cutter.cut(post.body, is_markup=post.format != "text", addresses=addresses)
            yield replace(post, subject=subject, body=body)


def _first_sayers(
    title: str,
    posts: Iterable[Post],
    blocks: Mapping[str, Sequence[Block]],
    short: Container[_Words],
) -> dict[_Words | str, str]:
    first_in: dict[_Words | str, str] = {}
    for post in posts:
        subjects = [post.subject, title] if post.parent is None else [post.subject]
        for mark in [*_marks(blocks[post.id], short), *map(_subject, subjects)]:
            first_in.setdefault(mark, post.id)
    return first_in


def _as_written(thread: Thread) -> list[Post]:
    """In order of time, but never a reply before its parent, whatever the clocks said."""
    places: dict[str | None, tuple[float, int]] = {None: (0.0, 0)}
    positions = {post.id: position for position, post in enumerate(thread.posts)}
    ordered = thread.top_down()
    for post in ordered:
        moment = posted_at(post) if post.created else places[post.parent][0]
        places[post.id] = max(places[post.parent], (moment, positions[post.id]))
    return sorted(ordered, key=lambda post: places[post.id])


def _marks(blocks: Sequence[Block], short: Container[_Words]) -> Iterator[_Words | str]:
    """Yield what would give a post away: its runs of words, and its addresses."""
    yield from (run for _, run in _runs(_said(blocks), short))
    yield from (b.target for b in blocks if b.kind in (Kind.LINK, Kind.IMAGE) and b.target)


def _said(blocks: Iterable[Block]) -> _Words:
    told = (block for block in blocks if block.kind not in (Kind.SIGNATURE, Kind.ATTRIBUTION))
    return _words(" ".join(map(joined, paragraphs(told))))


def _words(text: str) -> _Words:
    return tuple(word.casefold() for word in _WORD.findall(text))


def _subject(subject: str) -> str:
    return f"Subject: {_REPLY_MARKS.sub('', subject).strip().casefold()}"


def _short_quotations(blocks: Iterable[Block]) -> Iterator[_Words]:
    for block in blocks:
        if block.kind is Kind.QUOTE:
            texts = block.text.split("\n\n")
        else:
            texts = [text for text in _IN_QUOTATION_MARKS.findall(block.text) if " " in text]
        yield from (words for words in map(_words, texts) if 0 < len(words) < _RUN)


def _runs(words: _Words, short: Container[_Words]) -> Iterator[tuple[int, _Words]]:
    """Yield the start and words of each full run, and of each shorter one that is asked for."""
    for start in range(len(words)):
        for length in range(1, min(_RUN, len(words) - start) + 1):
            run = words[start : start + length]
            if length == _RUN or run in short:
                yield start, run


@dataclass(frozen=True)
class _Cutter:
    secrets: Container[_Words | str]
    whole_posts: Container[_Words]
    quoted: Container[_Words]
    """What this post quotes from a private one, however short."""

    def __contains__(self, run: object) -> bool:
        is_telling = isinstance(run, tuple) and (len(run) == _RUN or run in self.whole_posts)
        return run in self.quoted or (is_telling and run in self.secrets)

    def cut(self, text: str, *, is_markup: bool = False, addresses: Sequence[str] = ()) -> str:
        """Tags stay where they were, so that the rest of the post keeps its shape."""
        plain = _ENTITY.sub(lambda e: c if (c := unescape(e[0])).isalnum() else e[0], text)
        found = [t for t in (_TOKEN_OR_TAG if is_markup else _TOKEN).finditer(plain) if t["word"]]
        spans: list[list[int]] = []
        for start, run in _runs(tuple(token[0].casefold() for token in found), self):
            if run in self:
                if not spans or start > spans[-1][1]:
                    spans.append([start, start])
                spans[-1][1] = max(spans[-1][1], start + len(run))
        parts, done = [], 0
        for first, end in spans:
            hidden = plain[found[first].start() : found[end - 1].end()]
            tags = _TAG.findall(hidden) if is_markup else []
            bare = (f"<{name}>" for name in tags if name.lower() not in ("img", "br"))
            parts += [plain[done : found[first].start()], LEFT_OUT, *bare]
            done = found[end - 1].end()
        text = "".join([*parts, plain[done:]]) if spans else text
        return _without(text, {*addresses}) if addresses else text


def _without(text: str, addresses: set[str]) -> str:
    """An image goes whole, since its description is as private as its address."""
    spellings = addresses | {address.replace("&", "&amp;") for address in addresses}
    sought = re.compile("|".join(map(re.escape, sorted(spellings, key=len, reverse=True))))

    def emptied(tag: re.Match[str]) -> str:
        if not sought.search(tag[0]) or tag[1].lower().startswith("http"):
            return tag[0]
        return LEFT_OUT if tag[1].lower() == "img" else f"<{tag[1]}>"

    return sought.sub(LEFT_OUT, _TAG.sub(emptied, text))
