"""Plain text, above all mail, as blocks."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import groupby

from icare.text.attributions import attribution_start, introductions, leading_introduction
from icare.text.blocks import Block, Kind
from icare.text.earlier import Earlier
from icare.text.footers import LIST_FOOTER, split_footers
from icare.text.listings import prose_and_code
from icare.text.marks import levels, marked_quotations, with_usual_marks
from icare.text.signatures import signature_span

_INDENTED = re.compile(r"\s*\n(?: {4}|\t)")
_SAMPLE = 1200

_LineTest = Callable[[str], bool | None]


def plain_blocks(body: str, author: str, earlier: Earlier) -> list[Block]:
    text = with_usual_marks(f"\n{body}\n")
    reader = _Reader(author, earlier)
    done = 0
    for attribution, start, end in marked_quotations(text, earlier):
        reader.add_unmarked(text[done:attribution], whole=attribution < start)
        if attribution < start:
            reader.add_attribution(text[attribution:start])
        for index, (depth, words) in enumerate(levels(text[start:end])):
            # Some programs put the attribution inside the marks.
            length = leading_introduction(words) if not index and attribution == start else 0
            if length:
                reader.add_attribution(words[:length])
            reader.add_quoted(words[length:], depth)
        done = end
    reader.add_unmarked(text[done:], whole=True)
    return reader.blocks


class _Reader:
    def __init__(self, author: str, earlier: Earlier) -> None:
        self.blocks: list[Block] = []
        self._author = author
        self._earlier = earlier
        self._has_own = False
        self._is_quoted: _LineTest | None = None
        self._history = 0
        """How many earlier messages with no marks have begun."""

    def add_attribution(self, text: str) -> None:
        self.blocks.append(Block(Kind.ATTRIBUTION, text.strip()))

    def add_quoted(self, text: str, depth: int) -> None:
        """Type apart the footers and attributions in a quotation: they are nobody's keywords."""
        depth += self._history
        footer = LIST_FOOTER.search(text) if "____" in text else None
        words = (text[: footer.start()] if footer else text).strip()
        line = attribution_start(words, len(words)) if words.endswith(":") else None
        if quoted := words if line is None else words[:line].rstrip():
            self.blocks.append(Block(Kind.QUOTE, quoted, False, depth))
        if line is not None:
            self.blocks.append(Block(Kind.ATTRIBUTION, words[line:], False, depth))
        if footer:
            self.blocks.append(Block(Kind.SIGNATURE, text[footer.start() :].strip(), False, depth))

    def add_unmarked(self, text: str, whole: bool) -> None:
        """`whole` says that no bare quotation follows, so a message begun here also ends here."""
        if not text or text.isspace():
            return
        text = text.replace("\n>From ", "\nFrom ")
        spans = introductions(text)
        starts = [start for start, _ in spans] + [len(text)]
        if self._history:
            self._add_history(text[: starts[0]])
        else:
            self._add_own(text[: starts[0]])
        for (start, end), following in zip(spans, starts[1:], strict=True):
            self.add_attribution(text[start:end])
            message = text[end:following]
            if not message.strip():
                continue
            if self._history or whole or following < len(text) or self._is_earlier(message):
                self._history += 1
                self._is_quoted = self._line_test(message) if self._history == 1 else None
                self._add_history(message)
            else:
                self._add_own(message)

    def _add_own(self, text: str) -> None:
        for words, footer in split_footers(text):
            if words and not words.isspace():
                start, end = signature_span(words, self._author, self._has_own)
                self._add_prose(words[:start])
                if signature := words[start:end].strip():
                    self.blocks.append(Block(Kind.SIGNATURE, signature))
                    self._add_prose(words[end:])
            if footer:
                self.blocks.append(Block(Kind.SIGNATURE, footer))

    def _add_prose(self, text: str) -> None:
        if text and not text.isspace():
            self.blocks += prose_and_code(text)
            self._has_own = True

    def _add_history(self, message: str) -> None:
        """Add an earlier message that has no marks, keeping any answers written into it."""
        test = self._is_quoted
        for quoted, lines in _grouped(message, test) if test else [(True, message)]:
            if quoted:
                self.add_quoted(lines, 0)
            else:
                self._add_own(lines)

    def _line_test(self, message: str) -> _LineTest | None:
        """Return what tells this message's lines from answers, or None if it holds none."""
        if self._is_earlier(message):
            return self._earlier.repeats
        if _INDENTED.match(message):
            return lambda line: line[0] in " \t" if line.strip() else None
        # An author who wrote nothing above it wrote somewhere in it.
        return None if self._has_own else lambda _line: False

    def _is_earlier(self, message: str) -> bool:
        return any(map(self._earlier.repeats, message[:_SAMPLE].split("\n")))


def _grouped(text: str, test: _LineTest) -> Iterator[tuple[bool, str]]:
    """Group lines by a test; a line that it cannot judge goes with those above."""
    verdict = True

    def judge(line: str) -> bool:
        nonlocal verdict
        found = test(line)
        verdict = verdict if found is None else found
        return verdict

    return ((quoted, "\n".join(lines)) for quoted, lines in groupby(text.split("\n"), judge))
