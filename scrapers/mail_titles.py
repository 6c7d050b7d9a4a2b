"""Finds a list's name, and the titles of its threads, in subjects and list headers."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from email.message import Message

from scrapers.mail_headers import header

# "Re:" and "Fwd:" as mail programs write them in various languages.
_PREFIX = re.compile(
    r"(?:(?:re|aw|sv|vs|antw|odp|res|rif|ynt|fwd?|wg|tr|回复|回覆|答复|转发|отв)"
    r"(?:\[\d+\]|\(\d+\)|\^\d+)? ?[:：]|\[(?P<tag>[^][]{1,40})\]) *",
    re.IGNORECASE,
)
_GATEWAY_TAG = re.compile(r"ext|extern(al|e)?( e?-?mail| sender)?|spam|caution", re.IGNORECASE)
_NEARLY_ALL = 0.9


def list_name(message: Message) -> str:
    """Return the name that the message's own headers give to its list or newsgroup."""
    description, _, list_id = header(message, "list-id").rpartition("<")
    name = list_id.partition(".")[0].strip("> ") or description.strip(' "')
    return name or header(message, "newsgroups").partition(",")[0].strip()


class Titles:
    """Knows which tags are a list's. Any other, such as "[Lab 2]", tells threads apart."""

    def __init__(self, subjects: Sequence[str], list_names: Counter[str]) -> None:
        tags = Counter(tag for subject in subjects for tag in _split(subject)[0][:1])
        shared = [tag for tag, count in tags.items() if count >= _NEARLY_ALL * len(subjects)]
        named = [name for name, count in list_names.items() if name and count * 2 > len(subjects)]
        self._list_tags = {name.casefold() for name in (*shared, *list_names)}
        self.board = next(iter(named + shared), None)

    def thread(self, subject: str) -> str:
        tags, rest = _split(subject)
        kept = [f"[{tag}]" for tag in tags if tag.casefold() not in self._list_tags]
        return " ".join([*kept, rest]).strip() or subject


def _split(subject: str) -> tuple[list[str], str]:
    """Return the distinct tags at the start, and what follows them and every "Re:"."""
    tags: dict[str, None] = {}
    at = 0
    while found := _PREFIX.match(subject, at):
        at = found.end()
        if found["tag"] and not _GATEWAY_TAG.fullmatch(found["tag"]):
            tags[found["tag"]] = None
    return list(tags), subject[at:]
