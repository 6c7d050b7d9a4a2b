"""Finds signatures, and what lists, phones and lawyers add to a message."""

from __future__ import annotations

import re

from icare.text.blocks import Block, Kind
from icare.text.listings import is_code, is_wordy

_PARAGRAPH = r".*+(?:\n[ \t]*+\S.*+)*+"
_RULE = r"[-_=*~+#]{10,}+[ \t]*+"
# Each starts a line, in a program's wording rather than a classmate's.
_ONE_LINE = (
    r"\[\[(?:alternative \w++ version deleted|elided \w++ spam)\]\]"
    r"|\[Non-text portions of this message have been removed\]"
    r"|Sent (?:from|via|with|using) (?:my (?:\w++ ){0,3}(?i:i?phone|ipad|android|mobile|blackberry|samsung"
    r"|galaxy|smartphone|tablet|device)|Yahoo|Outlook|Mail for|Proton|Gmail|BlueMail|the .{1,60}(?:list|Nabble))"
    r".{0,80}+(?=\n|$)"
    r"|Get Outlook for .*+|Von meinem .{1,40} gesendet\.?|Envoy. de mon .{1,30}+|Enviado d\w++ m\w++ .{1,30}+"
    r"|-----BEGIN PGP SIGNED MESSAGE-----(?:\nHash: .*+)?"
    r"|An? (?:HTML|non-text|embedded[\w -]{0,40}?) (?:attachment |text |message )?was scrubbed\.\.\."
    r"(?:\n(?:Name|Type|Size|Desc|URL|Url|From|Subject|Date) ?:.*+)*+"
    r"|-{5,}+ next part -{5,}+"
)
_TO_PARAGRAPH_END = (
    r"You(?: a|')re receiving this (?:e-?mail |mail |message )?because"
    r"|(?:-- )?You (?:have )?received this (?:message|e-?mail) because"
    r"|To (?i:unsubscribe|post to this group|remove yourself from)(?=.{0,120}(?:\n.{0,120})?(?:@|http|mail| at ))"
    r"|Unsubscribe(?: instructions)?:|View this message in context:"
    r"|This (?:message is automatically generated|is an automatically generated)"
    r"|If you reply to this email, your message|PLEASE do read the posting guide"
    r"|This (?:e-?mail|message) has been (?:checked|scanned) for viruses|No virus found in this"
    r"|\S++(?: at \S++)? mailing list(?=.{0,80}+\n(?:.{0,80}+\n)?.{0,40}?http\S{1,80}?listinfo)"
    r"|\**+(?:CONFIDENTIALITY|Confidentiality) (?i:notice|statement|note)"
)
_TO_THE_END = r"Yahoo! Groups Links|-----BEGIN PGP SIGNATURE-----"
_ADDED = re.compile(
    rf"\n[ \t]*+(?:(?:{_RULE}|--[ \t]*+)\n\s{{0,9}}+)?"
    rf"(?:{_ONE_LINE}|(?:{_TO_PARAGRAPH_END}){_PARAGRAPH}|(?:{_TO_THE_END})(?s:.*+))"
)
_LEGAL = re.compile(
    r"intended (?:\w++ )?(?:recipient|addressee|solely|only)|received this \S++ (?:in error|by mistake)"
    r"|\bprivileged|confidential|prohibited|notify (?:the sender|us)|\bliab(?:le|ility)|disclaimer"
    r"|unauthori[sz]ed"
)
_OF_THIS_MAIL = re.compile(r"this (?:e-?mail|message|communication|transmission|electronic)")
_DASHES = re.compile(r"\n[ \t]{0,2}--[ \xa0]?(?=\n)")
_RULE_LINE = re.compile(rf"[ \t]*+(?:{_RULE}|-{{3,}}+|_{{3,}}+)[ \t]*+$")
_CLOSING = re.compile(
    r"[ \t]*+(?:(?:with |my )?(?:best|kind(?:est)?|warm(?:est)?|many|all the) ?)?"
    r"(?:regards|wishes|best|thanks?(?: you)?(?: again| in advance| a lot| (?:and|&) regards)?|cheers"
    r"|sincerely|yours(?: \w++)?|hth|hope (?:this|that|it) helps|good luck|br|greetings|saludos"
    r"|cordialement|(?:viele|beste|mit freundlichen) gr\S++)[ \t,.!-]*+$",
    re.IGNORECASE,
)
_NAME = re.compile(
    r"[ \t*_|-]*+(?:[A-ZÀ-Þ][\w.'’-]*+,? ++|(?:van|von|de|der|da|\"\w++\") ){1,4}[A-ZÀ-Þ\d][\w.'’-]*+"
    r"[* \t]*+(?:$|[,|(<])"
)
_CONTACT = re.compile(
    r"\w@[\w-]++\.|\w at [\w-]++\.[a-z]|\d{3}[ .)-]{1,2}\d{3,4}\b|\+\d[\d ()-]{7}"
    r"|\b(?:Phone|Tel|Fax|Mobile|Cell|E-?mail|Univers\w++|Department|Dept|Institut\w*+|College|School"
    r"|Professor|Lecturer|Engineer\w*+|Developer|Manager|Director|Architect|Consultant|Scientist"
    r"|Analyst|Student|Candidate|Laborator\w++|Cent(?:er|re)|Software|Inc|Ltd|LLC|GmbH|USA|UK|Canada)\b"
)
_SITE = re.compile(r"https?://|www\.")
_POINTS_BELOW = re.compile(r":\s*$|\b(?:below|following|details)\W*$", re.IGNORECASE)
_POSTSCRIPT = re.compile(r"\n[ \t(]*+(?:P\.? ?P?\.?S\b|p\.?s\b|N\.?B\b|(?i:edit|update)\s?:|\[1\])")
_MOST_LINES = 20


def split_additions(text: str, author: str, closes: bool) -> list[str | Block]:
    """Cut text into the author's stretches and signature blocks, in order.

    `closes` says that no answer comes later in the post, so that the text may end in a signature.
    """
    parts: list[str | Block] = []
    done = 0
    text = "\n" + text
    for added in _ADDED.finditer(text):
        parts += _split_signature(text[done : added.start()], author, closes)
        parts.append(Block(Kind.SIGNATURE, added[0].strip()))
        done = added.end()
    return parts + _split_signature(text[done:], author, closes)


def is_addition(paragraph: str) -> bool:
    """Say whether a whole paragraph is a footer, a tagline or a disclaimer."""
    return bool(_ADDED.fullmatch("\n" + paragraph.strip())) or _is_disclaimer(paragraph)


def is_sign_off(paragraph: str, author: str) -> bool:
    """Say whether a paragraph is no more than a closing, the author's name, or both."""
    lines = paragraph.strip().split("\n", 3)
    return (
        len(lines) <= 3
        and all(len(line.split(None, 4)) <= 4 for line in lines)
        and bool(_CLOSING.match(lines[0]) or _is_authors_name(lines[0], author))
    )


def starts_with_rule(paragraph: str) -> bool:
    return bool(_RULE_LINE.match(paragraph.partition("\n")[0]))


def _split_signature(text: str, author: str, closes: bool) -> list[str | Block]:
    if not text or text.isspace():
        return []
    text = text.rstrip() + "\n"
    start = _after_dashes(text)
    if closes:
        start = _disclaimer_start(text, start)
        start = _card_start(text, start, author)
    postscript = _POSTSCRIPT.search(text, start)
    end = postscript.start() if postscript else len(text)
    signature = text[start:end].strip()
    if not signature:
        return [text]
    parts: list[str | Block] = [text[:start], Block(Kind.SIGNATURE, signature), text[end:]]
    return [part for part in parts if not isinstance(part, str) or part.strip()]


def _after_dashes(text: str) -> int:
    """Return where the customary two dashes begin a signature; else the end of the text."""
    start = len(text)
    for dashes in reversed(list(_DASHES.finditer(text))):
        lines = [line for line in text[dashes.end() : start].split("\n") if line.strip()]
        # With no space after them, people also use two dashes to part their thoughts.
        parting = dashes[0].endswith("-") and lines and _is_content(lines[0])
        if parting or sum(not _is_disclaimer(line) for line in lines) > _MOST_LINES:
            break
        start = dashes.start()
    return start


def _is_content(line: str) -> bool:
    return is_wordy(line) and not _NAME.match(line) and not line.lstrip().startswith(('"', "“"))


def _is_disclaimer(paragraph: str) -> bool:
    if len(paragraph) < 100:
        return False
    words = paragraph.lower().replace("\n", " ")
    return (
        "this " in words
        and bool(_OF_THIS_MAIL.search(words))
        and len(set(_LEGAL.findall(words))) >= 2
    )


def _disclaimer_start(text: str, end: int) -> int:
    while True:
        last = text.rfind("\n\n", 0, len(text[:end].rstrip()))
        if not _is_disclaimer(text[max(last, 0) : end]) or _opens_the_post(text, last, end):
            return end
        end = max(last, 0)


def _opens_the_post(text: str, start: int, end: int) -> bool:
    """With no blank line above it, a disclaimer's paragraph may hold the message too."""
    return start <= 0 and not _OF_THIS_MAIL.search(text[: min(end, 120)].lower())


def _card_start(text: str, end: int, author: str) -> int:
    """Return where a name with its job, address or numbers begins, if that is what ends at `end`."""
    lines = text[:end].rsplit("\n", 2 * _MOST_LINES)
    start, position = end, end + 1
    contacts = sites = count = sentences = 0
    for index in range(len(lines) - 1, 0, -1):
        line = lines[index]
        position -= len(line) + 1
        if not line.strip():
            continue
        contact = bool(_CONTACT.search(line))
        if _CLOSING.match(line) or line.rstrip().endswith("?"):
            break
        sentences += not contact and is_wordy(line) and not line.istitle()
        if sentences > 2 or count >= _MOST_LINES:
            break
        count += 1
        if _RULE_LINE.match(line):
            if start < end and not text[position + len(line) : start].strip():
                start = position - 1
        elif count > 1 and (contacts or sites) and _NAME.match(line):
            above = next((line for line in reversed(lines[:index]) if line.strip()), "")
            signed = _CLOSING.match(above) or _is_authors_name(line, author)
            signed = signed or _is_in_address(line, text[position + len(line) : end])
            apart = not lines[index - 1].strip() or _RULE_LINE.match(above)
            if not _POINTS_BELOW.search(above) and (
                signed or (apart and contacts and not sentences)
            ):
                start = position - 1
        elif not contact and is_code(line) and "|" not in line and "  " not in line:
            break
        contacts += contact
        sites += bool(_SITE.search(line))
    return start


def _is_authors_name(line: str, author: str) -> bool:
    first = line.strip(" \t*-_,.").lower().split(None, 1)[:1]
    return bool(first) and first[0].strip(",.") in author.lower().replace(",", " ").split()


def _is_in_address(name: str, card: str) -> bool:
    """People's sites are often named after them."""
    first = name.strip(" \t*-").split(None, 1)[0].lower()
    return len(first) > 3 and first in card.lower() and len(card.split()) <= 3
