"""Recognises a site's own forms for signing in and for posting, and fills them in."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from bs4 import Tag

from scrapers.origins import origin_of
from scrapers.pages.addresses import names_deed
from scrapers.pages.page import Page
from scrapers.pages.vocabulary import plain_name
from scrapers.plain_posts import as_html, as_markdown
from scrapers.words import brief

_TYPED = ("text", "email", "")
_NOT_SENT = ("submit", "button", "image", "reset", "file")
_OTHER_BUTTON = re.compile(
    r"preview|draft|cancel|attach|upload|advanced|more|delete|add|save_?d", re.I
)
_TEXT_FIELD = re.compile(r"message|comment|content|body|text|reply|post|answer|description", re.I)
_TITLE_FIELD = re.compile(r"subject|title", re.IGNORECASE)
_OTHER_PURPOSE = re.compile(
    r"(?:^|-)(?:report|flag|contact|feedback|search|private|pm|conversations?|email|mail|edit|update"
    r"|editpost|shout(?:box)?|chat|status|profile|signature)(?:-|$)"
)
_CAPTCHA = re.compile(r"captcha|turnstile", re.IGNORECASE)
_HTML_EDITOR = re.compile(r"tinymce|ckeditor|atto|froala|wysiwyg|summernote|_html\b|\[text\]", re.I)
_MARKDOWN_EDITOR = re.compile(r"markdown|mde\b", re.IGNORECASE)
_BBCODE_EDITOR = re.compile(r"bb-?code|sceditor", re.IGNORECASE)
_COMPLAINT = re.compile(r"error|invalid|danger|warning")


class Form(NamedTuple):
    action: str
    values: dict[str, str]
    """What a browser would send if nothing were typed."""
    typed: tuple[str, ...]
    """The fields to fill in: the user and the password, or the text and any title."""
    tag: Tag


def sign_in_form(page: Page) -> Form | None:
    for form in _forms(page):
        inputs = _inputs(form.tag)
        passwords = [name for name, kind in inputs if kind == "password"]
        users = [name for name, kind in inputs if kind in _TYPED]
        # Two passwords, or a row of other fields, make a form for joining.
        if len(passwords) == 1 and 1 <= len(users) <= 2:
            return form._replace(typed=(users[0], passwords[0]))
    return None


def posting_form(page: Page, is_new_thread: bool) -> Form | None:
    """Return it only if the page has just one that can be meant, and that iCare can complete."""
    found = []
    for form in _forms(page):
        texts = [str(area["name"]) for area in form.tag.select("textarea[name]")]
        texts = [name for name in texts if _TEXT_FIELD.search(name) and "attach" not in name]
        titles = [n for n, kind in _inputs(form.tag) if kind in _TYPED and _TITLE_FIELD.search(n)]
        path = form.action.removeprefix(origin_of(form.action))
        # The thread's own title may stand in the address, and may hold any word.
        parts = [part for part in re.split(r"[/?&;=.]", path) if part.count("-") < 2]
        names = [*parts, str(form.tag.get("id", "")), str(form.tag.get("name", ""))]
        if len(texts) != 1 or any(
            _OTHER_PURPOSE.search(plain_name(n)) or names_deed(n) for n in names
        ):
            continue
        if origin_of(form.action) != origin_of(page.address) or _CAPTCHA.search(str(form.tag)):
            continue
        if titles or not is_new_thread:
            found.append(form._replace(typed=(texts[0], *titles[:1])))
    return found[0] if len({form.action for form in found}) == 1 else None


def as_written(text: str, page: Page, form: Form) -> str:
    """Return her text in the markup that the form's editor shows it takes."""
    field = str(form.tag.find("textarea", attrs={"name": form.typed[0]}))
    clues = " ".join([*map(str, page.soup.find_all(["script", "link"])), str(form.tag)])
    if _HTML_EDITOR.search(field):
        return as_html(text)
    if _BBCODE_EDITOR.search(clues):
        return text
    if _MARKDOWN_EDITOR.search(clues) or form.tag.select_one("[class*=fa-bold]"):
        return as_markdown(text)
    return as_html(text) if _HTML_EDITOR.search(clues) else text


def complaint(page: Page) -> str:
    """Return what the site says is wrong with a form that it sent back."""
    outline = page.outline
    marked = (node for node in outline.nodes if any(map(_COMPLAINT.search, node.names)))
    said = (outline.label(node) for node in marked if 0 < outline.letters.inside(node) < 300)
    return brief(min(said, key=len, default="")).split(". ")[0].rstrip(".!")


def _forms(page: Page) -> Iterator[Form]:
    for tag in page.soup.find_all("form"):
        if str(tag.get("method", "")).lower() == "post":
            action = str(tag.get("action") or "")
            address = page.absolute(action) if action.partition("#")[0] else page.address
            yield Form(address.partition("#")[0], _values(tag), (), tag)


def _inputs(form: Tag) -> list[tuple[str, str]]:
    return [
        (str(tag["name"]), str(tag.get("type", "")).lower()) for tag in form.select("input[name]")
    ]


def _values(form: Tag) -> dict[str, str]:
    values = {}
    is_pressed = False
    for tag in form.select("input[name], select[name], textarea[name], button[name]"):
        name, value = str(tag["name"]), str(tag.get("value", ""))
        kind = str(tag.get("type", "submit" if tag.name == "button" else "")).lower()
        if tag.has_attr("disabled"):
            continue
        if tag.name == "select":
            if option := tag.select_one("option[selected]") or tag.select_one("option"):
                values[name] = str(option.get("value", option.get_text()))
        elif tag.name == "textarea":
            values[name] = tag.get_text()
        elif kind in ("checkbox", "radio"):
            # Being remembered keeps her signed in for longer.
            if tag.has_attr("checked") or re.search("remember|autologin", name):
                values[name] = value or "on"
        elif kind not in _NOT_SENT:
            values[name] = value
        elif kind == "submit" and not is_pressed and not _is_other_button(name, value):
            values[name], is_pressed = value, True
    return values


def _is_other_button(name: str, value: str) -> bool:
    return name == "save" or bool(
        _OTHER_BUTTON.search(f"{name} {value.lower().removeprefix('add ')}")
    )
