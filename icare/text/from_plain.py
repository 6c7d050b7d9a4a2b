"""Plain text, above all mail, as blocks."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import groupby

from icare.text.attributions import attribution_start, introductions
from icare.text.blocks import Block, Kind
from icare.text.listings import is_code, is_wordy, prose_and_code
from icare.text.quotations import letters, repeats
from icare.text.signatures import split_additions

_MARKED_LINES = re.compile(r"\n[ \t]{0,8}+>.*+(?:\n[ \t]{0,8}+>.*+)*+")
_SAME_MARKS = re.compile(r"\n((?:[ \t]*+>)++)(.*+(?:\n\1(?![ \t]*+>).*+)*+)")
_OTHER_MARK = re.compile(r":[ \t]*+\n(?:[ \t]*+\n){0,3}+[ \t]{0,8}+([|:}%»]|[^\W\d]{1,12}+>)(?=\s)")
_ESCAPED_FROM = re.compile(r"\n>(?=From )")
_COMPARISON = re.compile(r"\n[ \t]*+>(?:=| ?[$€£]?-?\d++(?![.)] ))[^\n]*+")
_MARKS = re.compile(r"\n[ \t>]*+")
_OUTPUT = re.compile(r"\n(?:[ \t]*+\n)?(?:\+ |\.\.\. |\[1\]|Error|Warning|Traceback|Call:|NULL)")
_LIST_FOOTER = re.compile(r"\n ?_{20,}+\s{1,9}+.{0,80}mailing list")
_INDENTED = re.compile(r"\s*\n(?: {4}|\t)")
_WRAP_WIDTH = 70
_SAMPLE = 600


def plain_blocks(body: str, author: str = "", earlier: str = "") -> list[Block]:
    """`earlier` is the body of the post that this one answers, where that is known."""
    text = _with_usual_marks(f"\n{body}\n")
    reader = _Reader(author, earlier)
    quotations = reader.quotations(text)
    done = 0
    for index, (attribution, start, end) in enumerate(quotations):
        last = index == len(quotations) - 1
        introduced = attribution < start
        closes = (introduced or last) and not text[end : end + _SAMPLE].strip()[:1].isalnum()
        reader.add_unmarked(text[done:attribution], closes or introduced, introduced)
        if introduced:
            reader.add_attribution(text[attribution:start])
        reader.add_marked(text[start:end])
        done = end
    reader.add_unmarked(text[done:], True, True)
    return reader.blocks


def _with_usual_marks(text: str) -> str:
    """Turn the mark that follows an attribution, such as | or initials, into >."""
    for found in _OTHER_MARK.finditer(text):
        if attribution_start(text, found.start() + 1) is not None:
            mark = re.compile(rf"\n[ \t]*+{re.escape(found[1])}(?=[\s>|])")
            return text[: found.start()] + mark.sub("\n>", text[found.start() :])
    return text


class _Reader:
    def __init__(self, author: str, earlier: str) -> None:
        self.blocks: list[Block] = []
        self._author = author
        self._earlier = earlier
        self._earlier_letters: str | None = None
        self._has_own = False
        self._history = 0
        """How many unmarked earlier messages have begun."""

    def quotations(self, text: str) -> list[tuple[int, int, int]]:
        """Return where each quotation's attribution starts, and where it starts and ends itself."""
        found: list[tuple[int, int, int]] = []
        done = 0
        for run in _MARKED_LINES.finditer(text):
            start, end = run.span()
            between, done = text[done:start], end
            above = between.rstrip()
            follows = bool(found) and found[-1][2] == start - len(between)
            if follows and above and self._is_spill(text, start - len(between), between):
                found[-1] = (*found[-1][:2], end)
                continue
            line = attribution_start(above, len(above)) if above else None
            if line is not None:
                found.append((start - len(between) + line, start, end))
            elif self._is_quotation(run[0], text[end : end + _SAMPLE], between, bool(found)):
                if follows and not above:
                    found[-1] = (*found[-1][:2], end)
                else:
                    found.append((start, start, end))
        return found

    def add_marked(self, lines: str) -> None:
        lines = _rejoined(lines)
        parts: list[str] = []
        depth = 0
        for marks, words in _SAME_MARKS.findall(lines):
            level = marks.count(">")
            words = words.replace("\n" + marks, "\n")
            if level != depth:
                if not words or words.isspace():
                    continue
                self._add_quoted("\n".join(parts), depth)
                parts, depth = [], level
            parts.append(words)
        self._add_quoted("\n".join(parts), depth)

    def add_attribution(self, text: str) -> None:
        self.blocks.append(Block(Kind.ATTRIBUTION, text.strip()))

    def add_unmarked(self, text: str, closes: bool, whole: bool) -> None:
        """`whole` says that no bare quotation follows, so a message begun here also ends here."""
        if not text or text.isspace():
            return
        if "\n>From " in text:
            text = _ESCAPED_FROM.sub("\n", text)
        spans = list(introductions(text + "\n"))
        starts = [start for start, _ in spans] + [len(text)]
        if self._history:
            self._add_history(text[: starts[0]])
        else:
            self._add_own(text[: starts[0]], closes or bool(spans))
        for (start, end), following in zip(spans, starts[1:], strict=True):
            self.add_attribution(text[start:end])
            message = text[end:following]
            if not message.strip():
                continue
            if self._history or whole or following < len(text) or self._is_earlier(message):
                self._history += 1
                self._add_history(message)
            else:
                self._add_own(message, closes)

    def _add_own(self, text: str, closes: bool) -> None:
        for part in split_additions(text, self._author, closes):
            if isinstance(part, str):
                self.blocks += prose_and_code(part)
                self._has_own = True
            else:
                self.blocks.append(part)

    def _add_quoted(self, text: str, depth: int) -> None:
        depth += self._history
        footer = _LIST_FOOTER.search(text) if "____" in text else None
        words = (text[: footer.start()] if footer else text).strip()
        line = attribution_start(words, len(words)) if words.endswith(":") else None
        if quoted := words[:line].rstrip():
            self.blocks.append(Block(Kind.QUOTE, quoted, False, depth))
        if line is not None:
            self.blocks.append(Block(Kind.ATTRIBUTION, words[line:], False, depth))
        if footer:
            self.blocks.append(Block(Kind.SIGNATURE, text[footer.start() :].strip(), False, depth))

    def _add_history(self, message: str) -> None:
        """Add an earlier message that has no marks, keeping any answers written into it."""
        is_quoted = self._quoted_line_test(message) if self._history == 1 else None
        if is_quoted is None:
            self._add_quoted(message, 0)
            return
        for quoted, lines in _grouped(message, is_quoted):
            if quoted:
                self._add_quoted(lines, 0)
            else:
                self._add_own(lines, True)

    def _quoted_line_test(self, message: str) -> Callable[[str], bool | None] | None:
        """Return what tells this message's lines from answers, or None if it holds none."""
        if self._is_earlier(message):
            return self._repeats_line
        if _INDENTED.match(message):
            return lambda line: line[0] in " \t" if line.strip() else None
        # An author who wrote nothing above it wrote somewhere in it.
        return None if self._has_own else lambda _line: False

    def _is_earlier(self, message: str) -> bool:
        lines = message[: 2 * _SAMPLE].split("\n")
        return bool(self._earlier) and any(map(self._repeats_line, lines))

    def _repeats_line(self, line: str) -> bool | None:
        if self._earlier_letters is None:
            self._earlier_letters = letters(self._earlier)
        found = repeats(line, self._earlier_letters)
        # Mail programs rewrite addresses and tables, so only a sentence counts as new.
        return None if found is False and not is_wordy(line) else found

    def _is_spill(self, text: str, start: int, between: str) -> bool:
        """Say whether a line among quoted ones is only the end of the line above, wrapped."""
        if between.count("\n") != 1:
            return False
        above = text[text.rfind("\n", 0, start) + 1 : start].rstrip()
        words = between.split()
        if len(above) + len(words[0]) < _WRAP_WIDTH - 8:
            return False
        if self._earlier:
            self._repeats_line("")
            joint = letters(above)[-8:] + letters(between)[:24]
            if joint in (self._earlier_letters or ""):
                return True
        return (above.startswith(">>") and len(words) <= 3) or (
            len(words) <= 3 and above[-1] not in ".?!:" and not words[0][0].isupper()
        )

    def _is_quotation(self, run: str, after: str, between: str, has_quoted: bool) -> bool:
        """Tell quoted lines from a console's prompts, a comparison and a mailbox's escape."""
        if self._history:
            return True
        lines = [line for line in _MARKS.split(run[:_SAMPLE]) if line]
        if not lines:
            return not between.rpartition("\n")[2].strip()
        repeated = all(line.rstrip() in self._earlier for line in lines[:4])
        if run.count("\n") == 1 and (run.startswith("\n>From ") or _COMPARISON.fullmatch(run)):
            return repeated or (has_quoted and not between[-1:].isalpha() and run[2] == " ")
        if any(map(is_wordy, lines)) or (len(run) > _SAMPLE and "\n>>" in run):
            return True
        below = after[1:].partition("\n")[0]
        if _OUTPUT.match(after) or (below.strip() and is_code(below)):
            return False
        if not any(map(is_code, lines)):
            return True
        return repeated if self._earlier else has_quoted


_SPILL = re.compile(r"\n(?![ \t]*+>)(?=.)")


def _rejoined(lines: str) -> str:
    """Put back on their lines the words that wrapping pushed out of a quotation."""
    return _SPILL.sub(" ", lines)


def _grouped(text: str, test: Callable[[str], bool | None]) -> list[tuple[bool, str]]:
    """Group lines by a test; a line that it cannot judge goes with those above."""
    verdict = True

    def judge(line: str) -> bool:
        nonlocal verdict
        found = test(line)
        verdict = verdict if found is None else found
        return verdict

    return [(quoted, "\n".join(lines)) for quoted, lines in groupby(text.split("\n"), judge)]
