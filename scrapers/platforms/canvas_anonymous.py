"""Anonymous Canvas topics, whose entries only its GraphQL API gives and takes."""

from __future__ import annotations

from scrapers import json_api
from scrapers.course_sites import CourseSite
from scrapers.errors import nonsense, post_refused
from scrapers.fields import Record, items, record, text
from scrapers.platforms.canvas_threads import Replies
from scrapers.site import Sent

_PATH = "/api/graphql"
_ENTRIES = """
query ($topic: ID!, $after: String) {
  legacyNode(_id: $topic, type: Discussion) {
    ... on Discussion {
      anonymousAuthor { shortName }
      discussionEntriesConnection(first: 100, after: $after) {
        nodes {
          _id parentId message deleted createdAt
          author { _id shortName }
          anonymousAuthor { shortName }
          attachment { displayName url }
        }
        pageInfo { hasNextPage endCursor }
      }
    }
  }
}"""
_CREATE = """
mutation ($topic: ID!, $parent: ID, $message: String!) {
  createDiscussionEntry(input: {
    discussionTopicId: $topic, parentEntryId: $parent, message: $message, isAnonymousAuthor: true
  }) {
    discussionEntry { _id }
    errors { message }
  }
}"""


def anonymous_replies(site: CourseSite, topic: str, me: str) -> Replies:
    discussion: Record = {}

    def page(after: str) -> tuple[list[object], str | None]:
        request = {"query": _ENTRIES, "variables": {"topic": topic, "after": after or None}}
        data = record(site.call(_PATH, dict, json=request).get("data"))
        discussion.update(node := record(data.get("legacyNode")))
        found = record(node.get("discussionEntriesConnection"))
        if not isinstance(found.get("nodes"), list):
            raise nonsense(site.root)
        paging = record(found.get("pageInfo"))
        return items(found["nodes"]), (
            text(paging.get("endCursor")) if paging.get("hasNextPage") else None
        )

    entries = [_entry(node, me) for node in json_api.paged(site.root, "", page)]
    return Replies(entries, starter=me * _is_hers(discussion))


def reply_anonymously(site: CourseSite, topic: str, parent: str | None, message: str) -> Sent:
    """Where she has the choice her name is left off too, as showing it cannot be undone."""
    variables = {"topic": topic, "parent": parent, "message": message}
    answer = site.call(_PATH, dict, json={"query": _CREATE, "variables": variables}, writes=True)
    outcome = record(record(answer.get("data")).get("createDiscussionEntry"))
    if id_ := text(record(outcome.get("discussionEntry")).get("_id")):
        return Sent(id_, "It is anonymous.")
    # With no data at all, the request was turned down before it ran.
    if errors := items(outcome.get("errors") if "data" in answer else answer.get("errors")):
        raise post_refused(site.root, text(record(errors[0]).get("message")))
    raise nonsense(site.root)


def _is_hers(node: Record) -> bool:
    return record(node.get("anonymousAuthor")).get("shortName") == "current_user"


def _entry(node: Record, me: str) -> Record:
    author, file = record(node.get("author")), record(node.get("attachment"))
    return {
        "id": node.get("_id"),
        "parent_id": node.get("parentId"),
        "message": node.get("message"),
        "deleted": node.get("deleted"),
        "created_at": node.get("createdAt"),
        # Staff are named even here, and have an anonymous name as well.
        "is_anonymous": not author,
        "user_id": me if _is_hers(node) else author.get("_id"),
        "user_name": author.get("shortName"),
        "attachment": file and {"display_name": file.get("displayName"), "url": file.get("url")},
    }
