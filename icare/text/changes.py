"""Says how a post was edited, in whole sentences, so that no "not" or number stands alone."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from icare.text.blocks import Block, Item, Kind, is_own, paragraphs
from icare.text.controls import one_line
from icare.text.items import code_lines
from icare.text.parse import parse_body
from icare.text.reading import is_listing, passages
from icare.text.sentences import sentences
from icare.text.wording import site
from scrapers.model import Post
from scrapers.words import counted

_MOST_TOLD = 12
_MOST_COMPARED = 1000
_LOOK_AHEAD = 6
_ALIKE = 55
_LONGEST_ADDRESS = 200


class _Version(NamedTuple):
    lines: list[str]
    """Its sentences as they are read, and its lines of code with their symbols named."""
    addressed: list[Item]
    spoilers: list[str]


def what_changed(before: Post, after: Post) -> list[str]:
    """Return a line for each change, or none if the post is the same."""
    if "deleted" in after.flags - before.flags:
        return ["It was deleted."]
    told = []
    if (subject := one_line(after.subject)) != (former := one_line(before.subject)):
        told.append(_told(former, subject, "Subject"))
    if (before.body, before.format) != (after.body, after.format):
        told += _body_changes(_version(before), _version(after))
    told += _file_changes(before, after)
    if len(told) > _MOST_TOLD + 1:
        return [*told[:_MOST_TOLD], f"And {counted(len(told) - _MOST_TOLD, 'more change')}."]
    return told


def _version(post: Post) -> _Version:
    version = _Version([], [], [])
    bare = Post(post.id, None, "")
    for own, group in groupby(paragraphs(parse_body(post.body, post.format)), _is_own):
        for paragraph in group:
            version.spoilers.extend(b.text for b in paragraph if b.kind is Kind.SPOILER)
            if not own and paragraph[0].kind is not Kind.PREVIEW:
                version.lines.extend(_set_aside(paragraph))
            elif is_listing(paragraph):
                lines = code_lines(paragraph[0].source or paragraph[0].text)
                version.lines.extend(f"Code: {line}" for line in lines if line != "blank")
            else:
                for passage in passages(bare, paragraph, 0):
                    version.lines.extend(passage.sentences)
                    version.addressed.extend(
                        i for i in passage.items if i.kind in ("link", "image")
                    )
    return version


def _is_own(paragraph: Sequence[Block]) -> bool:
    return is_own(paragraph[0])


def _set_aside(paragraph: Sequence[Block]) -> Iterator[str]:
    for block in paragraph:
        if block.kind is not Kind.SPOILER:
            lead = "Signature" if block.kind is Kind.SIGNATURE else "Quote"
            yield from (f"{lead}: {sentence}" for sentence in sentences(block.text))


def _body_changes(old: _Version, new: _Version) -> list[str]:
    told = [*_line_changes(old.lines, new.lines), *_address_changes(old.addressed, new.addressed)]
    if old.spoilers and new.spoilers and old.spoilers != new.spoilers:
        told.append("A spoiler changed.")
    return told or ["Only the formatting changed."]


def _line_changes(old: Sequence[str], new: Sequence[str]) -> Iterator[str]:
    # With a cutoff the work grows with the length, and not with its square.
    distance = Levenshtein.distance(old, new, score_cutoff=_MOST_COMPARED)
    if distance > _MOST_COMPARED:
        yield "Too much changed to list. Read the post again."
        return
    steps = Levenshtein.opcodes(old, new, score_hint=distance)
    stretches = []
    for is_same, group in groupby(steps, lambda step: step.tag == "equal"):
        if not is_same:
            run = list(group)
            gone = old[run[0].src_start : run[-1].src_end]
            stretches.append((gone, new[run[0].dest_start : run[-1].dest_end]))
    moved = {line for gone, _ in stretches for line in gone}
    moved &= {line for _, come in stretches for line in come}
    for gone, come in stretches:
        for was, now in _paired([line for line in gone if line not in moved], come):
            yield f"Moved: {_ended(now)}" if now in moved and not was else _told(was, now)


def _paired(gone: Sequence[str], come: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Match each new line with the old one that it rewords, if any, keeping their order."""
    if len(gone) == len(come) == 1:
        yield gone[0], come[0]
        return
    done = 0
    for now in come:
        likeness = [fuzz.ratio(was, now) for was in gone[done : done + _LOOK_AHEAD]]
        if max(likeness, default=0) < _ALIKE:
            yield "", now
            continue
        match = done + likeness.index(max(likeness))
        yield from ((was, "") for was in gone[done:match])
        yield gone[match], now
        done = match + 1
    yield from ((was, "") for was in gone[done:])


def _address_changes(old: Sequence[Item], new: Sequence[Item]) -> Iterator[str]:
    """A link can lead elsewhere and still sound the same."""
    known, kept = {item.exact for item in old}, {item.exact for item in new}
    gone = [item for item in old if item.exact not in kept]
    come = [item for item in new if item.exact not in known]
    names = {_name(item) for item in gone}
    for item in come:
        if _name(item) in names or _is_alone(item, gone, come):
            address = item.exact if len(item.exact) <= _LONGEST_ADDRESS else site(item.exact)
            is_link = item.kind == "link"
            yield f"{item.said} {f'New address: {address}' if is_link else 'It was replaced.'}"


def _name(item: Item) -> str:
    return item.said.removesuffix(f", {site(item.exact)}.").rstrip(".")


def _is_alone(item: Item, gone: Sequence[Item], come: Sequence[Item]) -> bool:
    return len(gone) == len(come) and gone[0].kind == item.kind


def _file_changes(before: Post, after: Post) -> Iterator[str]:
    old, new = (
        {one_line(file.name): (file.address or "").partition("?")[0] for file in post.attachments}
        for post in (before, after)
    )
    for name, address in new.items():
        if old.get(name) != address:
            yield f"Attachment {'replaced' if name in old else 'added'}: {name}."
    yield from (f"Attachment removed: {name}." for name in old if name not in new)


def _told(was: str, now: str, what: str = "") -> str:
    if was and now:
        said = f"Now: {_ended(now)} Was: {_ended(was)}"
    else:
        said = f"Added: {_ended(now)}" if now else f"Removed: {_ended(was)}"
    return f"{what} {said[0].lower()}{said[1:]}" if what else said


def _ended(line: str) -> str:
    return line + "." * line[-1].isalnum()
