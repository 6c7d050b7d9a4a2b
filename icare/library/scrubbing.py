"""Takes secrets out of the addresses in whatever leaves the library."""

from __future__ import annotations

import re
from dataclasses import replace

from icare.text.blocks import Kind
from icare.text.parse import parse_body
from scrapers.model import Post, Thread
from scrapers.pages.addresses import without_secrets

_ADDRESS = re.compile(r"""(?:https?://|(?<=["'(])/)[^\s"'<>\\()]*+""", re.IGNORECASE)
_PASSWORD = re.compile(r"^(\w++://)[^/@:]*+:[^/@]*+@")


def scrubbed_thread(thread: Thread) -> Thread:
    posts = tuple(map(_scrubbed_post, thread.posts))
    return replace(thread, title=scrubbed(thread.title), posts=posts)


def scrubbed(text: str, spared: frozenset[str] = frozenset()) -> str:
    """Remove each password, token and session key from the addresses in some text."""
    if "=" not in text and "@" not in text:
        return text
    return _ADDRESS.sub(lambda found: found[0] if found[0] in spared else _bare(found[0]), text)


def _scrubbed_post(post: Post) -> Post:
    if (body := scrubbed(post.body)) != post.body:
        # An address in a listing is the poster's example, and code must stay exact.
        code = (b.text for b in parse_body(post.body, post.format) if b.kind is Kind.CODE)
        shown = _ADDRESS.findall("\n".join(code))
        escaped = (address.replace("&", "&amp;") for address in shown)
        body = scrubbed(post.body, frozenset([*shown, *escaped]))
    files = (replace(f, address=f.address and _bare(f.address)) for f in post.attachments)
    address = post.address and _bare(post.address)
    return replace(post, body=body, address=address, attachments=tuple(files))


def _bare(address: str) -> str:
    address = _PASSWORD.sub(r"\1", address)
    whole = address.rstrip(".,;:!?")
    bare = without_secrets(whole.replace("&amp;", "&"))
    if bare.count("=") == whole.count("="):
        return address
    return (bare.replace("&", "&amp;") if "&amp;" in whole else bare) + address[len(whole) :]
