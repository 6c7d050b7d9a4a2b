"""Cuts a file into its messages: an mbox, a pipermail archive, or one message alone."""

from __future__ import annotations

import re
from collections.abc import Iterator

from scrapers.contract import Progress
from scrapers.files import SourceFile

_FIELD = rb"[A-Za-z][!-9;-~]{0,100}:"
# Many writers do not escape "From " in a body. So a separator has a time in it, or is a bare
# word, and a header comes straight after it.
_SEPARATOR = rb"From (?:(?=[^\n]{0,300}\d:\d\d)[^\n]{1,400}|\S{0,200} *)\n(?=%s[^/])" % _FIELD
_LONGEST_SEPARATOR = 1000
_FIRST_SEPARATOR = re.compile(_SEPARATOR)
_NEXT_SEPARATOR = re.compile(rb"\n" + _SEPARATOR)
_HEADER_START = re.compile(_FIELD)
_MAIL_FIELD = re.compile(
    rb"^(from|subject|date|message-id|newsgroups|received):", re.IGNORECASE | re.MULTILINE
)
_ESCAPED_FROM = re.compile(rb"\n>(?=>*From )")


def starts_with_message(head: bytes) -> bool:
    if _FIRST_SEPARATOR.match(head):
        return True
    names = {name.lower() for name in _MAIL_FIELD.findall(head.partition(b"\n\n")[0])}
    return _HEADER_START.match(head) is not None and len(names) > 1


def messages(file: SourceFile, progress: Progress) -> Iterator[bytes]:
    """Yield each message from its first header on, without the mbox escaping."""
    if not _FIRST_SEPARATOR.match(file.head()):
        message = file.whole("message").lstrip()
        if _ends_inside_header(message):
            raise file.cut_short()
        yield message
        return
    for number, entry in enumerate(_entries(file)):
        message = entry.partition(b"\n")[2]
        if not _ends_inside_header(message):
            yield _ESCAPED_FROM.sub(b"\n", message)
        elif number == 0:
            raise file.cut_short()
        if not message.endswith(b"\n"):
            progress(f"The last message in {file.name} may be cut short.")


def _entries(file: SourceFile) -> Iterator[bytes]:
    held = bytearray()
    for block in file.blocks():
        searched = max(0, len(held) - _LONGEST_SEPARATOR)
        held += block if held else block.lstrip()
        start = 0
        for end in [found.start() + 1 for found in _NEXT_SEPARATOR.finditer(held, searched)]:
            yield bytes(held[start:end])
            start = end
        del held[:start]
        file.check_record(len(held), "message")
    yield bytes(held)


def _ends_inside_header(message: bytes) -> bool:
    return not message.endswith(b"\n") and b"\n\n" not in message
