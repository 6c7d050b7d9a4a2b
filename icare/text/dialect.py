"""Renders forum Markdown as HTML. Importing this loads markdown-it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from html import escape

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict

from icare.text.inline import FORMULA, formula

_SPOILER = re.compile(
    r"(`++[^`]*+`++)|>!((?:(?!>!|!<|\n\n).)++)!<|\[spoiler\]((?:(?!\[/?spoiler\]).)++)\[/spoiler\]",
    re.DOTALL,
)
_TAG = re.compile(r"<(?:/?(\w++)[^<>]*+>)?")
_CLOSING_TAG = re.compile(r"</(\w++)>")
_PAIRED = frozenset(
    [
        "a",
        "b",
        "i",
        "u",
        "s",
        "em",
        "strong",
        "del",
        "strike",
        "sub",
        "sup",
        "code",
        "kbd",
        "pre",
        "p",
        "div",
        "span",
        "blockquote",
        "details",
        "summary",
        "ul",
        "ol",
        "li",
        "table",
        "thead",
        "tbody",
        "tr",
        "th",
        "td",
        "h1",
        "h2",
        "h3",
        "h4",
        "h5",
        "h6",
        "small",
        "mark",
    ]
)
_LINE_BREAK_OR_IMAGE = re.compile(r"<(?:br ?/?>|img\s.*src=)")


def to_html(markdown: str) -> str:
    markdown = (
        _SPOILER.sub(_spoiler, markdown) if "!<" in markdown or "[/sp" in markdown else markdown
    )
    closed = _PAIRED.intersection(_CLOSING_TAG.findall(markdown))
    return str(_PARSER.render(markdown, {"closed": closed}))


def _spoiler(match: re.Match[str]) -> str:
    if match[1]:
        return match[1]
    if "\n\n" in (hidden := match[2] or match[3]):
        return f'\n\n<div class="spoiler">\n\n{hidden}\n\n</div>\n\n'
    return f'<span class="spoiler">{hidden.strip()}</span>'


def _formula(state: StateInline, silent: bool) -> bool:
    """Pass a formula through as it is, or its backslashes and stars would be read as markup."""
    match = state.src[state.pos] in "$\\" and FORMULA.match(state.src, state.pos, state.posMax)
    if not match or not formula(match):
        return False
    if not silent:
        state.pending += match[0]
    state.pos = match.end()
    return True


def _raw_html(
    _renderer: RendererHTML,
    tokens: Sequence[Token],
    index: int,
    _options: OptionsDict,
    env: EnvType,
) -> str:
    """Keep as markup only common tags that are closed; the rest are words in angle brackets."""

    def kept(tag: re.Match[str]) -> str:
        return (
            tag[0]
            if tag[1] in env["closed"] or _LINE_BREAK_OR_IMAGE.match(tag[0])
            else escape(tag[0])
        )

    return _TAG.sub(kept, tokens[index].content)


def _fence(
    _renderer: RendererHTML,
    tokens: Sequence[Token],
    index: int,
    _options: OptionsDict,
    _env: EnvType,
) -> str:
    """People also start the code itself right after the backticks, where its language belongs."""
    info, code = escape(tokens[index].info.strip()), escape(tokens[index].content)
    if re.fullmatch(r"[\w+#-]*", info):
        return f'<pre lang="{info}">{code}</pre>'
    return f"<pre>{info}\n{code}</pre>"


class _Parser(MarkdownIt):
    """Leaves addresses as they were typed, since nothing here follows them."""

    def normalizeLink(self, url: str) -> str:  # noqa: N802
        return url

    def normalizeLinkText(self, link: str) -> str:  # noqa: N802
        return link


# As a definition, a line such as "[Edit]: solved" would vanish.
_PARSER = (
    _Parser("commonmark", {"breaks": True}).enable(["table", "strikethrough"]).disable("reference")
)
_PARSER.inline.ruler.before("escape", "formula", _formula)
_PARSER.add_render_rule("html_inline", _raw_html)
_PARSER.add_render_rule("html_block", _raw_html)
_PARSER.add_render_rule("fence", _fence)
