"""What the names in a page's markup usually mean, whichever program wrote it.

Each pattern is tried on one class or id at a time, spelt as lower-case words joined by hyphens.
"""

from __future__ import annotations

import re
from functools import lru_cache


class Role:
    """Bits of a plain integer, as enum flags are too slow for every element of a page."""

    BODY = 1 << 0
    """A post's text, by name."""
    TEXT = 1 << 1
    """Text of some kind."""
    TALK = 1 << 2
    """Belongs to a discussion."""
    POST = 1 << 3
    AUTHOR = 1 << 4
    NAME = 1 << 5
    DATE = 1 << 6
    TITLE = 1 << 7
    QUOTE = 1 << 8
    FURNITURE = 1 << 9
    """Stands around a post's text: the user panel, buttons, a signature."""
    AFTERTHOUGHT = 1 << 10
    """Names people and times other than the post's own: likes, edits, a signature."""
    CHROME = 1 << 11
    """Stands around the discussion."""


_POST = "post|posting|message|msg|comment|reply|answer|question|topic|thread|discussion|beitrag"
_MEANINGS = {
    Role.BODY: rf"(?:^|-)(?:{_POST}|user|entry)-?(?:body|text|txt|content|message)"
    r"(?:-?(?:text|content|container|inner|0))?$|^(?:cooked|bb-wrapper|article-body|field-name-body)$",
    Role.TEXT: r"(?:body|text|txt|content|message|msg|post|comment|description|inner"
    r"|markup)(?:-?0)?$",
    Role.TALK: r"message|msg|comment|repl(?:y|ies)|answer|question|topic|thread|discuss|forum"
    r"|post-?(?:body|bit|ing|profile|row|container|list)|beitrag",
    Role.POST: rf"{_POST}|^p-?0$",
    Role.AUTHOR: r"(?:author|autor|auteur|poster|user|member|creator|byline|profile|owner"
    r"|^by|^name)"
    r"(?:-?(?:link|info|details|pane|box|card|block|0))?$",
    Role.NAME: r"(?:user|author|poster|member|display|screen|nick|profile|creator)-?name"
    r"|(?:^|-)(?:nick|fn|pseudo)$",
    Role.DATE: r"date|time|datum|posted|created|published",
    Role.TITLE: r"title|subject|headline",
    Role.QUOTE: r"quote|zitat|citation",
    Role.FURNITURE: r"(?:^|-|post|user|msg|message|comment|author|poster)"
    r"(?:buttons?|btn|actions?|action-bar|controls?|tools|toolbar|options|menu|meta|metadata"
    r"|foot|footer|head|header|info|details|profile|author|poster|user|avatar|stats|rank|byline"
    r"|links|share|sharing|social|votes?|voting|rating|tags|badges?|tooltip|dropdown|subject"
    r"|ads?|advert|advertisement|sr-only|visually-hidden|screen-reader-text|accesshide)(?:-?0)?$",
    Role.AFTERTHOUGHT: r"signatur|(?:^|-|post|user)sig(?:-?0)?$|(?:^|-)(?:likes?|liked|thanks|kudos"
    r"|reactions?|reputation)(?:-?(?:bar|list|box|summary|0))?$|edited|last-?edit|edit-(?:note|reason)"
    r"|^(?:post-?)?edit$|edit-?(?:info|by)|revision-log|(?<!quote-)(?<![a-z])modified"
    r"|join-?(?:ed|date)|regist",
    Role.CHROME: r"(?:^|-)(?:(?<!content-)side-?bar|nav|navbar|navigation"
    r"|breadcrumbs?|pagination|modal|drawer"
    r"|offcanvas|popover|cookies?"
    r"|(?:site|page|global)-footer|(?:related|similar|recommended|popular|trending)(?:-[a-z]+)?)$",
}
_PATTERNS = [(role, re.compile(pattern)) for role, pattern in _MEANINGS.items()]
_STATE = re.compile(r"(?:^|-)(?:has|with|without|no|is|show|hide|can)-")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_SEPARATORS = re.compile(r"[\W_]+")
_NUMBER = re.compile(r"\d+|\b(?:odd|even)\b")
_LONGEST_NAME = 80

PROFILE_ADDRESS = re.compile(
    r"[/?&;=](?:members?|users?|u|profiles?|profil|people|authors?|benutzer|mitglied(?:er)?|membres?)"
    r"(?:[/.=;~-]|$)|(?:view|show|pop_)profile|showuser|space-uid|user_?info|[?&;](?:u|uid|user_?id|member_?id)=",
    re.IGNORECASE,
)
SIGNATURE_RULE = re.compile(r"_{17,18}")
LONGEST_SIGNATURE = 600
STAFF = re.compile(
    r"(?:(?:global|super|forum|site|community|senior|course|lead|volunteer) )?"
    r"(?:admin(?:istrator)?s?|mod|moderat(?:or|orin|eur|rice|ore)s?|modérateur|moderador|staff"
    r"|staff member|employee|instructor|teacher|tutor|professor|lecturer|faculty|ta"
    r"|teaching assistant|community manager|administrateur|administrador)",
    re.IGNORECASE,
)


@lru_cache(maxsize=20_000)
def plain_name(name: str) -> str:
    """Spell ``postBody_123`` as ``post-body-0``."""
    words = _SEPARATORS.sub("-", _HUMP.sub("-", name[:_LONGEST_NAME])).strip("-")
    return _NUMBER.sub("0", words.lower())


@lru_cache(maxsize=20_000)
def roles_of(plain: str) -> int:
    if _STATE.search(plain):
        return 0
    return sum(role for role, pattern in _PATTERNS if pattern.search(plain))
