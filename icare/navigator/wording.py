"""How boards, threads, topics and posts are named. The word that differs comes first."""

from __future__ import annotations

from datetime import date, datetime

from icare.library.records import BoardCard, Outline, PostCard, ThreadCard
from icare.text.controls import one_line
from icare.topics.outline import Point, Topic
from scrapers.words import counted

LIST_ITEM_WORDS = 12
TITLE_WORDS = 20
_LETTERS_A_WORD = 15
_STOPS = (".", "?", "!", "…")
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


def board_line(board: BoardCard, unheard: int) -> str:
    counts = counted(board.threads, "thread"), counted(board.posts, "post")
    return f"{sentence(title_of(board))} {sentence(*counts, _news(unheard, board.posts))}"


def thread_line(thread: ThreadCard, topics: int | None, unheard: int) -> str:
    details = sentence(
        counted(thread.posts, "post"),
        counted(topics, "topic") if topics and topics > 1 else "",
        _news(unheard, thread.posts),
        "pinned" if "pinned" in thread.flags else "",
    )
    return f"{sentence(title_of(thread))} {details}"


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


def post_header(post: PostCard, outline: Outline) -> str:
    parent = outline.posts.get(post.parent or "")
    parts = [post.speaker, "staff" if "staff" in post.flags else ""]
    if "private" in post.flags:
        parts.append("privately")
    elif "accepted" in post.flags:
        parts.append("accepted answer")
    who = ", ".join(part for part in parts if part)
    # With no reply links, a post hangs under the opening post only for want of a better guess.
    if parent is None or (post.guessed and parent.parent is None):
        return f"{who}:"
    if post.guessed:
        return f"{who}, probably to {parent.speaker}:"
    target = "again" if post.author and post.author == parent.author else f"to {parent.speaker}"
    return f"{who}{',' if who != post.speaker else ''} {target}:"


def no_more(noun: str, by: int) -> str:
    return f"No more {noun}s." if by > 0 else f"No {noun} before this."


def when(created: str | None) -> str:
    """Give a time as her own clock showed it, and the year only if it is not this one."""
    try:
        moment = datetime.fromisoformat(created or "")
        moment = moment.astimezone() if moment.tzinfo else moment
    except (ValueError, OverflowError, OSError):
        return ""
    year = "" if moment.year == date.today().year else f" {moment.year}"
    time = f" at {moment:%H:%M}" if ":" in (created or "") else ""
    return f"{moment.day} {moment:%B}{year}{time}"


def _news(unheard: int, posts: int) -> str:
    if unheard == posts:
        return ""
    return f"{unheard:,} new" if unheard else "all heard"
