"""An evaluation in sentences, the most wanted first, so that she can stop listening at any line."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from icare.cli.scored import METHOD_NAMES, percent, replies
from icare.topics.training.evaluation import Evaluation
from icare.topics.training.scoring import (
    REPLY_LABELS,
    Tally,
    agreement_in,
    entry_points,
    label_rate,
    replies_labelled,
    success_rates,
)
from scrapers.words import counted


def report(evaluation: Evaluation, *, has_model: bool, full: bool) -> Iterator[str]:
    yield from _headline(evaluation, has_model)
    yield from _errors(evaluation.as_set)
    yield from _quotations(evaluation, full)
    is_paper = evaluation.settings.topics.method == "paper"
    step_two = "general and specific thresholds" if is_paper else "shift threshold"
    yield from _sweep(step_two, evaluation.by_step_two, full)
    if full:
        yield from _sweep("new threshold", evaluation.by_step_one, full)


def _headline(evaluation: Evaluation, has_model: bool) -> Iterator[str]:
    tally, method = evaluation.as_set, evaluation.settings.topics.method
    agreed, (wanted, marked, found) = agreement_in(tally), entry_points(tally)
    name = METHOD_NAMES[method]
    if method == "learned" and not has_model:
        name += " with keywords alone"
    size = f"{replies(tally.total())} in {counted(evaluation.threads, 'thread')}"
    yield f"Entry point F1 is {percent(agreed.f1)}, for {name}, on {size}."
    if wanted:
        starts = counted(wanted, "topic start")
        yield f"Recall {percent(agreed.recall)}: it finds {found:,} of {starts}."
    else:
        yield "No reply is labelled as starting a topic, so F1 says little."
    if marked:
        yield (
            f"Precision {percent(agreed.precision)}: it marks {replies(marked)},"
            f" {percent(agreed.marked)} of all."
        )
    else:
        yield "It marks no reply, so it has no precision."
    yield _success(tally)
    baseline = evaluation.always_same
    yield f"Always saying same: F1 {percent(agreement_in(baseline).f1)}. {_success(baseline)}"


def _errors(tally: Tally) -> Iterator[str]:
    wrong = tally.total() - sum(tally[label, label] for label in REPLY_LABELS)
    yield f"{counted(wrong, 'error') if wrong else 'No errors'}. By true label:"
    for true in REPLY_LABELS:
        rate = label_rate(tally, true)
        if rate is None:
            yield f"{true.capitalize()}: no replies."
            continue
        line = f"{true.capitalize()}: {percent(rate)} right, of {replies_labelled(tally, true):,}."
        others = sorted(REPLY_LABELS, key=lambda given: -tally[true, given])
        mistakes = [
            f"{tally[true, given]:,} taken for {given}"
            for given in others
            if given != true and tally[true, given]
        ]
        yield f"{line} {', '.join(mistakes)}." if mistakes else line


def _quotations(evaluation: Evaluation, full: bool) -> Iterator[str]:
    on, off = evaluation.as_set, evaluation.quotations_off
    first, *others = evaluation.by_impact.values()
    impact_matters = any(tally != first for tally in others)
    if not (evaluation.quoting_replies or off != on or impact_matters):
        yield "No reply has a quotation, so quotations on or off and impact factors change nothing."
        return
    yield f"Quotations are in {replies(evaluation.quoting_replies)}."
    yield f"Quotations on: {_entry_scores(on, full)} {_success(on)}"
    yield f"Quotations off: {_entry_scores(off, full)} {_success(off)}"
    if evaluation.settings.topics.method == "learned":
        yield "The learned method ignores impact factors, so these are for the paper's method."
    for impact, tally in evaluation.by_impact.items():
        line = (
            f"Impact factor {impact:g}: {tally['same', 'new']:,} same taken for new,"
            f" {tally['new', 'same']:,} new taken for same."
        )
        if full:
            yield f"{line} {_entry_scores(tally, full)} {_success(tally)}"
        else:
            yield f"{line} Undifferentiated success {percent(success_rates(tally)[0])}."


def _sweep(what: str, tallies: Mapping[float, Tally], full: bool) -> Iterator[str]:
    low_only, *others = {success_rates(tally).low_only for tally in tallies.values()}
    steady = "" if others else f" Low only success stays at {percent(low_only)}."
    yield f"Sweep of the {what}.{steady}"
    for value, tally in tallies.items():
        yield f"At {value:g}: {_entry_scores(tally, full)} {_success(tally, low_only=bool(others))}"


def _entry_scores(tally: Tally, full: bool) -> str:
    agreed = agreement_in(tally)
    more = f", precision {percent(agreed.precision)}, recall {percent(agreed.recall)}"
    return f"F1 {percent(agreed.f1)}{more if full else ''}, marking {percent(agreed.marked)}."


def _success(tally: Tally, *, low_only: bool = True) -> str:
    undifferentiated, low, differentiated = map(percent, success_rates(tally))
    middle = f" {low} low only," if low_only else ""
    return f"Success {undifferentiated} undifferentiated,{middle} {differentiated} differentiated."
