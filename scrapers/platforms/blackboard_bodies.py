"""Turns BbML, Blackboard's subset of HTML, into ordinary HTML and a list of files."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from scrapers.fields import parse_record, record, text
from scrapers.model import Attachment

if TYPE_CHECKING:
    from bs4 import BeautifulSoup, Tag

_SITE_ROOT = "@X@EmbeddedFile.requestUrlStub@X@"
# The query is a signature that opens the file to anyone, and differs in each answer.
_SIGNED_FILE = re.compile(r"""(/bbcswebdav/[^\s"'<>?&]*)(?:\?(?:(?!&quot;)[^\s"'<>])*)?""")
_MATHML_SIGNS = str.maketrans("«»¨§`", "<>\"&'")


def body_of(root: str, given: object) -> tuple[str, tuple[Attachment, ...]]:
    """``given`` is a string in the public API, and an object in the private one."""
    forms = record(given)
    source = text(given) or text(forms.get("rawText")) or text(forms.get("displayText"))
    source = _SIGNED_FILE.sub(r"\1", source.replace(_SITE_ROOT, f"{root}/"))
    if "Wirisformula" not in source and "data-bbfile" not in source:
        return source, ()
    from bs4 import BeautifulSoup

    soup = BeautifulSoup(source, "html.parser")
    for picture in soup.find_all("img", class_="Wirisformula"):
        _as_mathml(picture)
    files = [_as_file(root, soup, link) for link in soup.select("a[data-bbfile]")]
    return str(soup), tuple(filter(None, files))


def _as_mathml(picture: Tag) -> None:
    from bs4 import BeautifulSoup

    source = text(picture.get("data-mathml")).translate(_MATHML_SIGNS)
    spoken = text(picture.get("alt"))
    formula = BeautifulSoup(source, "html.parser").math if "<math" in source else None
    if formula and formula.get_text(strip=True):
        # Not `alttext`, which is taken for TeX.
        formula["aria-label"] = spoken
        picture.replace_with(formula)
    elif spoken:
        picture.replace_with(spoken)


def _as_file(root: str, soup: BeautifulSoup, link: Tag) -> Attachment | None:
    about = parse_record(text(link.get("data-bbfile"))) or {}
    address = text(link.get("href")) or text(about.get("resourceUrl"))
    address = root + address if address.startswith("/") else address
    name = text(about.get("linkName") or about.get("displayName")) or link.get_text(strip=True)
    if text(about.get("mimeType")).startswith("image/"):
        # The editor fills in the file's name where the poster gave no description.
        label = text(about.get("alternativeText"))
        link.replace_with(soup.new_tag("img", src=address, alt=label * (label != name)))
        return None
    if link.get_text(strip=True) == name:
        link.clear()
    link.unwrap()
    return Attachment(name or "file", address or None)
