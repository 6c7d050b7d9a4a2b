"""Finds the sentences of a thread that name a date."""

from __future__ import annotations

from collections.abc import Iterator

from icare.navigator.planning import Dated
from icare.text.dates import dated_sentences, may_name_a_date
from icare.text.parse import parse_thread
from icare.topics.speakers import speaker_names
from scrapers.model import Thread


def dated_in(thread: Thread) -> Iterator[Dated]:
    posts = [post for post in thread.posts if may_name_a_date(post.body)]
    if not posts:
        return
    blocks, speakers = parse_thread(thread), speaker_names(thread.posts)
    for post in posts:
        who = speakers[post.author], "staff" in post.flags
        for sentence in dated_sentences(blocks[post.id]):
            yield Dated(thread.id, post.id, sentence, *who, post.created)
