"""Finds what lists, phones and lawyers add to a message."""

from __future__ import annotations

import re
from collections.abc import Iterator

RULE = r"[-_=*~+#]{10,}+[ \t]*+"
_MAILMAN = r"_{20,}+\s{1,9}+.{0,80}mailing list"
LIST_FOOTER = re.compile(rf"\n ?{_MAILMAN}")

# Each starts a line, in a program's wording rather than a classmate's.
_DEVICE = r"(?i:i?phone|ipad|android|mobile|blackberry|samsung|galaxy|smartphone|tablet|device)"
_ONE_LINE = (
    r"\[\[(?:alternative \w++ version deleted|elided \w++ spam)\]\]",
    r"\[Non-text portions of this message have been removed\]",
    rf"Sent from my (?:\S++ ){{0,3}}{_DEVICE}(?: \w++){{0,4}}+"
    r"(?:[.,] .{0,20}excuse.{0,50}+|\.)?[ \t]*+(?=\n|\Z)",
    r"Sent (?:from|via|with|using) (?:Yahoo|Outlook|Mail for|Proton|Gmail|BlueMail"
    r"|the .{1,60}(?:mailing list|Nabble)).{0,80}+(?=\n|\Z)",
    r"Get Outlook for .*+",
    r"Von meinem .{1,40} gesendet\.?",
    r"Envoy. de mon .{1,30}+",
    r"Enviado d\w++ m\w++ .{1,30}+",
    r"-----BEGIN PGP SIGNED MESSAGE-----(?:\nHash: .*+)?",
    r"An? (?:HTML|non-text|embedded[\w -]{0,40}?) (?:attachment |text |message )?was scrubbed\.\.\."
    r"(?:\n(?:Name|Type|Size|Desc|URL|Url|From|Subject|Date) ?:.*+)*+",
    r"-{5,}+ next part -{5,}+",
)
_TO_PARAGRAPH_END = (
    _MAILMAN,
    r"You(?: a|')re receiving this (?:e-?mail |mail |message )?because",
    r"(?:-- )?You (?:have )?received this (?:message|e-?mail) because",
    r"To (?i:unsubscribe|post to this group|remove yourself from)"
    r"(?=.{0,120}(?:\n.{0,120})?(?:@|http|mail| at ))",
    r"Unsubscribe(?: instructions)?:",
    r"View this message in context:",
    r"This (?:message is automatically generated|is an automatically generated)",
    r"This (?:e-?mail|message) has been (?:checked|scanned) for viruses",
    r"No virus found in this",
    r"If you reply to this email, your message",
    r"PLEASE do read the posting guide http",
    r"\*?(?:CONFIDENTIALITY|Confidentiality) (?i:notice|statement|note)(?=\W*?[:\n])",
    r"\S++(?: at \S++)? mailing list"
    r"(?=.{0,9}UNSUBSCRIBE|.{0,80}+\n(?:.{0,80}+\n)?.{0,40}?http\S{1,80}?listinfo)",
)
_TO_THE_END = ("Yahoo! Groups Links", "-----BEGIN PGP SIGNATURE-----")
_FOOTER = re.compile(
    rf"\n[ \t]*+(?:(?:{RULE}|--[ \t]*+)\n\s{{0,9}}+)?(?:{'|'.join(_ONE_LINE)}"
    rf"|(?:{'|'.join(_TO_PARAGRAPH_END)}).*+(?:\n[ \t]*+\S.*+)*+"
    rf"|(?:{'|'.join(_TO_THE_END)})(?s:.*+))"
)
_LEGAL = re.compile(
    r"intended (?:\w++ )?(?:recipient|addressee|solely|only)|received this \S++ (?:in error|by mis)"
    r"|privileged|confidential|prohibited|notify (?:the sender|us)|liab(?:le|ility)|disclaimer"
    r"|unauthori[sz]ed"
)
_OF_THIS_MAIL = re.compile(r"this (?:e-?mail|message|communication|transmission|electronic)")
_OF_MYSELF = re.compile(r"\b(?:I|my|me)\b|\?(?:\s|\Z)")
_SHORTEST_DISCLAIMER = 100


def split_footers(text: str) -> Iterator[tuple[str, str]]:
    """Yield each stretch of text with the footer that follows it, or with ""."""
    done = 0
    text = "\n" + text
    for footer in _FOOTER.finditer(text):
        yield text[done : footer.start()], footer[0].strip()
        done = footer.end()
    yield text[done:], ""


def is_footer(paragraph: str) -> bool:
    """Say whether a whole paragraph is a list's footer, a tagline or a disclaimer."""
    return bool(_FOOTER.fullmatch("\n" + paragraph.strip())) or is_disclaimer(paragraph)


def is_disclaimer(paragraph: str) -> bool:
    return has_legal_wording(paragraph) and not _OF_MYSELF.search(paragraph)


def has_legal_wording(text: str) -> bool:
    if len(text) < _SHORTEST_DISCLAIMER:
        return False
    words = text.lower().replace("\n", " ")
    return bool(_OF_THIS_MAIL.search(words)) and len(set(_LEGAL.findall(words))) >= 2
