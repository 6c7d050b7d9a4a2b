"""Retrains the learned method's weights from labelled thread lines."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random

from threadpoolctl import threadpool_limits

from icare.settings import LearnedSettings, load_settings
from icare.text.controls import one_line
from icare.text.parse import parse_thread
from icare.topics.cutting.features import describe
from icare.topics.cutting.learned import MIDPOINT, label_replies
from icare.topics.cutting.paper import label_by_paper
from icare.topics.cutting.weights import SHIPPED, Weights, save_weights, weights_file
from icare.topics.meaning.embeddings import Embedder, ModelError, fetch_model, load_embedder
from icare.topics.training.board_labels import label_board
from icare.topics.training.fitting import Example, fit_weights
from icare.topics.training.grafts import Parsed, graft
from icare.topics.training.labelled import LabelledThread, read_labelled
from icare.topics.training.ranker_fitting import FOLDS, cross_validate
from icare.topics.training.scoring import Agreement, agreement
from icare.topics.tree import Label
from scrapers.errors import SourceError

FEWEST_SHIFTING_THREADS = 12


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m icare.topics.training.train", description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument(
        "--boards",
        nargs="+",
        type=Path,
        default=[],
        metavar="FILE",
        help="also learn from the threads of these boards that board_labels.txt labels",
    )
    parser.add_argument(
        "--cross-validate", action="store_true", help="also print scores on unseen threads"
    )
    parser.add_argument(
        "--output",
        type=Path,
        default=SHIPPED,
        metavar="FOLDER",
        help="write the weights here, and leave the shipped ones alone",
    )
    parser.add_argument(
        "--multilingual", action="store_true", help="also train for that model, which is slow"
    )
    options = parser.parse_args(arguments)
    try:
        threads = [thread for file in options.files for thread in read_labelled(file)]
        # In this order, every fold gets its share of the threads that shift.
        threads.sort(key=_shifts)
        shifting = sum(map(_shifts, threads))
        if shifting < FEWEST_SHIFTING_THREADS:
            sys.exit(
                f"Training needs at least {FEWEST_SHIFTING_THREADS} threads with a specific or"
                f" general reply, and these files have {shifting}."
            )
        extra = [thread for file in sorted(options.boards) for thread in label_board(file)]
        options.output.mkdir(parents=True, exist_ok=True)
        models = {"learned": "english"}
        if options.multilingual:
            models["multilingual"] = "multilingual"
        for model in models.values():
            fetch_model(model)
        # With one thread, sums are taken in one order however many cores there are.
        with threadpool_limits(1):
            _train(threads, extra, models, options.output, options.cross_validate)
    except (SourceError, ModelError) as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"The weights could not be saved ({error.strerror}), so check {options.output}.")


def make_examples(
    parsed: Sequence[Parsed], labels: Sequence[list[Label]], embedder: Embedder | None
) -> list[Example]:
    random = Random(0)
    examples = []
    for at, host in enumerate(parsed):
        donor = parsed[at - random.randrange(1, len(parsed))]
        grafted, branch = graft(host, donor, random)
        plain, with_graft = describe(*host, embedder), describe(*grafted, embedder)
        examples.append(Example(plain, labels[at], with_graft, branch))
    return examples


def label_unseen(examples: Sequence[Example], extra: Sequence[Example]) -> list[list[Label]]:
    """Label each thread by weights and cuts that were fitted without its labels."""
    thresholds = LearnedSettings(MIDPOINT, MIDPOINT)

    def fit(places: Sequence[int]) -> Weights:
        return fit_weights([examples[at] for at in places], extra)

    labels = {}
    for at, weights in cross_validate(range(len(examples)), fit):
        description = examples[at].description
        labels[at] = label_replies(description, weights.scores(description), thresholds)
    return [labels[at] for at in range(len(examples))]


def _shifts(thread: LabelledThread) -> bool:
    return "specific" in thread.labels or "general" in thread.labels


def _train(
    threads: Sequence[LabelledThread],
    extra: Sequence[LabelledThread],
    models: Mapping[str, str],
    folder: Path,
    with_scores: bool,
) -> None:
    both, count = [*threads, *extra], len(threads)
    parsed = [Parsed(labelled.thread, parse_thread(labelled.thread)) for labelled in both]
    given = {}
    for name, model in (*models.items(), ("keywords only", None)):
        embedder = load_embedder(model) if model else None
        examples = make_examples(parsed, [labelled.labels for labelled in both], embedder)
        file = weights_file(folder, model)
        save_weights(fit_weights(examples[:count], examples[count:]), file)
        print(f"Wrote {file}.", file=sys.stderr)
        if with_scores:
            given[name] = label_unseen(examples[:count], examples[count:])
    if with_scores:
        as_printed = load_settings().paper
        given["paper"] = [
            list(label_by_paper(*each, as_printed).values())[1:] for each in parsed[:count]
        ]
        _report(threads, given)


def _report(threads: Sequence[LabelledThread], given: Mapping[str, list[list[Label]]]) -> None:
    def score(method: str, places: Sequence[int]) -> Agreement:
        return agreement(
            [label for at in places for label in threads[at].labels],
            [label for at in places for label in given[method][at]],
        )

    def row(name: str, *cells: object) -> None:
        print(f"{one_line(name):24}", *(f"{cell:>13}" for cell in cells))

    print(f"Entry points, in {FOLDS} folds of {len(threads)} threads.\n")
    row("method", *Agreement._fields)
    for method in given:
        row(method, *(f"{figure:.3f}" for figure in score(method, range(len(threads)))))
    print()
    row("F1 by community", "replies", *given)
    for community in sorted({thread.community for thread in threads}):
        places = [at for at, thread in enumerate(threads) if thread.community == community]
        replies = sum(len(threads[at].labels) for at in places)
        row(community or "unnamed", replies, *(f"{score(way, places).f1:.3f}" for way in given))


if __name__ == "__main__":
    main()
