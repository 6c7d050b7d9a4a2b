"""Threads that are read once and then labelled many times, to score or tune a method."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NamedTuple

from icare.settings import PaperSettings, Settings
from icare.text.parse import parse_thread
from icare.topics.flat import with_inferred_parents
from icare.topics.labelled import LabelledThread
from icare.topics.labels import Labeller, labeller
from icare.topics.languages import Language, if_it_reads, language_of, speaking
from icare.topics.meanings import Embeds, Remembering
from icare.topics.messages import ThreadBlocks, read_messages
from icare.topics.paper import degrees, label_by_paper, similarity
from icare.topics.tree import Label
from scrapers.model import Thread


class Specimen(NamedTuple):
    thread: Thread
    """With inferred parents, if it is flat."""
    blocks: ThreadBlocks
    language: Language
    embedder: Embeds | None

    def labeller(
        self, settings: Settings, progress: Callable[[int], None] | None = None
    ) -> Labeller:
        """Only the thresholds may differ from ``settings`` when the result is called."""
        with speaking(self.language):
            if settings.topics.method == "paper":
                label = _paper_labeller(self.thread, self.blocks, settings.paper)
            else:
                label = labeller(self.thread, self.blocks, settings, self.embedder, progress)

        def in_its_language(chosen: Settings) -> dict[str, Label]:
            with speaking(self.language):
                return label(chosen)

        return in_its_language


def read_specimen(thread: Thread, settings: Settings, embedder: Embeds | None) -> Specimen:
    """Read a thread as `analysis.analyse` does, so that it is scored as she hears it."""
    blocks = parse_thread(thread)
    language = language_of(thread, blocks, settings.topics.language)
    embedder = if_it_reads(Remembering(embedder) if embedder else None, language)
    if thread.flat:
        with speaking(language):
            thread = with_inferred_parents(thread, blocks, embedder)
    return Specimen(thread, blocks, language, embedder)


def true_labels(labelled: LabelledThread) -> Mapping[str, Label]:
    """By id, because inferring a flat thread's parents changes the order of its replies."""
    replies = (post.id for post in labelled.thread.top_down()[1:])
    return dict(zip(replies, labelled.labels, strict=True))


def _paper_labeller(thread: Thread, blocks: ThreadBlocks, settings: PaperSettings) -> Labeller:
    """Gives what `label_by_paper` gives, from quantities that are each worked out once."""
    if settings.compare_with == "segment":
        # The segment so far depends on the thresholds, so step I must be measured each time.
        return lambda chosen: label_by_paper(thread, blocks, chosen.paper)
    messages = read_messages(thread, blocks, settings)
    unmarked: dict[str, Label] = {}
    measured = []
    for post in thread.posts:
        unmarked[post.id] = "opening" if post.parent is None else "same"
        if post.parent is not None and messages[post.id].own.weights:
            reply, parent = messages[post.id], messages[post.parent].weighted
            likeness = similarity(reply.weighted, parent, settings)
            measured.append((post.id, likeness, *degrees(reply, parent, settings.common_base)))

    def label(chosen: Settings) -> dict[str, Label]:
        labels, paper = unmarked.copy(), chosen.paper
        for post, likeness, generalisation, specialisation in measured:
            if likeness < paper.new_threshold:
                labels[post] = "new"
            elif generalisation > paper.general_threshold:
                labels[post] = "general"
            elif specialisation > paper.specific_threshold:
                labels[post] = "specific"
        return labels

    return label
