"""``icare tune``: learns a method's thresholds, and writes them into her config file."""

from __future__ import annotations

import os
from argparse import Namespace
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from icare.app.config_file import store_values
from icare.app.home import Home
from icare.app.percentage import Percentage
from icare.cli.output import show, tell
from icare.cli.scored import METHOD_NAMES, percent, specimens
from icare.settings import Settings, SettingsError, load_settings
from icare.topics.thresholds import keyed_thresholds, thresholds_of, with_method
from icare.topics.training.labelled import read_all_labelled, true_labels
from icare.topics.training.objectives import ByCorrections, ByLabels, Verdict
from icare.topics.training.scoring import agreement_in
from icare.topics.training.tuning import tuned
from scrapers.model import Thread
from scrapers.words import brief, counted

FEWEST_CORRECTIONS = 3


class _Outcome(NamedTuple):
    settings: Settings
    scores: list[str]


def tune(home: Home, arguments: Namespace) -> None:
    # A file named by --config is made if it is absent, where other commands would refuse it.
    is_made = os.path.exists(home.config_file)  # noqa: PTH110 (Path.exists can raise.)
    hers = home.settings if is_made else load_settings(None, arguments.set)
    present = with_method(hers, arguments.method)
    if arguments.labelled:
        outcome = _from_labels(arguments.labelled, present)
    else:
        outcome = _from_corrections(home, present)
    method = present.topics.method
    if not arguments.dry_run:
        store_values(home.config_file, keyed_thresholds(outcome.settings))
    if outcome.settings == present:
        show(f"No other thresholds are clearly better for {METHOD_NAMES[method]}.")
    for line in *outcome.scores, *_changes(present, outcome.settings):
        show(line)
    if arguments.dry_run:
        show(f"This was a dry run, so nothing was saved in {home.config_file}")
    else:
        show(f"{'Kept' if outcome.settings == present else 'Saved'} in {home.config_file}")
    if method != hers.topics.method:
        show(
            f"They apply to {METHOD_NAMES[method]}, and you use {METHOD_NAMES[hers.topics.method]}."
        )
        show(f"To switch, run icare config topics.method {method}")


def _from_labels(path: Path, present: Settings) -> _Outcome:
    labelled = read_all_labelled(path)
    starts = {label != "same" for each in labelled for label in each.labels}
    if len(starts) == 1:
        raise SettingsError(
            f"{'No' if True in starts else 'Every'} reply in {brief(path.name)} is labelled same,"
            " so add threads until some replies start a topic and some do not."
        )
    read = specimens([each.thread for each in labelled], present)
    objective = ByLabels(
        [
            (specimen.labeller(present, progress), true_labels(each))
            for each, (specimen, progress) in zip(labelled, read, strict=True)
        ]
    )
    best = _search(present, objective.judge)
    before, after = objective.judge(present), objective.judge(best)
    f1_before, f1_after = (agreement_in(objective.tally(each)).f1 for each in (present, best))
    f1 = _moves(percent(f1_before), percent(f1_after))
    scores = [f"On this file, entry point F1 {f1}.", _marked(before, after)]
    if (before.score, after.score) != (f1_before, f1_after):
        score = _moves(percent(before.score), percent(after.score))
        scores.insert(0, f"The listening score, F1 with a penalty for too many topics, {score}.")
    return _Outcome(best, scores)


def _from_corrections(home: Home, present: Settings) -> _Outcome:
    corrected = list(_corrected_threads(home))
    count = sum(len(ruled) for _, ruled in corrected)
    if count < FEWEST_CORRECTIONS:
        raise SettingsError(
            f"Tuning needs {FEWEST_CORRECTIONS} corrections and you have {count or 'none'}, so use"
            " the commands start a topic here and join to previous topic while you listen, or"
            " name a labelled file."
        )
    read = specimens([thread for thread, _ in corrected], present)
    objective = ByCorrections(
        [
            (specimen.labeller(present, progress), ruled)
            for (_, ruled), (specimen, progress) in zip(corrected, read, strict=True)
        ],
        present,
    )
    best = _search(present, objective.judge)
    before, after = objective.judge(present), objective.judge(best)
    met = _moves(f"{before.score:,.0f}", f"{after.score:,.0f}")
    return _Outcome(
        best,
        [
            f"Of your {counted(count, 'correction')} in {counted(len(corrected), 'thread')},"
            f" the number that iCare gets right by itself {met}.",
            _marked(before, after),
        ],
    )


def _corrected_threads(home: Home) -> Iterator[tuple[Thread, dict[str, bool]]]:
    """Her corrections outlive the posts that they name, and only those of replies count."""
    for board, thread_id in home.marks.corrected_threads():
        if thread := home.boards.thread(board, thread_id):
            ruled = home.marks.corrections(board, thread_id)
            replies = (post.id for post in thread.posts if post.parent is not None)
            if living := {post: ruled[post] for post in replies if post in ruled}:
                yield thread, living


def _search(present: Settings, judge: Callable[[Settings], Verdict]) -> Settings:
    # The number of tries is not known beforehand, so only the pacing of a percentage is used.
    now_and_then = Percentage(lambda _: tell("Trying thresholds."))

    def judge_aloud(settings: Settings) -> Verdict:
        now_and_then(0, 1)
        return judge(settings)

    return tuned(present, judge_aloud)


def _changes(present: Settings, best: Settings) -> Iterator[str]:
    old = thresholds_of(present)
    for name, new in thresholds_of(best).items():
        yield f"The {name.replace('_', ' ')} {_moves(f'{old[name]:g}', f'{new:g}')}."


def _marked(before: Verdict, after: Verdict) -> str:
    moves = _moves(percent(before.marked), percent(after.marked))
    return f"The share of replies that start a topic {moves}."


def _moves(old: str, new: str) -> str:
    return f"stays at {old}" if old == new else f"goes from {old} to {new}"
