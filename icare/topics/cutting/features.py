"""Describes each post of a thread in numbers, for the learned method."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from math import log1p
from typing import NamedTuple

import numpy as np

from icare.settings import PaperSettings
from icare.text.blocks import Kind
from icare.text.stock_words import REPLY_MARKS
from icare.topics.cutting.conduct import authorship, timing
from icare.topics.cutting.cues import Wording
from icare.topics.cutting.likeness import Features, Floats, keyword_likeness, vector_likeness
from icare.topics.cutting.messages import Message, ThreadBlocks, read_messages
from icare.topics.cutting.neighbours import Neighbours, find_neighbours
from icare.topics.cutting.paper import degrees
from icare.topics.cutting.tone import tone
from icare.topics.cutting.uptake import uptake
from icare.topics.cutting.vectors import cosine, hellinger
from icare.topics.language.foreign_cues import wording_in_any_language
from icare.topics.language.keywords import keywords
from icare.topics.meaning.meanings import Embeds, text_to_embed
from icare.topics.meaning.spelling import spelling_vectors
from icare.topics.tree import Label
from scrapers.model import Post, Thread

# The weights were trained on these, so neither her [paper] settings nor new defaults may apply.
_AS_TRAINED = PaperSettings(
    new_threshold=0.35,
    compare_with="parent",
    measure="cosine",
    smoothing=0.1,
    general_threshold=0.6,
    specific_threshold=0.8,
    common_base="shared",
    anchors=True,
    quote_impact=(0.5, 0.25, 0.125),
    leftover_impact=0.0,
    count_title=True,
    stop_words=True,
    stems=True,
)
_MAX_DEPTH = 8
_FEWEST_KEYWORDS = 2
_WORDS_OF_SUBSTANCE = log1p(12)
_SUBJECT_PREFIX = re.compile(rf"\[[^][]*\]|\b(?:{REPLY_MARKS})\s*:", re.IGNORECASE)


class Description(NamedTuple):
    """Everything in it has one row for each post, top down."""

    posts: list[Post]
    neighbours: list[Neighbours]
    plain_labels: list[Label | None]
    """The label where the wording leaves no doubt."""
    names: list[str]
    features: Floats
    """One column for each name, with NaN for what is not known."""
    embeddings: Floats
    """With no columns when there is no model."""


def describe(
    thread: Thread,
    blocks: ThreadBlocks,
    embedder: Embeds | None,
    progress: Callable[[int], None] | None = None,
) -> Description:
    posts = thread.top_down()
    neighbours = find_neighbours(posts)
    by_id = read_messages(thread, blocks, _AS_TRAINED)
    messages = [by_id[post.id] for post in posts]
    prose = [text_to_embed(thread, post, blocks[post.id]) for post in posts]
    wordings = [wording_in_any_language(text) for text in prose]
    questions = [wording.questions for wording in wordings]
    # Its vectors are the largest, so they are made and dropped before any others.
    spelling = _columns(_spelling(prose, questions, neighbours))
    embeddings, meaning = np.zeros((len(posts), 0), np.float32), []
    if embedder:
        texts = [text for pair in zip(prose, questions, strict=True) for text in pair]
        both = embedder.embed(texts, progress and (lambda done: progress(done // 2)))
        meaning = [_columns(vector_likeness(both[::2], both[1::2], neighbours))]
        embeddings = both[::2].copy()
        del both  # Half of it is no longer needed.
    own = [message.own for message in messages]
    groups = [
        _columns(_paper_quantities(messages, neighbours)),
        _columns(_structure(posts, blocks, messages, neighbours)),
        _columns(authorship(posts, wordings, neighbours)),
        _columns(timing(posts, neighbours)),
        _columns(uptake(prose, [blocks[post.id] for post in posts], neighbours)),
        _columns(wording.cues for wording in wordings),
        _columns(map(tone, prose)),
        _columns(_exchanges(wordings, neighbours)),
        spelling,
        _columns(keyword_likeness(own, questions, thread.title, neighbours)),
        *meaning,
    ]
    names = [name for group, _ in groups for name in group]
    features = np.hstack([values for _, values in groups])
    plain_labels = [
        "same"
        if "deleted" in post.flags or message.own.total < _FEWEST_KEYWORDS
        else said.announces
        for post, message, said in zip(posts, messages, wordings, strict=True)
    ]
    return Description(posts, neighbours, plain_labels, names, features, embeddings)


def _columns(rows: Iterator[Features]) -> tuple[list[str], Floats]:
    """Return the names of one group of features, and a row of their values for each post."""
    first = next(rows)
    values = chain.from_iterable(row.values() for row in chain([first], rows))
    return list(first), np.fromiter(values, np.float32).reshape(-1, len(first))


def _paper_quantities(
    messages: Sequence[Message], neighbours: Sequence[Neighbours]
) -> Iterator[Features]:
    for message, near in zip(messages, neighbours, strict=True):
        parent = messages[near.parent].weighted
        yield degrees(message, parent, _AS_TRAINED.common_base)._asdict() | {
            "cosine": cosine(message.weighted, parent),
            "hellinger": hellinger(message.weighted, parent),
            "anchors": log1p(len(message.anchors)),
            "free_share": message.free.total / (message.own.total or 1),
        }


def _structure(
    posts: Sequence[Post],
    blocks: ThreadBlocks,
    messages: Sequence[Message],
    neighbours: Sequence[Neighbours],
) -> Iterator[Features]:
    lengths = [message.own.total for message in messages]
    subjects = [set(keywords(_SUBJECT_PREFIX.sub(" ", post.subject))) for post in posts]
    for at, (post, near) in enumerate(zip(posts, neighbours, strict=True)):
        kinds = {block.kind for block in blocks[post.id]}
        subject, before = subjects[at], subjects[near.parent]
        yield {
            "depth": log1p(min(near.depth, _MAX_DEPTH)),
            "answers_opening": near.depth == 1,
            "answered": bool(near.children),
            "children": log1p(len(near.children)),
            "descendants": log1p(len(near.descendants)),
            "siblings": log1p(len(neighbours[near.parent].children)),
            "older_siblings": log1p(near.older_siblings),
            "length": log1p(lengths[at]),
            "opening_length": log1p(lengths[0]),
            "longest_child": log1p(max((lengths[child] for child in near.children), default=0)),
            "length_below": log1p(sum(lengths[below] for below in near.descendants)),
            "subject_changed": len(subject - before) / len(subject) if subject and before else 0,
            "code": Kind.CODE in kinds,
            "link": Kind.LINK in kinds,
            "quotes": Kind.QUOTE in kinds,
        }


def _exchanges(wordings: Sequence[Wording], neighbours: Sequence[Neighbours]) -> Iterator[Features]:
    """A question that gets a real answer is a topic more often than either would suggest."""
    lengths = [wording.cues["words"] for wording in wordings]
    asks = [bool(wording.questions) for wording in wordings]
    weighty = [length > _WORDS_OF_SUBSTANCE for length in lengths]
    for at, near in enumerate(neighbours):
        answered = bool(near.children)
        longest_answer = max((lengths[child] for child in near.children), default=0)
        yield {
            "gets_answer": asks[at] and any(weighty[c] and not asks[c] for c in near.children),
            "length_of_answer": asks[at] * longest_answer,
            "asks_after_statement": asks[at] and not asks[near.parent],
            "states_after_question": not asks[at] and asks[near.parent],
            "thanks_and_asks": asks[at] * wordings[at].cues["early_thanks"],
            "asks_deep": asks[at] and near.depth > 1,
            "answered_deep": answered and near.depth > 1,
            "answered_second": answered and near.depth == 2,
            "answered_length": answered * lengths[at],
            "outdone": answered * (longest_answer - lengths[at]),
            "outdoes_parent": lengths[at] - lengths[near.parent],
            "weighty_below": log1p(sum(weighty[post] for post in near.descendants)),
        }


def _spelling(
    prose: Sequence[str], questions: Sequence[str], neighbours: Sequence[Neighbours]
) -> Iterator[Features]:
    for found in vector_likeness(spelling_vectors(prose), spelling_vectors(questions), neighbours):
        yield {f"spelling_{name}": value for name, value in found.items()}
