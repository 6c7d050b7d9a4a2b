"""Shortens what is noise when heard: addresses, emoji, rows of marks."""

from __future__ import annotations

import re
from itertools import groupby

from icare.text.blocks import Block

_SITE = re.compile(
    r"(?:(?:[a-z]++:)?//(?:[^/@\s]*+@)?|(?=www\.))(?:www\d?\.)?([\w.-]++)", re.IGNORECASE
)
_SHORTCODE = r":(?<![\w:]:)(?:[a-z][a-z\d_-]++|[+-]1|100):(?:t\d:)?(?![\w:])"
_PICTURE = r"[\u203c\u2049\u231a-\u23ff\u2600-\u27bf\u2b05-\u2b55\U0001f000-\U0001faff]"
_JOINER = r"[\u200d\ufe0f\u20e3\U000e0020-\U000e007f]"
_SHORTCODES = re.compile(_SHORTCODE)
_ONE_EMOJI = rf"(?:{_SHORTCODE}|{_PICTURE}{_JOINER}*+)"
_EMOJI_RUN = re.compile(rf"{_ONE_EMOJI}(?: *+{_ONE_EMOJI})*+")
_SKIN_TONE = re.compile(r"[\U0001f3fb-\U0001f3ff]|(?<=:)t\d:")
_MOST_EMOJI = 3
_LONGEST_WORD = 30
_ROW_OF_MARKS = re.compile(r"([-=_*~#+^<>/\\|─━═•·])\1{2,}+|(?<!\S)\^++(?=[\w(])")
_REPEATED_STOP = re.compile(r"([!?])[!?]++|(\.\.\.)\.++")
_EMPHASIS = re.compile(r"(?<![\w*])(\*\*?|_)(?=[^\W_])([^*_\n]{1,200}+)(?<=\S)\1(?![\w*])")
_MAY_BE_NOISY = re.compile(r"([^a-zA-Z0-9\s])(?:(?<=[*_^])|(?<!\w)(?:\1|[!?]))")


def site(address: str) -> str:
    """Return an address's host as people say it, or "" if it has none."""
    found = _SITE.match(address)
    return found[1].lower().rstrip(".") if found else ""


def link_label(link: Block) -> str:
    """Return the words that the author gave a link, or "" if it only shows an address."""
    label = link.text.strip("<> ")
    is_address = " " not in label and (
        site(label) or label.startswith("mailto:") or ("/" in label and label in link.target)
    )
    return "" if is_address else link.text


def without_shortcodes(text: str) -> str:
    return _SHORTCODES.sub("", text)


def without_emoji(text: str) -> str:
    return _EMOJI_RUN.sub("", text) if _may_hold_emoji(text) else text


def with_emoji_named(text: str) -> str:
    """Say each emoji once, with a count where it is repeated."""
    return _EMOJI_RUN.sub(_named, text) if _may_hold_emoji(text) else text


def without_noise(text: str) -> str:
    """Drop rules and the stars around stressed words, and say "!!!" once."""
    if not _MAY_BE_NOISY.search(text):
        return text
    text = _ROW_OF_MARKS.sub(" ", text)
    if "*" in text or "_" in text:
        text = _EMPHASIS.sub(r"\2", text)
    return _REPEATED_STOP.sub(lambda stops: stops[2] or ("?" if "?" in stops[0] else "!"), text)


def lines_of(text: str) -> tuple[str, ...]:
    """Return the lines that are not blank, exactly as they are indented."""
    return tuple(filter(None, map(str.rstrip, text.split("\n"))))


def first_words(text: str, count: int, stop: str = ".") -> str:
    words = [word[:_LONGEST_WORD] for word in text.lstrip()[:400].split()]
    # One word more costs less than leaving her to wonder.
    if len(words) > count + 1:
        return " ".join(words[:count]).rstrip(",;:") + "…"
    said = " ".join(words)
    return said + stop * said[-1:].isalnum()


def _may_hold_emoji(text: str) -> bool:
    return not text.isascii() or text.count(":") > 1


def _named(run: re.Match[str]) -> str:
    codes = _SKIN_TONE.sub("", run[0])
    if not codes.isascii():
        from emoji import demojize

        codes = demojize(codes)
    # Whatever is not between colons is a sign that has no name here, such as a musical flat.
    if ":" not in codes:
        return run[0]
    names = [name.strip(" \u200d\ufe0f").replace("_", " ") for name in codes.split(":")]
    counts = [(name, len(list(same))) for name, same in groupby(filter(None, names))]
    said = [name if count == 1 else f"{name} {count} times" for name, count in counts[:_MOST_EMOJI]]
    if more := sum(count for _, count in counts[_MOST_EMOJI:]):
        said.append(f"{more} more emoji")
    return f" ({', '.join(said)}) "
