"""Keeps a poster's text as text: no engine drops its symbols or obeys it as markup."""

import re

_WORDS = {
    "<": "less than",
    ">": "greater than",
    "<=": "less than or equal to",
    ">=": "greater than or equal to",
    "<>": "not equal to",
    "!=": "not equal to",
    "!==": "not identical to",
    "==": "is equal to",
    "===": "is identical to",
    "<-": "left arrow",
    "<--": "left arrow",
    "<<-": "double left arrow",
    "->": "arrow",
    "-->": "arrow",
    "=>": "arrow",
    "==>": "arrow",
    "<->": "two-way arrow",
    "<=>": "two-way arrow",
    "<<": "double less than",
    ">>": "double greater than",
    "|>": "pipe",
    "%>%": "pipe",
    "|": "bar",
    "||": "double bar",
    "^": "caret",
}
_RUN_NAMES = {"<": "less than signs", ">": "greater than signs", "=": "equals signs"}

_TERMINAL_CODE = re.compile(r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]")
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
# espeak obeys control characters, Eloquence obeys backticks, and no engine can encode a surrogate.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f`\ud800-\udfff]")
_RUN = re.compile(r"<{3,}|>{3,}|={4,}")
_SYMBOL = re.compile("|".join(map(re.escape, sorted(_WORDS, key=len, reverse=True))))
# espeak loses the sign in "x = -3".
_MINUS = re.compile(r"(?<![^\s=(\[,])-(?=\.?\d)")
# macOS takes [[...]] as a command.
_DOUBLED_BRACKET = re.compile(r"([\[\]])(?=\1)")


def speakable(text: str) -> str:
    """The same words, with nothing left that espeak, SAPI or macOS would skip or obey."""
    text = _UNSAFE.sub(" ", _INVISIBLE.sub("", _TERMINAL_CODE.sub("", text)))
    text = _RUN.sub(lambda run: f" {len(run[0])} {_RUN_NAMES[run[0][0]]} ", text)
    text = _SYMBOL.sub(lambda symbol: f" {_WORDS[symbol[0]]} ", text)
    text = _MINUS.sub(" minus ", text)
    return " ".join(_DOUBLED_BRACKET.sub(r"\1 ", text).split())
