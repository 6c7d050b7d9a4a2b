"""Puts a stream's spans into words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from icare.settings import Settings
from icare.timeline.analysis import Content, Progress, Shape, find_shape, read_content
from icare.timeline.dates import at_the_time, number_of, when, whole_period
from icare.timeline.entries import Item, Stream
from icare.timeline.spans import Span
from icare.timeline.stretches import Stretch, Timeline
from icare.timeline.subjects import Subjects, quotation, subject
from icare.topics.language.languages import speaking
from icare.topics.meaning.meanings import Embeds
from icare.topics.telling.speakers import speaker_names
from scrapers.model import Post

_INTERRUPTIONS_NAMED = 2


def make_timeline(
    stream: Stream, settings: Settings, embedder: Embeds | None, progress: Progress
) -> Timeline:
    if not stream.items:
        return Timeline([], [])
    content = read_content(stream, settings, embedder, progress)
    shape = find_shape(content, settings.timeline)
    with speaking(content.language):
        stretches = _Teller(content, shape).stretches(shape.spans, "")
    return Timeline(shape.curve.values.round(4).tolist(), stretches)


def introduction(stream: Stream, timeline: Timeline) -> str:
    name = subject(stream.title) or "Untitled"
    if not stream.items:
        return f"{name} has no entries."
    count = len(timeline.stretches)
    parts = (
        number_of(len(stream.items), stream.noun),
        whole_period(stream),
        "1 stretch" if count == 1 else f"{count} stretches",
    )
    return f"{_ended(name)} {', '.join(filter(None, parts))}."


class _Teller:
    def __init__(self, content: Content, shape: Shape) -> None:
        self._stream, self._related = content.stream, shape.related
        self._subjects = Subjects(content)

    def stretches(self, spans: Sequence[Span], parents_title: str) -> list[Stretch]:
        """The hierarchy is only as deep as the logarithm of the stream's length."""
        told: list[Stretch] = []
        for at, span in enumerate(spans):
            resumes = at > 1 and spans[at - 1].is_interruption
            # What carries on after an interruption may well keep its title.
            taken = set() if resumes else {stretch.title for stretch in told[-8:]}
            told.append(self._stretch(span, taken, is_top=not parents_title))
        return told

    def _stretch(self, span: Span, taken: set[str], *, is_top: bool) -> Stretch:
        stream = self._stream
        is_interrupted = any(child.is_interruption for child in span.children)
        hosts = [child for child in span.children if not child.is_interruption]
        named = max(hosts, key=lambda host: host.size) if is_interrupted else span
        first, last = stream.edges[named.start], stream.edges[named.end]
        title, typical = self._subjects.describe(first, last, taken)
        children = self.stretches(span.children, title)
        dates = when(stream, span.start, span.end, is_top=is_top)
        level = "mixed" if self._subjects.is_mixture(first, last, title) else "steady"
        pattern = _pattern(span, is_interrupted, level)
        said = f"{dates}: {title}{f' {pattern.capitalize()}' if _stops(title) else f', {pattern}'}."
        item, example = self._example(stream.items[first:last], typical, title)
        summary = f"{self._size(span)}. {example}".strip()
        if earlier := self._related.get((span.start, span.end)):
            said += f" Like the one {at_the_time(stream, earlier.start, earlier.end)}."
        return Stretch(
            span.start,
            span.end,
            span.pattern,
            title,
            said + self._interruptions(children),
            summary,
            item.thread,
            item.post,
            children,
            round(span.slope, 4),
            round(span.scatter, 4),
            span.is_interruption,
            earlier.start if earlier else None,
        )

    def _interruptions(self, children: Sequence[Stretch]) -> str:
        found = [child for child in children if child.is_interruption]
        if not found:
            return ""
        within = children[0].start, children[-1].end
        many = len(found) > _INTERRUPTIONS_NAMED
        named = ", and ".join(
            f"{at_the_time(self._stream, child.start, child.end, within)} by {child.title}"
            for child in ([max(found, key=lambda c: c.end - c.start)] if many else found)
        )
        return _ended(f" Interrupted {f'{len(found)} times, longest ' * many}{named}")

    def _size(self, span: Span) -> str:
        stream = self._stream
        items = stream.items[stream.edges[span.start] : stream.edges[span.end]]
        size, threads = number_of(len(items), stream.noun), len({item.thread for item in items})
        is_worth_saying = stream.noun == "post" and 1 < threads < len(items)
        return f"{size} in {number_of(threads, 'thread')}" if is_worth_saying else size

    def _example(
        self, items: Sequence[Item], typical: Sequence[Item], title: str
    ) -> tuple[Item, str]:
        if len({item.thread for item in items}) > 1:
            [(thread, _)] = Counter(i.thread for i in typical[: len(items) // 2]).most_common(1)
            earliest = next(item for item in items if item.thread == thread)
            if (name := subject(earliest.heading)) and name != title:
                return earliest, _ended(f"Most typical: {name}")
        # An opening post's text starts with its title, which its author did not say in it.
        item, words = quotation(
            [each._replace(text=each.text.removeprefix(f"{each.heading}\n")) for each in typical],
            title,
        )
        speaker = f"{speaker_names([Post('', None, '', author=item.author)])[item.author]}: "
        return item, f'{speaker * bool(item.author)}"{words}"' if words else ""


def _pattern(span: Span, is_interrupted: bool, level: str) -> str:
    if span.is_interruption:
        return "an interruption"
    if is_interrupted:
        return "drifting" if all(c.pattern == "drifting" for c in span.children[::2]) else level
    if span.pattern == "drifting":
        return "drifting"
    return f"in {len(span.children)} parts" if span.children else level


def _stops(text: str) -> bool:
    return text.endswith((".", "?", "!", "…"))


def _ended(text: str) -> str:
    return text if _stops(text) else f"{text}."
