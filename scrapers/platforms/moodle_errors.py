"""Turns Moodle's error codes into sentences."""

from __future__ import annotations

from scrapers.errors import (
    GoneError,
    ServerFaultError,
    SignInError,
    SourceError,
    WithheldError,
    sign_in_needed,
    site_name,
)
from scrapers.fields import Record, text
from scrapers.words import brief

_LAPSED = ("invalidtoken", "accessexception", "servicerequireslogin", "invalidsesskey")
_UNFINISHED = ("sitepolicynotagreed", "usernotfullysetup", "forcepasswordchangenotice")
# Up to 4.5 a deleted discussion has no code, only PHP's own untranslated complaint.
_MISSING = ("get_forum_id() on null", "errordiscussionnotfound", "invaliddiscussionid")
_REFUSED = {
    "nopostforum": "This thread is locked or takes no replies, so ask your teacher.",
    "cannotcreatediscussion": "You may not start a thread in this forum, so choose another.",
    "invalidparentpostid": "That post has been deleted, so reply to another.",
    "forumblockingtoomanyposts": "You have reached this forum's limit on posts, so try later.",
    "noviewdiscussionspermission": "You may not read this forum, so ask your teacher.",
    "invalidparameter": "Moodle did not accept that, so try it in your browser.",
}


class MaintenanceError(SourceError):
    def __init__(self, root: str) -> None:
        super().__init__(f"{site_name(root)} is down for maintenance, so try again later.")


def unfinished(root: str) -> SignInError:
    return SignInError(
        f"{site_name(root)} wants you to accept a policy or update your account,"
        " so do that in your browser and sign in again."
    )


def not_enrolled() -> WithheldError:
    return WithheldError(
        "You are not enrolled in that course, or the forum is hidden, so ask your teacher."
    )


def error_for(root: str, problem: Record) -> SourceError:
    """A `WithheldError` also means that a write was refused before anything was stored."""
    code, message = text(problem.get("errorcode")), text(problem.get("message"))
    if code in _LAPSED:
        return sign_in_needed(root)
    if code in _UNFINISHED:
        return unfinished(root)
    if code == "sitemaintenance":
        return MaintenanceError(root)
    if code == "requireloginerror":
        return not_enrolled()
    if code in _REFUSED:
        return WithheldError(_REFUSED[code])
    if any(sign == code or sign in message for sign in _MISSING):
        return GoneError("That thread has been deleted or never existed, so check the address.")
    # Its message is left out, as one with debugging on can quote the token.
    named = f" ({brief(code)})" if code.isalpha() else ""
    return ServerFaultError(f"{site_name(root)} has a fault{named}, so try again later.")
