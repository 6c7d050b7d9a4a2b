"""Sends a reply or a new topic to Discourse."""

from __future__ import annotations

from http import HTTPStatus

from scrapers import fields, json_api
from scrapers.errors import SourceError, before_sending, post_refused, sign_in_needed, site_name
from scrapers.fields import Record, records
from scrapers.plain_posts import as_markdown
from scrapers.platforms.discourse_calls import Calls, is_signed_out
from scrapers.site import Sent

_QUEUED = Sent(None, "It awaits a moderator's approval.")
_DUPLICATE = "too similar to what you recently posted"


def send_reply(calls: Calls, topic_id: str, parent_number: str, text: str) -> Sent:
    raw = as_markdown(text)
    with before_sending():
        topic = calls.get(f"/t/{fields.count(topic_id)}.json", "post_stream")
    # A post in the queue is not in the thread, so a look there would not have found it.
    for pending in records(topic.get("pending_posts")):
        if fields.text(pending.get("raw")).split() == raw.split():
            return _QUEUED
    post: Record = {"topic_id": fields.count(topic_id), "raw": raw}
    if fields.count(parent_number) > 1:
        post["reply_to_post_number"] = int(parent_number)
    return _send(calls, post, "post_number")


def send_topic(calls: Calls, where: Record, title: str, text: str) -> Sent:
    return _send(calls, {**where, "title": title, "raw": as_markdown(text)}, "topic_id")


def _send(calls: Calls, post: Record, id_key: str) -> Sent:
    with before_sending():
        headers = calls.write_headers()
    answer = calls.post("/posts.json", headers, json=post)
    page = fields.parse_record(answer.content) or {}
    if answer.status >= HTTPStatus.BAD_REQUEST:
        raise _refusal(calls, answer.status, page)
    if json_api.value_of(answer, dict, writes=True).get("action") == "enqueued":
        return _QUEUED
    return Sent(fields.text(page.get(id_key)) or None)


def _refusal(calls: Calls, status: int, page: Record) -> SourceError:
    if is_signed_out(page) or status == HTTPStatus.UNAUTHORIZED:
        return sign_in_needed(calls.root)
    if status == HTTPStatus.FORBIDDEN:
        with before_sending():
            calls.check_sign_in()
    reasons = [fields.text(reason) for reason in fields.items(page.get("errors"))]
    if any(_DUPLICATE in reason for reason in reasons):
        # Not `NotSentError`: an earlier try may well have arrived.
        return SourceError(
            f"{site_name(calls.root)} says that you have just posted the same words,"
            " so check the thread before you send them again."
        )
    return post_refused(calls.root, next(iter(reasons), ""))
