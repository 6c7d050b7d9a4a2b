"""``icare find``: searches the stored boards, and ranks as the navigator does."""

from __future__ import annotations

import io
import json
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from functools import partial
from typing import cast

from icare.app.adding import find_source
from icare.app.analysing.finder import Finder
from icare.app.analysing.language_model import LanguageModel
from icare.app.analysing.outliner import Outliner
from icare.app.home import Home
from icare.app.percentage import Percentage
from icare.cli.boards import numbered_board
from icare.cli.output import show, tell
from icare.library.boards import Boards
from icare.navigator import wording
from icare.search.queries import Hit, Query, Results
from scrapers.bounds import check_count
from scrapers.errors import SourceError
from scrapers.words import brief

_LONGEST_LINE = 1_000_000
_FIELDS = {
    "query": (str, "text"),
    "board": (str, "text"),
    "thread": (str, "text"),
    "author": (str, "text"),
    "staff": (bool, "true or false"),
    "unread": (bool, "true or false"),
    "limit": (int, "a whole number"),
}


class _LineError(Exception):
    """Its message ends the sentence that begins with the line's number."""


def find(home: Home, arguments: Namespace) -> int:
    board = None if arguments.board is None else numbered_board(home, arguments.board).key
    words, author = " ".join(arguments.words).strip(), arguments.author or ""
    query = Query(words, board, None, author, arguments.staff, arguments.unread)
    if problem := _misuse(arguments, query):
        tell(problem)
        return 2
    if not home.boards.cards():
        tell("No boards yet, so there is nothing to search. Run icare add first.")
        if not arguments.batch:
            return 1
    model = LanguageModel(home.settings, tell)
    outliner = Outliner(home.boards, home.marks, home.settings, model)
    finder = Finder(home.boards, home.marks, outliner, model)
    search = partial(finder.find, progress=Percentage(tell))
    with closing(outliner.indexer.index.database):
        if arguments.batch:
            return _answer_lines(search, query, home.boards)
        _say(search(query._replace(limit=arguments.limit)), home.boards)
    return 0


def _misuse(arguments: Namespace, query: Query) -> str:
    if arguments.batch:
        return "With --batch, queries come on standard input, so give no words." * bool(query.words)
    if arguments.limit < 1:
        return "The limit must be 1 or more."
    is_given = query.words or query.author or query.staff or query.unread
    return "" if is_given else "Say what to look for, as in: icare find exam room."


def _say(results: Results, boards: Boards) -> None:
    if not results.is_good:
        show("No good match. The nearest:" if results.hits else "No match.")
    hits = [hit for hit in results.hits if not hit.is_weak] if results.is_good else results.hits[:1]
    has_several_boards = len(boards.cards()) > 1
    for number, hit in enumerate(hits, 1):
        place = _place(hit, boards, with_board=has_several_boards)
        show(f'{number}. {hit.speaker}: "{hit.passage}" {place}')


def _place(hit: Hit, boards: Boards, *, with_board: bool) -> str:
    cards = (
        boards.thread_card(hit.board, hit.thread),
        boards.card(hit.board) if with_board else None,
    )
    # The first topic is named after its thread.
    titles = [hit.topic] * (hit.segment != "1") + [wording.title_of(c) for c in cards if c]
    return wording.sentence("In " + ", in ".join(title.rstrip(".") for title in titles))


def _answer_lines(search: Callable[[Query], Results], given: Query, boards: Boards) -> int:
    """A bad line is answered too, so that a script's answers stay in step with its queries."""
    status = 0
    for number, line in enumerate(_input_lines(), 1):
        if not line.strip():
            continue
        try:
            hits, is_good = search(_query(line, given, boards))
            answer = {"hits": [hit._asdict() for hit in hits], "is_good": is_good}
        except _LineError as error:
            tell(problem := f"Line {number} {error}.")
            answer, status = {"hits": [], "is_good": False, "error": problem}, 1
        print(json.dumps(answer), flush=True)
    return status


def _input_lines() -> Iterator[str]:
    """PowerShell saves its files as UTF-16."""
    stream = cast("io.BufferedReader", sys.stdin.buffer)
    text = io.TextIOWrapper(stream, json.detect_encoding(stream.peek(4)), "replace")
    while line := text.readline(_LONGEST_LINE + 1):
        check_count(len(line), _LONGEST_LINE, "A query", "characters")
        yield line.lstrip("\ufeff")


def _query(line: str, given: Query, boards: Boards) -> Query:
    read = None
    with suppress(ValueError, RecursionError):
        read = json.loads(line)
    if not isinstance(read, dict) or read.get("query") is None:
        raise _LineError('is not a query; write one a line, like {"query": "exam room"}')
    fields = {name: read[name] for name in _FIELDS if read.get(name) is not None}
    if type(fields.get("thread")) is int:
        fields["thread"] = str(fields["thread"])
    for name, value in fields.items():
        kind, in_words = _FIELDS[name]
        if type(value) is not kind or (isinstance(value, int) and value < 0):
            raise _LineError(f"has a wrong {name}; make it {in_words}")
        if isinstance(value, str):
            fields[name] = value.encode(errors="replace").decode()
    if "board" in fields:
        fields["board"] = _stored_key(fields["board"], boards)
    query = given._replace(words=fields.pop("query"), **fields)
    keys = [query.board] if query.board else [card.key for card in boards.cards()]
    if query.thread is not None and not any(boards.thread_card(key, query.thread) for key in keys):
        raise _LineError(f"names thread {brief(query.thread)}, which is not stored; check its id")
    return query


def _stored_key(typed: str, boards: Boards) -> str:
    if boards.card(typed):
        return typed
    with suppress(SourceError, ValueError):
        if boards.card(key := find_source(typed).key):
            return key
    raise _LineError(f"names board {brief(typed)}, which is not stored; icare boards lists them")
