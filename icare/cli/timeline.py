"""``icare timeline``: cuts each source into stretches, and stores nothing."""

from __future__ import annotations

import json
import math
from argparse import Namespace
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from icare.app.adding import find_source, read_source
from icare.app.analysing.language_model import LanguageModel
from icare.app.analysing.streams import (
    files_stream,
    holds_streams,
    is_text_file,
    stream_lines,
    text_files_in,
)
from icare.app.home import Home
from icare.app.percentage import Percentage
from icare.cli.output import show, tell
from icare.library.records import DEMO
from icare.timeline.entries import Stream, board_stream
from icare.timeline.stretches import Stretch, Timeline, lowest_level
from icare.timeline.telling import introduction, make_timeline
from scrapers.bounds import check_count
from scrapers.errors import SourceError
from scrapers.files import SourceFile
from scrapers.limits import LARGEST_TEXTS, MEGABYTE
from scrapers.sources import is_address
from scrapers.words import brief

_PICTURE_KINDS = ".png", ".svg", ".pdf"


def timeline(home: Home, arguments: Namespace) -> None:
    own = home.settings.timeline
    chosen = own._replace(method=arguments.method or own.method, unit=arguments.by or own.unit)
    settings = home.settings._replace(timeline=chosen)
    if arguments.plot:
        _check_can_draw(arguments.plot)
    model = LanguageModel(settings, tell)
    for number, stream in enumerate(_streams(arguments.sources, home, chosen.unit), 1):
        if chosen.unit not in ("post", stream.unit) and stream.items:
            lack = "threads" if chosen.unit == "thread" else "dates"
            tell(f"{brief(stream.title)} has no {lack}, so it goes by {stream.unit}.")
        needs_model = chosen.method == "changepoint" and stream.size > 1
        embedder = model.embedder(may_fetch=stream.id != DEMO) if needs_model else None
        made = make_timeline(stream, settings, embedder, Percentage(tell))
        outline = [introduction(stream, made), *_outline(made.stretches)]
        if arguments.json:
            print(json.dumps(_record(stream, made)))
        else:
            for line in outline:
                show(line)
        if arguments.plot and made.curve:
            _draw(stream, made, outline, arguments.plot, number)


def _streams(typed: Sequence[str], home: Home, unit: str) -> Iterator[Stream]:
    sources = list(map(find_source, typed))
    paths = {each: Path(each.location) for each in sources if not is_address(each.key)}
    # Text files that are named together make one stream, as they would in a folder.
    if texts := list(filter(is_text_file, paths.values())):
        named = texts[0].parent if texts[1:] else texts[0]
        yield files_stream(str(named), named.stem, _within_limit(texts), unit)
    for source in sources:
        path = paths.get(source)
        if path in texts:
            continue
        if path and holds_streams(path):
            yield from (stream for stream, _, _ in stream_lines(path))
        elif path and (files := text_files_in(path)):
            yield files_stream(source.key, path.name, _within_limit(files), unit)
        else:
            board = read_source(source, home, tell)
            yield board_stream(board.key, board.title, board.threads, unit)


def _within_limit(texts: Sequence[Path]) -> Sequence[Path]:
    size = 0
    for path in texts:
        size += SourceFile(path).size(LARGEST_TEXTS - size)
        check_count(math.ceil(size / MEGABYTE), LARGEST_TEXTS // MEGABYTE, "That text", "megabytes")
    return texts


def _outline(stretches: Sequence[Stretch]) -> Iterator[str]:
    """Two levels are enough to listen to; the rest are in the JSON and in the navigator."""
    for number, stretch in enumerate(stretches, 1):
        yield f"{number}. {stretch.said} {stretch.summary}"
        for part, child in enumerate(stretch.children, 1):
            yield f"{number}.{part}. {child.said}"


def _record(stream: Stream, made: Timeline) -> dict[str, Any]:
    return {
        "id": stream.id,
        "title": stream.title,
        "unit": stream.unit,
        "curve": made.curve,
        "boundaries": [stretch.start for stretch in lowest_level(made.stretches)][1:],
        "segments": list(map(_segment, made.stretches)),
    }


def _segment(stretch: Stretch) -> dict[str, Any]:
    return stretch._asdict() | {"children": list(map(_segment, stretch.children))}


def _check_can_draw(file: Path) -> None:
    """Before the slow work."""
    if file.suffix.lower() not in _PICTURE_KINDS:
        raise SourceError(f"{brief(file.name)} names no picture, so end it in .png, .svg or .pdf.")
    if not file.parent.is_dir():
        raise SourceError(f"There is no folder {brief(str(file.parent))}, so choose another.")
    if not find_spec("matplotlib"):
        raise SourceError('Drawing needs matplotlib, so run pip install "icare-assistant[plot]".')


def _draw(stream: Stream, made: Timeline, outline: list[str], file: Path, number: int) -> None:
    from icare.timeline.picture import KEY, picture

    file = file.with_stem(f"{file.stem}-{number}") if number > 1 else file
    words = file.with_name(f"{file.name}.txt")
    try:
        picture(stream, made).savefig(file, dpi=110)
        words.write_text("\n".join([*outline, "", KEY, ""]), encoding="utf-8")
    except OSError as error:
        cause = str(error.strerror).lower()
        raise SourceError(f"{file.name} cannot be saved ({cause}), so choose another.") from error
    tell(f"Drew {file.name}, and described it in {words.name}.")
