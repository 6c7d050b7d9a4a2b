"""What the shape of an address tells, before anything is fetched."""

from __future__ import annotations

import re
from urllib.parse import unquote, urlsplit, urlunsplit

_DEED = (
    "log-?(?:out|off)|sign-?(?:out|off)|abmelden|deconnexion|(?:un)?delete|del|remove|destroy|trash"
    "|(?:un)?mark|(?:un)?subscribe|(?:add|remove)-?subscription|(?:un)?watch|(?:un)?follow|notify"
    "|(?:un|up|down)?vote|(?:un|dis)?like|react|thanks?|kudos?|rate|report|flag|(?:un)?bookmark"
    "|(?:un)?favou?rite|(?:un)?lock|(?:un)?pin|(?:un)?stick|(?:un)?ban|(?:un)?ignore|(?:un)?mute"
    "|approve|toggle|dismiss|unenroll?|set-?tracking|read-?all"
)
_OBJECT = (
    "all|as|it|up|down|this|(?:un)?read|(?:post|topic|thread|forum|board|comment|message|cookie"
    "|discussion|user|categor(?:y|ie))s?|solved|answer|spam|abuse|confirm|tm|to-?moderator"
)
# Whole parts only: a thread may well be at /how-to-delete-a-file.
_ACTS = re.compile(rf"(?:(?:do|user|post|topic|thread)-?)?(?:{_DEED})(?:-?(?:{_OBJECT})){{0,3}}")
_PROOF = r"sesskey|_?csrf\w*|_?xsrf\w*|_xftoken|_wpnonce|nonce|\w*token|my_post_key|logouthash|sesc"
_SIGNED = re.compile(rf"(?:^|[&;])(?:{_PROOF}|hash)=", re.IGNORECASE)
_SECRET = re.compile(
    rf"(?:{_PROOF}|verifier|sid|phpsessid|jsessionid|session_?id)=|s=[0-9a-f]{{32}}", re.IGNORECASE
)
_PATH_SESSION = re.compile(r";jsessionid=[^/]*", re.IGNORECASE)
_PASSING = re.compile(
    r"(?:hilit|highlight|utm_\w+|unread|post|pid|new)(?:=|$)"
    r"|(?:view|goto|action|do)=(?:unread|newpost|lastpost|getNewComment|getLastComment)",
    re.IGNORECASE,
)
_PAGE_IN_QUERY = re.compile(r"(?:page|paged|pg|pagenum|seite|start|st|offset)=\d+$", re.IGNORECASE)
_PAGE_IN_PATH = re.compile(r"(?<=/)(?:page[-/]?\d+/?|unread/?|latest/?)$|(?<=[a-z])/p\d{1,3}$")
_OFFSET = re.compile(r"^((?:topic|board)=\d+)\.\w+$")
_THREAD = re.compile(
    r"(?:show|view)_?(?:thread|topic)|discuss\.php|[?&;](?:t|tid|topic|thread)(?:_?id)?="
    r"|/(?:t|d|topics?|threads?|discussions?|questions?|thema|sujet|td-p|m-p)(?:/[^/?]|[-.]\d|\.\w+\?)"
    r"|[-/]t\d+\.html",
    re.IGNORECASE,
)
_FORUM = re.compile(
    r"(?:view|show)_?(?:forum|board)|forumdisplay|[?&;](?:f|fid|board|forum|cat)(?:_?id)?="
    r"|/(?:c|f|forums?|boards?|category|categories|bd-p)(?:/[^/?]|[-.]\d)|[-/]f\d+\.html",
    re.IGNORECASE,
)
SIGN_IN = re.compile(
    r"(?<![a-z])(?:log-?[io]n|sign[-_ ]?in|log in|sso|saml2?|cas|oauth2?|idp|anmelden"
    r"|connexion)(?![a-z])",
    re.I,
)
_LONGEST_PART = 60


def acts(address: str) -> bool:
    """Say whether merely fetching it could change something, as signing out does."""
    path, _, query = address.partition("#")[0].partition("?")
    parts = re.split(r"[/?&;=]", unquote(f"/{path.split('//', 1)[-1].partition('/')[2]}?{query}"))
    return bool(_SIGNED.search(query)) or any(names_deed(part.partition(".")[0]) for part in parts)


def names_deed(words: str) -> bool:
    return bool(_ACTS.fullmatch(re.sub(r"[\s_]+", "-", words[:_LONGEST_PART].lower())))


def without_secrets(address: str) -> str:
    rest, mark, fragment = address.partition("#")
    path, _, query = rest.partition("?")
    kept = "&".join(pair for pair in query.split("&") if pair and not _SECRET.match(pair))
    return _PATH_SESSION.sub("", path) + ("?" + kept if kept else "") + mark + fragment


def plain(address: str) -> str:
    """Return what names the page itself."""
    return without_secrets(address.partition("#")[0])


def first_page(address: str) -> str:
    """Drop the usual ways to name a later page, or a place in one."""
    parts = urlsplit(plain(address))
    pairs = [_OFFSET.sub(r"\1.0", pair) for pair in parts.query.split("&")]
    kept = [pair for pair in pairs if not _PAGE_IN_QUERY.match(pair)]
    lasting = [pair for pair in kept if not _PASSING.match(pair)]
    if not lasting and "." in parts.path:  # Then the post's number is all that names the thread.
        lasting = kept
    path = _PAGE_IN_PATH.sub("", parts.path) or "/"
    return urlunsplit(parts._replace(path=path, query="&".join(lasting)))


def page_number(address: str) -> int:
    """Return the page, or the offset, that it names in one of the usual ways; else 0."""
    parts = urlsplit(address)
    marks = [pair for pair in parts.query.split("&") if _PAGE_IN_QUERY.match(pair)]
    marks += _PAGE_IN_PATH.findall(parts.path)
    return int(re.sub(r"\D", "", "".join(marks[:1]))[:9] or 0)


def looks_like_thread(address: str) -> bool:
    return bool(_THREAD.search(local_part(address)))


def looks_like_forum(address: str) -> bool:
    return bool(_FORUM.search(local_part(address))) and not looks_like_thread(address)


def local_part(address: str) -> str:
    return re.sub(r"^\w+://[^/?]*", "", address) or "/"
