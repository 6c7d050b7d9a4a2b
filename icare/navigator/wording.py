"""How boards, threads, topics and posts are named. The word that differs comes first."""

from __future__ import annotations

from datetime import date, datetime

from icare.library.news import Tally
from icare.library.records import BoardCard, Outline, PostCard, ThreadCard
from icare.text.controls import one_line
from icare.topics.outline import Point, Topic
from scrapers.words import counted

LIST_ITEM_WORDS = 12
TITLE_WORDS = 20
_HEADER_WORDS = 8
_LETTERS_A_WORD = 15
_STOPS = (".", "?", "!", "…")
_MARKS = {"private": "privately", "accepted": "accepted answer", "endorsed": "endorsed"}
_RELATIONS = {"specific": "narrower", "general": "broader", "new": "new subject"}


def clipped(text: str, words: int) -> str:
    whole = one_line(text)
    start = " ".join(whole.split()[:words])[: words * _LETTERS_A_WORD]
    return whole if start == whole else start.rstrip(",;:.") + "…"


def sentence(*parts: str) -> str:
    text = ", ".join(part for part in parts if part)
    return text if text.endswith(_STOPS) else f"{text}."


def titled(title: str, *details: str) -> str:
    """Join a title to what is said of it, minding a title that ends in its own stop."""
    if not any(details):
        return sentence(title)
    rest = sentence(*details)
    if title and not title.endswith(_STOPS):
        return f"{title}, {rest}"
    return f"{title} {rest[0].upper()}{rest[1:]}".lstrip()


def title_of(card: BoardCard | ThreadCard, words: int = TITLE_WORDS) -> str:
    return clipped(card.title, words) or "Untitled"


def board_line(board: BoardCard, unheard: int | None = None) -> str:
    counts = counted(board.threads, "thread"), counted(board.posts, "post")
    details = sentence(*counts, "" if unheard is None else _news(unheard, board.posts))
    if board.is_incomplete:
        details = board.problem or "Its threads are arriving."
    return f"{sentence(title_of(board))} {details}"


def thread_line(thread: ThreadCard, topics: int | None, unheard: int, is_muted: bool) -> str:
    details = sentence(
        counted(thread.posts, "post"),
        counted(topics, "topic") if topics and topics > 1 else "",
        "muted" if is_muted else _news(unheard, thread.posts),
        "pinned" if "pinned" in thread.flags else "",
    )
    return f"{sentence(title_of(thread))} {details} {one_line(thread.withheld)}".rstrip()


def news_line(news: Tally) -> str:
    if not news.posts:
        return "Nothing new."
    where = f" in {news.threads:,} threads" * (news.threads > 1)
    shares = {"to you": news.to_her, "from staff": news.from_staff, "edited": news.edited}
    counts = (
        f"{count:,} {kind}" if news.posts > 1 else kind for kind, count in shares.items() if count
    )
    return sentence(counted(news.posts, "new post") + where, *counts)


def list_item(number: int, title: str, posts: int, unheard: int, relation: str = "") -> str:
    size = f"{unheard:,} of {posts:,} new" if 0 < unheard < posts else _news(unheard, posts)
    details = sentence(relation, size or counted(posts, "post"))
    room = LIST_ITEM_WORDS - 1 - len(details.split())
    return f"{number}. {titled(clipped(title, room) or 'Untitled', details)}"


def relation_of(topic: Topic) -> str:
    return _RELATIONS.get(topic.label, "")


def topic_heading(topic: Topic, outline: Outline, *, with_title: bool = True) -> str:
    position = sentence(f"{topic.id} of {len(outline.topics)}", relation_of(topic))
    return titled(topic.title, position) if with_title else f"Topic {position}"


def point_heading(point: Point, topic: Topic) -> str:
    position = f"point {topic.points.index(point) + 1} of {len(topic.points)}"
    return titled(point.title, position, counted(len(point.posts), "post"))


def post_position(post: PostCard, outline: Outline) -> str:
    posts = outline.topic_of[post.id].reading_order
    return f"post {posts.index(post.id) + 1} of {len(posts)}"


def post_header(post: PostCard, outline: Outline, verbosity: str, is_edited: bool) -> str:
    marks = [word for flag, word in _MARKS.items() if flag in post.flags][:1]
    parts = [
        _name(post, "You"),
        *["staff"] * ("staff" in post.flags),
        *marks,
        *["edited"] * is_edited,
    ]
    who = ", ".join(parts)
    target = "" if verbosity == "brief" else _target(post, outline)
    if target and (verbosity == "full" or len(f"{who} {target}".split()) <= _HEADER_WORDS):
        who += f", {target}" if parts[1:] or target.startswith("probably") else f" {target}"
    written = when(post.created) if verbosity == "full" else ""
    return f"{who}, {written}:" if written else f"{who}:"


def _target(post: PostCard, outline: Outline) -> str:
    parent = outline.posts.get(post.parent or "")
    # With no reply links, a post hangs under the opening post only for want of a better guess.
    if parent is None or (post.guessed and parent.parent is None):
        return ""
    if post.guessed:
        return f"probably to {_name(parent, 'you')}"
    return "again" if post.author and post.author == parent.author else f"to {_name(parent, 'you')}"


def _name(post: PostCard, if_hers: str) -> str:
    return if_hers if "mine" in post.flags else post.speaker


def no_more(noun: str, by: int) -> str:
    return f"No more {noun}s." if by > 0 else f"No {noun} before this."


def when(created: str | None, *, with_time: bool = True) -> str:
    """Give a time as her own clock showed it, and the year only if it is not this one."""
    try:
        moment = datetime.fromisoformat(created or "")
        moment = moment.astimezone() if moment.tzinfo else moment
    except (ValueError, OverflowError, OSError):
        return ""
    year = "" if moment.year == date.today().year else f" {moment.year}"
    time = f" at {moment:%H:%M}" if with_time and ":" in (created or "") else ""
    return f"{moment.day} {moment:%B}{year}{time}"


def _news(unheard: int, posts: int) -> str:
    if unheard == posts:
        return ""
    return f"{unheard:,} new" if unheard else "all heard"
