"""``icare segment``: prints each thread's topics, and stores nothing."""

from __future__ import annotations

import json
from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import partial

from icare.app.adding import find_source, read_source
from icare.app.analysing.spreading import SharedWork
from icare.app.home import Home
from icare.cli.output import tell
from icare.library.records import DEMO
from icare.navigator import wording
from icare.segmenter import Segmenter
from icare.settings import Settings
from icare.text.controls import one_line
from icare.text.own import own_text
from icare.text.reading import spoken_text
from icare.topics.analysis import Analysis
from icare.topics.outline import Extract
from icare.topics.thresholds import with_method
from scrapers.model import Thread
from scrapers.words import counted


def segment(home: Home, arguments: Namespace) -> None:
    settings = with_method(home.settings, arguments.method)
    source = find_source(arguments.source)
    segmenter = Segmenter(settings, tell, may_fetch=source.key != DEMO)
    form = partial(_json_line if arguments.json else _outline, spoken=arguments.spoken)
    shared: SharedWork[Thread, str] = SharedWork(
        lambda thread: form(segmenter.analyse(thread)),
        lambda thread: len(thread.posts),
        segmenter.model,
        partial(_helpers_work, settings, form),
    )
    for text in shared.map(read_source(source, home, tell).threads):
        print(text)


def _helpers_work(settings: Settings, form: Callable[[Analysis], str]) -> Callable[[Thread], str]:
    segmenter = Segmenter(settings, may_fetch=False)
    return lambda thread: form(segmenter.analyse(thread))


def _outline(analysis: Analysis, spoken: bool) -> str:
    return "\n".join(map(one_line, _outline_lines(analysis, spoken)))


def _outline_lines(analysis: Analysis, with_posts: bool) -> Iterator[str]:
    thread, topics = analysis.thread, analysis.topics
    counts = wording.sentence(counted(len(thread.posts), "post"), counted(len(topics), "topic"))
    yield f"{wording.sentence(one_line(thread.title) or 'Untitled')} {counts}"
    authors = {post.id: post.author for post in thread.posts}
    for topic in topics:
        under = f"under {topic.parent}" if topic.parent not in (None, "1") else ""
        about = wording.relation_of(topic), under, counted(len(topic.posts), "post")
        yield f"{topic.id}. {wording.titled(topic.title, *about)} {topic.summary}"
        for point in topic.points:
            details = counted(len(point.posts), "post")
            yield f"Point: {wording.titled(point.title, details)} {point.summary}"
        for post in topic.reading_order if with_posts else ():
            yield f"{analysis.speakers[authors[post]]}: {spoken_text(analysis.blocks[post])}"


def _json_line(analysis: Analysis, spoken: bool) -> str:
    topic_of = {post: topic for topic in analysis.topics for post in topic.posts}
    posts = []
    for post in analysis.thread.posts:
        topic, blocks = topic_of[post.id], analysis.blocks[post.id]
        fields = {
            "id": post.id,
            "parent": post.parent,
            "author": post.author,
            "created": post.created,
            "segment": topic.id,
            "label": topic.label if topic.posts[0] == post.id else "same",
            "text": own_text(blocks),
            "answers": analysis.answers.get(post.id, post.parent),
            "thanks": post.id in analysis.thanks,
        }
        posts.append(fields | {"spoken": spoken_text(blocks)} if spoken else fields)
    segments = [
        {
            **topic._asdict(),
            "entry": topic.posts[0],
            "extracts": _extracts(topic.extracts),
            "points": [
                {**point._asdict(), "extracts": _extracts(point.extracts)} for point in topic.points
            ],
        }
        for topic in analysis.topics
    ]
    record = {
        "id": analysis.thread.id,
        "title": analysis.thread.title,
        "summary": analysis.summary,
        "extracts": _extracts(analysis.extracts),
        "posts": posts,
        "segments": segments,
        "key_posts": analysis.key_posts,
        "groups": [group._asdict() for group in analysis.groups],
    }
    return json.dumps(record)


def _extracts(extracts: tuple[Extract, ...]) -> list[dict[str, str]]:
    return [extract._asdict() for extract in extracts]
