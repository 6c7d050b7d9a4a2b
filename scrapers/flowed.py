"""Joins the lines of format=flowed text (RFC 3676)."""

from __future__ import annotations

_SIGNATURE_MARK = "-- "


def unflow(text: str, delete_space: bool) -> str:
    pieces: list[str] = []
    open_depth = None
    for line in text.split("\n"):
        unquoted = line.lstrip(">")
        depth = len(line) - len(unquoted)
        content = unquoted.removeprefix(" ")
        # Inside a quotation, this is how mail that was not flowed marks a deeper one.
        deeper = depth > 0 and content.startswith(">")
        if depth != open_depth or deeper or content in ("", _SIGNATURE_MARK):
            # The space before an author's own ">" stays, or the line would pass for a quotation.
            gap = " " if content.startswith(">") or (depth and content) else ""
            pieces.append(f"\n{'>' * depth}{gap}")
        elif delete_space:
            pieces[-1] = pieces[-1][:-1]
        pieces.append(content)
        flows = content.endswith(" ") and content != _SIGNATURE_MARK and not content.isspace()
        open_depth = depth if flows else None
    return "".join(pieces)[1:]
