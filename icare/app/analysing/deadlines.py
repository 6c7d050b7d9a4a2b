"""Finds the sentences that name a date, once for each thread."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator

from icare.library.boards import Boards
from icare.library.recipe import dates_recipe
from icare.navigator.tasks.planning import Dated
from icare.text.dates import dated_sentences, may_name_a_date
from icare.text.parse import parse_thread
from icare.topics.telling.speakers import speaker_names
from scrapers.model import Thread


def dates_on(
    boards: Boards, board: str, only: str | None, progress: Callable[[int, int], None]
) -> list[Dated]:
    """Staff's come first, and then the newest."""
    ids = [only] if only else boards.thread_ids(board)
    known = boards.dates(board, dates_recipe())
    missing = [id_ for id_ in ids if id_ not in known]
    for done, id_ in enumerate(missing):
        progress(done, len(missing))
        if thread := boards.thread(board, id_):
            known[id_] = json.dumps(list(_dated_in(thread)))
            boards.store_dates(board, thread, dates_recipe(), known[id_])
    found = [Dated(*fields) for id_ in ids for fields in json.loads(known.get(id_, "[]"))]
    return sorted(found, key=lambda dated: (dated.is_staff, dated.created or ""), reverse=True)


def _dated_in(thread: Thread) -> Iterator[Dated]:
    posts = [post for post in thread.posts if may_name_a_date(post.body)]
    if not posts:
        return
    blocks, speakers = parse_thread(thread), speaker_names(thread.posts)
    for post in posts:
        who = speakers[post.author], "staff" in post.flags
        for sentence in dated_sentences(blocks[post.id]):
            yield Dated(thread.id, post.id, sentence, *who, post.created)
