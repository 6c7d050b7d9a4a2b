"""Keeps posters' text from acting on a terminal."""

from __future__ import annotations

import re

_CONTROLS = r"\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e"
_CONTROLS += r"\u2060-\u2069\ud800-\udfff\ufeff\ufff9-\ufffb\ufffe\uffff"
_ANY_CODE = re.compile(rf"[{_CONTROLS}\r\v\f\u2028\u2029]")
_SAFE_ASCII = bytes([9, 10, *range(32, 127)])
_LINE_END = re.compile(r"\r\n?|[\v\f\x85\u2028\u2029]")
# A string sequence with no terminator loses only its opener, or it would swallow her text.
_CODE = re.compile(
    r"(?:\x1b\[|\x9b)[0-?]*+[ -/]*+[@-~]"
    r"|(?:\x1b[\]PX^_]|[\x90\x98\x9d-\x9f])[^\x07\x1b\n\x90\x98\x9c-\x9f]*+(?:\x07|\x1b\\|\x9c)"
    r"|\x1b[(-+#%]?[0-~]"
    rf"|[{_CONTROLS}]"
)


def without_controls(text: str) -> str:
    """Remove escape sequences whole, and every control character but tab and newline."""
    # Deleting bytes is several times quicker than searching, and most text is ASCII.
    if not (
        text.encode().translate(None, _SAFE_ASCII) if text.isascii() else _ANY_CODE.search(text)
    ):
        return text
    return _CODE.sub("", _LINE_END.sub("\n", text))


def one_line(text: str) -> str:
    """Return a name, title or message as one line that is safe to print."""
    return " ".join(without_controls(text).split())
