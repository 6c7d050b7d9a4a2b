"""Search beside plain BM25, plain MiniLM and their sum: accuracy, words heard, and speed.

python -m benchmarks.search DATA_FOLDER [accuracy] [semeval] [speed]

The weights were chosen on the queries of `accuracy` and `semeval`, and not on the others.
"""

import json
import random
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from statistics import fmean, quantiles
from typing import Any

from benchmarks.measuring import fresh_computer, threads_of, whole_process
from benchmarks.search_baselines import Baselines
from icare.app.analysing.finder import Finder
from icare.app.analysing.language_model import LanguageModel
from icare.app.analysing.outliner import Outliner
from icare.app.home import Home
from icare.library.database import Database
from icare.search.index import POSITION_BITS
from icare.search.queries import Query, Results
from icare.search.ranking import Weights
from icare.topics.language.keywords import STOP_WORDS
from icare.topics.meaning.meanings import Remembering

Search = Callable[[str, str | None], Sequence[tuple[str, str]]]
"""From her words and a thread, if any, to the thread and post of each result."""

_DEPTH = 10
_FRAMES = "jump to the part about", "find where she talks about", "what did he say about"
_CHANGED = {
    "no inheritance": Weights(from_entry=0, from_segment=0, context=0),
    "no second reading": Weights(characters_read=0),
}
_SEARCH_ALONE = """
import pathlib, sys
from icare.search.index import Index
from icare.search.queries import Query
from icare.search.searcher import Searcher
from icare.topics.meaning.embeddings import load_embedder
searcher, embedder = Searcher(Index(pathlib.Path(sys.argv[1]))), load_embedder()
for words in sys.argv[2:]:
    searcher.search(Query(words), embedder)
"""


class Library:
    def __init__(self, home: Home, is_timed: bool) -> None:
        self.board = home.boards.cards()[0].key
        stored = (home.boards.thread(self.board, id_) for id_ in home.boards.thread_ids(self.board))
        self.threads = {thread.id: thread for thread in stored if thread}
        model = LanguageModel(home.settings, print)
        outliner = Outliner(home.boards, home.marks, home.settings, model)
        self.finder = Finder(home.boards, home.marks, outliner, model)
        self.index = outliner.indexer.index.database
        embedder = model.embedder(may_fetch=True)
        assert embedder, "This benchmark needs the language model."
        self._remembering = None if is_timed else Remembering(embedder)
        self.plain = Baselines(list(self.threads.values()), self._remembering or embedder)
        self.finder.find(Query("ready"), lambda *_: None)

    def find(self, words: str, thread: str | None, limit: int = 20) -> Results:
        """Unless it is timed, no text is embedded twice, which changes no result."""
        query = Query(words, self.board, thread, limit=limit)
        if self._remembering:
            return self.finder.searcher.search(query, self._remembering)
        return self.finder.find(query, lambda *_: None)

    def without_model(self, words: str, thread: str | None) -> Results:
        return self.finder.searcher.search(Query(words, self.board, thread), None)

    def methods(self) -> Iterator[tuple[str, Search]]:
        for name in "bm25", "minilm", "prototype":
            yield name, partial(self.plain.search, getattr(self.plain, name))
        yield "iCare, keywords alone", _posts_of(self.without_model)
        for name, weights in _CHANGED.items():
            self.finder.searcher.weights = weights
            yield f"iCare, {name}", _posts_of(self.find)
        self.finder.searcher.weights = Weights()
        yield "iCare", _posts_of(self.find)


def _posts_of(find: Callable[[str, str | None], Results]) -> Search:
    return lambda words, thread: [(hit.thread, hit.post) for hit in find(words, thread).hits]


@contextmanager
def _library(source: Path, *, is_timed: bool = False) -> Iterator[Library]:
    with fresh_computer() as computer:
        seconds, megabytes = whole_process(computer.command("add", source))
        print(f"{source.name}: added in {seconds:.0f} s and {megabytes:.0f} MB", flush=True)
        with closing(Home(computer.data, None, [])) as home:
            yield Library(home, is_timed)


def _lines(file: Path) -> list[Any]:
    return list(map(json.loads, file.read_text(encoding="utf-8").splitlines()))


def _mrr(search: Search, queries: Sequence[Any], *, in_thread: bool) -> float:
    def reciprocal(query: Any) -> float:
        found = list(search(query["query"], query["thread"] if in_thread else None))[:_DEPTH]
        wanted = query["thread"], query["post"]
        return 1 / (found.index(wanted) + 1) if wanted in found else 0

    return fmean(map(reciprocal, queries))


def with_a_slip(words: str, chance: random.Random) -> str:
    """Swap, drop, double or replace one letter in one of the two longest words."""
    parts = words.split()
    word = chance.choice(sorted(parts, key=len)[-2:])
    at = chance.randrange(max(len(word) - 1, 1))
    pair = word[at : at + 2]
    typed = chance.choice(
        [pair[::-1], pair[1:], pair[0] + pair, chance.choice("aeiost") + pair[1:]]
    )
    parts[parts.index(word)] = word[:at] + typed + word[at + 2 :]
    return " ".join(parts)


def accuracy(data: Path) -> None:
    queries, chance = _lines(data / "labelled/dev-queries.jsonl"), random.Random(1)
    with _library(data / "labelled/dev.jsonl.gz") as library:

        def reworded(change: Callable[[Any], str]) -> list[Any]:
            return [query | {"query": change(query)} for query in queries]

        def with_subject(query: Any) -> str:
            title = library.threads[query["thread"]].title.lower().split()
            subject = sorted((word for word in title if word not in STOP_WORDS), key=len)[-2:]
            return " ".join([*subject, query["query"]])

        sets = {
            "as written": queries,
            "a slip": reworded(lambda query: with_a_slip(query["query"], chance)),
            "framed": reworded(lambda query: f"{chance.choice(_FRAMES)} {query['query']}"),
            "with two words of the title": reworded(with_subject),
        }
        print(f"MRR of {len(queries)} queries, in the thread / over the board: {'; '.join(sets)}")
        for name, search in library.methods():
            pairs = (
                f"{_mrr(search, of, in_thread=True):.3f} / {_mrr(search, of, in_thread=False):.3f}"
                for of in sets.values()
            )
            print(f"    {name}: {'; '.join(pairs)}", flush=True)
        _words_heard(library, queries)
        _verdicts(library, queries)


def _words_heard(library: Library, queries: Sequence[Any]) -> None:
    texts = dict(zip(library.plain.posts, library.plain.texts, strict=True))
    heard: dict[str, list[int]] = {"reading in order": [], "skimming": [], "searching": []}
    for query in queries:
        thread, wanted = library.threads[query["thread"]], query["post"]
        ids = [post.id for post in thread.posts]
        sizes = [len(texts[thread.id, post].split()) for post in ids[: ids.index(wanted)]]
        heard["reading in order"].append(sum(sizes))
        heard["skimming"].append(sum(min(size, 20) for size in sizes))
        hits = library.find(query["query"], thread.id, len(ids)).hits
        before = hits[: [hit.post for hit in hits].index(wanted)]
        said = (f"{hit.topic} {hit.speaker} {hit.passage}" for hit in before)
        heard["searching"].append(len(" ".join(said).split()))
    means = (f"{name} {fmean(words):.1f}" for name, words in heard.items())
    print(f"Words before the wanted post, with each result's topic and speaker: {', '.join(means)}")


def _verdicts(library: Library, queries: Sequence[Any]) -> None:
    chance = random.Random(2)
    threads = sorted({query["thread"] for query in queries})
    wrong = [chance.choice([t for t in threads if t != query["thread"]]) for query in queries]
    for name, find in ("iCare", library.find), ("keywords alone", library.without_model):
        right = [find(query["query"], query["thread"]).is_good for query in queries]
        misled = [find(q["query"], t).is_good for q, t in zip(queries, wrong, strict=True)]
        print(f"Called good, {name}: right thread {fmean(right):.1%}, wrong {fmean(misled):.1%}")
    right = [library.find(query["query"], None).is_good for query in queries]
    print(f"Called good over the right board: {fmean(right):.1%}")


def semeval(data: Path) -> None:
    queries = _lines(data / "search/semeval.dev.jsonl")

    def average_precision(search: Search, query: Any) -> float:
        threads = list(dict.fromkeys(thread for thread, _ in search(query["query"], None)))
        ranks = [rank for rank, t in enumerate(threads[:_DEPTH], 1) if t in query["relevant"]]
        total = sum(found / rank for found, rank in enumerate(ranks, 1))
        return total / min(len(query["relevant"]), _DEPTH)

    with _library(data / "search/semeval-board.jsonl") as library:
        print(f"MAP@10 of {len(queries)} questions, over the threads of the first 20 posts")
        for name, search in library.methods():
            print(f"    {name}: {fmean(map(partial(average_precision, search), queries)):.3f}")
        strays = _lines(data / "labelled/dev-queries.jsonl")
        misled = [library.find(query["query"], None).is_good for query in strays]
        print(f"Called good over the wrong board: {fmean(misled):.1%}")


def _timed_queries(threads: Sequence[Any]) -> list[str]:
    """Titles, and runs of seven words from bodies, one in five with a slip."""
    chance = random.Random(3)
    found = []
    for number, thread in enumerate(chance.sample(threads, 200)):
        words = chance.choice(thread["posts"])["body"].split()
        at = chance.randrange(len(words) // 4 + 1)
        text = (number % 2 and " ".join(words[at : at + 7])) or thread["title"]
        found.append(text if number % 5 else with_a_slip(text, chance))
    return found


def speed(data: Path) -> None:
    source = data / "boards/r-help-board.jsonl.gz"
    queries = _timed_queries(threads_of(source))
    with _library(source, is_timed=True) as library:
        print(f"Milliseconds a search of {len(library.plain.posts):,} posts, median and p95")
        for name, search in library.methods():
            if name in ("bm25", "minilm", "iCare, keywords alone", "iCare"):
                search("ready", None)
                print(f"    {name}: {_times(search, queries)}", flush=True)
        for copies in 1, 10:
            _copy_threads(library.index, copies)
            script = [sys.executable, "-c", _SEARCH_ALONE, library.index.path.parent, *queries[:40]]
            seconds, megabytes = whole_process(script)
            print(f"40 searches of {copies} times the index: {seconds:.1f} s, {megabytes:.0f} MB")


def _copy_threads(index: Database, times: int) -> None:
    """Far quicker than analysing the same threads again, and the index is the same."""
    [(last,)] = index.rows("SELECT max(number) FROM threads")
    with index.writing() as connection:
        for by in range(last, times * last, last):
            connection.execute(
                "INSERT INTO threads SELECT number + ?1, board, id || ' ' || ?1, digest, recipe, "
                "grade FROM threads WHERE number <= ?2",
                (by, last),
            )
            for table in "measures", "posts", "post_terms", "segment_terms", "thread_words":
                shift = 0 if table == "measures" else POSITION_BITS
                described = connection.execute(f"PRAGMA table_info({table})")
                columns = ", ".join(column["name"] for column in described if not column["pk"])
                connection.execute(
                    f"INSERT INTO {table} (rowid, {columns}) SELECT rowid + ?, {columns} "
                    f"FROM {table} WHERE rowid < ?",
                    (by << shift, last + 1 << shift),
                )


def _times(search: Search, queries: Sequence[str]) -> str:
    wall, processor = [], []
    for words in queries:
        started = time.perf_counter(), time.process_time()
        search(words, None)
        wall.append(1000 * (time.perf_counter() - started[0]))
        processor.append(1000 * (time.process_time() - started[1]))
    clock, cores = (quantiles(times, n=20) for times in (wall, processor))
    return f"{clock[9]:.0f} and {clock[18]:.0f}; processor time {cores[9]:.0f} and {cores[18]:.0f}"


if __name__ == "__main__":
    parts = {part.__name__: part for part in (accuracy, semeval, speed)}
    for chosen in sys.argv[2:] or parts:
        parts[chosen](Path(sys.argv[1]).resolve())
