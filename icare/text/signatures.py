"""Finds the signature at the end of an author's text, and the sign-off above it."""

from __future__ import annotations

import re

from icare.text.footers import RULE, has_legal_wording, is_disclaimer
from icare.text.listings import is_code, is_wordy

_DASHES = re.compile(r"\n[ \t]{0,2}--[ \xa0]?(?=\n|\Z)")
_RULE_LINE = re.compile(rf"[ \t]*+(?:{RULE}|-{{3,}}+|_{{3,}}+)[ \t]*+(?=\n|\Z)")
_LONG_RULE = re.compile(r"\n[ \t]*+[-_=*]{25,}+[ \t]*+(?=\n|\Z)")
_CLOSING = re.compile(
    r"[ \t]*+(?:(?:with |my )?(?:best|kind(?:est)?|warm(?:est)?|many|all the) ?)?"
    r"(?:regards|wishes|best|thanks?(?: you)?(?: again| in advance| a lot| (?:and|&) regards)?"
    r"|cheers|sincerely|yours(?: \w++)?|hth|hope (?:this|that|it) helps|good luck|br|greetings"
    r"|saludos|cordialement|(?:viele|beste|mit freundlichen) gr\S++)[ \t,.!-]*+$",
    re.IGNORECASE,
)
_NAME = re.compile(
    r"[ \t*_|-]*+(?!(?:Hi|Hello|Hey|Dear|Thanks|The)\b)"
    r"(?:[A-ZÀ-Þ][\w.'’?-]*+,? |(?:van|von|de|der|da|\"\w++\") ){1,4}[A-ZÀ-Þ\d][\w.'’?-]*+"
    r"\*?(?:[ \t]*+(?=\n|\Z)|, *+[A-Z]| *+[|(<]|  |\t)"
)
_NAME_LINE = re.compile(rf"\n{_NAME.pattern}")
_CONTACT = re.compile(
    r"@[\w-]++\.| at [\w-]++\.[a-z]|\d\d\d[ .)-]{1,2}\d{3,4}\b|\+\d[\d ()-]{7}"
    r"|\b(?=[A-Z])(?:Phone|Tel|Fax|Mobile|Cell|E-?mail|Univers\w++|Department|Dept|Institut\w*+"
    r"|College|School|Professor|Lecturer|Engineer\w*+|Developer|Manager|Director|Architect"
    r"|Consultant|Scientist|Analyst|Student|Candidate|Laborator\w++|Cent(?:er|re)|Software|C[ET]O"
    r"|Founder|President|Inc|Ltd|LLC|GmbH|USA|UK|Canada)\b"
)
_SITE = re.compile(r"https?://|www\.")
_SMALL_WORD = re.compile(r" [a-z]")
_PERSONAL = re.compile(r"\b(?:I|[Ww]e)\b|\?[ \t]*+$|<-", re.MULTILINE)
_MOTTO = re.compile(r"\s*+[\"“][^\"“”]{15,400}+[\"”]\.?\s*+[-~—–].{3,100}+\s*+")
_POINTS_BELOW = re.compile(r"(?::|\b(?:below|following|details|is|are|to|contact|ask)\W?)$", re.I)
_POSTSCRIPT = re.compile(r"\n[ \t(]*+(?:(?i:p\.? ?p?\.?s\b|edit ?:|update ?:)|N\.?B\b|\[1\])")
_MOST_LINES = 20
_MOST_SLOGAN_LINES = 8
_MOST_DISCLAIMERS = 6
_LONGEST_RULED = 700
_LONGEST_CARD = 1200
_LONGEST_LEGAL = 5000


def signature_span(text: str, author: str, has_own: bool) -> tuple[int, int]:
    """Return where the signature in `text` starts and ends; both are its length if it has none.

    `text` starts with a line break, and `has_own` says that its author wrote something above it.
    """
    start = _after_dashes(text, has_own)
    if text[:start].strip():
        start = _disclaimer_start(text, start, has_own)
        start = _ruled_start(text, start, author, has_own)
        start = _card_start(text[:start], author, has_own)
    postscript = _POSTSCRIPT.search(text, start)
    return start, postscript.start() if postscript else len(text)


def is_sign_off(paragraph: str, author: str) -> bool:
    """Say whether a paragraph is no more than a closing, the author's name, or both."""
    lines = paragraph.strip().split("\n", 3)
    return (
        len(lines) <= 3
        and bool(_CLOSING.match(lines[0]) or _is_authors_name(lines[0], author))
        and all(len(line.split(None, 4)) <= 4 for line in lines)
    )


def is_motto(paragraph: str) -> bool:
    return bool(_MOTTO.fullmatch(paragraph))


def starts_with_rule(paragraph: str) -> bool:
    return bool(_RULE_LINE.match(paragraph))


def _after_dashes(text: str, has_own: bool) -> int:
    """Return where the customary two dashes begin a signature; else the end of the text."""
    start = len(text)
    indent = start - len(text.lstrip())
    for dashes in reversed(list(_DASHES.finditer(text))):
        lines = [line for line in text[dashes.end() : start].split("\n") if line.strip()]
        opens_post = not has_own and dashes.start() <= indent
        if lines and _is_content(lines, doubtful=opens_post or dashes[0].endswith("-")):
            break
        if len(lines) > _MOST_LINES and not has_legal_wording(text[dashes.end() : start]):
            break
        start = dashes.start()
    return start


def _is_content(lines: list[str], doubtful: bool) -> bool:
    """People also part their thoughts with two dashes, mostly with no space after them."""
    if _NAME.match(lines[0]) or lines[0].lstrip().startswith(('"', "“")):
        return False
    signs = (is_wordy(lines[0]), any(map(_PERSONAL.search, lines)))
    return any(signs) if doubtful else all(signs)


def _is_sentence(line: str) -> bool:
    """A job's title can be as long as a sentence, but is mostly in capitals."""
    return is_wordy(line) and 2 * len(_SMALL_WORD.findall(line)) > len(line.split())


def _disclaimer_start(text: str, end: int, has_own: bool) -> int:
    for _ in range(_MOST_DISCLAIMERS):
        above, _, last = text[:end].rstrip().rpartition("\n\n")
        if not is_disclaimer(last) or not (has_own or above.strip()):
            break
        end = len(above)
    return end


def _ruled_start(text: str, end: int, author: str, has_own: bool) -> int:
    """Return where a rule sets off an advertisement, a boxed signature or small print."""
    for rule in _LONG_RULE.finditer(text, max(0, end - _LONGEST_LEGAL), end):
        above, tail = text[: rule.start()].strip(), text[rule.end() : end].strip()
        after_message = is_sign_off(above.rpartition("\n")[2], author) if above else has_own
        if not tail or (after_message and has_legal_wording(tail)):
            return rule.start()
        if len(tail) <= _LONGEST_RULED and not _PERSONAL.search(tail):
            boxed = above and starts_with_rule(tail.rpartition("\n")[2]) and "\n\n" not in tail
            if (after_message and _SITE.search(tail)) or (
                (after_message or boxed) and _CONTACT.search(tail) and not is_code(tail[:80])
            ):
                return rule.start()
    return end


def _card_start(text: str, author: str, has_own: bool) -> int:
    """Return where a name with its job, address or numbers begins, if that is what ends `text`."""
    above, _, last = text.rstrip().rpartition("\n\n")
    card_end = len(above) if is_motto(last) else len(text)
    first_name = _NAME_LINE.search(text, max(0, card_end - _LONGEST_CARD), card_end)
    if not first_name:
        return len(text)
    # The two lines above the first name may be a rule and a blank.
    count = text.count("\n", first_name.start(), card_end) + 2
    lines = text[:card_end].rsplit("\n", min(count, 2 * _MOST_LINES))
    start, position = len(text), card_end
    contacts = sites = slogans = 0
    for index in range(len(lines) - 1, 0, -1):
        line = lines[index]
        position -= len(line) + 1
        if not line.strip():
            continue
        if _CLOSING.match(line) or _PERSONAL.search(line):
            break
        if _RULE_LINE.match(line):
            if not text[position + len(line) + 1 : start].strip() and start < len(text):
                start = position
        elif (contacts or sites) and _NAME.match(line):
            if (contacts or not slogans) and _heads_card(
                text[:position], text[position + 1 : card_end], author, has_own, bool(contacts)
            ):
                start = position
        elif _is_sentence(line):
            # A slogan may hang under a card, but a sentence above one is the message.
            slogans += 1
            if start < len(text) or slogans > _MOST_SLOGAN_LINES:
                break
            contacts = sites = 0
            continue
        elif is_code(line) and not _CONTACT.search(line) and "|" not in line and "  " not in line:
            break
        contacts += bool(_CONTACT.search(line))
        sites += bool(_SITE.search(line))
    return start


def _heads_card(above: str, card: str, author: str, has_own: bool, has_contact: bool) -> bool:
    """Tell an author's own card from one that the message gives as its answer."""
    before = above.rstrip().rpartition("\n")[2].strip()
    if _POINTS_BELOW.search(before[-12:]) or not (before or has_own):
        return False
    name, _, details = card.partition("\n")
    if _CLOSING.match(before) or _is_authors_name(name, author) or _is_in_address(name, details):
        return True
    return has_contact and (" " not in before or not above.rpartition("\n")[2].strip())


def _is_authors_name(line: str, author: str) -> bool:
    """A name with only a comma after it is a greeting."""
    first = line.strip(" \t*-_.").lower().split(None, 1)[:1]
    names = author.lower().replace(",", " ").split()
    return bool(first) and first[0] in names and not line.rstrip().endswith((",", ":"))


def _is_in_address(name: str, card: str) -> bool:
    """People's sites are often named after them."""
    first = name.strip(" \t*_|-").split(None, 1)[0].lower()
    return len(first) > 3 and len(card.split()) <= 3 and first in card.lower()
