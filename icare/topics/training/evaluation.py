"""Scores a method on labelled threads, with the paper's ablations. See docs/tuning.md."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping

from icare.settings import Settings
from icare.text.blocks import Block, Kind
from icare.topics.cutting.specimens import Specimen
from icare.topics.thresholds import STEP_ONE, thresholds_of, with_method, with_thresholds
from icare.topics.training.scoring import Tally
from icare.topics.tree import Label

IMPACTS = (0.5, 1.0, 1.5, 2.0)
"""Those of the paper's Table 7."""
SWEEP = (0.0, 0.25, 0.5, 0.75, 1.0)
"""Those of its Table 8."""


class Evaluation:
    """A tally for her settings and for each departure from them, added to thread by thread."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.threads = self.quoting_replies = 0
        self.as_set: Tally = Counter()
        self.always_same: Tally = Counter()
        self.quotations_off: Tally = Counter()
        self.by_impact: dict[float, Tally] = {impact: Counter() for impact in IMPACTS}
        """Always of the paper's method, as the learned one has its impact factors built in."""
        self.by_step_one: dict[float, Tally] = {value: Counter() for value in SWEEP}
        self.by_step_two: dict[float, Tally] = {value: Counter() for value in SWEEP}

    def add(
        self,
        specimen: Specimen,
        truth: Mapping[str, Label],
        progress: Callable[[int], None] | None = None,
    ) -> None:
        def count(tally: Tally, given: Mapping[str, Label]) -> None:
            tally.update((label, given[post]) for post, label in truth.items())

        settings = self.settings
        label = specimen.labeller(settings, progress)
        as_set = label(settings)
        count(self.as_set, as_set)
        count(self.always_same, dict.fromkeys(truth, "same"))
        step_two = thresholds_of(settings).keys() - {STEP_ONE}
        for names, tallies in ({STEP_ONE}, self.by_step_one), (step_two, self.by_step_two):
            for value, tally in tallies.items():
                count(tally, label(with_thresholds(settings, dict.fromkeys(names, value))))

        quoting = {post for post, blocks in specimen.blocks.items() if any(map(_quotes, blocks))}
        self.threads += 1
        self.quoting_replies += len(quoting & truth.keys())
        if quoting:
            count(self.quotations_off, _unquoted(specimen).labeller(settings)(settings))
        else:
            count(self.quotations_off, as_set)
        by_paper = None
        for impact, tally in self.by_impact.items():
            if quoting or by_paper is None:
                weighted = _with_impact(settings, impact)
                by_paper = specimen.labeller(weighted)(weighted)
            count(tally, by_paper)


def _quotes(block: Block) -> bool:
    return block.kind is Kind.QUOTE


def _unquoted(specimen: Specimen) -> Specimen:
    """The paper's "not treated specially": quoted words count as the author's own."""
    blocks = {
        post: [Block(Kind.PROSE, b.text, b.inline) if _quotes(b) else b for b in blocks]
        for post, blocks in specimen.blocks.items()
    }
    return specimen._replace(blocks=blocks)


def _with_impact(settings: Settings, impact: float) -> Settings:
    paper = settings.paper._replace(quote_impact=(impact, *settings.paper.quote_impact[1:]))
    return with_method(settings, "paper")._replace(paper=paper)
