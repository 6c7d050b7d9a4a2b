"""Reads mail and Usenet articles, and threads them by their headers."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from hashlib import sha256
from typing import NamedTuple

from scrapers import limits, mail_bodies, mail_headers, mbox
from scrapers.bounds import check_count, check_mime, check_post
from scrapers.contract import Progress, Reading
from scrapers.files import Files, SourceFile
from scrapers.mail_titles import Titles, list_name
from scrapers.model import Post, Thread
from scrapers.spool import Spool
from scrapers.trees import posted_at, separate_trees
from scrapers.words import counted

_MESSAGES_A_REPORT = 20_000


class _Mail(NamedTuple):
    post: Post
    """Has no parent yet, and its body is a ticket for the spool."""
    ancestors: tuple[str, ...]
    """Nearest first."""
    list_name: str
    is_garbled: bool
    file: SourceFile


def recognises(head: bytes) -> bool:
    return mbox.starts_with_message(head)


def read_files(files: Files, progress: Progress) -> Reading:
    """Read every header first, as the last message can answer the first."""
    spool = Spool()
    mails: list[_Mail] = []
    for mail in files.each(lambda file: mails_in(file, spool, progress)):
        mails.append(mail)
        check_count(len(mails), limits.MOST_MESSAGES, "That mail", "messages")
        if len(mails) % _MESSAGES_A_REPORT == 0:
            progress(f"{counted(len(mails), 'message')} so far.")
    if garbled := sum(mail.is_garbled for mail in mails):
        progress(f"Some letters in {counted(garbled, 'message')} are unreadable.")
    titles = Titles(
        [mail.post.subject for mail in mails], Counter(mail.list_name for mail in mails)
    )
    trees = separate_trees(_linked(_oldest_file_first(mails)))
    threads = (
        Thread(
            id=opening.id,
            title=titles.thread(opening.subject),
            posts=tuple(replace(post, body=spool.take(post.body)) for post in posts),
        )
        for opening, posts in trees
    )
    return Reading(titles.board, threads)


def mails_in(file: SourceFile, spool: Spool, progress: Progress) -> Iterator[_Mail]:
    holder = f"A message in {file.name}"
    for source in mbox.messages(file, progress):
        check_mime(source, holder)
        message = mail_headers.parse(source)
        body, attachments = mail_bodies.content(message)
        check_post(body.text, holder)
        post = Post(
            id="".join(mail_headers.ids(message, "message-id")[:1]),
            parent=None,
            body=spool.keep(body.text),
            format=body.format,
            author=mail_headers.author(message),
            created=mail_headers.date(message),
            subject=sys.intern(mail_headers.header(message, "subject")),
            attachments=attachments,
        )
        ancestors = mail_headers.ids(message, "in-reply-to")
        ancestors += reversed(mail_headers.ids(message, "references"))
        yield _Mail(
            post if post.id else replace(post, id=_made_up_id(post)),
            tuple(map(sys.intern, ancestors)),
            sys.intern(list_name(message)),
            "\ufffd" in body.text,
            file,
        )


def _made_up_id(post: Post) -> str:
    """Depend on the content alone, so that the id is the same wherever the message stands."""
    content = f"{post.author}\n{post.created}\n{post.subject}\n{post.body}"
    return f"<{sha256(content.encode()).hexdigest()[:20]}@no-id.invalid>"


def _oldest_file_first(mails: list[_Mail]) -> list[_Mail]:
    """Names give no order: months sort by alphabet, and a Maildir renames what has been read."""
    order: dict[SourceFile, tuple[float, str]] = {}
    for mail in mails:
        if mail.file not in order:
            order[mail.file] = (posted_at(mail.post), mail.file.path.name)
    return sorted(mails, key=lambda mail: order[mail.file])


def _linked(mails: list[_Mail]) -> Iterator[Post]:
    present = {mail.post.id for mail in mails}
    for post, ancestors, *_ in mails:
        parent = next((one for one in ancestors if one in present and one != post.id), None)
        yield replace(post, parent=parent)
