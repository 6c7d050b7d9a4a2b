"""Retrains the rankers of parents and key posts, and prints how they do on unseen threads."""

from __future__ import annotations

import argparse
import json
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from threadpoolctl import threadpool_limits

from icare.text.own import own_text
from icare.text.parse import parse_thread
from icare.topics.language.languages import language_of, speaking
from icare.topics.meaning.embeddings import ModelError, fetch_model, load_embedder
from icare.topics.meaning.meanings import Embeds, Remembering
from icare.topics.replies.flat import in_writing_order
from icare.topics.replies.key_posts import public_replies, rank_replies
from icare.topics.replies.parent_clues import parent_candidates
from icare.topics.replies.ranking import (
    SHIPPED_RANKERS,
    VARIANTS,
    Clues,
    ClueWeights,
    Rankers,
    likeliest,
)
from icare.topics.replies.reply_clues import reply_candidates
from icare.topics.replies.turns import turn_candidates
from icare.topics.telling.sentences import Wordings
from icare.topics.training.labelled import threads_in
from icare.topics.training.ranker_fitting import FOLDS, Choice, cross_validate, fit_ranker
from scrapers import fields
from scrapers.errors import SourceError
from scrapers.files import SourceFile
from scrapers.model import Post, Thread

FEWEST_THREADS = 20
_PARENT_PENALTY, _TURN_PENALTY, _KEY_POST_PENALTY = 4, 2, 20
_WITHHELD = ("dates", "authors", "dates or authors")
_KINDS = {"text": "plain text", "markdown": "Markdown", "html": "HTML"}


class Keyed(NamedTuple):
    thread: Thread
    key_posts: list[str]


class _Flattened(NamedTuple):
    withheld: str
    posts: list[Post]
    candidates: list[dict[int, Clues]]
    parents: list[int]


class _Example(NamedTuple):
    wordings: Wordings
    key_posts: list[str]
    key_choice: Choice
    flattened: list[_Flattened]
    """As it is, and again with its dates or authors withheld, so that weights exist for that."""


Outcomes = dict[str, dict[str, dict[str, list[bool]]]]
"""Hits and misses by table, row and column."""


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        "python -m icare.topics.training.train_rankers", description=__doc__
    )
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument(
        "--output",
        type=Path,
        default=SHIPPED_RANKERS,
        metavar="FILE",
        help="write the weights here, and leave the shipped ones alone",
    )
    options = parser.parse_args(arguments)
    try:
        threads = [keyed for file in options.files for keyed in _read(file)]
        usable = sum(bool(keyed.key_posts) for keyed in threads)
        if usable < FEWEST_THREADS:
            sys.exit(
                f"Training needs at least {FEWEST_THREADS} threads with reply links and"
                f" key_posts, and these files have {usable}."
            )
        fetch_model()
        # With one thread, sums are taken in one order however many cores there are.
        with threadpool_limits(1):
            weights, outcomes = _train(threads, load_embedder())
        options.output.write_text(json.dumps(weights, indent=1) + "\n", "utf-8")
    except (SourceError, ModelError) as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"The weights could not be saved ({error.strerror}), so check {options.output}.")
    print(f"Wrote {options.output}.", file=sys.stderr)
    print(f"In {FOLDS} folds of {len(threads)} threads.")
    _report(outcomes)


def _without_links(thread: Thread, withheld: str = "") -> Thread:
    """The thread as a source without reply links would give it."""
    opening = next(post.id for post in thread.posts if post.parent is None)
    posts = (
        replace(
            post,
            parent=post.parent and opening,
            created=None if "dates" in withheld else post.created,
            author=None if "authors" in withheld else post.author,
        )
        for post in thread.posts
    )
    return replace(thread, posts=tuple(posts), flat=True)


def _read(path: Path) -> Iterator[Keyed]:
    file = SourceFile(path)
    threads = list(threads_in(file))
    records = filter(None, (fields.parse_record(line.decode("utf-8-sig")) for line in file.lines()))
    listed = {fields.text(record.get("id")): record.get("key_posts") for record in records}
    for thread in threads:
        replies = {post.id for post in thread.posts if post.parent}
        if replies and not thread.flat:
            ids = map(fields.text, keys) if isinstance(keys := listed.get(thread.id), list) else ()
            yield Keyed(thread, [post for post in ids if post in replies])


def _train(
    threads: Sequence[Keyed], model: Embeds | None
) -> tuple[dict[str, dict[str, ClueWeights]], Outcomes]:
    weights = {}
    outcomes: Outcomes = defaultdict(lambda: defaultdict(lambda: defaultdict(list)))
    for embeddings, variant in VARIANTS.items():
        embedder = Remembering(model) if embeddings and model else None
        examples = [_example(keyed, at, embedder) for at, keyed in enumerate(threads)]
        weights[variant] = _fit(examples)._asdict()
        for example, rankers in cross_validate(examples, _fit):
            thread = example.wordings.thread
            trials = [] if embeddings else list(_baselines(example))
            with speaking(language_of(thread, example.wordings.blocks, "auto")):
                trials += _trials(example, rankers, variant)
            for table, row, hit in trials:
                for column in (_KINDS[thread.posts[0].format], "all"):
                    outcomes[table][row][column].append(hit)
    return weights, outcomes


def _example(keyed: Keyed, number: int, embedder: Embeds | None) -> _Example:
    thread = keyed.thread
    wordings = Wordings(thread, parse_thread(thread), embedder)
    top, *others = in_writing_order(thread)
    replies = public_replies(others)
    keys = (at for at, reply in enumerate(replies) if reply.id in keyed.key_posts[:1])
    withheld = _WITHHELD[number % len(_WITHHELD)]
    with speaking(language_of(thread, wordings.blocks, "auto")):
        candidates = reply_candidates(top, replies, wordings) if replies else {}
        flats = [_flatten(thread, way, embedder) for way in ("", withheld)]
    return _Example(wordings, keyed.key_posts, Choice(candidates, next(keys, -1)), flats)


def _flatten(thread: Thread, withheld: str, embedder: Embeds | None) -> _Flattened:
    flat = _without_links(thread, withheld)
    # Parsed anew, as the parser would give the parents away.
    blocks, posts = parse_thread(flat), in_writing_order(flat)
    vectors = Wordings(flat, blocks, embedder).vectors(posts)
    places = {post.id: at for at, post in enumerate(posts)}
    parents = {post.id: places[post.parent] for post in thread.posts if post.parent}
    candidates = list(parent_candidates(flat.title, posts, blocks, vectors))
    return _Flattened(withheld, posts, candidates, [parents[post.id] for post in posts[1:]])


def _fit(examples: Sequence[_Example]) -> Rankers:
    flats = [flat for example in examples for flat in example.flattened]
    pairs = (choice for flat in flats for choice in map(Choice, flat.candidates, flat.parents))
    parents = fit_ranker(pairs, _PARENT_PENALTY)
    turns = fit_ranker(
        (choice for flat in flats for choice in _turns(flat, parents)), _TURN_PENALTY
    )
    key_posts = fit_ranker((example.key_choice for example in examples), _KEY_POST_PENALTY)
    return Rankers(parents, turns, key_posts)


def _turns(flat: _Flattened, weights: ClueWeights) -> Iterator[Choice]:
    return map(Choice, turn_candidates(flat.posts, flat.candidates, weights), flat.parents)


def _baselines(example: _Example) -> Iterator[tuple[str, str, bool]]:
    for previous, parent in enumerate(example.flattened[0].parents):
        yield "Parent found", "the opening post", parent == 0
        yield "Parent found", "the previous post", parent == previous
    if example.key_posts:
        top, *replies = in_writing_order(example.wordings.thread)
        direct = [reply.id for reply in replies if reply.parent == top.id]
        longest = max(direct, key=lambda post: len(own_text(example.wordings.blocks[post])))
        yield "Key reply first", "the first reply", replies[0].id == example.key_posts[0]
        yield "Key reply first", "the longest direct reply", longest == example.key_posts[0]


def _trials(example: _Example, rankers: Rankers, variant: str) -> Iterator[tuple[str, str, bool]]:
    for flat in example.flattened:
        table = "Parent found, on a third of the threads" if flat.withheld else "Parent found"
        row = f"{variant}, no {flat.withheld}" if flat.withheld else variant
        for candidates, parent in _turns(flat, rankers.parents):
            yield table, row, likeliest(candidates, rankers.turns) == parent
    if example.key_posts:
        top, *replies = in_writing_order(example.wordings.thread)
        ranked = [p.id for p in rank_replies(top, replies, example.wordings, rankers.key_posts)]
        yield "Key reply first", variant, example.key_posts[0] in ranked[:1]
        yield "Key reply in the first three", variant, example.key_posts[0] in ranked[:3]


def _report(outcomes: Outcomes) -> None:
    def line(name: str, cells: Sequence[object]) -> None:
        print(f"{name:40}", *(f"{cell:>10}" for cell in cells))

    columns = [*_KINDS.values(), "all"]
    for table, rows in sorted(outcomes.items()):
        print()
        line(table, columns)
        for row, hits in rows.items():
            line(row, [f"{fmean(hits[kind]):.3f}" if hits[kind] else "none" for kind in columns])


if __name__ == "__main__":
    main()
