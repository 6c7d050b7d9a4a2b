"""Her plain text in the forms that sites take, so that it reads as she wrote it."""

from __future__ import annotations

import html
import re

_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]#>+\-!|~$=:.)(]")
_LINK = re.compile(r"(https?://[^\s<>]+)")
_SPACES_THAT_COLLAPSE = re.compile(r"(?:^|(?<= )) ", re.MULTILINE)


def as_html(text: str) -> str:
    paragraphs = re.split(r"\n{2,}", _with_spaces_kept(html.escape(text, quote=False)))
    return "".join("<p>" + part.replace("\n", "<br>") + "</p>" for part in paragraphs)


def as_markdown(text: str) -> str:
    """Addresses are left alone, so that they still become links."""
    parts = _LINK.split(text)
    parts[::2] = [_markdown_escaped(part) for part in parts[::2]]
    return re.sub(r"(?<=[^\n])\n(?=[^\n])", "  \n", _with_spaces_kept("".join(parts)))


def _markdown_escaped(text: str) -> str:
    # Entities, as dialects differ on which signs a backslash can escape.
    plain = text.replace("&", "&amp;").replace("<", "&lt;")
    return _MARKDOWN_SIGNS.sub(lambda sign: _unless_harmless(sign, plain), plain)


def _unless_harmless(sign: re.Match[str], text: str) -> str:
    before = text[max(0, sign.start() - 12) : sign.start()].rpartition("\n")[2]
    after = text[sign.end() : sign.end() + 1]
    starts_line = not before.strip("0123456789 ")
    is_harmless = sign[0] in ".()!+-=#>:" and not starts_line
    is_emoji_code = sign[0] == ":" and after.strip()
    return sign[0] if is_harmless and not is_emoji_code else f"&#{ord(sign[0])};"


def _with_spaces_kept(text: str) -> str:
    return _SPACES_THAT_COLLAPSE.sub("&nbsp;", text.expandtabs(4))
