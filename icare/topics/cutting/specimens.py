"""A thread that is read once, and can then be labelled under any thresholds."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from icare.settings import Settings
from icare.text.parse import parse_thread
from icare.topics.cutting.labels import Labeller, labeller
from icare.topics.cutting.messages import ThreadBlocks
from icare.topics.language.languages import Language, if_it_reads, language_of, speaking
from icare.topics.meaning.meanings import Embeds, Remembering
from icare.topics.replies.flat import with_inferred_parents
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
            return labeller(self.thread, self.blocks, settings, self.embedder, progress)


def read_specimen(
    thread: Thread,
    settings: Settings,
    embedder: Embeds | None,
    progress: Callable[[int], None] | None = None,
) -> Specimen:
    blocks = parse_thread(thread)
    language = language_of(thread, blocks, settings.topics.language)
    embedder = if_it_reads(embedder, language)
    if embedder and not isinstance(embedder, Remembering):
        embedder = Remembering(embedder)
    if thread.flat:
        with speaking(language):
            thread = with_inferred_parents(thread, blocks, embedder, progress)
    return Specimen(thread, blocks, language, embedder)
