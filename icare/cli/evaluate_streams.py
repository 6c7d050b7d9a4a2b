"""``icare evaluate`` on streams with known boundaries, beside the paper's two baselines."""

from __future__ import annotations

import json
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from icare.app.analysing.language_model import LanguageModel
from icare.app.analysing.streams import stream_lines
from icare.app.percentage import Percentage
from icare.cli.output import show, tell
from icare.settings import Settings
from icare.timeline.analysis import find_shape, read_content
from icare.timeline.dates import number_of
from icare.timeline.entries import Stream
from icare.timeline.scoring import EDIT_COSTS, Scores, mean_scores, score_beside_baselines
from scrapers.errors import SourceError
from scrapers.words import brief

_COST_NAMES = [f"C{insert}-{delete}-1" for insert, delete in EDIT_COSTS]
_SPOKEN_NAMES = {
    "changepoint": "Change points",
    "cuts": "CUTS",
    "similarity_minima": "Minima of the similarity curve",
    "random": "Random boundaries",
    "no_boundaries": "No boundaries",
}


def evaluate_streams(path: Path, settings: Settings, arguments: Namespace) -> None:
    if arguments.method in ("learned", "paper"):
        raise SourceError(f"{brief(path.name)} holds streams, so use method changepoint or cuts.")
    chosen = settings.timeline._replace(method=arguments.method or settings.timeline.method)
    settings = settings._replace(timeline=chosen)
    labelled = list(labelled_streams(path))
    if not labelled:
        raise SourceError(f"No stream in {brief(path.name)} has entries, so choose another file.")
    model = LanguageModel(settings, tell)
    embedder = model.embedder(may_fetch=True) if chosen.method == "changepoint" else None
    percentage, total = Percentage(tell), sum(stream.size for stream, _ in labelled)
    results, before = [], 0

    def progress(done: int, _of: int) -> None:
        percentage(before + done, total)

    for stream, truth in labelled:
        content = read_content(stream, settings, embedder, progress)
        found = find_shape(content, chosen).boundaries()
        results.append(score_beside_baselines(truth, found, content, chosen))
        before += stream.size
    means = {name: mean_scores([result[name] for result in results]) for name in results[0]}
    if arguments.json:
        about = {"method": chosen.method, "embeddings": bool(embedder), "streams": len(labelled)}
        own = _fields(means.pop(chosen.method))
        print(json.dumps(about | own | {name: _fields(each) for name, each in means.items()}))
        return
    show(f"{number_of(len(labelled), 'stream')}, {number_of(total, 'entry')}.")
    for name, each in means.items():
        distances = each.edit_distances[: None if arguments.full else 1]
        said = ", ".join(f"{distance:.1f}" for distance in distances)
        show(f"{_SPOKEN_NAMES[name]}: Pk {each.pk:.3f}, F1 {each.f1:.2f}, edit distance {said}.")
    costs = f" Its costs are {', '.join(_COST_NAMES)}." if arguments.full else ""
    show(f"Higher is better for boundary F1, and lower for Pk and edit distance.{costs}")


def labelled_streams(path: Path) -> Iterator[tuple[Stream, list[int]]]:
    for stream, record, place in stream_lines(path):
        listed = record.get("boundaries")
        if not isinstance(listed, list):
            raise SourceError(f"{place} has no boundaries, so list the entries that start topics.")
        if not all(type(each) is int and 0 <= each < stream.size for each in listed):
            raise SourceError(
                f"{place} has a boundary that is no entry's number, so count its entries from 0."
            )
        if stream.size:
            yield stream, sorted(set(listed) - {0})


def _fields(scores: Scores) -> dict[str, object]:
    distances = dict(zip(_COST_NAMES, scores.edit_distances, strict=True))
    return {"pk": scores.pk, "f1": scores.f1, "edit_distance": distances}
