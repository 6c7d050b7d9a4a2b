"""Takes one body, and the names of the attachments, out of a message's parts."""

from __future__ import annotations

import html
import re
from email.message import Message
from typing import NamedTuple, cast

from scrapers import fields, mail_headers
from scrapers.flowed import unflow
from scrapers.model import Attachment, BodyFormat

_STUB_LENGTH = 300
_TAG = re.compile(r"<[^<>]*>")
_WORD = re.compile(r"\w+")
_SEALS = ("pgp-signature", "pkcs7-signature")
# What pipermail leaves in place of a part.
_SCRUBBED = re.compile(
    r"^(?:-+ next part -+\n)?An? ([\w -]{1,50}) was scrubbed\.\.\.\n"
    r"((?:.+\n){0,12}?U(?:RL|rl) ?:.*\n?)",
    re.MULTILINE,
)
_SCRUBBED_FIELD = re.compile(r"^(\w+) ?: *(.*)", re.MULTILINE)


class Body(NamedTuple):
    text: str
    format: BodyFormat = "text"


def content(message: Message) -> tuple[Body, tuple[Attachment, ...]]:
    parts: list[Message] = []
    waiting = [message]
    while waiting:
        parts.append(waiting.pop())
        waiting.extend(reversed(_inner(parts[-1])))
    # Backwards, each part comes after those inside it.
    bodies: dict[int, list[Body]] = {}
    for part in reversed(parts):
        bodies[id(part)] = _bodies(part, [bodies.pop(id(inner)) for inner in _inner(part)])
    body, scrubbed = _without_scrubbed(_joined(bodies[id(message)]))
    attached = [_attachment(part) for part in parts if _is_attachment(part)]
    return body, (*attached, *scrubbed)


def _inner(part: Message) -> list[Message]:
    return cast("list[Message]", part.get_payload()) if part.is_multipart() else []


def _bodies(part: Message, inner: list[list[Body]]) -> list[Body]:
    kind = part.get_content_type()
    if not part.is_multipart():
        return [body] if _is_text(part) and (body := _decoded(part)).text.strip() else []
    if kind == "multipart/alternative":
        return _best([version for version in inner if version])
    bodies = [body for version in inner for body in version]
    if kind == "message/rfc822" and inner:
        return [_forwarded_heading(_inner(part)[0]), *bodies]
    return bodies


def _is_text(part: Message) -> bool:
    kind = part.get_content_type()
    # A multipart that is here at all has lost its boundaries.
    readable = kind in ("text/plain", "text/html", "text/enriched", "text/markdown")
    return (readable or kind.startswith(("multipart/", "message/"))) and (
        part.get_content_disposition() != "attachment"
    )


def _is_attachment(part: Message) -> bool:
    return not (part.is_multipart() or _is_text(part) or part.get_content_type().endswith(_SEALS))


def _attachment(part: Message) -> Attachment:
    name = mail_headers.parameter(part, "filename", "content-disposition")
    name = name or mail_headers.parameter(part, "name")
    return Attachment(name or f"unnamed {fields.text(part.get_content_subtype())} file")


def _decoded(part: Message) -> Body:
    if encoding := part.get("content-transfer-encoding"):
        # The standard library does not know "base64 " for "base64".
        part.replace_header("content-transfer-encoding", encoding.strip())
    payload = cast("bytes | None", part.get_payload(decode=True)) or b""
    text = mail_headers.decode(payload, mail_headers.parameter(part, "charset"))
    text = text.replace("\r\n", "\n")
    if part.get_content_type() == "text/html":
        return Body(text, "html")
    if mail_headers.parameter(part, "format").lower() == "flowed":
        text = unflow(text, mail_headers.parameter(part, "delsp").lower() == "yes")
    return Body(text)


def _best(versions: list[list[Body]]) -> list[Body]:
    """Prefer plain text, unless all it says is to read the other version."""
    plain = next((one for one in versions if all(body.format == "text" for body in one)), None)
    if plain is None:
        return versions[-1] if versions else []
    rich = next((one for one in reversed(versions) if one is not plain), None)
    return rich if rich and _is_stub(_joined(plain).text, _joined(rich).text) else plain


def _is_stub(plain: str, rich: str) -> bool:
    """A true plain version has the words of the other, in whatever language."""
    if len(plain) > _STUB_LENGTH:
        return False
    words = set(_WORD.findall(plain.lower()))
    shown = set(_WORD.findall(html.unescape(_TAG.sub(" ", rich)).lower()))
    return bool(shown) and len(words & shown) * 2 <= len(words)


def _forwarded_heading(message: Message) -> Body:
    lines = [
        f"{name}: {value}"
        for name in ("From", "Date", "Subject")
        if (value := mail_headers.header(message, name))
    ]
    return Body("\n".join(["---------- Forwarded message ----------", *lines]))


def _joined(bodies: list[Body]) -> Body:
    if all(body.format == "text" for body in bodies):
        return Body("\n\n".join(body.text.rstrip().lstrip("\n") for body in bodies))
    return Body("\n".join(_as_html(body) for body in bodies), "html")


def _as_html(body: Body) -> str:
    if body.format == "html":
        # Parsers can drop what follows the end of a document.
        return re.sub(r"(?i)</(body|html)>", "", body.text).strip()
    paragraphs = html.escape(body.text.strip(), quote=False).split("\n\n")
    return "".join("<p>{}</p>".format(lines.replace("\n", "<br>")) for lines in paragraphs)


def _without_scrubbed(body: Body) -> tuple[Body, list[Attachment]]:
    if " was scrubbed..." not in body.text:
        return body, []
    text = _SCRUBBED.sub("", body.text).strip("\n")
    attachments = []
    for kind, lines in _SCRUBBED.findall(body.text):
        noted = {name.lower(): value.strip() for name, value in _SCRUBBED_FIELD.findall(lines)}
        is_second_version = kind == "HTML attachment" and text.strip()
        if not is_second_version and not noted.get("type", "").endswith(_SEALS):
            name = noted.get("name", "").replace("not available", "") or noted.get("subject")
            address = noted.get("url", "").strip("<>") or None
            attachments.append(Attachment(name or "text left out of the archive", address))
    return Body(text, body.format), attachments
