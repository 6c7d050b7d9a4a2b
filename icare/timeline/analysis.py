"""The whole way from a stream to its curve and its spans, by either method."""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from icare.settings import Settings, TimelineSettings
from icare.timeline.changepoints import change_points
from icare.timeline.curve import Curve, scaled
from icare.timeline.cuts import MOST_TOLERANCE, cuts_hierarchy
from icare.timeline.entries import Stream
from icare.timeline.patterns import patterned, related_interruptions, shortened
from icare.timeline.spans import Span, every_span
from icare.timeline.vectors import Matrix, Vectors, blended, count_keywords, embed, summed, tf_idf
from icare.topics.language.languages import Language, if_it_reads, speaking
from icare.topics.meaning.meanings import Embeds

Progress = Callable[[int, int], None]


class Content(NamedTuple):
    """A stream's words as numbers, with one row an item. It has at least one."""

    stream: Stream
    language: Language
    counts: Matrix
    column_of: dict[str, int]
    meanings: Matrix | None

    def entry_counts(self) -> Matrix:
        return summed(self.counts, self.stream.edges)


class Shape(NamedTuple):
    curve: Curve
    spans: list[Span]
    related: dict[tuple[int, int], Span]
    """By an interruption's start and end, the earlier one that it takes up again."""

    def boundaries(self) -> list[int]:
        return [span.start for span in every_span(self.spans) if span.start and not span.children]


def read_content(
    stream: Stream, settings: Settings, embedder: Embeds | None, progress: Progress
) -> Content:
    language = stream.language(settings.topics.language)
    # Among other threads' posts, a reply is also about whatever its thread is about.
    is_mixed = any(a.thread != b.thread for a, b in pairwise(stream.items))
    with speaking(language):
        counts, column_of = count_keywords(
            f"{item.heading}\n{item.text}" if is_mixed else item.text for item in stream.items
        )
    meanings = None
    if settings.timeline.method == "changepoint" and (reader := if_it_reads(embedder, language)):
        texts = [item.text for item in stream.items]
        meanings = embed(texts, reader, progress, whole=stream.noun != "post")
    return Content(stream, language, counts, column_of, meanings)


def find_shape(content: Content, settings: TimelineSettings) -> Shape:
    counts = content.entry_counts()
    meanings = None if content.meanings is None else summed(content.meanings, content.stream.edges)
    vectors = blended(tf_idf(counts, settings.svd_dimensions), meanings)
    most_tolerance = MOST_TOLERANCE if settings.method == "cuts" else np.inf
    curve = Curve(scaled(vectors.unit()), settings.drift_threshold, most_tolerance)
    confirming: Vectors | None = None
    if settings.method == "cuts":
        spans = cuts_hierarchy(curve, vectors, settings.min_span)
    else:
        edges = change_points(vectors, counts.sum(axis=1).astype(np.float64), settings.penalty)
        spans, confirming = patterned(edges, curve, vectors), vectors
    spans = shortened(spans, curve, vectors)
    return Shape(curve, spans, related_interruptions(spans, curve, confirming))
