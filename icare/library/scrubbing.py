"""Takes secrets out of the addresses in whatever leaves the library."""

from __future__ import annotations

import re
from collections.abc import Container
from dataclasses import replace

from icare.library.records import BoardCard
from icare.text.blocks import Kind
from icare.text.parse import parse_body
from scrapers.model import Post, Thread
from scrapers.pages.addresses import without_secrets

FEED = "feed"
_PART = re.compile(r"[A-Za-z\d]{8,}+")
_ADDRESS = re.compile(r"""(?:https?://|(?<=["'(])/)[^\s"'<>\\()]*+""", re.IGNORECASE)
_PASSWORD = re.compile(r"^(\w++://)[^/@:]*+:[^/@]*+@")


class Scrubber:
    """Removes passwords, tokens and session keys, and the key in a private feed's address."""

    def __init__(self, board: BoardCard) -> None:
        # A board's key is its address with any secret masked, and its root is not masked.
        self._keys = set(_PART.findall(board.root)) - set(_PART.findall(board.key))
        self._keys = self._keys if board.platform == FEED else set()

    def thread(self, thread: Thread) -> Thread:
        posts = tuple(map(self._post, thread.posts))
        return replace(thread, title=self.text(thread.title), posts=posts)

    def text(self, text: str, spared: Container[str] = ()) -> str:
        for key in self._keys:
            text = text.replace(key, "key")
        if "=" not in text and "@" not in text:
            return text
        return _ADDRESS.sub(lambda found: found[0] if found[0] in spared else _bare(found[0]), text)

    def _post(self, post: Post) -> Post:
        if (body := self.text(post.body)) != post.body:
            # An address in a listing is the poster's example, and code must stay exact.
            code = (b.text for b in parse_body(post.body, post.format) if b.kind is Kind.CODE)
            shown = _ADDRESS.findall("\n".join(code))
            body = self.text(post.body, {*shown, *(each.replace("&", "&amp;") for each in shown)})
        files = (replace(file, address=self._address(file.address)) for file in post.attachments)
        address = self._address(post.address)
        return replace(post, body=body, address=address, attachments=tuple(files))

    def _address(self, address: str | None) -> str | None:
        return address and _bare(self.text(address))


def _bare(address: str) -> str:
    address = _PASSWORD.sub(r"\1", address)
    whole = address.rstrip(".,;:!?")
    bare = without_secrets(whole.replace("&amp;", "&"))
    if bare.count("=") == whole.count("="):
        return address
    return (bare.replace("&", "&amp;") if "&amp;" in whole else bare) + address[len(whole) :]
