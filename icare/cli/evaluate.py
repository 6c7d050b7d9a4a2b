"""``icare evaluate``: scores a method on labelled threads, or on streams with boundaries."""

from __future__ import annotations

import json
from argparse import Namespace
from collections.abc import Mapping
from typing import Any

from icare.app.analysing.streams import holds_streams
from icare.app.home import Home
from icare.cli.output import show
from icare.cli.report import report
from icare.cli.scored import specimens
from icare.topics.thresholds import thresholds_of, with_method
from icare.topics.training.evaluation import Evaluation
from icare.topics.training.labelled import read_all_labelled, true_labels
from icare.topics.training.objectives import listening_score
from icare.topics.training.scoring import (
    REPLY_LABELS,
    Tally,
    agreement_in,
    label_rate,
    success_rates,
)
from scrapers.errors import SourceError


def evaluate(home: Home, arguments: Namespace) -> None:
    if holds_streams(path := arguments.labelled):
        from icare.cli.evaluate_streams import evaluate_streams

        evaluate_streams(path, home.settings, arguments)
    else:
        _evaluate_threads(home, arguments)


def _evaluate_threads(home: Home, arguments: Namespace) -> None:
    settings = with_method(home.settings, arguments.method)
    labelled = read_all_labelled(arguments.labelled)
    if arguments.method in ("changepoint", "cuts"):
        raise SourceError("That file holds threads, so use method learned or paper.")
    evaluation, has_model = Evaluation(settings), False
    read = specimens([each.thread for each in labelled], settings)
    for each, (specimen, progress) in zip(labelled, read, strict=True):
        evaluation.add(specimen, true_labels(each), progress)
        has_model = specimen.embedder is not None
    if arguments.json:
        print(json.dumps(_record(evaluation, has_model)))
    else:
        for line in report(evaluation, has_model=has_model, full=arguments.full):
            show(line)


def _record(evaluation: Evaluation, has_model: bool) -> dict[str, Any]:
    return {
        "method": evaluation.settings.topics.method,
        "embeddings": has_model,
        "thresholds": thresholds_of(evaluation.settings),
        "threads": evaluation.threads,
        "replies": evaluation.as_set.total(),
        "quoting_replies": evaluation.quoting_replies,
        **_scores(evaluation.as_set),
        "always_same": _scores(evaluation.always_same),
        "quotations_off": _scores(evaluation.quotations_off),
        "impact_factors": _series(evaluation.by_impact),
        "step_one_sweep": _series(evaluation.by_step_one),
        "step_two_sweep": _series(evaluation.by_step_two),
    }


def _series(tallies: Mapping[float, Tally]) -> list[dict[str, Any]]:
    return [{"value": value, **_scores(tally)} for value, tally in tallies.items()]


def _scores(tally: Tally) -> dict[str, Any]:
    agreed = agreement_in(tally)
    return {
        "f1": agreed.f1,
        "precision": agreed.precision,
        "recall": agreed.recall,
        "marked": agreed.marked,
        "listening_score": listening_score(tally),
        "success": success_rates(tally)._asdict(),
        "label_rates": {label: label_rate(tally, label) for label in REPLY_LABELS},
        "counts": {
            true: {given: tally[true, given] for given in REPLY_LABELS} for true in REPLY_LABELS
        },
    }
