"""Keeps Canvas's file secrets out of what is stored, and finds them again for a download.

A classmate's file opens only with the `verifier` in its address. That is replaced by the name of
the topic, where it can be looked up afresh.
"""

from __future__ import annotations

import html
import re
from collections.abc import Iterable
from urllib.parse import parse_qsl, urlsplit

_FILE = re.compile(r"""/(?:files|media_attachments\w*)/[^\s"'<>]+""")
_SECRETS = ("verifier", "sf_verifier", "access_token")
_TOPIC = re.compile(r"topic=(/(?:courses|groups)/[\d~]+)/([\d~]+)")


def without_secrets(source: str, context: str, topic: str) -> str:
    """``source`` is an address, or HTML."""

    def cleaned(file: re.Match[str]) -> str:
        path, _, query = file[0].partition("#")[0].partition("?")
        joint = "&amp;" if "&amp;" in query else "&"
        given = query.split(joint)
        kept = [pair for pair in given if pair.partition("=")[0] not in _SECRETS]
        if kept == given:
            return file[0]
        return f"{path}{'?' * bool(kept)}{joint.join(kept)}#topic={context}/{topic}"

    return _FILE.sub(cleaned, source)


def topic_of(address: str) -> tuple[str, str] | None:
    """Return the context and id of the topic that holds the address's secret."""
    named = _TOPIC.fullmatch(address.partition("#")[2])
    return (named[1], named[2]) if named else None


def secrets_of(address: str, sources: Iterable[str]) -> dict[str, str]:
    wanted = urlsplit(address).path
    for source in sources:
        for file in _FILE.findall(source):
            path, _, query = html.unescape(file).partition("#")[0].partition("?")
            found = {name: value for name, value in parse_qsl(query) if name in _SECRETS}
            if found and wanted.endswith(path):
                return found
    return {}
