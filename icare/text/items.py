"""What is said of the things that she can jump to: on arriving, and in full."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from icare.text.blocks import Item, Kind
from icare.text.controls import one_line
from icare.text.inline import running_text
from icare.text.maths.spoken import spoken_formula
from icare.text.sentences import pieces, sentences
from icare.text.symbols import with_symbols_named
from icare.text.wording import (
    first_words,
    lines_of,
    link_label,
    site,
    with_emoji_named,
    without_noise,
)
from scrapers.words import counted

_LABEL_WORDS = 12
_DESCRIPTION_WORDS = 25
_CODE_WORDS = 6
_LONGEST_FORMULA = 1000
_PAGE_NAME = re.compile(r"/([A-Za-z][a-z]++\d{0,2}(?:[-_.](?:[A-Za-z][a-z]*+|\d{1,4})){0,7})/?$")
_PAGE_ENDING = re.compile(r"(?:^(?:index|view|watch|edit))?(?:\.(?:html?|php|aspx?))?$")


def link_item(label: str, address: str, sentence: int = 0) -> Item:
    if address.startswith("mailto:"):
        return Item("link", sentence, f"Email: {address[7:].partition('?')[0][:80]}.", address)
    label = with_emoji_named(without_noise(label[:400])).strip() or _page_name(address)
    host = site(address)
    if not label:
        return Item("link", sentence, f"Link to {host}." if host else "Link.", address)
    said = f"Link: {first_words(label, _LABEL_WORDS)}"
    if host and host not in said.lower():
        said = f"{said.rstrip('.,;:')}, {host}."
    return Item("link", sentence, said, address)


def image_item(description: str, address: str, sentence: int = 0) -> Item:
    if not description:
        return Item("image", sentence, "Image, no description.", address)
    said = f"Image: {first_words(description, _DESCRIPTION_WORDS)}"
    return Item("image", sentence, said, address, tuple(pieces(description)))


def attachment_item(name: str, address: str, sentence: int = 0) -> Item:
    said = f"Attachment: {one_line(name)[:200] or 'unnamed'}."
    return Item("attachment", sentence, said, one_line(address))


def code_item(code: str, sentence: int = 0) -> Item:
    lines = lines_of(code)
    start = first_words(lines[0], _CODE_WORDS, stop="") if lines else "blank"
    if len(lines) < 2:
        return Item("code", sentence, f"Code: {start}", code)
    said = f"Code, {counted(len(lines), 'line')}: {start.rstrip('…:;,{ ')}…"
    return Item("code", sentence, said, code)


def equation_item(tex: str, sentence: int = 0) -> Item:
    words, symbols = spoken_formula(tex)
    said = (
        words
        if len(words) <= _LONGEST_FORMULA
        else f"Long formula: {first_words(words, _LABEL_WORDS)}"
    )
    return Item("equation", sentence, said, tex, symbols)


def quoted_sentences(text: str, with_addresses: bool = False) -> list[str]:
    """Return folded text, in which links and formulas are still as typed, as it is said."""
    if not text:
        return []
    parts = []
    for part in running_text(text):
        if part.kind is Kind.MATHS:
            parts.append(spoken_formula(part.text).words)
        elif part.kind is Kind.LINK and not (with_addresses or link_label(part)):
            parts.append(f"link to {site(part.target)}")
        else:
            parts.append(part.text)
    return list(sentences(with_emoji_named(without_noise("".join(parts)))))


def in_full(item: Item) -> Sequence[str]:
    """Return an item's lines at the greatest detail. There is always one."""
    lines: Sequence[str] = item.in_full
    if item.kind == "code" or (item.kind == "equation" and not lines):
        lines = list(code_lines(item.exact))
    elif item.kind == "quotation":
        parts = item.exact.split("\n\n")
        lines = [line for part in parts for line in quoted_sentences(part, with_addresses=True)]
    elif item.kind in ("link", "attachment", "image") and item.exact:
        lines = [*lines, item.exact]
    return lines or [item.said]


def _page_name(address: str) -> str:
    """The end of a bare address, if it is words: it tells two links to one site apart."""
    path = address[:2000].partition("#")[0].partition("?")[0].replace("//", "", 1)
    found = _PAGE_NAME.search(path)
    name = _PAGE_ENDING.sub("", found[1]) if found else ""
    return name.replace("-", " ").replace("_", " ")


def code_lines(code: str) -> Iterator[str]:
    """Indentation is said where it changes, as screen readers do."""
    above = ""
    for line in code.split("\n"):
        text = line.strip()
        if not text:
            yield "blank"
            continue
        indent = line[: len(line) - len(line.lstrip())]
        change = f"{_indentation(indent)}: " if indent != above else ""
        above = indent
        yield from pieces(change + with_symbols_named(text))


def _indentation(indent: str) -> str:
    tabs = indent.count("\t")
    counts = (tabs, "tab"), (len(indent) - tabs, "space")
    return " and ".join(counted(count, noun) for count, noun in counts if count) or "No indent"
