"""``icare segment``: prints each thread's topics, and stores nothing."""

from __future__ import annotations

import json
from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from typing import Any

from icare.app.adding import DEMO, find_source, read_source
from icare.app.home import Home
from icare.app.language_model import LanguageModel
from icare.app.percentage import Percentage
from icare.cli.output import show, tell
from icare.navigator import wording
from icare.text.controls import one_line
from icare.text.own import own_text
from icare.text.reading import spoken_text
from icare.topics.analysis import Analysis, analyse
from scrapers.errors import counted


def segment(home: Home, arguments: Namespace) -> None:
    settings = home.settings
    if arguments.method:
        settings = settings._replace(topics=settings.topics._replace(method=arguments.method))
    source = find_source(arguments.source)
    model = LanguageModel(settings, tell)
    for thread in read_source(source, settings, tell).threads:
        size = len(thread.posts)
        embedder = model.embedder(may_fetch=source.key != DEMO) if size > 1 else None
        analysis = analyse(thread, settings, embedder, partial(Percentage(tell), total=size))
        if arguments.json:
            print(json.dumps(_record(analysis, arguments.spoken)))
        else:
            for line in _outline(analysis, arguments.spoken):
                show(line)


def _outline(analysis: Analysis, with_posts: bool) -> Iterator[str]:
    thread, topics = analysis.thread, analysis.topics
    counts = wording.sentence(counted(len(thread.posts), "post"), counted(len(topics), "topic"))
    yield f"{wording.sentence(one_line(thread.title) or 'Untitled')} {counts}"
    authors = {post.id: post.author for post in thread.posts}
    for topic in topics:
        under = f"under {topic.parent}" if topic.parent not in (None, "1") else ""
        details = wording.relation_of(topic), under, counted(len(topic.posts), "post")
        yield f"{topic.id}. {wording.titled(topic.title, *details)} {topic.summary}"
        for post in topic.posts if with_posts else ():
            yield f"{analysis.speakers[authors[post]]}: {spoken_text(analysis.blocks[post])}"


def _record(analysis: Analysis, with_spoken: bool) -> dict[str, Any]:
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
        }
        posts.append(fields | {"spoken": spoken_text(blocks)} if with_spoken else fields)
    segments = [
        {
            **topic._asdict(),
            "entry": topic.posts[0],
            "extracts": [extract._asdict() for extract in topic.extracts],
        }
        for topic in analysis.topics
    ]
    return {
        "id": analysis.thread.id,
        "title": analysis.thread.title,
        "posts": posts,
        "segments": segments,
        "key_posts": analysis.key_posts,
    }
