"""Parses a message, and turns its headers into text, ids, a name and a date."""

from __future__ import annotations

import re
from contextlib import suppress
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.parser import BytesParser
from email.policy import Compat32

import webencodings

from scrapers import fields
from scrapers.dates import header_date

# The standard library takes quadratic time over some headers.
_LONGEST_HEADER = 4000
_ID = re.compile(r"<[^<>]+>")
# A run of them is decoded together, as senders cut a character in two between words.
_ENCODED_WORDS = re.compile(r"{0}(?: ?{0})*".format(r"=\?[!->@-~]+\?[bBqQ]\?[ ->@-~]*\?="))
_NAME_THEN_ADDRESS = re.compile(r"([^<]*)<([^<>]*)>")
_ADDRESS_THEN_NAME = re.compile(r"[^(]*\((.*)\)")
_AT = re.compile(r"@| at ")
_AFTER_NAME = re.compile(r",,| via | \(")
_DEGREE = re.compile(r"[JS]r\b|Ph\.?D|[A-Z]\.[A-Z]|[A-Z]{2,4}$")
_LONGEST_NAME_WORDS = 4


class _RawHeaders(Compat32):
    """Leaves headers as they came, which is many times faster than the default policy."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        return value if name.lower() == "references" else value[:_LONGEST_HEADER]


_PARSER = BytesParser(policy=_RawHeaders())


def parse(source: bytes) -> Message:
    head, gap, body = source.partition(b"\n\n")
    message = _PARSER.parsebytes(head + gap, headersonly=True)
    # Text is left over when the body starts with no blank line before it.
    left_over = message.get_payload(decode=True)
    if left_over or message.get_content_maintype() in ("multipart", "message"):
        # What is nested too deeply or too oddly for the parser is shown as it stands.
        with suppress(RecursionError, TypeError, ValueError):
            return _PARSER.parsebytes(source)
    # The parser would go through a body line by line, only to join it up again.
    message.set_payload(body)
    return message


def decode(content: bytes, charset: str) -> str:
    """Read a charset label as browsers do, since senders label their text the same way."""
    encoding = webencodings.lookup(charset) or webencodings.UTF8
    return str(webencodings.decode(content, encoding)[0])


def parameter(message: Message, name: str, header: str = "content-type") -> str:
    try:
        value = message.get_param(name, "", header)
    except (TypeError, ValueError):
        # Raised for continued parameters that are wrongly numbered.
        return ""
    if isinstance(value, tuple):
        return decode(value[2].encode("latin-1", "surrogateescape"), value[0] or "")
    return _words(value, "")


def header(message: Message, name: str) -> str:
    value = message.get(name, "")
    return _words(value, "" if value.isascii() else parameter(message, "charset"))


def ids(message: Message, name: str) -> list[str]:
    """Return the Message-IDs in a header, each in brackets, even if folded or left bare."""
    value = fields.text(message.get(name, ""))
    found = _ID.findall(value) or [f"<{word.strip('<>')}>" for word in value.split()]
    return [unfolded for one in found if (unfolded := "".join(one.split())) != "<>"]


def date(message: Message) -> str | None:
    value = message.get("date", "")
    moment = header_date(value)
    return moment.isoformat() if moment else fields.moment(value)


def author(message: Message) -> str | None:
    """Return the display name. `parseaddr` cannot, once an archive has masked the address."""
    sender = header(message, "from")
    name, address = "", sender
    if found := _NAME_THEN_ADDRESS.match(sender):
        name, address = found.groups()
    if not name.strip() and (found := _ADDRESS_THEN_NAME.match(sender)):
        name = found[1]
    name = _AFTER_NAME.split(name.replace("\\", ""))[0].strip(" \"'")
    if name and "@" not in name and not address.startswith(f"{name} ("):
        return _as_spoken(name)
    user = _AT.split(name or address)[0]
    return " ".join(re.split(r"[._ ]+", user)).strip(" \"'") or None


def _as_spoken(name: str) -> str:
    """Turn a directory's "Surname, Given" round, and drop a slogan that follows a name."""
    first, _, rest = (piece.strip() for piece in name.partition(","))
    if not rest or _DEGREE.match(rest) or len(rest.split()) >= _LONGEST_NAME_WORDS:
        return first
    is_surname = " " not in first or first[:1].islower()
    return f"{rest} {first}".strip() if is_surname and "," not in rest else name


def _words(value: str, charset: str) -> str:
    """Decode a header, whose raw bytes the parser has kept as surrogates."""
    if not value.isascii():
        value = decode(value.encode("ascii", "surrogateescape"), charset)
    value = " ".join(value.split())
    return " ".join(_ENCODED_WORDS.sub(_decoded_words, value).split()) if "=?" in value else value


def _decoded_words(found: re.Match[str]) -> str:
    try:
        return "".join(decode(piece, label or "") for piece, label in decode_header(found[0]))
    except HeaderParseError:
        return found[0]
